//! A dialer and a socket link for each peer that the introducer names.

use std::collections::BTreeMap;
use std::time::Duration;

use rand::SeedableRng;
use rand_pcg::Pcg64;
use sha2::{Digest, Sha256};

use super::carrier::Carrier;
use super::context::Context;
use super::dialer::Dialer;
use super::introducer::{Introducer, IntroducerEvent, PeerId, PeerMessage};
use super::socket::Socket;
use crate::{Endpoints, NetEvent, Room, Transmit, limits};

/// The most peers at once: a full room, each with a former self, and some to be turned away.
const PEERS: usize = 3 * limits::MEMBERS;
/// The most time that one poll counts for. After this process was frozen, the others' silence
/// says nothing until what they sent meanwhile has been read.
const LONGEST_TURN: Duration = Duration::from_millis(250);

/// After a freeze this long, as when a phone shows another app, connections may be dead without
/// having closed. The introducer is then worried for as long again.
const LONG_FREEZE: Duration = Duration::from_secs(3);

/// Gives a room its [`NetEvent`]s, and sends its [`Transmit`]s.
pub struct LinkManager<C: Carrier, I: Introducer<Hints = C::Hints> + ?Sized> {
    introducer: Box<I>,
    carrier: C,
    rng: Pcg64,
    /// For keys. What `rng` gives is sent, and tells of its seed.
    secret: [u8; 32],
    id: Option<PeerId>,
    dialers: BTreeMap<PeerId, (Dialer<C::Link>, Socket)>,
    last_link: u64,
    handshaking: bool,
    polled_at: Option<Duration>,
    /// The time, without that spent frozen.
    clock: Duration,
    worried_until: Duration,
}

impl<C: Carrier, I: Introducer<Hints = C::Hints> + ?Sized> LinkManager<C, I> {
    /// With no link yet. `entropy` must be fresh random bytes.
    pub fn new(introducer: Box<I>, carrier: C, entropy: [u8; 32]) -> Self {
        LinkManager {
            introducer,
            carrier,
            rng: Pcg64::from_seed(Sha256::digest(entropy).into()),
            secret: entropy,
            id: None,
            dialers: BTreeMap::new(),
            last_link: 0,
            handshaking: false,
            polled_at: None,
            clock: Duration::ZERO,
            worried_until: Duration::ZERO,
        }
    }

    /// What carries its links.
    pub fn carrier(&mut self) -> &mut C {
        &mut self.carrier
    }

    /// What introduces its peers.
    pub fn introducer(&mut self) -> &mut I {
        &mut self.introducer
    }

    /// Does what is due, and tells `room` what has happened. Call it every few milliseconds.
    pub fn poll(&mut self, now: Duration, room: &mut Room) {
        self.introducer.consult(room);
        self.events(now).into_iter().for_each(|event| room.handle(now, event));
        let handshaking = self
            .dialers
            .values()
            .any(|(dialer, socket)| dialer.is_handshaking() && socket.link_id().is_none());
        if std::mem::replace(&mut self.handshaking, handshaking) != handshaking {
            room.handle(now, NetEvent::Handshaking(handshaking));
        }
    }

    fn events(&mut self, now: Duration) -> Vec<NetEvent> {
        let gap = now - self.polled_at.replace(now).unwrap_or(now);
        self.clock += LONGEST_TURN.min(gap);
        if gap >= LONG_FREEZE {
            self.worried_until = self.clock + LONG_FREEZE;
        }
        let (now, mut events) = (self.clock, Vec::new());
        let worried = now < self.worried_until
            || self.dialers.values().any(|(dialer, _)| dialer.is_overdue(now));
        for event in self.introducer.poll(now, worried) {
            self.handle(event, &mut events);
        }
        for (&id, (dialer, socket)) in &mut self.dialers {
            let _span = tracing::debug_span!("peer", id = %format_args!("{:x}", id.0)).entered();
            let (carrier, rng, last_link) = (&mut self.carrier, &mut self.rng, &mut self.last_link);
            let mut cx = Context {
                now,
                peer: id,
                carrier,
                rng,
                last_link,
                events: &mut events,
                messages: Vec::new(),
            };
            dialer.poll(&mut cx);
            let role = self.introducer.socket_role(id).filter(|_| dialer.present);
            let is_needed = dialer.link_id().is_none() || dialer.is_overdue(now);
            socket.poll(&mut cx, dialer.ends, role, is_needed);
            cx.messages.into_iter().for_each(|message| self.introducer.send(id, message));
        }
        self.dialers.retain(|_, (dialer, _)| !dialer.is_gone());
        events
    }

    /// Sends packets at once. One for a link that has closed is dropped.
    pub fn send(&mut self, transmits: impl Iterator<Item = Transmit>) {
        let mut transmits = transmits.peekable();
        if transmits.peek().is_none() {
            return;
        }
        for Transmit { link, channel, bytes } in transmits {
            let mut all = self.dialers.iter_mut();
            match all
                .find(|(_, (it, socket))| [it.link_id(), socket.link_id()].contains(&Some(link)))
            {
                Some((_, (dialer, _))) if dialer.link_id() == Some(link) => {
                    dialer.send(channel, bytes)
                }
                Some((&id, (_, socket))) => {
                    socket
                        .seal(channel, bytes)
                        .into_iter()
                        .for_each(|it| self.introducer.send(id, it));
                }
                None => {}
            }
        }
        self.dialers.values_mut().for_each(|(dialer, _)| dialer.flush());
        self.introducer.flush();
    }

    fn handle(&mut self, event: IntroducerEvent<C::Hints>, events: &mut Vec<NetEvent>) {
        let now = self.clock;
        match event {
            IntroducerEvent::Up { id, others, hints } => {
                self.id = Some(id);
                self.carrier.configure(hints);
                events.push(NetEvent::SignalingUp);
                events.extend(others.then_some(NetEvent::Dialing));
            }
            IntroducerEvent::Hints(hints) => self.carrier.configure(hints),
            IntroducerEvent::Slow(reason) => events.push(NetEvent::SignalingDown(reason)),
            IntroducerEvent::Recovered => events.push(NetEvent::SignalingUp),
            IntroducerEvent::Down(reason) => {
                self.id = None;
                self.dialers.values_mut().for_each(|(dialer, _)| dialer.left());
                events.push(NetEvent::SignalingDown(reason));
            }
            IntroducerEvent::Refused(reason) => events.push(NetEvent::Failed(reason)),
            IntroducerEvent::Arrived(id) => {
                if let Some(dialer) = self.dialer(id, events) {
                    dialer.arrived(now);
                    self.introducer.send(id, PeerMessage::Here);
                }
            }
            IntroducerEvent::Left(id) => {
                self.dialers.get_mut(&id).into_iter().for_each(|(dialer, _)| dialer.left());
                events.push(NetEvent::HungUp(id.0));
            }
            IntroducerEvent::Message(_, PeerMessage::Call(_, signal))
                if !self.carrier.accepts(&signal) =>
            {
                tracing::debug!("a malformed signal is ignored");
            }
            IntroducerEvent::Message(id, PeerMessage::Socket(frame)) => {
                if let Some((_, socket)) = self.dialers.get_mut(&id) {
                    socket.inbox.push(frame);
                }
            }
            IntroducerEvent::Message(id, message) => {
                self.dialer(id, events).into_iter().for_each(|dialer| dialer.receive(&message));
            }
        }
    }

    /// The dialer for `id`, which is made if there is room for it.
    fn dialer(&mut self, id: PeerId, events: &mut Vec<NetEvent>) -> Option<&mut Dialer<C::Link>> {
        let ends = Endpoints { here: self.id?.0, there: id.0 };
        if !self.dialers.contains_key(&id) && self.dialers.len() < PEERS {
            self.secret =
                Sha256::new_with_prefix("next peer").chain_update(self.secret).finalize().into();
            self.dialers
                .insert(id, (Dialer::new(self.clock, ends), Socket::new(self.clock, self.secret)));
            events.push(NetEvent::Dialing);
        }
        let (dialer, _) = self.dialers.get_mut(&id)?;
        // A stock server gives this end a new id with each connection.
        dialer.ends = ends;
        Some(dialer)
    }
}
