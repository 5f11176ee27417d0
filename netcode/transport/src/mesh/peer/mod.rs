//! Keeps a link to one peer: dials, answers, and dials again when the link goes silent.
//!
//! A silent link stays until its successor is open, since it may only be a peer that stalled.

mod calls;
#[cfg(test)]
mod tests;

use std::collections::VecDeque;
use std::time::Duration;

use matchbox_socket::PeerSignal;
use peercade_session::{Channel, Ends, LinkId, NetEvent};

use self::calls::{ATTEMPTS, Call, Calls, HANDSHAKE, Outcome};
use super::link::{Link, State};
use super::wire::{self, Note};
use crate::IceServers;

/// How long a link may be silent, and how many packets may go unanswered, before the server is
/// asked whether the network is still there. An idle link is silent that long between its beats.
const WORRY: Duration = Duration::from_secs(1);
const WORRY_PACKETS: usize = 4;
/// How long a link may be silent before a new one is tried. A room tests a silent link well
/// before that.
const REDIAL: Duration = Duration::from_secs(3);
/// How long a link may be silent before it is closed.
const ABANDON: Duration = Duration::from_secs(30);
/// How long one end leaves the dialing to the other.
const COURTESY: Duration = Duration::from_secs(2);
/// The time that each answer uses up, since it opens sockets. One set of attempts may come at once.
const ANSWER_GAP: Duration = Duration::from_millis(500);
/// The pause after a failure, which each further one lengthens by as much.
const BACKOFF: Duration = Duration::from_millis(500);
/// The most failures that lengthen the pause.
const BACKOFF_STEPS: u32 = 16;
/// The most bytes in a packet; a larger one is dropped.
const PACKET_BYTES: usize = 64 << 10;
/// The most packets of one link that a room is given in one turn.
const PACKETS_PER_TURN: usize = 2048;
/// The most bytes sent without hearing anything back. matchbox would queue them without limit.
const UNHEARD_BYTES: usize = 4 << 20;

/// What a peer works with during one turn, and what comes of it.
pub(super) struct Turn<'a> {
    pub(super) now: Duration,
    pub(super) ice: &'a IceServers,
    /// The last link id given out.
    pub(super) last_link: &'a mut u64,
    pub(super) events: &'a mut Vec<NetEvent>,
    /// For this peer, through the server.
    pub(super) notes: Vec<Note>,
}

pub(super) struct Peer<L> {
    /// Whether the signaling server can reach them.
    present: bool,
    /// The lower id's call wins when both dial at once.
    pub(super) ends: Ends,
    open: Option<Open<L>>,
    calls: Calls<L>,
    /// Their latest offers, until they are answered.
    offers: VecDeque<(u32, String)>,
    /// When the time that answers have used up is over.
    answered_until: Duration,
    dial_at: Duration,
    failures: u32,
}

struct Open<L> {
    id: LinkId,
    call: Call<L>,
    heard_at: Duration,
    /// What was sent since then.
    unheard_bytes: usize,
    unheard_packets: usize,
}

impl<L: Link> Peer<L> {
    /// One who was in the room first, and so will dial.
    pub(super) fn new(now: Duration, ends: Ends) -> Peer<L> {
        Peer {
            present: true,
            ends,
            open: None,
            calls: Calls::new(),
            offers: VecDeque::new(),
            answered_until: now,
            dial_at: now + 2 * COURTESY,
            failures: 0,
        }
    }

    /// They came into the room or back into it, so any offer made before is lost.
    pub(super) fn arrived(&mut self, now: Duration) {
        self.calls.drop_ringing();
        (self.present, self.dial_at) = (true, now);
    }

    /// One of the two is off the server, so an offer made before will not be answered.
    pub(super) fn left(&mut self) {
        self.calls.drop_ringing();
        self.offers.clear();
        self.present = false;
    }

    pub(super) fn note(&mut self, note: Note) {
        self.present = true;
        match note {
            Note::Here => {}
            Note::Call(_, signal) if !wire::well_formed(&signal) => {
                tracing::debug!("a malformed signal is ignored");
            }
            Note::Call(number, PeerSignal::Offer(sdp)) => {
                if !(self.leads() && self.calls.is_ringing()) {
                    self.calls.drop_dialed();
                    self.offers.push_front((number, sdp));
                    self.offers.truncate(ATTEMPTS);
                }
            }
            Note::Call(..) | Note::Ready(_) => {
                self.calls.note(&note);
                self.open.iter_mut().for_each(|open| open.call.note(&note));
            }
        }
    }

    /// Whether their link should have brought an answer by now.
    pub(super) fn is_overdue(&self, now: Duration) -> bool {
        let asked = self.open.as_ref().is_some_and(|open| open.unheard_packets >= WORRY_PACKETS);
        asked && self.silence(now) >= Some(WORRY)
    }

    fn silence(&self, now: Duration) -> Option<Duration> {
        self.open.as_ref().map(|open| now - open.heard_at)
    }

    /// Whether there is neither a link nor the prospect of one.
    pub(super) fn is_gone(&self) -> bool {
        !self.present && self.open.is_none() && self.calls.is_empty()
    }

    pub(super) fn link_id(&self) -> Option<LinkId> {
        self.open.as_ref().map(|open| open.id)
    }

    pub(super) fn send(&mut self, channel: Channel, bytes: Vec<u8>) {
        let Some(open) = &mut self.open else { return };
        open.unheard_bytes += bytes.len();
        open.unheard_packets += 1;
        if open.unheard_bytes <= UNHEARD_BYTES {
            open.call.link.send(channel, bytes);
        }
    }

    /// Gets what was sent on its way, without waiting for the next turn.
    pub(super) fn flush(&mut self) {
        if let Some(open) = &mut self.open {
            open.call.link.poll();
        }
    }

    pub(super) fn poll(&mut self, turn: &mut Turn) {
        self.listen(turn);
        self.dial_or_answer(turn);
        self.shake_hands(turn);
        self.open.iter_mut().for_each(|open| open.call.pass_signals(turn));
    }

    fn listen(&mut self, turn: &mut Turn) {
        let Some(open) = &mut self.open else { return };
        let mut broken = open.call.link.poll() == State::Closed;
        broken |= open.unheard_bytes > UNHEARD_BYTES;
        for (count, (channel, bytes)) in open.call.link.receive().into_iter().enumerate() {
            (open.heard_at, open.unheard_bytes, open.unheard_packets) = (turn.now, 0, 0);
            if count < PACKETS_PER_TURN && bytes.len() <= PACKET_BYTES {
                turn.events.push(NetEvent::Packet(open.id, channel, bytes));
            } else if channel == Channel::Reliable {
                // With a gap in it, the channel is reliable no more.
                broken = true;
                break;
            }
        }
        if broken || turn.now >= open.heard_at + ABANDON {
            tracing::debug!(broken, "the link is closed");
            turn.events.push(NetEvent::Closed(open.id));
            self.open = None;
            self.back_off(turn.now);
        } else if open.heard_at >= open.call.since + HANDSHAKE + REDIAL {
            self.failures = 0;
        }
    }

    fn dial_or_answer(&mut self, turn: &mut Turn) {
        let now = turn.now;
        while self.answered_until < now + ANSWER_GAP * ATTEMPTS as u32
            && let Some((number, sdp)) = self.offers.pop_back()
        {
            self.answered_until = self.answered_until.max(now) + ANSWER_GAP;
            self.calls.answer(turn, number, sdp);
        }
        if self.silence(now).is_some_and(|silence| silence < REDIAL) {
            self.calls.drop_dialed();
            self.dial_at = now + self.patience();
        } else if self.present && self.offers.is_empty() {
            if self.calls.is_empty() && now >= self.dial_at {
                self.calls.dial(turn);
                self.dial_at = now + BACKOFF;
            }
            self.calls.dial_more_if_slow(turn);
        }
    }

    fn shake_hands(&mut self, turn: &mut Turn) {
        match self.calls.poll(turn) {
            Some(Outcome::Opened(call)) => {
                *turn.last_link += 1;
                let id = LinkId(*turn.last_link);
                let open =
                    Open { id, call, heard_at: turn.now, unheard_bytes: 0, unheard_packets: 0 };
                if let Some(old) = self.open.replace(open) {
                    turn.events.push(NetEvent::Closed(old.id));
                    self.back_off(turn.now);
                }
                self.offers.clear();
                turn.events.push(NetEvent::Connected(id, self.ends));
            }
            Some(Outcome::AllFailed) => {
                tracing::debug!("the handshake failed");
                self.back_off(turn.now);
            }
            None => {}
        }
    }

    fn leads(&self) -> bool {
        self.ends.here < self.ends.there
    }

    fn back_off(&mut self, now: Duration) {
        self.failures = BACKOFF_STEPS.min(self.failures + 1);
        self.dial_at = now + self.patience();
    }

    /// How long to wait before dialing, once a link is wanted.
    fn patience(&self) -> Duration {
        self.failures * BACKOFF + if self.leads() { Duration::ZERO } else { COURTESY }
    }
}
