//! The replay file: a fixed preamble, then one deflate stream of entries.

use std::io::{Read, Write};

use bincode::error::DecodeError;
use flate2::Compression;
use flate2::read::DeflateDecoder;
use flate2::write::DeflateEncoder;
use peercade_sim::{Command, Hash, MAX_SEATS, Tick, codec};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::chunk::{CHUNK_TICKS, Chunk, ShortCommand};
use super::{MAX_BYTES, MAX_TICKS, ReplayError};
use crate::limits::NAME_CHARS;
use crate::{Header, Player, Timeline, text};

const MAGIC: &[u8; 8] = b"PEERCADE";
const VERSION: u16 = 2;
const MAX_INFLATED_BYTES: usize = 32 << 20;
const MAX_ENTRY_BYTES: usize = 256 << 10;

/// What follows the [`Header`].
#[derive(Serialize, Deserialize)]
enum Entry<C = Command> {
    Chunk(Chunk<C>),
    End(Hash),
}

/// What a replay file holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Replay {
    /// The match, as far as the file goes.
    pub timeline: Timeline,
    /// The hash of its last state; none if the file is cut off.
    pub last_hash: Option<Hash>,
}

/// The file for `timeline`, whose last state has `last_hash`. One over [`MAX_TICKS`] is cut off there.
pub fn write(timeline: &Timeline, last_hash: Hash) -> Vec<u8> {
    let end = timeline.end().min(Tick(MAX_TICKS));
    let mut entries = codec::encode(&timeline.header);
    for start in (0..end.0.max(1)).step_by(CHUNK_TICKS as usize).map(Tick) {
        let chunk = Chunk::cut(timeline, start, end.min(start + CHUNK_TICKS));
        entries.extend(codec::encode(&Entry::Chunk(chunk)));
    }
    if end == timeline.end() {
        entries.extend(codec::encode(&<Entry>::End(last_hash)));
    }
    wrap(&entries)
}

pub(super) fn wrap(entries: &[u8]) -> Vec<u8> {
    let mut deflater = DeflateEncoder::new(Vec::new(), Compression::default());
    let body = deflater.write_all(entries).and_then(|()| deflater.finish());
    let body = body.expect("writing to memory cannot fail");
    let (length, checksum) = (body.len() as u32, Hash::of(&body).0);
    [&MAGIC[..], &VERSION.to_le_bytes(), &length.to_le_bytes(), &checksum.to_le_bytes(), &body]
        .concat()
}

impl Replay {
    /// Reads a file that may come from anyone. [`Playback`](super::Playback) checks its hashes.
    pub fn read(file: &[u8]) -> Result<Replay, ReplayError> {
        match unwrap(file)? {
            (1, entries) => Replay::of_entries::<ShortCommand>(&entries),
            (_, entries) => Replay::of_entries::<Command>(&entries),
        }
    }

    fn of_entries<C>(mut rest: &[u8]) -> Result<Replay, ReplayError>
    where
        C: Copy + Into<Command> + DeserializeOwned,
    {
        let mut timeline = Timeline::new(tidy(next(&mut rest)?.ok_or(ReplayError::Empty)?)?);
        while let Some(entry) = next::<Entry<C>>(&mut rest)? {
            match entry {
                Entry::Chunk(chunk) => chunk.append_to(&mut timeline)?,
                Entry::End(hash) => return Ok(Replay { timeline, last_hash: Some(hash) }),
            }
            if timeline.end().0 > MAX_TICKS || timeline.changes.len() > MAX_TICKS as usize {
                return Err(ReplayError::Oversized);
            }
        }
        if timeline.end() == Tick(0) {
            return Err(ReplayError::Empty);
        }
        Ok(Replay { timeline, last_hash: None })
    }
}

/// The format's version, and the entries or as many of their bytes as a cut-off file yields.
fn unwrap(file: &[u8]) -> Result<(u16, Vec<u8>), ReplayError> {
    let stub = if MAGIC.starts_with(file) { ReplayError::Empty } else { ReplayError::OtherBuild };
    let mut rest = file.strip_prefix(MAGIC).ok_or(stub)?;
    let version = match u16::from_le_bytes(take(&mut rest)?) {
        known @ 1..=VERSION => known,
        0 => return Err(ReplayError::OtherBuild),
        newer => return Err(ReplayError::Newer(newer)),
    };
    if file.len() > MAX_BYTES {
        return Err(ReplayError::Oversized);
    }
    let length = u32::from_le_bytes(take(&mut rest)?) as usize;
    let checksum = Hash(u64::from_le_bytes(take(&mut rest)?));
    let cut_off = rest.len() < length;
    if !cut_off && Hash::of(rest) != checksum {
        return Err(ReplayError::Damaged("its checksum does not match"));
    }
    let mut entries = Vec::new();
    let limit = MAX_INFLATED_BYTES as u64 + 1;
    let inflated = DeflateDecoder::new(rest).take(limit).read_to_end(&mut entries);
    if inflated.is_err() && !cut_off {
        return Err(ReplayError::Damaged("it cannot be unpacked"));
    }
    if entries.len() > MAX_INFLATED_BYTES {
        return Err(ReplayError::Oversized);
    }
    Ok((version, entries))
}

fn take<const N: usize>(rest: &mut &[u8]) -> Result<[u8; N], ReplayError> {
    let (taken, after) = rest.split_first_chunk().ok_or(ReplayError::Empty)?;
    *rest = after;
    Ok(*taken)
}

/// The next value, or none if the bytes end before it does.
fn next<T: DeserializeOwned>(rest: &mut &[u8]) -> Result<Option<T>, ReplayError> {
    let config = bincode::config::standard().with_limit::<MAX_ENTRY_BYTES>();
    match bincode::serde::decode_from_slice(rest, config) {
        Ok((value, read)) => {
            *rest = &rest[read..];
            Ok(Some(value))
        }
        Err(DecodeError::UnexpectedEnd { .. }) => Ok(None),
        Err(_) => Err(ReplayError::Damaged("an entry cannot be read")),
    }
}

/// Makes a stranger's header safe to show and to index by seat.
fn tidy(mut header: Header) -> Result<Header, ReplayError> {
    let seats = header.setup.seats;
    if !(1..=MAX_SEATS).contains(&seats) || header.players.len() != usize::from(seats) {
        return Err(ReplayError::Damaged("its players do not fit its seats"));
    }
    header.game = text::clean(&header.game, NAME_CHARS);
    for player in &mut header.players {
        if let Player::Person { name, .. } = player {
            *name = text::clean(name, NAME_CHARS);
        }
    }
    Ok(header)
}
