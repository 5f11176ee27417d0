//! What a room is opened with.

use peercade_sim::Game;

use crate::Identity;

/// What a room is opened with.
#[derive(Clone)]
pub struct Config {
    /// The games that this build knows; at least one. Peers must know the same.
    pub games: &'static [Game],
    /// Who the player is.
    pub identity: Identity,
    /// What the player is called.
    pub name: String,
    /// How the player comes in.
    pub entry: Entry,
    /// Whether the player only wants to watch.
    pub spectate: bool,
    /// Fresh random bytes, for challenges and match seeds.
    pub entropy: [u8; 32],
}

/// How a player comes into a room.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Entry {
    /// Alone with bots, or with others at the same screen. Nothing is sent.
    Offline,
    /// Opens the room and hosts it. If it turns out to be open already, joins it.
    Create,
    /// Joins an open room, and fails if there is none.
    Join,
    /// Joins a room, and waits for as long as it takes if its host is away.
    JoinOrWait,
}
