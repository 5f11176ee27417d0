//! One player's inputs on their way to another.

use serde::{Deserialize, Serialize};

use super::epoch::EpochId;

/// All of a peer's inputs that the receiver has not acknowledged. Frames count from the epoch's
/// first tick.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct InputPacket {
    pub epoch: EpochId,
    /// The next frame that the sender needs from the receiver.
    pub needs: u32,
    pub start: u32,
    pub inputs: InputRuns,
    /// The sender's input delay, from which its clock follows.
    pub delay: u8,
    /// How far the sender finds itself ahead of the receiver's packets.
    pub lead: i16,
}

/// Runs of equal inputs: how many frames, and for each of the sender's seats the input XOR the last
/// acknowledged one.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct InputRuns(pub Vec<(u8, Vec<u128>)>);

impl InputRuns {
    pub fn frames(&self) -> u32 {
        self.0.iter().map(|(count, _)| u32::from(*count)).sum()
    }
}
