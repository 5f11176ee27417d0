//! WebRTC links between peers, and the loop that drives a room.
//!
//! A [`Driver`] runs a [`Room`](peercade_session::Room) apart from drawing. Online, it finds the
//! others through the signaling server of an [`Invite`] and keeps a link to each of them.

mod address;
mod driver;
mod ice;
mod mesh;
#[cfg_attr(not(target_arch = "wasm32"), path = "platform/native.rs")]
#[cfg_attr(target_arch = "wasm32", path = "platform/web.rs")]
mod platform;

pub use address::{AddressError, Invite, RoomCode, Server};
pub use driver::{Change, Driver, Network};
pub use ice::IceServers;

/// Fresh random bytes from the system, as [`Config::entropy`](peercade_session::Config) needs.
pub fn entropy() -> [u8; 32] {
    let mut bytes = [0; 32];
    getrandom::fill(&mut bytes).expect("every supported system has a source of randomness");
    bytes
}
