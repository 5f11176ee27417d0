//! One open tunnel: its keys, its forwarder, and the connection that it carries.

use std::time::Duration;

use peercade_sim::codec;

use super::cipher::{Cipher, Unsealed};
use crate::connections::connection::Connection;
use crate::limits::{ENVELOPE_BYTES, PEER_TIMEOUT, TUNNEL_STALL};
use crate::protocol::{Progress, TunnelFrame, TunnelPacket};
use crate::{Channel, Endpoints, Path, PlayerKey};

pub(super) struct Tunnel {
    cipher: Cipher,
    pub connection: Connection,
    pub forwarder: PlayerKey,
    /// Until when it counted as alive. A new one does for as long as a silent link would.
    pub alive_at: Duration,
    /// Whether reliable packets may have been lost, and are to go again once the path works.
    lost: bool,
    /// How far the peer has acknowledged, and since when it has not got further.
    waiting: Option<(u64, Duration)>,
    /// How often each end's reliable packets have stopped arriving.
    stalls: u8,
    peer_stalls: u8,
    /// Whether that has happened since the forwarder was chosen.
    stalled: bool,
}

impl Tunnel {
    pub fn new(
        clock: Duration,
        cipher: Cipher,
        id: u128,
        [peer, forwarder]: [PlayerKey; 2],
    ) -> Tunnel {
        let mut connection =
            Connection::proven(Endpoints { here: id, there: cipher.peer_id }, peer);
        connection.heartbeat.quality.path = Path::Player(forwarder);
        Tunnel {
            cipher,
            connection,
            forwarder,
            alive_at: clock + PEER_TIMEOUT,
            lost: false,
            waiting: None,
            stalls: 0,
            peer_stalls: 0,
            stalled: false,
        }
    }

    pub fn go_through(&mut self, forwarder: PlayerKey) {
        self.forwarder = forwarder;
        self.connection.heartbeat.quality.path = Path::Player(forwarder);
        (self.lost, self.waiting, self.stalled) = (true, None, false);
    }

    /// Whether its keys are still worth trying, as of the last review.
    pub fn may_live(&self, clock: Duration) -> bool {
        clock <= self.alive_at
    }

    /// Notices lost packets, and says whether the forwarder does its work. `clock` is the time
    /// without that spent frozen.
    pub fn review(&mut self, now: Duration, clock: Duration) -> bool {
        let healthy = self.connection.heartbeat.is_healthy(now);
        if self.connection.heartbeat.is_alive(now) {
            self.alive_at = clock;
        }
        self.waiting = match (self.connection.stream.waiting_at(), self.waiting) {
            (Some(bytes), Some((before, since))) if bytes == before && healthy => {
                let stalled = clock >= since + TUNNEL_STALL;
                self.stalls = self.stalls.wrapping_add(stalled.into());
                (self.lost, self.stalled) = (self.lost || stalled, self.stalled || stalled);
                self.waiting.filter(|_| !stalled)
            }
            (bytes, _) => bytes.map(|bytes| (bytes, clock)),
        };
        self.connection.resend |= healthy && std::mem::take(&mut self.lost);
        healthy && !self.stalled
    }

    pub fn unseal(&mut self, nonce: u64, sealed: &[u8]) -> Option<Unsealed> {
        self.cipher.unseal(nonce, sealed)
    }

    /// The connection's packet in what was unsealed.
    pub fn unpack(&mut self, unsealed: &Unsealed) -> Option<Vec<u8>> {
        let TunnelPacket { stalls, packet } =
            codec::decode::<_, { 2 * ENVELOPE_BYTES }>(&unsealed.bytes).ok()?;
        if unsealed.is_latest {
            self.stalled |= std::mem::replace(&mut self.peer_stalls, stalls) != stalls;
        }
        Some(packet)
    }

    /// Hands `send` every frame that is due, with the forwarder to give it to.
    pub fn flush(
        &mut self,
        now: Duration,
        progress: Option<Progress>,
        mut send: impl FnMut(PlayerKey, Channel, TunnelFrame),
    ) {
        self.connection.flush(now, progress, |channel, packet| {
            let bytes = codec::encode(&TunnelPacket { stalls: self.stalls, packet });
            let (nonce, sealed) = self.cipher.seal(channel, &bytes);
            send(self.forwarder, channel, TunnelFrame::Sealed(nonce, sealed));
        });
    }
}
