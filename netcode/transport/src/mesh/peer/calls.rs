//! The attempts at a link to one peer, and which of them becomes the link.
//!
//! A handshake is ten packets in a row, and WebRTC waits a second or more for each one that is
//! lost. So a slow attempt gets others beside it, and the end that dialed takes the first to open.

use std::time::Duration;

use matchbox_socket::PeerSignal;

use super::Turn;
use crate::mesh::link::{Link, State};
use crate::mesh::wire::Note;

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
pub(super) struct Call<L> {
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

impl<L: Link> Call<L> {
    fn is_ringing(&self) -> bool {
        self.dialed && !self.answered
    }

    /// Takes a note, if it is about this attempt.
    pub(super) fn note(&mut self, note: &Note) {
        match note {
            Note::Call(number, signal) if *number == self.number => {
                self.answered |= matches!(signal, PeerSignal::Answer(_));
                self.link.signal(signal.clone());
            }
            Note::Ready(number) => self.open_there |= *number == self.number,
            Note::Call(..) | Note::Here => {}
        }
    }

    pub(super) fn pass_signals(&mut self, turn: &mut Turn) {
        while let Some(signal) = self.link.next_signal() {
            turn.notes.push(Note::Call(self.number, signal));
        }
    }

    /// Does what is due, and says whether the attempt is still alive.
    fn poll(&mut self, turn: &mut Turn) -> bool {
        let (now, state) = (turn.now, self.link.poll());
        if self.answered && std::mem::take(&mut self.first) {
            let patience = SLOW_FACTOR * (now - self.since);
            self.slow_at = Some(now + patience.clamp(SLOW_AT_LEAST, SLOW_AT_MOST));
        }
        if state == State::Open && !std::mem::replace(&mut self.open_here, true) && !self.dialed {
            turn.notes.push(Note::Ready(self.number));
        }
        self.pass_signals(turn);
        state != State::Closed && now < self.since + HANDSHAKE
    }
}

/// What came of one turn's handshakes.
pub(super) enum Outcome<L> {
    Opened(Call<L>),
    AllFailed,
}

pub(super) struct Calls<L> {
    /// Oldest first.
    calls: Vec<Call<L>>,
}

impl<L: Link> Calls<L> {
    pub(super) fn new() -> Calls<L> {
        Calls { calls: Vec::new() }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.calls.is_empty()
    }

    /// Whether an offer of this end's has no answer yet.
    pub(super) fn is_ringing(&self) -> bool {
        self.calls.iter().any(Call::is_ringing)
    }

    /// Dials the other attempts, if the first has just turned out to be slow.
    pub(super) fn dial_more_if_slow(&mut self, turn: &Turn) {
        let slow = |call: &mut Call<L>| call.slow_at.take_if(|at| turn.now >= *at).is_some();
        if self.calls.iter_mut().any(slow) {
            (1..ATTEMPTS).for_each(|_| self.dial(turn));
        }
    }

    pub(super) fn drop_ringing(&mut self) {
        self.calls.retain(|call| !call.is_ringing());
    }

    pub(super) fn drop_dialed(&mut self) {
        self.calls.retain(|call| !call.dialed);
    }

    pub(super) fn dial(&mut self, turn: &Turn) {
        let [a, b, c, d, ..] = crate::entropy();
        let number = u32::from_le_bytes([a, b, c, d]);
        tracing::debug!(number, "dialing");
        self.begin(turn, number, None);
    }

    pub(super) fn answer(&mut self, turn: &Turn, number: u32, offer: String) {
        tracing::debug!(number, "answering");
        self.begin(turn, number, Some(offer));
    }

    fn begin(&mut self, turn: &Turn, number: u32, offer: Option<String>) {
        if self.calls.len() == ATTEMPTS {
            self.calls.remove(0);
        }
        let dialed = offer.is_none();
        let first = dialed && self.is_empty();
        let [answered, open_here, open_there] = [false; 3];
        self.calls.extend(L::new(turn.ice, offer).map(|link| Call {
            number,
            link,
            since: turn.now,
            dialed,
            first,
            slow_at: None,
            answered,
            open_here,
            open_there,
        }));
    }

    pub(super) fn note(&mut self, note: &Note) {
        self.calls.iter_mut().for_each(|call| call.note(note));
    }

    pub(super) fn poll(&mut self, turn: &mut Turn) -> Option<Outcome<L>> {
        if self.is_empty() {
            return None;
        }
        self.calls.retain_mut(|call| call.poll(turn));
        let Some(at) = self.calls.iter().position(|call| call.open_here && call.open_there) else {
            return self.is_empty().then_some(Outcome::AllFailed);
        };
        let call = std::mem::take(&mut self.calls).swap_remove(at);
        tracing::debug!(call.number, "the link is open");
        turn.notes.extend(call.dialed.then_some(Note::Ready(call.number)));
        Some(Outcome::Opened(call))
    }
}
