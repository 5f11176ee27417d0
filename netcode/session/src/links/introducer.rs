//! A way for peers to be introduced.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::carrier::Signal;
use super::socket::{SocketFrame, SocketRole};
use crate::Room;

/// Says who is in a room and passes short messages between them, as a signaling server does.
/// It reconnects by itself.
pub trait Introducer {
    /// What it can tell a [`Carrier`](super::Carrier).
    type Hints;

    /// What has happened since the last call. While `worried`, a link is overdue, and it should
    /// find out soon whether this peer's own network still works.
    fn poll(&mut self, now: Duration, worried: bool) -> Vec<IntroducerEvent<Self::Hints>>;

    /// Sends a message, or drops it: whoever waits for an answer has a timeout.
    fn send(&mut self, to: PeerId, message: PeerMessage);

    /// Gets what was sent on its way, without waiting for the next poll.
    fn flush(&mut self) {}

    /// This peer's part in a socket link to `peer`, if there can be one. A server inside a player's
    /// program carries those between that player and each other one.
    fn socket_role(&self, _peer: PeerId) -> Option<SocketRole> {
        None
    }

    /// Learns from the room whom it reaches, and uses its tunnels. A server needs neither.
    fn consult(&mut self, _room: &mut Room) {}
}

/// What an introducer calls one running program.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct PeerId(pub u128);

/// What an introducer reports.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum IntroducerEvent<Hints> {
    /// This peer is in the room, or back in it.
    Up {
        /// What it is called there.
        id: PeerId,
        /// Whether others are known to be there.
        others: bool,
        /// For the carrier.
        hints: Hints,
    },
    /// These take the place of the earlier hints.
    Hints(Hints),
    /// Answers are overdue, with this to tell the player. The connection may yet live.
    Slow(String),
    /// Answers come again.
    Recovered,
    /// The connection is gone for this reason, and with it the knowledge of who is there.
    Down(String),
    /// This peer was never let in, and never will be, for this reason.
    Refused(String),
    /// Somebody came in after this peer, which dials them.
    Arrived(PeerId),
    /// Somebody is out of the introducer's reach.
    Left(PeerId),
    /// Somebody sent this.
    Message(PeerId, PeerMessage),
}

/// What one peer tells another through an introducer. Its JSON form never changes: two builds need
/// a link to tell each other which must update.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum PeerMessage {
    /// The sender is in the room.
    Here,
    /// A step of one attempt at a link. The number keeps a stale attempt out of a new one.
    Call(u32, Signal),
    /// The sender's end of that attempt is open. Nothing is sent over a link before the other end
    /// has said so, since a packet may be lost if it arrives as its channel opens. The end that
    /// dialed says it last, and only of the attempt that it takes.
    Ready(u32),
    /// Part of a socket link.
    Socket(SocketFrame),
}
