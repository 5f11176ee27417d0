//! Two dialers in virtual time, over links that are queues.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::time::Duration;

use rand::SeedableRng;
use rand_pcg::Pcg64;

use super::attempts::{ATTEMPTS, HANDSHAKE};
use super::context::Context;
use super::dialer::{
    CLOSE_AFTER, Dialer, OVERDUE, OVERDUE_PACKETS, PACKET_BYTES, PACKETS_PER_TURN, REDIAL,
    UNHEARD_BYTES,
};
use super::{Carrier, Link, LinkState, PeerId, PeerMessage, Signal};
use crate::{Channel, Endpoints, NetEvent};

const STEP: Duration = Duration::from_millis(50);
const SECOND: Duration = Duration::from_secs(1);

/// Both ends of a link. End 0 made the offer.
#[derive(Default)]
struct Wire {
    answered: bool,
    closed: bool,
    /// Its handshake has lost a packet.
    stuck: bool,
    /// Carries nothing any more, and tells nobody.
    dead: bool,
    inboxes: [Vec<(Channel, Vec<u8>)>; 2],
}

thread_local! {
    static WIRES: RefCell<Vec<Wire>> = const { RefCell::new(Vec::new()) };
}

fn wires_made() -> usize {
    WIRES.with_borrow(Vec::len)
}

fn each_wire(change: impl Fn(&mut Wire)) {
    WIRES.with_borrow_mut(|wires| wires.iter_mut().for_each(change));
}

struct End {
    wire: usize,
    side: usize,
    signal: Option<Signal>,
    answered: bool,
}

impl End {
    fn with<T>(&self, touch: impl FnOnce(&mut Wire) -> T) -> T {
        WIRES.with_borrow_mut(|wires| touch(&mut wires[self.wire]))
    }
}

/// An offer is the number of its wire.
struct Wires;

impl Carrier for Wires {
    type Hints = ();
    type Link = End;

    fn configure(&mut self, (): ()) {}

    fn accepts(&self, _: &Signal) -> bool {
        true
    }

    fn open(&mut self, _: PeerId, offer: Option<String>) -> Option<End> {
        if let Some(sdp) = offer {
            let wire = sdp.parse().ok()?;
            return Some(End { wire, side: 1, signal: Some(Signal::Answer(sdp)), answered: false });
        }
        let wire = wires_made();
        WIRES.with_borrow_mut(|wires| wires.push(Wire::default()));
        Some(End { wire, side: 0, signal: Some(Signal::Offer(wire.to_string())), answered: false })
    }
}

impl Link for End {
    fn poll(&mut self) -> LinkState {
        self.with(|wire| wire.answered |= self.answered);
        self.with(|wire| match wire {
            Wire { answered: false, .. } | Wire { stuck: true, .. } => LinkState::Opening,
            Wire { closed: true, dead: false, .. } => LinkState::Closed,
            _ => LinkState::Open,
        })
    }

    fn signal(&mut self, _: Signal) {
        self.answered = true;
    }

    fn next_signal(&mut self) -> Option<Signal> {
        self.signal.take()
    }

    fn send(&mut self, channel: Channel, bytes: Vec<u8>) {
        let packet = (channel, bytes);
        self.with(|wire| wire.inboxes[1 - self.side].extend((!wire.dead).then_some(packet)));
    }

    fn receive(&mut self) -> Vec<(Channel, Vec<u8>)> {
        self.with(|wire| std::mem::take(&mut wire.inboxes[self.side]))
    }
}

impl Drop for End {
    fn drop(&mut self) {
        self.with(|wire| wire.closed = true);
    }
}

struct Side {
    dialer: Dialer<End>,
    messages: VecDeque<PeerMessage>,
    /// What its room was told, without packets.
    told: Vec<String>,
    packets: usize,
    last_link: u64,
    rng: Pcg64,
    frozen: bool,
}

struct Pair {
    sides: [Side; 2],
    now: Duration,
    messages_are_lost: bool,
}

impl Pair {
    fn new() -> Pair {
        let sides = [0, 1].map(|here| Side {
            dialer: Dialer::new(Duration::ZERO, Endpoints { here, there: 1 - here }),
            messages: VecDeque::new(),
            told: Vec::new(),
            packets: 0,
            last_link: 0,
            rng: Pcg64::seed_from_u64(here as u64),
            frozen: false,
        });
        Pair { sides, now: Duration::ZERO, messages_are_lost: false }
    }

    fn linked() -> Pair {
        let mut pair = Pair::new();
        pair.sides[1].dialer.arrived(pair.now);
        pair.run(SECOND);
        pair.assert_told(&FIRST);
        pair
    }

    /// Runs both sides, each of which sends a heartbeat on every step.
    fn run(&mut self, span: Duration) {
        let end = self.now + span;
        while self.now < end {
            self.now += STEP;
            let [to_second, to_first] = self.sides.each_mut().map(|side| side.step(self.now));
            if !self.messages_are_lost {
                self.sides[0].messages.extend(to_first);
                self.sides[1].messages.extend(to_second);
            }
        }
    }

    #[track_caller]
    fn assert_told(&self, events: &[&str]) {
        assert_eq!(self.sides.each_ref().map(|side| side.told.as_slice()), [events; 2]);
    }
}

impl Side {
    fn step(&mut self, now: Duration) -> Vec<PeerMessage> {
        if self.frozen {
            return Vec::new();
        }
        self.messages.drain(..).for_each(|message| self.dialer.receive(&message));
        let (carrier, rng, last_link) = (&mut Wires, &mut self.rng, &mut self.last_link);
        let mut events = Vec::new();
        let mut cx = Context {
            now,
            peer: PeerId(0),
            carrier,
            rng,
            last_link,
            events: &mut events,
            messages: Vec::new(),
        };
        self.dialer.poll(&mut cx);
        self.dialer.send(Channel::Unreliable, vec![0]);
        let messages = cx.messages;
        self.packets = events.extract_if(.., |it| matches!(it, NetEvent::Packet(..))).count();
        self.told.extend(events.into_iter().map(|event| match event {
            NetEvent::Connected(id, _) => format!("opened {}", id.0),
            NetEvent::Closed(id) => format!("closed {}", id.0),
            other => format!("{other:?}"),
        }));
        messages
    }
}

const FIRST: [&str; 1] = ["opened 1"];
const REPLACED: [&str; 3] = ["opened 1", "closed 1", "opened 2"];

#[test]
fn a_living_link_is_kept_when_its_peer_comes_back_to_the_server() {
    let mut pair = Pair::linked();
    pair.sides[0].dialer.arrived(pair.now);
    pair.run(2 * CLOSE_AFTER);
    pair.assert_told(&FIRST);
    assert_eq!(wires_made(), 1);
}

#[test]
fn two_who_dial_at_once_get_one_link() {
    let mut pair = Pair::new();
    pair.sides.iter_mut().for_each(|side| side.dialer.arrived(Duration::ZERO));
    pair.run(CLOSE_AFTER);
    pair.assert_told(&FIRST);
    assert_eq!(wires_made(), 2);
}

#[test]
fn a_link_is_not_used_before_the_other_end_has_it_open() {
    let mut pair = Pair::new();
    pair.sides[0].dialer.arrived(pair.now);
    pair.run(2 * STEP);
    pair.sides[1].frozen = true;
    pair.run(SECOND);
    pair.assert_told(&[]);
    pair.sides[1].frozen = false;
    pair.run(SECOND);
    pair.assert_told(&FIRST);
}

#[test]
fn a_slow_handshake_gets_a_few_others_beside_it_and_both_ends_take_the_same() {
    for opening in [&[0][..], &[2], &[1, 3], &[0, 1, 2, 3]] {
        let mut pair = Pair::new();
        WIRES.with_borrow_mut(Vec::clear);
        pair.sides[1].dialer.arrived(pair.now);
        while pair.now < 5 * SECOND {
            pair.run(STEP);
            each_wire(|wire| wire.stuck = true);
        }
        assert_eq!(wires_made(), ATTEMPTS);
        WIRES.with_borrow_mut(|wires| opening.iter().for_each(|&at| wires[at].stuck = false));
        pair.run(CLOSE_AFTER);
        pair.assert_told(&FIRST);
        let open = WIRES.with_borrow(|wires| wires.iter().filter(|wire| !wire.closed).count());
        assert_eq!((open, wires_made()), (1, ATTEMPTS));
    }
}

#[test]
fn an_offer_lost_with_the_server_does_not_hold_up_the_next() {
    let mut pair = Pair::linked();
    each_wire(|wire| wire.dead = true);
    pair.messages_are_lost = true;
    pair.run(REDIAL + SECOND);
    pair.sides[0].dialer.left();
    pair.messages_are_lost = false;
    pair.sides[1].dialer.arrived(pair.now);
    pair.run(SECOND);
    pair.assert_told(&REPLACED);
}

#[test]
fn a_link_that_closes_is_made_again() {
    let mut pair = Pair::linked();
    each_wire(|wire| wire.closed = true);
    pair.run(SECOND);
    pair.assert_told(&REPLACED);
}

#[test]
fn a_link_that_goes_silent_is_replaced() {
    let mut pair = Pair::linked();
    each_wire(|wire| wire.dead = true);
    pair.run(REDIAL + SECOND);
    pair.assert_told(&REPLACED);
}

#[test]
fn a_silent_link_is_overdue_only_once_it_has_been_asked() {
    let mut pair = Pair::linked();
    let later = pair.now + 2 * OVERDUE;
    assert!(!pair.sides[0].dialer.is_overdue(later));
    (0..OVERDUE_PACKETS).for_each(|_| pair.sides[0].dialer.send(Channel::Unreliable, vec![0]));
    assert!(!pair.sides[0].dialer.is_overdue(pair.now));
    assert!(pair.sides[0].dialer.is_overdue(later));
}

#[test]
fn a_peer_that_only_stalled_keeps_its_link() {
    let mut pair = Pair::linked();
    pair.sides[1].frozen = true;
    pair.run(CLOSE_AFTER - SECOND);
    pair.sides[1].frozen = false;
    pair.run(CLOSE_AFTER);
    pair.assert_told(&FIRST);
}

#[test]
fn dialing_goes_on_through_a_long_outage_at_a_slow_pace() {
    let mut pair = Pair::linked();
    each_wire(|wire| wire.dead = true);
    pair.messages_are_lost = true;
    pair.run(600 * SECOND);
    assert!(wires_made() < 80, "{} attempts", wires_made());
    pair.messages_are_lost = false;
    pair.run(2 * HANDSHAKE + SECOND);
    pair.assert_told(&REPLACED);
}

#[test]
fn one_who_left_is_not_dialed_and_is_forgotten() {
    let mut pair = Pair::linked();
    pair.sides[0].dialer.left();
    pair.sides[1].frozen = true;
    pair.run(CLOSE_AFTER + SECOND);
    assert!(pair.sides[0].dialer.is_gone());
    assert_eq!(wires_made(), 1);
}

#[test]
fn oversized_and_surplus_unreliable_packets_are_dropped() {
    let mut pair = Pair::linked();
    pair.sides[1].dialer.send(Channel::Unreliable, vec![0; PACKET_BYTES + 1]);
    pair.run(STEP);
    assert_eq!(pair.sides[0].packets, 1, "only the heartbeat");
    (0..2 * PACKETS_PER_TURN).for_each(|_| pair.sides[1].dialer.send(Channel::Unreliable, vec![0]));
    pair.run(STEP);
    assert_eq!(pair.sides[0].packets, PACKETS_PER_TURN);
    pair.assert_told(&FIRST);
}

#[test]
fn a_reliable_packet_is_never_dropped_from_a_link_that_lives_on() {
    let mut pair = Pair::linked();
    pair.sides[1].dialer.send(Channel::Reliable, vec![0; PACKET_BYTES + 1]);
    pair.run(SECOND);
    pair.assert_told(&REPLACED);
}

#[test]
fn what_is_sent_into_silence_is_bounded() {
    let mut pair = Pair::linked();
    pair.sides[1].frozen = true;
    (0..1000).for_each(|_| pair.sides[0].dialer.send(Channel::Reliable, vec![0; 16 << 10]));
    pair.run(STEP);
    let queued = |wire: &Wire| wire.inboxes.iter().flatten().map(|it| it.1.len()).sum::<usize>();
    assert!(WIRES.with_borrow(|wires| queued(&wires[0])) <= UNHEARD_BYTES);
    assert_eq!(pair.sides[0].told, REPLACED[..2]);
}
