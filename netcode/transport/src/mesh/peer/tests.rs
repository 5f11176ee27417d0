//! Two peers in virtual time, over links that are queues.

use std::cell::RefCell;
use std::collections::VecDeque;

use super::calls::ATTEMPTS;
use super::*;

const STEP: Duration = Duration::from_millis(50);
const SECOND: Duration = Duration::from_secs(1);
/// A session description, up to the number of its wire.
const SDP: &str = "v=0\no=- 1 1 IN IP4 0.0.0.0\ns=-\nt=0 0\n\
                   m=application 9 UDP/DTLS/SCTP webrtc-datachannel\n\
                   a=ice-ufrag:u\na=ice-pwd:p\na=fingerprint:sha-256 00\na=mid:";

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
    signal: Option<PeerSignal>,
    answered: bool,
}

impl End {
    fn with<T>(&self, touch: impl FnOnce(&mut Wire) -> T) -> T {
        WIRES.with_borrow_mut(|wires| touch(&mut wires[self.wire]))
    }
}

impl Link for End {
    fn new(_: &IceServers, offer: Option<String>) -> Option<End> {
        if let Some(sdp) = offer {
            let wire = sdp.strip_prefix(SDP)?.trim().parse().ok()?;
            return Some(End {
                wire,
                side: 1,
                signal: Some(PeerSignal::Answer(sdp)),
                answered: false,
            });
        }
        let wire = wires_made();
        WIRES.with_borrow_mut(|wires| wires.push(Wire::default()));
        Some(End {
            wire,
            side: 0,
            signal: Some(PeerSignal::Offer(format!("{SDP}{wire}\n"))),
            answered: false,
        })
    }

    fn poll(&mut self) -> State {
        self.with(|wire| wire.answered |= self.answered);
        self.with(|wire| match wire {
            Wire { answered: false, .. } | Wire { stuck: true, .. } => State::Opening,
            Wire { closed: true, dead: false, .. } => State::Closed,
            _ => State::Open,
        })
    }

    fn signal(&mut self, _: PeerSignal) {
        self.answered = true;
    }

    fn next_signal(&mut self) -> Option<PeerSignal> {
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
    peer: Peer<End>,
    notes: VecDeque<Note>,
    /// What its room was told, without packets.
    told: Vec<String>,
    packets: usize,
    last_link: u64,
    frozen: bool,
}

struct Pair {
    sides: [Side; 2],
    now: Duration,
    notes_are_lost: bool,
}

impl Pair {
    fn new() -> Pair {
        let sides = [0, 1].map(|here| Side {
            peer: Peer::new(Duration::ZERO, Ends { here, there: 1 - here }),
            notes: VecDeque::new(),
            told: Vec::new(),
            packets: 0,
            last_link: 0,
            frozen: false,
        });
        Pair { sides, now: Duration::ZERO, notes_are_lost: false }
    }

    fn linked() -> Pair {
        let mut pair = Pair::new();
        pair.sides[1].peer.arrived(pair.now);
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
            if !self.notes_are_lost {
                self.sides[0].notes.extend(to_first);
                self.sides[1].notes.extend(to_second);
            }
        }
    }

    #[track_caller]
    fn assert_told(&self, events: &[&str]) {
        assert_eq!(self.sides.each_ref().map(|side| side.told.as_slice()), [events; 2]);
    }
}

impl Side {
    fn step(&mut self, now: Duration) -> Vec<Note> {
        if self.frozen {
            return Vec::new();
        }
        self.notes.drain(..).for_each(|note| self.peer.note(note));
        let (ice, last_link, mut events) = (&IceServers::default(), &mut self.last_link, vec![]);
        let mut turn = Turn { now, ice, last_link, events: &mut events, notes: Vec::new() };
        self.peer.poll(&mut turn);
        self.peer.send(Channel::Unreliable, vec![0]);
        let notes = turn.notes;
        self.packets = events.extract_if(.., |it| matches!(it, NetEvent::Packet(..))).count();
        self.told.extend(events.into_iter().map(|event| match event {
            NetEvent::Connected(id, _) => format!("opened {}", id.0),
            NetEvent::Closed(id) => format!("closed {}", id.0),
            other => format!("{other:?}"),
        }));
        notes
    }
}

const FIRST: [&str; 1] = ["opened 1"];
const REPLACED: [&str; 3] = ["opened 1", "closed 1", "opened 2"];

#[test]
fn a_living_link_is_kept_when_its_peer_comes_back_to_the_server() {
    let mut pair = Pair::linked();
    pair.sides[0].peer.arrived(pair.now);
    pair.run(2 * ABANDON);
    pair.assert_told(&FIRST);
    assert_eq!(wires_made(), 1);
}

#[test]
fn two_who_dial_at_once_get_one_link() {
    let mut pair = Pair::new();
    pair.sides.iter_mut().for_each(|side| side.peer.arrived(Duration::ZERO));
    pair.run(ABANDON);
    pair.assert_told(&FIRST);
    assert_eq!(wires_made(), 2);
}

#[test]
fn a_link_is_not_used_before_the_other_end_has_it_open() {
    let mut pair = Pair::new();
    pair.sides[0].peer.arrived(pair.now);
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
        pair.sides[1].peer.arrived(pair.now);
        while pair.now < 5 * SECOND {
            pair.run(STEP);
            each_wire(|wire| wire.stuck = true);
        }
        assert_eq!(wires_made(), ATTEMPTS);
        WIRES.with_borrow_mut(|wires| opening.iter().for_each(|&at| wires[at].stuck = false));
        pair.run(ABANDON);
        pair.assert_told(&FIRST);
        let open = WIRES.with_borrow(|wires| wires.iter().filter(|wire| !wire.closed).count());
        assert_eq!((open, wires_made()), (1, ATTEMPTS));
    }
}

#[test]
fn an_offer_lost_with_the_server_does_not_hold_up_the_next() {
    let mut pair = Pair::linked();
    each_wire(|wire| wire.dead = true);
    pair.notes_are_lost = true;
    pair.run(REDIAL + SECOND);
    pair.sides[0].peer.left();
    pair.notes_are_lost = false;
    pair.sides[1].peer.arrived(pair.now);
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
    let later = pair.now + 2 * WORRY;
    assert!(!pair.sides[0].peer.is_overdue(later));
    (0..WORRY_PACKETS).for_each(|_| pair.sides[0].peer.send(Channel::Unreliable, vec![0]));
    assert!(!pair.sides[0].peer.is_overdue(pair.now));
    assert!(pair.sides[0].peer.is_overdue(later));
}

#[test]
fn a_peer_that_only_stalled_keeps_its_link() {
    let mut pair = Pair::linked();
    pair.sides[1].frozen = true;
    pair.run(ABANDON - SECOND);
    pair.sides[1].frozen = false;
    pair.run(ABANDON);
    pair.assert_told(&FIRST);
}

#[test]
fn dialing_goes_on_through_a_long_outage_at_a_slow_pace() {
    let mut pair = Pair::linked();
    each_wire(|wire| wire.dead = true);
    pair.notes_are_lost = true;
    pair.run(600 * SECOND);
    assert!(wires_made() < 80, "{} attempts", wires_made());
    pair.notes_are_lost = false;
    pair.run(2 * HANDSHAKE + SECOND);
    pair.assert_told(&REPLACED);
}

#[test]
fn one_who_left_is_not_dialed_and_is_forgotten() {
    let mut pair = Pair::linked();
    pair.sides[0].peer.left();
    pair.sides[1].frozen = true;
    pair.run(ABANDON + SECOND);
    assert!(pair.sides[0].peer.is_gone());
    assert_eq!(wires_made(), 1);
}

#[test]
fn a_malformed_offer_does_not_disturb_a_handshake() {
    let mut pair = Pair::new();
    pair.sides[1].peer.arrived(pair.now);
    pair.run(STEP);
    for sdp in ["", &SDP[..20], &format!("{SDP}0\n").replace("t=0 0", "t=x"), &SDP.repeat(1000)] {
        pair.sides[1].peer.note(Note::Call(7, PeerSignal::Offer(sdp.to_owned())));
    }
    pair.run(6 * STEP);
    pair.assert_told(&FIRST);
}

#[test]
fn oversized_and_surplus_unreliable_packets_are_dropped() {
    let mut pair = Pair::linked();
    pair.sides[1].peer.send(Channel::Unreliable, vec![0; PACKET_BYTES + 1]);
    pair.run(STEP);
    assert_eq!(pair.sides[0].packets, 1, "only the heartbeat");
    (0..2 * PACKETS_PER_TURN).for_each(|_| pair.sides[1].peer.send(Channel::Unreliable, vec![0]));
    pair.run(STEP);
    assert_eq!(pair.sides[0].packets, PACKETS_PER_TURN);
    pair.assert_told(&FIRST);
}

#[test]
fn a_reliable_packet_is_never_dropped_from_a_link_that_lives_on() {
    let mut pair = Pair::linked();
    pair.sides[1].peer.send(Channel::Reliable, vec![0; PACKET_BYTES + 1]);
    pair.run(SECOND);
    pair.assert_told(&REPLACED);
}

#[test]
fn what_is_sent_into_silence_is_bounded() {
    let mut pair = Pair::linked();
    pair.sides[1].frozen = true;
    (0..1000).for_each(|_| pair.sides[0].peer.send(Channel::Reliable, vec![0; 16 << 10]));
    pair.run(STEP);
    let queued = |wire: &Wire| wire.inboxes.iter().flatten().map(|it| it.1.len()).sum::<usize>();
    assert!(WIRES.with_borrow(|wires| queued(&wires[0])) <= UNHEARD_BYTES);
    assert_eq!(pair.sides[0].told, REPLACED[..2]);
}
