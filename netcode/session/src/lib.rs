//! Rooms, lobbies and synchronised matches for any simulation.
//!
//! A [`Room`] owns no socket and no clock. Its driver feeds it [`NetEvent`]s, [`Action`]s and the
//! time, sends its [`Transmit`]s, and reads its [`View`] and [`Event`]s.

mod api;
mod budget;
mod identity;
pub mod limits;
mod lobby;
mod mesh;
pub mod netsim;
mod play;
pub mod replay;
mod room;
pub mod text;
mod timeline;
mod wire;

pub use api::*;
pub use identity::{Identity, PlayerKey};
pub use room::Room;
pub use timeline::{Checkpoint, Header, Player, SeatChange, Timeline};
