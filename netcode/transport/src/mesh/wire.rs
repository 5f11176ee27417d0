//! What passes through the signaling server.

use matchbox_socket::{PeerId, PeerSignal};
use serde::{Deserialize, Serialize};

use crate::{IceServers, platform};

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
    /// The sender's end of that attempt is open. Nothing is sent over a link before the other end
    /// has said so: webrtc-rs loses even a reliable packet that arrives as its channel opens.
    /// The end that dialed says it last, and only of the attempt that it takes.
    Ready(u32),
}

/// Whether a signal has the shape that WebRTC needs. matchbox panics on one that it cannot use.
pub(super) fn well_formed(signal: &PeerSignal) -> bool {
    const NEEDED: [&str; 5] =
        ["m=application ", "a=mid:", "a=ice-ufrag:", "a=ice-pwd:", "a=fingerprint:sha-256 "];
    match signal {
        PeerSignal::IceCandidate(json) => json.len() <= SIGNAL_BYTES,
        PeerSignal::Offer(sdp) | PeerSignal::Answer(sdp) => {
            let has = |start| sdp.lines().any(|line| line.starts_with(start) && line != start);
            sdp.len() <= SIGNAL_BYTES && NEEDED.into_iter().all(has) && platform::is_readable(sdp)
        }
    }
}
