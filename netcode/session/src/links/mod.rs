//! Keeps a link to everyone in a room, through lost networks and restarted servers.
//!
//! A [`LinkManager`] stands between a [`Room`](crate::Room) and two interfaces: an [`Introducer`],
//! through which peers find each other, and a [`Carrier`], which makes links. Like a room it owns no
//! socket and no clock, so [`netsim`](crate::netsim) runs it in virtual time.

mod attempts;
mod carrier;
mod context;
mod dialer;
mod introducer;
mod manager;
mod members;
mod relays;
mod socket;
#[cfg(test)]
mod tests;

pub use self::carrier::{Carrier, Link, LinkState, Signal};
pub use self::introducer::{Introducer, IntroducerEvent, PeerId, PeerMessage};
pub use self::manager::LinkManager;
pub use self::members::Members;
pub use self::relays::{RelayNetwork, RelaySocket, Relays};
pub use self::socket::{SocketFrame, SocketRole};
