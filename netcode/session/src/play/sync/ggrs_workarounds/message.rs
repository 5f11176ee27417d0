//! ggrs's messages, whose fields are private, as serde types of the same shape.
//! This is why its version is pinned.

use peercade_sim::{Input, codec};
use serde::{Deserialize, Serialize};

use crate::protocol::InputRuns;

#[derive(Serialize, Deserialize)]
pub(super) enum Body {
    SyncRequest(u32),
    SyncReply(u32),
    Input {
        /// For each handle, whether it is disconnected, and its last frame.
        statuses: Vec<(bool, i32)>,
        disconnect: bool,
        start: i32,
        ack: i32,
        bytes: Vec<u8>,
    },
    InputAck(i32),
    QualityReport(i16, u128),
    QualityReply(u128),
    ChecksumReport(u128, i32),
    KeepAlive,
}

/// ggrs tells sessions apart by this. Epoch ids do that here, so one number serves for all.
const MAGIC: u16 = 1;
const MESSAGE_BYTES: usize = 1 << 16;

impl Body {
    /// Inputs from frame `start` on, in a session with this many handles.
    pub fn input(handles: usize, start: u32, inputs: &InputRuns, ack: i32) -> Body {
        let statuses = vec![(false, -1); handles];
        Body::Input { statuses, disconnect: false, start: start as i32, ack, bytes: pack(inputs) }
    }

    pub fn of(message: &ggrs::Message) -> Option<Body> {
        let decoded = codec::decode::<(u16, Body), MESSAGE_BYTES>(&codec::encode(message));
        decoded.ok().map(|(_, body)| body)
    }

    pub fn into_message(self) -> Option<ggrs::Message> {
        codec::decode::<_, MESSAGE_BYTES>(&codec::encode(&(MAGIC, self))).ok()
    }
}

/// Reads what ggrs packed, which is a series of varints. An odd one is a run of `n >> 2` equal
/// bytes, and an even one is followed by `n >> 1` literal bytes.
///
/// Unpacked, a frame is its length as two bytes, then each local input XOR the last acknowledged one.
pub(super) fn unpack(mut packed: &[u8]) -> Option<InputRuns> {
    let mut plain = Vec::new();
    while !packed.is_empty() {
        let (header, rest) = match *packed {
            [low @ ..0x80, ref rest @ ..] => (usize::from(low), rest),
            [low, high @ ..0x80, ref rest @ ..] => {
                (usize::from(low & 0x7f) | usize::from(high) << 7, rest)
            }
            _ => return None,
        };
        packed = rest;
        if header & 1 == 1 {
            plain.resize(plain.len() + (header >> 2), if header & 2 == 0 { 0 } else { 0xff });
        } else {
            plain.extend_from_slice(packed.split_off(..header >> 1)?);
        }
    }
    let length = plain.first_chunk().map_or(0, |&bytes| u16::from_le_bytes(bytes).into());
    let frames = Vec::from_iter(plain.chunks_exact(2 + length));
    let runs = frames.chunk_by(PartialEq::eq).map(|run| {
        let differences = run[0][2..].as_chunks().0.iter().copied().map(u128::from_le_bytes);
        Some((run.len().try_into().ok()?, differences.collect()))
    });
    runs.collect::<Option<_>>().map(InputRuns)
}

/// In a form that ggrs unpacks: each length and each input as literal bytes.
fn pack(inputs: &InputRuns) -> Vec<u8> {
    let literal = |bytes: &[u8]| [&[(bytes.len() as u8) << 1], bytes].concat();
    let run = |(count, differences): &(u8, Vec<u128>)| {
        let mut frame = literal(&((differences.len() * Input::BYTES) as u16).to_le_bytes());
        frame.extend(differences.iter().flat_map(|it| literal(&it.to_le_bytes())));
        frame.repeat((*count).into())
    };
    inputs.0.iter().flat_map(run).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn equal_frames_become_one_run_and_are_packed_back_whole() {
        let blank = [1 << 1, 16, 17 << 2 | 1];
        let held = [3 << 1, 16, 0, 5, 15 << 2 | 1];
        let runs = unpack(&[blank.repeat(3), held.repeat(2)].concat()).unwrap();
        assert_eq!((&runs, runs.frames()), (&InputRuns(vec![(3, vec![0]), (2, vec![5])]), 5));
        assert_eq!(unpack(&pack(&runs)), Some(runs));
        let eight_seats = InputRuns(vec![(2, (1..=8).collect()), (1, vec![u128::MAX; 8])]);
        assert_eq!(unpack(&pack(&eight_seats)), Some(eight_seats));
    }
}
