//! ggrs's messages, whose fields are private, as serde types of the same shape.
//! This is why its version is pinned.

use peercade_sim::codec;
use serde::{Deserialize, Serialize};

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
    pub fn of(message: &ggrs::Message) -> Option<Body> {
        let decoded = codec::decode::<(u16, Body), MESSAGE_BYTES>(&codec::encode(message));
        decoded.ok().map(|(_, body)| body)
    }

    pub fn into_message(self) -> Option<ggrs::Message> {
        codec::decode::<_, MESSAGE_BYTES>(&codec::encode(&(MAGIC, self))).ok()
    }
}

/// How one empty input is packed: a literal length of 8, then a run of nine zeros.
pub(super) const BLANK_FRAME: [u8; 3] = [1 << 1, 8, 9 << 2 | 1];
/// Unpacked, a frame is its length as two bytes, then the input's difference from the one before.
const FRAME_BYTES: usize = 10;

/// How many inputs `packed` holds, if ggrs can safely unpack it and they are at most `most`.
///
/// It is a series of varints. An odd one is a run of `n >> 2` equal bytes, and an even one is
/// followed by `n >> 1` literal bytes.
pub(super) fn count_frames(mut packed: &[u8], most: u32) -> Option<u32> {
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
        if plain.len() > most as usize * FRAME_BYTES {
            return None;
        }
    }
    let (frames, rest) = plain.as_chunks::<FRAME_BYTES>();
    let sound = rest.is_empty() && frames.iter().all(|frame| frame.starts_with(&[8, 0]));
    sound.then_some(frames.len() as u32)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_whole_inputs_within_the_limit_are_counted() {
        assert_eq!(count_frames(&BLANK_FRAME.repeat(3), 3), Some(3));
        assert_eq!(count_frames(&BLANK_FRAME.repeat(4), 3), None);
        for broken in [&[2, 8][..], &[2, 9, 37], &[40, 8], &[0xff, 0xff, 0x7f], &[0x81]] {
            assert_eq!(count_frames(broken, 60), None, "{broken:?}");
        }
    }
}
