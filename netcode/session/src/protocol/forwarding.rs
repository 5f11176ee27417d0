//! What two peers send each other through a third.

use serde::{Deserialize, Serialize};

use crate::PlayerKey;

/// An encoded [`TunnelFrame`] on one of its two links. The forwarder does not read it.
#[derive(Serialize, Deserialize)]
pub(crate) enum Envelope {
    /// Asks the receiver to pass it on to this peer.
    To(PlayerKey, Vec<u8>),
    /// The sender says that it had it from this peer.
    From(PlayerKey, Vec<u8>),
}

impl Envelope {
    pub fn size(&self) -> usize {
        let (Envelope::To(_, frame) | Envelope::From(_, frame)) = self;
        size_of::<PlayerKey>() + frame.len()
    }
}

/// What passes between the two ends of a tunnel.
#[derive(Serialize, Deserialize)]
pub(crate) enum TunnelFrame {
    /// The first message of the Noise handshake, from the lower key.
    Open(Vec<u8>),
    /// The second and last.
    Accept(Vec<u8>),
    /// A nonce, and a [`TunnelPacket`] that is sealed with it.
    Sealed(u64, Vec<u8>),
}

#[derive(Serialize, Deserialize)]
pub(crate) struct TunnelPacket {
    /// How often the sender's reliable packets have stopped arriving, modulo 256.
    pub stalls: u8,
    /// An encoded [`Packet`](super::Packet).
    pub packet: Vec<u8>,
}
