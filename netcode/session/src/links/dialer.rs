//! Keeps a link to one peer: dials, answers, and dials again when the link goes silent.
//!
//! A silent link stays until its successor is open, since it may only be a peer that stalled.

use std::collections::VecDeque;
use std::time::Duration;

use super::attempts::{ATTEMPTS, Attempt, Attempts, HANDSHAKE, Outcome};
use super::carrier::{Carrier, Link, LinkState, Signal};
use super::context::Context;
use super::introducer::PeerMessage;
use crate::{Channel, Endpoints, LinkId, NetEvent};

/// How long a link may be silent, and how many packets may go unanswered, before the introducer is
/// asked whether the network is still there, and a socket link is opened. An idle link is silent
/// for longer between its heartbeats.
pub(super) const OVERDUE: Duration = Duration::from_millis(500);
pub(super) const OVERDUE_PACKETS: usize = 4;
/// How long a link may be silent before a new one is tried. A room tests a silent link well
/// before that.
pub(super) const REDIAL: Duration = Duration::from_secs(3);
/// How long a link may be silent before it is closed.
pub(super) const CLOSE_AFTER: Duration = Duration::from_secs(30);
/// How long one end leaves the dialing to the other.
const HEAD_START: Duration = Duration::from_secs(2);
/// The time that each answer uses up, since it opens sockets. One set of attempts may come at once.
const ANSWER_GAP: Duration = Duration::from_millis(500);
/// The pause after a failure, which each further one lengthens by as much.
const BACKOFF: Duration = Duration::from_millis(500);
/// The most failures that lengthen the pause.
const BACKOFF_STEPS: u32 = 16;
/// The most bytes in a packet; a larger one is dropped.
pub(super) const PACKET_BYTES: usize = 64 << 10;
/// The most packets of one link that a room is given in one poll.
pub(super) const PACKETS_PER_TURN: usize = 2048;
/// The most bytes sent without hearing anything back. A carrier may queue them without limit.
pub(super) const UNHEARD_BYTES: usize = 4 << 20;

pub(super) struct Dialer<L> {
    /// Whether the introducer can reach them.
    pub(super) present: bool,
    /// Whether they have sent anything since it can.
    heard: bool,
    /// The lower id's offer wins when both dial at once.
    pub(super) ends: Endpoints,
    open: Option<Open<L>>,
    attempts: Attempts<L>,
    /// Their latest offers, until they are answered.
    offers: VecDeque<(u32, String)>,
    /// When the time that answers have used up is over.
    answered_until: Duration,
    dial_at: Duration,
    failures: u32,
    /// Whether the room has been told of a link, or that there is none.
    reported: bool,
}

struct Open<L> {
    id: LinkId,
    attempt: Attempt<L>,
    heard_at: Duration,
    /// What was sent since then.
    unheard_bytes: usize,
    unheard_packets: usize,
    turn: bool,
}

impl<L: Link> Dialer<L> {
    /// One who was in the room first, and so will dial.
    pub fn new(now: Duration, ends: Endpoints) -> Dialer<L> {
        Dialer {
            present: true,
            heard: false,
            ends,
            open: None,
            attempts: Attempts::new(),
            offers: VecDeque::new(),
            answered_until: now,
            dial_at: now + 2 * HEAD_START,
            failures: 0,
            reported: false,
        }
    }

    /// They came into the room or back into it, so any offer made before is lost.
    pub fn arrived(&mut self, now: Duration) {
        self.attempts.drop_unanswered();
        (self.present, self.dial_at) = (true, now);
    }

    /// One of the two is out of the introducer's reach, so an offer made before will not be answered.
    pub fn left(&mut self) {
        self.attempts.drop_unanswered();
        self.offers.clear();
        (self.present, self.heard) = (false, false);
    }

    pub fn receive(&mut self, message: &PeerMessage) {
        (self.present, self.heard) = (true, true);
        match message {
            PeerMessage::Here | PeerMessage::Socket(_) => {}
            PeerMessage::Call(number, Signal::Offer(sdp)) => {
                if !(self.leads() && self.attempts.awaits_answer()) {
                    self.attempts.drop_dialed();
                    self.offers.push_front((*number, sdp.clone()));
                    self.offers.truncate(ATTEMPTS);
                }
            }
            PeerMessage::Call(..) | PeerMessage::Ready(_) => {
                self.attempts.receive(message);
                self.open.iter_mut().for_each(|open| open.attempt.receive(message));
            }
        }
    }

    /// Whether their link should have brought an answer by now.
    pub fn is_overdue(&self, now: Duration) -> bool {
        let asked = self.open.as_ref().is_some_and(|open| open.unheard_packets >= OVERDUE_PACKETS);
        asked && self.silence(now) >= Some(OVERDUE)
    }

    fn silence(&self, now: Duration) -> Option<Duration> {
        self.open.as_ref().map(|open| now - open.heard_at)
    }

    /// Whether they answer through the introducer, and have no link.
    pub fn is_handshaking(&self) -> bool {
        self.heard && self.open.is_none()
    }

    /// Whether there is neither a link nor the prospect of one.
    pub fn is_gone(&self) -> bool {
        !self.present && self.open.is_none() && self.attempts.is_empty()
    }

    pub fn link_id(&self) -> Option<LinkId> {
        self.open.as_ref().map(|open| open.id)
    }

    pub fn send(&mut self, channel: Channel, bytes: Vec<u8>) {
        let Some(open) = &mut self.open else { return };
        open.unheard_bytes += bytes.len();
        open.unheard_packets += 1;
        if open.unheard_bytes <= UNHEARD_BYTES {
            open.attempt.link.send(channel, bytes);
        }
    }

    /// Gets what was sent on its way, without waiting for the next poll.
    pub fn flush(&mut self) {
        if let Some(open) = &mut self.open {
            open.attempt.link.poll();
        }
    }

    pub fn poll(&mut self, cx: &mut Context<impl Carrier<Link = L>>) {
        self.listen(cx);
        self.dial_or_answer(cx);
        self.shake_hands(cx);
        self.open.iter_mut().for_each(|open| open.attempt.pass_signals(cx));
    }

    fn listen(&mut self, cx: &mut Context<impl Carrier<Link = L>>) {
        let Some(open) = &mut self.open else { return };
        let mut broken = open.attempt.link.poll() == LinkState::Closed;
        broken |= open.unheard_bytes > UNHEARD_BYTES;
        if open.turn != open.attempt.link.uses_turn() {
            open.turn = !open.turn;
            cx.events.push(NetEvent::Turn(open.id, open.turn));
        }
        for (count, (channel, bytes)) in open.attempt.link.receive().into_iter().enumerate() {
            (open.heard_at, open.unheard_bytes, open.unheard_packets) = (cx.now, 0, 0);
            if count < PACKETS_PER_TURN && bytes.len() <= PACKET_BYTES {
                cx.events.push(NetEvent::Packet(open.id, channel, bytes));
            } else if channel == Channel::Reliable {
                // With a gap in it, the channel is reliable no more.
                broken = true;
                break;
            }
        }
        if broken || cx.now >= open.heard_at + CLOSE_AFTER {
            tracing::debug!(broken, "the link is closed");
            cx.events.push(NetEvent::Closed(open.id));
            self.open = None;
            self.back_off(cx.now);
        } else if open.heard_at >= open.attempt.since + HANDSHAKE + REDIAL {
            self.failures = 0;
        }
    }

    fn dial_or_answer(&mut self, cx: &mut Context<impl Carrier<Link = L>>) {
        let now = cx.now;
        while self.answered_until < now + ANSWER_GAP * ATTEMPTS as u32
            && let Some((number, sdp)) = self.offers.pop_back()
        {
            self.answered_until = self.answered_until.max(now) + ANSWER_GAP;
            self.attempts.answer(cx, number, sdp);
        }
        if self.silence(now).is_some_and(|silence| silence < REDIAL) {
            self.attempts.drop_dialed();
            self.dial_at = now + self.wait();
        } else if self.present && self.offers.is_empty() {
            if self.attempts.is_empty() && now >= self.dial_at {
                self.attempts.dial(cx);
                self.dial_at = now + BACKOFF;
            }
            self.attempts.dial_more_if_slow(cx);
        }
    }

    fn shake_hands(&mut self, cx: &mut Context<impl Carrier<Link = L>>) {
        match self.attempts.poll(cx) {
            Some(Outcome::Opened(attempt)) => {
                let id = cx.next_link();
                let open = Open {
                    id,
                    attempt,
                    heard_at: cx.now,
                    unheard_bytes: 0,
                    unheard_packets: 0,
                    turn: false,
                };
                if let Some(old) = self.open.replace(open) {
                    cx.events.push(NetEvent::Closed(old.id));
                    self.back_off(cx.now);
                }
                self.offers.clear();
                self.reported = true;
                cx.events.push(NetEvent::Connected(id, self.ends));
            }
            Some(Outcome::AllFailed(answered)) => {
                tracing::debug!(answered, "the handshake failed");
                if answered && self.present && !std::mem::replace(&mut self.reported, true) {
                    cx.events.push(NetEvent::NoLink(self.ends.there));
                }
                self.back_off(cx.now);
            }
            None => {}
        }
    }

    fn leads(&self) -> bool {
        self.ends.here < self.ends.there
    }

    fn back_off(&mut self, now: Duration) {
        self.failures = BACKOFF_STEPS.min(self.failures + 1);
        self.dial_at = now + self.wait();
    }

    /// How long to wait before dialing, once a link is wanted.
    fn wait(&self) -> Duration {
        self.failures * BACKOFF + if self.leads() { Duration::ZERO } else { HEAD_START }
    }
}
