//! WebRTC links between peers, and the loop that drives a room.
//!
//! A [`Driver`] runs a [`Room`](peercade_session::Room) apart from drawing. Online, it finds the
//! others through the signaling server or the relays of an [`Invite`], and keeps a link to each of them.
//! On the desktop that server may be the program's [`OwnServer`].

mod address;
mod carrier;
mod driver;
mod entropy;
mod ice;
mod introducers;
mod invitations;
mod matchbox;
mod own_server;
mod relays;
mod signaling;
mod stun;
mod websocket;

pub use address::{AddressError, Invite, Meeting, Page, RelayList, RoomCode, Server};
pub use driver::{Change, Driver, Network};
pub use entropy::entropy;
pub use ice::IceServers;
pub use invitations::{Invitation, Invitations, OutsidePort, Reach};
pub use own_server::OwnServer;
#[cfg(not(target_arch = "wasm32"))]
pub use peercade_signaling::{Exposure, PublicAddress};
