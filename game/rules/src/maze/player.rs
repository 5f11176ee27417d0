//! One seat: its heroine, lives and score.

use serde::{Deserialize, Serialize};

use super::grid::Body;
use super::pace::SECOND;
use super::steering::Steering;

/// How long a caught heroine falls.
pub const FALL_TICKS: u16 = 2 * SECOND;
/// How long she shows at the start before she rejoins friends who played on.
pub(super) const RETURN_TICKS: u16 = SECOND;

/// What a seat is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Role {
    /// Its heroine is in play.
    Running,
    /// She was caught this many ticks ago.
    Falling(u16),
    /// She waits at the start for this many more ticks, and until no ghost is near.
    Returning(u16),
    /// She has no life left, and is back on the next level if a friend gets there.
    Out,
    /// It steers the ghost of its own number, in a hunt.
    Haunting,
    /// It gave the match up.
    Resigned,
}

/// One seat.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Player {
    /// Where its heroine is, or last was.
    pub body: Body,
    /// What it is doing.
    pub role: Role,
    /// Its lives, the one in play included. A hunt does not use them.
    pub lives: u8,
    /// Its points.
    pub score: u32,
    /// What it is asking for.
    pub steering: Steering,
}

impl Player {
    pub(super) fn is_running(&self) -> bool {
        self.role == Role::Running
    }
}
