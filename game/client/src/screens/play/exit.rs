//! The ways out of a match.

use crate::screens::navigation::Request;

/// Where the player wants to go from a match.
pub enum Exit {
    /// To the lobby.
    Lobby,
    /// To the standings of the cup that it was part of.
    Cup,
    /// Somewhere outside the room.
    App(Request),
}
