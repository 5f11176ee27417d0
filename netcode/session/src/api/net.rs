//! What passes between a room and its transport.

use std::net::SocketAddr;

use serde::{Deserialize, Serialize};

/// One connection to one peer. A peer that connects again gets a new one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct LinkId(pub u64);

/// The ids that signaling gave to the two ends of a link. A player's proof of who they are signs
/// both, so that nobody can pass it on over another link.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Endpoints {
    /// This peer's.
    pub here: u128,
    /// The other's.
    pub there: u128,
}

/// The two ways to send over a link.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Channel {
    /// Arrives once and in order, for as long as the link lives.
    Reliable,
    /// May be lost, doubled or overtaken.
    Unreliable,
}

/// What the transport reports.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum NetEvent {
    /// The signaling server has let this peer into the room, or back into it.
    SignalingUp,
    /// The signaling server cannot be reached or said no, for this reason. The transport keeps trying.
    SignalingDown(String),
    /// The transport cannot work at all, for this reason.
    Failed(String),
    /// Somebody is in the room, and a link to them is being made.
    Dialing,
    /// Whether there is somebody who has answered, and to whom no link is open yet.
    Handshaking(bool),
    /// The introducer has lost the peer of this id, as it does at once when their program ends.
    HungUp(u128),
    /// No STUN server answers, as on a network that passes no UDP.
    NoStun,
    /// The peer of this id answered, but no link to them has ever opened.
    NoLink(u128),
    /// A link is open on both channels.
    Connected(LinkId, Endpoints),
    /// The link that has just opened goes through a server's WebSocket, sealed under keys whose
    /// handshake has this hash. Proofs sign that too, so that nobody can stand in between.
    Sealed(LinkId, [u8; 32]),
    /// A link goes through a TURN server, or does so no longer.
    Turn(LinkId, bool),
    /// A link will carry nothing more.
    Closed(LinkId),
    /// Bytes arrived.
    Packet(LinkId, Channel, Vec<u8>),
}

/// Bytes for the transport to send.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Transmit {
    /// To whom.
    pub link: LinkId,
    /// How.
    pub channel: Channel,
    /// What: at most a little over 16 KiB.
    pub bytes: Vec<u8>,
}

/// Whether a peer introduces the others, with a server inside its program.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum ServerRole {
    /// It has no server, or none that the others would reach.
    #[default]
    Unable,
    /// It would start one if nobody ran any.
    Able,
    /// It runs one, on these addresses: at most [`SERVER_ADDRESSES`](crate::limits::SERVER_ADDRESSES).
    Running(Vec<SocketAddr>),
}
