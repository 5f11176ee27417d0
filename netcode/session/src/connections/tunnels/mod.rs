//! Tunnels: connections through another peer, for two whose own link is missing or in doubt.
//!
//! A tunnel belongs to its two ends and not to its forwarder, so it keeps its keys and its
//! connection when that changes. The end with the lower key opens it.

mod answers;
mod choice;
mod cipher;
mod tunnel;

use std::collections::BTreeMap;
use std::time::Duration;

use peercade_sim::codec;

use self::answers::Answers;
use self::choice::{Candidates, Choice};
use self::cipher::{Cipher, Handshakes, Opening};
use self::tunnel::Tunnel;
use super::connection::Connection;
use crate::limits::{ENVELOPE_BYTES, MEMBERS, TUNNEL_AFTER, TUNNEL_LINGER, TUNNEL_TIMEOUT};
use crate::protocol::{Build, Envelope, Progress, TunnelFrame};
use crate::{Channel, Identity, PlayerKey};

/// The connection over each reachable peer's link.
pub(super) type Linked<'a> = BTreeMap<PlayerKey, &'a Connection>;

pub(super) struct Tunnels {
    me: PlayerKey,
    handshakes: Handshakes,
    /// Each with the last time at which no link could have done its work.
    open: BTreeMap<PlayerKey, (Tunnel, Duration)>,
    dials: BTreeMap<PlayerKey, Dial>,
    /// By forwarder, so that one cannot crowd out what comes through another.
    answers: BTreeMap<PlayerKey, Answers>,
    /// The time that this peer has spent frozen, which counts for no timeout.
    frozen_for: Duration,
    /// Each with the forwarder to send it to.
    pub outbox: Vec<(PlayerKey, Channel, Envelope)>,
}

/// What the opening end keeps for as long as it wants a tunnel, or has one.
struct Dial {
    begins_at: Duration,
    choice: Choice,
    opening: Option<Opening>,
}

impl Tunnels {
    pub fn new(identity: Identity, build: Build, entropy: [u8; 32]) -> Tunnels {
        Tunnels {
            me: identity.key(),
            handshakes: Handshakes::new(identity, build, entropy),
            open: BTreeMap::new(),
            dials: BTreeMap::new(),
            answers: BTreeMap::new(),
            frozen_for: Duration::ZERO,
            outbox: Vec::new(),
        }
    }

    /// Sets what the introducer calls this peer.
    pub fn set_id(&mut self, id: u128) {
        self.handshakes.id = id;
    }

    pub fn connection(&self, peer: PlayerKey) -> Option<&Connection> {
        self.open.get(&peer).map(|(tunnel, _)| &tunnel.connection)
    }

    pub fn connection_mut(&mut self, peer: PlayerKey) -> Option<&mut Connection> {
        self.open.get_mut(&peer).map(|(tunnel, _)| &mut tunnel.connection)
    }

    pub fn connections_mut(&mut self) -> impl Iterator<Item = &mut Connection> {
        self.open.values_mut().map(|(tunnel, _)| &mut tunnel.connection)
    }

    pub fn close(&mut self, peer: PlayerKey) {
        self.open.remove(&peer);
        self.dials.remove(&peer);
        self.forget_answers(peer);
    }

    pub fn close_all(&mut self) {
        self.open.clear();
    }

    pub fn skip_freeze(&mut self, frozen_for: Duration) {
        self.frozen_for += frozen_for;
    }

    /// Opens and closes tunnels, and chooses their forwarders.
    pub fn review(
        &mut self,
        now: Duration,
        linked: &Linked,
        is_welcome: impl Fn(PlayerKey) -> bool,
    ) {
        let is_healthy = |peer| linked.get(&peer).is_some_and(|it| it.heartbeat.is_healthy(now));
        let clock = now.saturating_sub(self.frozen_for);
        self.answers.retain(|forwarder, _| linked.contains_key(forwarder));
        let mut working = BTreeMap::new();
        self.open.retain(|&peer, (tunnel, needed_at)| {
            working.insert(peer, tunnel.review(now, clock));
            if !is_healthy(peer) {
                *needed_at = clock;
            }
            clock < *needed_at + TUNNEL_LINGER && clock < tunnel.alive_at + TUNNEL_TIMEOUT
        });

        let mut wanted = BTreeMap::<PlayerKey, Candidates>::new();
        for (&forwarder, link) in linked {
            let onward = link.status.value.iter().flat_map(|status| &status.linked);
            for (&peer, &ping_ms) in
                onward.filter(|(peer, _)| **peer > self.me && **peer != forwarder)
            {
                if self.open.contains_key(&peer) || !is_healthy(peer) && is_welcome(peer) {
                    let round_trip_ms = ping_ms.saturating_add(link.heartbeat.quality.ping_ms);
                    wanted.entry(peer).or_default().insert(forwarder, round_trip_ms);
                }
            }
        }
        self.dials.retain(|peer, _| wanted.contains_key(peer));
        for (peer, candidates) in wanted {
            // A link that is failing leaves no time to wait.
            let urgent = linked.contains_key(&peer) || self.open.contains_key(&peer);
            let begins_at = if urgent { clock } else { clock + TUNNEL_AFTER };
            let new = || Dial { begins_at, choice: Choice::default(), opening: None };
            let dial = self.dials.entry(peer).or_insert_with(new);
            let working = working.get(&peer) == Some(&true);
            dial.opening.take_if(|_| working);
            if clock >= dial.begins_at && dial.choice.review(clock, &candidates, working) {
                self.try_forwarder(clock, peer, is_welcome(peer));
            }
        }
    }

    /// Sends through the forwarder that was just chosen. A tunnel that has long been silent is
    /// opened anew as well, since its other end may have restarted.
    fn try_forwarder(&mut self, clock: Duration, peer: PlayerKey, is_welcome: bool) {
        let Some(dial) = self.dials.get_mut(&peer) else { return };
        let Some(forwarder) = dial.choice.forwarder() else { return };
        let mut tunnel = self.open.get_mut(&peer).map(|(tunnel, _)| tunnel);
        tunnel.iter_mut().for_each(|tunnel| tunnel.go_through(forwarder));
        if !is_welcome || tunnel.is_some_and(|tunnel| tunnel.may_live(clock)) {
            dial.opening = None;
            return;
        }
        dial.opening = dial.opening.take().or_else(|| self.handshakes.open(peer));
        if let Some(message) = dial.opening.as_ref().map(|opening| opening.message.clone()) {
            self.send_handshake([peer, forwarder], &TunnelFrame::Open(message));
        }
    }

    /// Takes a frame that `forwarder` says is from `peer`, and gives the packet in it for that
    /// peer's connection. Whatever is not genuine is dropped, and nobody is blamed.
    pub fn receive(
        &mut self,
        now: Duration,
        [peer, forwarder]: [PlayerKey; 2],
        frame: &[u8],
        is_welcome: bool,
    ) -> Option<Vec<u8>> {
        let clock = now.saturating_sub(self.frozen_for);
        let frame = codec::decode::<TunnelFrame, { 2 * ENVELOPE_BYTES }>(frame).ok()?;
        let is_welcome =
            is_welcome && (self.open.len() < 2 * MEMBERS || self.open.contains_key(&peer));
        let answers = self.answers.entry(forwarder).or_insert_with(Answers::new);
        match frame {
            TunnelFrame::Sealed(nonce, sealed) => {
                return self.receive_sealed(clock, [peer, forwarder], nonce, &sealed, is_welcome);
            }
            _ if !is_welcome || !answers.rate.spend(now) => {}
            TunnelFrame::Open(opening) if peer < self.me => {
                let message = answers.answer(&mut self.handshakes, peer, opening)?;
                self.send_handshake([peer, forwarder], &TunnelFrame::Accept(message));
            }
            TunnelFrame::Open(_) => {}
            TunnelFrame::Accept(answer) => {
                let dial = self.dials.get_mut(&peer)?;
                let cipher = Opening::finish(&mut dial.opening, &answer)?;
                dial.choice.restart(clock, forwarder);
                self.insert(clock, cipher, [peer, forwarder]);
            }
        }
        None
    }

    fn receive_sealed(
        &mut self,
        clock: Duration,
        [peer, forwarder]: [PlayerKey; 2],
        nonce: u64,
        sealed: &[u8],
        is_welcome: bool,
    ) -> Option<Vec<u8>> {
        let known = self.open.get_mut(&peer).and_then(|(tunnel, _)| tunnel.unseal(nonce, sealed));
        let unsealed = match known {
            Some(unsealed) => unsealed,
            None if !is_welcome => return None,
            None => {
                let mut answers = self.answers.values_mut();
                let (cipher, unsealed) = answers.find_map(|it| it.confirm(peer, nonce, sealed))?;
                self.forget_answers(peer);
                self.insert(clock, cipher, [peer, forwarder]);
                unsealed
            }
        };
        let (tunnel, _) = self.open.get_mut(&peer)?;
        if peer < self.me && unsealed.is_latest && tunnel.forwarder != forwarder {
            tunnel.go_through(forwarder);
        }
        tunnel.unpack(&unsealed)
    }

    fn insert(&mut self, clock: Duration, cipher: Cipher, path: [PlayerKey; 2]) {
        self.open.insert(path[0], (Tunnel::new(clock, cipher, self.handshakes.id, path), clock));
    }

    fn forget_answers(&mut self, peer: PlayerKey) {
        self.answers.values_mut().for_each(|it| it.forget(peer));
    }

    /// On both channels: the reliable one may wait a second before it sends a lost packet again.
    fn send_handshake(&mut self, [peer, forwarder]: [PlayerKey; 2], frame: &TunnelFrame) {
        for channel in [Channel::Unreliable, Channel::Reliable] {
            self.outbox.push((forwarder, channel, Envelope::To(peer, codec::encode(frame))));
        }
    }

    /// Moves all that is due into the outbox.
    pub fn flush(&mut self, now: Duration, progress: Option<Progress>) {
        for (&peer, (tunnel, _)) in &mut self.open {
            tunnel.flush(now, progress, |forwarder, channel, frame| {
                self.outbox.push((forwarder, channel, Envelope::To(peer, codec::encode(&frame))));
            });
        }
    }
}
