//! The attempts at a link to one peer, and which of them becomes the link.
//!
//! A handshake is ten packets in a row, and WebRTC waits a second or more for each one that is
//! lost. So a slow attempt gets others beside it, and the end that dialed takes the first to open.

use std::time::Duration;

use rand::RngExt;

use super::carrier::{Carrier, Link, LinkState, Signal};
use super::context::Context;
use super::introducer::PeerMessage;

/// How long a handshake may take.
pub(super) const HANDSHAKE: Duration = Duration::from_secs(10);
/// The most attempts at once.
pub(super) const ATTEMPTS: usize = 4;
/// An attempt is slow once it has taken this many times as long as its answer did, within limits.
/// Even on a perfect network, ICE takes up to three of its 200 ms turns.
const SLOW_FACTOR: u32 = 4;
const SLOW_AT_LEAST: Duration = Duration::from_millis(600);
const SLOW_AT_MOST: Duration = Duration::from_secs(1);

/// An attempt at a link.
pub(super) struct Attempt<L> {
    number: u32,
    pub(super) link: L,
    pub(super) since: Duration,
    dialed: bool,
    /// Whether it was dialed alone, and has yet to be given a time at which it counts as slow.
    first: bool,
    slow_at: Option<Duration>,
    answered: bool,
    open_here: bool,
    open_there: bool,
}

impl<L: Link> Attempt<L> {
    fn awaits_answer(&self) -> bool {
        self.dialed && !self.answered
    }

    /// Takes a message, if it is about this attempt.
    pub fn receive(&mut self, message: &PeerMessage) {
        match message {
            PeerMessage::Call(number, signal) if *number == self.number => {
                self.answered |= matches!(signal, Signal::Answer(_));
                self.link.signal(signal.clone());
            }
            PeerMessage::Ready(number) => self.open_there |= *number == self.number,
            PeerMessage::Call(..) | PeerMessage::Here | PeerMessage::Socket(_) => {}
        }
    }

    pub fn pass_signals(&mut self, cx: &mut Context<impl Carrier<Link = L>>) {
        while let Some(signal) = self.link.next_signal() {
            cx.messages.push(PeerMessage::Call(self.number, signal));
        }
    }

    /// Does what is due, and says whether the attempt is still alive.
    fn poll(&mut self, cx: &mut Context<impl Carrier<Link = L>>) -> bool {
        let (now, state) = (cx.now, self.link.poll());
        if self.answered && std::mem::take(&mut self.first) {
            let wait = SLOW_FACTOR * (now - self.since);
            self.slow_at = Some(now + wait.clamp(SLOW_AT_LEAST, SLOW_AT_MOST));
        }
        if state == LinkState::Open && !std::mem::replace(&mut self.open_here, true) && !self.dialed
        {
            cx.messages.push(PeerMessage::Ready(self.number));
        }
        self.pass_signals(cx);
        state != LinkState::Closed && now < self.since + HANDSHAKE
    }
}

/// What came of one poll's handshakes.
pub(super) enum Outcome<L> {
    Opened(Attempt<L>),
    /// With whether the other end had taken part.
    AllFailed(bool),
}

pub(super) struct Attempts<L> {
    /// Oldest first.
    attempts: Vec<Attempt<L>>,
}

impl<L: Link> Attempts<L> {
    pub fn new() -> Attempts<L> {
        Attempts { attempts: Vec::new() }
    }

    pub fn is_empty(&self) -> bool {
        self.attempts.is_empty()
    }

    /// Whether an offer of this end's has no answer yet.
    pub fn awaits_answer(&self) -> bool {
        self.attempts.iter().any(Attempt::awaits_answer)
    }

    /// Dials the other attempts, if the first has just turned out to be slow.
    pub fn dial_more_if_slow(&mut self, cx: &mut Context<impl Carrier<Link = L>>) {
        let slow = |attempt: &mut Attempt<L>| attempt.slow_at.take_if(|at| cx.now >= *at).is_some();
        if self.attempts.iter_mut().any(slow) {
            (1..ATTEMPTS).for_each(|_| self.dial(cx));
        }
    }

    pub fn drop_unanswered(&mut self) {
        self.attempts.retain(|attempt| !attempt.awaits_answer());
    }

    pub fn drop_dialed(&mut self) {
        self.attempts.retain(|attempt| !attempt.dialed);
    }

    pub fn dial(&mut self, cx: &mut Context<impl Carrier<Link = L>>) {
        let number = cx.rng.random();
        tracing::debug!(number, "dialing");
        self.begin(cx, number, None);
    }

    pub fn answer(&mut self, cx: &mut Context<impl Carrier<Link = L>>, number: u32, offer: String) {
        tracing::debug!(number, "answering");
        self.begin(cx, number, Some(offer));
    }

    fn begin(
        &mut self,
        cx: &mut Context<impl Carrier<Link = L>>,
        number: u32,
        offer: Option<String>,
    ) {
        if self.attempts.len() == ATTEMPTS {
            self.attempts.remove(0);
        }
        let dialed = offer.is_none();
        let first = dialed && self.is_empty();
        let [answered, open_here, open_there] = [false; 3];
        self.attempts.extend(cx.carrier.open(cx.peer, offer).map(|link| Attempt {
            number,
            link,
            since: cx.now,
            dialed,
            first,
            slow_at: None,
            answered,
            open_here,
            open_there,
        }));
    }

    pub fn receive(&mut self, message: &PeerMessage) {
        self.attempts.iter_mut().for_each(|attempt| attempt.receive(message));
    }

    pub fn poll(&mut self, cx: &mut Context<impl Carrier<Link = L>>) -> Option<Outcome<L>> {
        if self.is_empty() {
            return None;
        }
        let answered = !self.attempts.iter().all(Attempt::awaits_answer);
        self.attempts.retain_mut(|attempt| attempt.poll(cx));
        let Some(at) =
            self.attempts.iter().position(|attempt| attempt.open_here && attempt.open_there)
        else {
            return self.is_empty().then_some(Outcome::AllFailed(answered));
        };
        let attempt = std::mem::take(&mut self.attempts).swap_remove(at);
        tracing::debug!(attempt.number, "the link is open");
        cx.messages.extend(attempt.dialed.then_some(PeerMessage::Ready(attempt.number)));
        Some(Outcome::Opened(attempt))
    }
}
