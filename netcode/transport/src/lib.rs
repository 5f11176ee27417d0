//! WebRTC links between peers, and the loop that drives a room.
//!
//! A [`Driver`] runs a [`Room`](peercade_session::Room) apart from drawing. Online, it finds the
//! others through the signaling server or the relays of an [`Invite`], and keeps a link to each of them.

mod address;
mod carrier;
mod driver;
mod entropy;
mod ice;
mod matchbox;
mod relays;
mod signaling;
mod stun;
mod websocket;

pub use address::{AddressError, Invite, Meeting, Page, RelayList, RoomCode, Server};
pub use driver::{Change, Driver, Network};
pub use entropy::entropy;
pub use ice::IceServers;
