//! What passes through the signaling server.

use matchbox_socket::{PeerId, PeerSignal};
use serde::{Deserialize, Serialize};

use crate::IceServers;

/// The most bytes in a session description or a candidate.
const SIGNAL_BYTES: usize = 16 << 10;

/// A frame to the server.
pub(super) type Request = matchbox_protocol::PeerRequest<Note>;

/// A frame from the server: matchbox's events, and the two that a Peercade server adds.
#[derive(Deserialize)]
pub(super) enum Frame {
    Welcome { peers: u32, ice: IceServers },
    Refused { reason: String, retry: bool },
    IdAssigned(PeerId),
    NewPeer(PeerId),
    PeerLeft(PeerId),
    Signal { sender: PeerId, data: Note },
}

/// What one peer tells another through the server.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Note {
    /// The sender is in the room. Sent to oneself, it tests the connection.
    Here,
    /// A step of one attempt at a link. The number keeps a stale attempt out of a new one.
    Call(u32, PeerSignal),
}

/// Whether a signal has the shape that WebRTC needs. matchbox panics on one that it cannot use.
pub(super) fn well_formed(signal: &PeerSignal) -> bool {
    const NEEDED: [&str; 5] =
        ["v=0", "m=application ", "a=ice-ufrag:", "a=ice-pwd:", "a=fingerprint:"];
    match signal {
        PeerSignal::IceCandidate(json) => json.len() <= SIGNAL_BYTES,
        PeerSignal::Offer(sdp) | PeerSignal::Answer(sdp) => {
            sdp.len() <= SIGNAL_BYTES
                && NEEDED.iter().all(|start| sdp.lines().any(|line| line.starts_with(start)))
        }
    }
}
