//! A way to carry a link.

use serde::{Deserialize, Serialize};

use super::introducer::PeerId;
use crate::Channel;

/// Makes links, such as WebRTC connections.
pub trait Carrier {
    /// What an [`Introducer`](super::Introducer) tells it, such as which STUN servers to use.
    type Hints;
    /// One connection to one peer. Dropping it closes it.
    type Link: Link;

    /// Takes the hints for all further links.
    fn configure(&mut self, hints: Self::Hints);

    /// Begins a link to `peer` that answers `offer`, or else makes one. Fails if the network has gone away.
    fn open(&mut self, peer: PeerId, offer: Option<String>) -> Option<Self::Link>;

    /// Whether a signal, which may come from anyone, is safe to use.
    fn accepts(&self, signal: &Signal) -> bool;
}

/// One end of a connection.
pub trait Link {
    /// Does what is due.
    fn poll(&mut self) -> LinkState;
    /// Takes a step of the handshake from the other end.
    fn signal(&mut self, signal: Signal);
    /// The next step of the handshake for the other end.
    fn next_signal(&mut self) -> Option<Signal>;
    /// Queues bytes until the next poll.
    fn send(&mut self, channel: Channel, bytes: Vec<u8>);
    /// All that has arrived.
    fn receive(&mut self) -> Vec<(Channel, Vec<u8>)>;
    /// Whether it is known to go through a TURN server.
    fn uses_turn(&self) -> bool {
        false
    }
}

/// How far a link has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LinkState {
    /// Its handshake is under way.
    Opening,
    /// Both channels work.
    Open,
    /// It failed, or the other end closed it.
    Closed,
}

/// A step of a link's handshake. Only the carrier reads its text.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Signal {
    /// The first, from the end that dials.
    Offer(String),
    /// The other end's reply.
    Answer(String),
    /// A further address to try.
    IceCandidate(String),
}
