//! What one packet holds.

use serde::{Deserialize, Serialize};

use super::epoch::Progress;
use super::forwarding::Envelope;
use super::hello::Hello;
use super::inputs::InputPacket;

#[derive(Serialize, Deserialize)]
pub(crate) enum Packet {
    /// Stays first, so that every build can read it.
    Hello(Hello),
    /// The signature that answers a hello's challenge.
    Proof(Vec<u8>),
    Fragment(Fragment),
    Heartbeat(Heartbeat),
    Inputs(InputPacket, Heartbeat),
    /// Forwarded packets share the link's own, so that its pacing covers them.
    Forward(Vec<Envelope>, Option<InputPacket>, Heartbeat),
}

/// Part of a [`Message`](super::Message).
#[derive(Serialize, Deserialize)]
pub(crate) struct Fragment {
    /// How many bytes all fragments before it had.
    pub offset: u64,
    pub bytes: Vec<u8>,
    /// How many of the message's bytes are still to come.
    pub missing: u32,
}

/// What peers keep telling each other, with their inputs or alone.
#[derive(Serialize, Deserialize)]
pub(crate) struct Heartbeat {
    pub ping: Ping,
    /// How many bytes of fragments have been received.
    pub received_bytes: u64,
    /// Inputs leave it out if it was sent a moment ago.
    pub progress: Option<Progress>,
}

/// The part of a heartbeat that measures the link.
#[derive(Serialize, Deserialize)]
pub(crate) struct Ping {
    pub serial: u32,
    /// The last serial received, and the milliseconds since.
    pub echo: Option<(u32, u32)>,
    /// How many runs of the receiver's heartbeats were lost, modulo 256.
    pub gaps: u8,
    /// Asks for a prompt heartbeat in return.
    pub urgent: bool,
}

#[cfg(test)]
mod tests {
    use peercade_sim::{Hash, codec};

    use super::*;
    use crate::Identity;
    use crate::protocol::Build;

    #[test]
    fn a_hello_is_encoded_as_the_first_release_encoded_it() {
        let sample = include_bytes!("../../../../tests/samples/hello-1.bin");
        let hello = Hello {
            build: Build { protocol: 1, versions: 4, games: Hash(0x48e6d6c9ae465e3e) },
            joined: true,
            key: Identity::from_secret([1; 32]).key(),
            challenge: *sample.last_chunk().unwrap(),
        };
        assert_eq!(codec::encode(&Packet::Hello(hello)), sample);
    }
}
