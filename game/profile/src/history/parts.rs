//! A running match's replay, stored so that each save writes only its last minute.
//!
//! The replay's file holds its start. Each further *part* is a replay of the ticks that follow,
//! named after the hash of the file before it. So no part is ever joined to another start.

use peercade_session::replay::{self, Replay, ReplayError};
use peercade_session::{Recording, Timeline};
use peercade_sim::{Hash, Tick};

use super::{MatchId, MatchRecord};
use crate::store::Writer;
use crate::{Problem, Profile};

const FOLDER: &str = "parts";
/// A file that holds this many ticks is written no more.
const PART_TICKS: u32 = 3600;

/// The end of an unfinished match's stored replay, as this program last wrote or read it.
#[derive(Clone)]
pub(crate) struct ReplayEnd {
    /// Of the record that goes with it. Any other window's save changes that.
    pub played_at_ms: u64,
    /// All that is stored.
    pub timeline: Timeline,
    /// The files that are written no more.
    pub(super) closed: Option<Closed>,
}

#[derive(Clone)]
pub(super) struct Closed {
    timeline: Timeline,
    /// Of the last of them.
    hash: Hash,
    bytes: usize,
}

/// A file of a replay, yet to be written.
pub(super) struct Draft {
    is_part_after: Option<Hash>,
    file: Vec<u8>,
    /// The size of the replay's files, with this one.
    pub bytes: usize,
    closed: Option<Closed>,
}

impl Draft {
    /// The next file after a replay's `end`, which the recording starts with; or else the whole replay.
    pub fn new(recording: &Recording, end: Option<&ReplayEnd>) -> Draft {
        let (timeline, before) = (&recording.timeline, end.and_then(|end| end.closed.as_ref()));
        let new =
            before.map_or_else(|| timeline.clone(), |before| timeline.after(&before.timeline));
        let file = replay::write(&new, recording.result.hash);
        let bytes = before.map_or(0, |before| before.bytes) + file.len();
        let closed = match new.end().0 >= PART_TICKS {
            true => Some(Closed { timeline: timeline.clone(), hash: Hash::of(&file), bytes }),
            false => before.cloned(),
        };
        Draft { is_part_after: before.map(|before| before.hash), file, bytes, closed }
    }

    /// Stores it as the replay of `record`, which is `timeline`.
    pub fn write(
        self,
        writer: &Writer,
        record: &MatchRecord,
        timeline: &Timeline,
    ) -> Result<ReplayEnd, Problem> {
        let name =
            self.is_part_after.map_or(record.id.replay_file(), |it| part_file(record.id, it));
        writer.write(&name, &self.file)?;
        Ok(ReplayEnd {
            played_at_ms: record.played_at_ms,
            timeline: timeline.clone(),
            closed: self.closed,
        })
    }
}

/// A replay as its files hold it.
pub(super) struct Stored {
    pub replay: Replay,
    /// Whether it stops short at a part that cannot be read.
    pub is_damaged: bool,
    closed: Option<Closed>,
}

impl Stored {
    /// From where the next save of `record` can go on.
    pub fn end(&self, record: &MatchRecord) -> Option<ReplayEnd> {
        let (timeline, closed) = (self.replay.timeline.clone(), self.closed.clone());
        (!self.is_damaged).then_some(ReplayEnd {
            played_at_ms: record.played_at_ms,
            timeline,
            closed,
        })
    }

    /// Notes that `file` has brought its last `ticks`.
    fn note_file(&mut self, file: &[u8], ticks: Tick) {
        if ticks.0 >= PART_TICKS && self.replay.last_hash.is_some() {
            let bytes = self.closed.as_ref().map_or(0, |before| before.bytes) + file.len();
            let timeline = self.replay.timeline.clone();
            self.closed = Some(Closed { timeline, hash: Hash::of(file), bytes });
        }
    }

    fn add_part(&mut self, file: &[u8]) -> Result<(), ReplayError> {
        let Replay { timeline, last_hash } = Replay::read(file)?;
        if self.replay.timeline.end().0 + timeline.end().0 > replay::MAX_TICKS {
            return Err(ReplayError::Oversized);
        }
        self.replay.last_hash = Some(last_hash.ok_or(ReplayError::Damaged("it is cut off"))?);
        self.replay.timeline.append(&timeline);
        self.note_file(file, timeline.end());
        Ok(())
    }
}

impl Profile {
    /// A match's replay as one file, if it is still stored.
    pub fn replay(&self, id: MatchId) -> Option<Vec<u8>> {
        let first = self.read_replay_file(&id.replay_file())?;
        if self.read_replay_file(&part_file(id, Hash::of(&first))).is_none() {
            return Some(first);
        }
        let whole =
            |Stored { replay, .. }| Some(replay::write(&replay.timeline, replay.last_hash?));
        Some(self.stored_replay(id).and_then(whole).unwrap_or(first))
    }

    /// A match's replay, as far as its files can be read.
    pub(super) fn stored_replay(&self, id: MatchId) -> Option<Stored> {
        let mut file = self.read_replay_file(&id.replay_file())?;
        let first = Replay::read(&file).map_err(|it| self.store().problem(&id.replay_file(), it));
        let mut stored = Stored { replay: self.or_report(first)?, is_damaged: false, closed: None };
        stored.note_file(&file, stored.replay.timeline.end());
        // Files that were copied by hand could lead round in a circle.
        for _ in 0..replay::MAX_TICKS / PART_TICKS {
            let name = part_file(id, Hash::of(&file));
            let Some(part) = self.read_replay_file(&name) else { break };
            if let Err(error) = stored.add_part(&part) {
                self.report(self.store().problem(&name, error));
                stored.is_damaged = true;
                break;
            }
            file = part;
        }
        Some(stored)
    }

    /// Removes the parts of each match that is `done` with them.
    pub(super) fn remove_parts(
        &self,
        writer: &Writer,
        done: impl Fn(MatchId) -> bool,
    ) -> Result<(), Problem> {
        let is_done =
            |name: &String| name.split('-').next().and_then(MatchId::parse).is_some_and(&done);
        let mut names = self.store().list(FOLDER, replay::EXTENSION)?.into_iter().filter(is_done);
        names.try_for_each(|name| writer.remove(&format!("{FOLDER}/{name}.{}", replay::EXTENSION)))
    }

    fn read_replay_file(&self, name: &str) -> Option<Vec<u8>> {
        self.or_report(self.store().read(name, replay::MAX_BYTES))?
    }
}

fn part_file(id: MatchId, after: Hash) -> String {
    format!("{FOLDER}/{id}-{:016x}.{}", after.0, replay::EXTENSION)
}
