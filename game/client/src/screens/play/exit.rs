//! The ways out of a match.

use crate::screens::navigation::Request;

/// Where the player wants to go from a match.
pub enum Exit {
    /// To the lobby.
    Lobby,
    /// To the lobby's chat.
    Chat,
    /// Somewhere outside the room.
    App(Request),
}
