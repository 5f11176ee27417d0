//! Rooms, lobbies and synchronised matches for any simulation.
//!
//! A [`Room`] owns no socket and no clock. Its driver feeds it [`NetEvent`]s, [`Action`]s and the
//! time, sends its [`Transmit`]s, and reads its [`View`] and [`Event`]s.

mod api;
mod connections;
pub mod cup;
mod identity;
pub mod limits;
pub mod links;
mod lobby;
pub mod netsim;
mod noise;
mod play;
mod protocol;
mod rate_limit;
pub mod replay;
mod replay_window;
mod room;
#[cfg(test)]
mod test_game;
pub mod text;
mod timeline;

pub use api::*;
pub use identity::{Identity, LocalId, PlayerId, PlayerKey};
pub use room::Room;
pub use timeline::{Checkpoint, Header, Player, SeatChange, Timeline};
