//! Simulated links. They have WebRTC's handshake and its two channels, but no congestion control.

use std::cell::RefCell;
use std::collections::{BTreeMap, VecDeque};
use std::rc::{Rc, Weak};
use std::time::Duration;

use rand::RngExt;

use super::world::{Shared, World};
use crate::Channel;
use crate::links::{Carrier, Link, LinkState, PeerId, Signal};

/// The least time before the reliable channel sends a lost packet again.
const RETRANSMIT: Duration = Duration::from_millis(200);
/// ICE, DTLS and SCTP together send this many packets in a row, and wait for each that is lost.
const HANDSHAKE_PACKETS: usize = 10;
const HANDSHAKE_RETRANSMIT: Duration = Duration::from_secs(1);

/// Every link that has been offered. An offer is a position in it.
pub(super) type Offers = Vec<Weak<RefCell<Wire>>>;

/// Both ends of a link. End 0 dialed.
pub(super) struct Wire {
    /// The second is known once it has answered.
    peers: [usize; 2],
    /// Known once the answer has reached end 0.
    opens_at: Option<Duration>,
    open: bool,
    /// What is on its way to each end.
    inboxes: [Inbox; 2],
}

#[derive(Default)]
struct Inbox {
    reliable: VecDeque<(Duration, Vec<u8>)>,
    /// By time of arrival.
    unreliable: BTreeMap<(Duration, u64), Vec<u8>>,
    serial: u64,
    /// When this end learns that the other has closed.
    closes_at: Option<Duration>,
}

pub(super) struct SimCarrier {
    pub peer: usize,
    pub world: Shared<World>,
    pub offers: Shared<Offers>,
}

impl Carrier for SimCarrier {
    type Hints = ();
    type Link = SimLink;

    fn configure(&mut self, (): ()) {}

    fn open(&mut self, _: PeerId, offer: Option<String>) -> Option<SimLink> {
        let mut offers = self.offers.borrow_mut();
        let offered =
            offer.as_ref().and_then(|it| offers.get(it.parse::<usize>().ok()?)?.upgrade());
        // An answer to an offer that was given up leads nowhere, and is sent all the same.
        let wire = offered.unwrap_or_else(|| {
            let (peers, inboxes) = ([self.peer; 2], Default::default());
            Rc::new(RefCell::new(Wire { peers, opens_at: None, open: false, inboxes }))
        });
        let end = usize::from(offer.is_some());
        wire.borrow_mut().peers[end] = self.peer;
        let signal =
            Some(offer.map_or_else(|| Signal::Offer(offers.len().to_string()), Signal::Answer));
        offers.extend((end == 0).then(|| Rc::downgrade(&wire)));
        let crashes = self.world.borrow().crashes[self.peer];
        Some(SimLink { world: self.world.clone(), wire, end, signal, crashes })
    }

    fn accepts(&self, _: &Signal) -> bool {
        true
    }
}

pub(super) struct SimLink {
    world: Shared<World>,
    wire: Shared<Wire>,
    end: usize,
    signal: Option<Signal>,
    /// How often its peer had crashed before it was made.
    crashes: u32,
}

impl Wire {
    /// The peer at `end`, and the other.
    fn way(&self, end: usize) -> (usize, usize) {
        (self.peers[end], self.peers[1 - end])
    }
}

impl Link for SimLink {
    fn poll(&mut self) -> LinkState {
        let (world, mut wire) = (self.world.borrow(), self.wire.borrow_mut());
        let is_due = |at: Option<Duration>| at.is_some_and(|at| world.now >= at);
        let has_both_ends = Rc::strong_count(&self.wire) == 2;
        wire.open |= is_due(wire.opens_at)
            && has_both_ends
            && world.is_passable(wire.peers[0], wire.peers[1]);
        match wire.open {
            false => LinkState::Opening,
            true if is_due(wire.inboxes[self.end].closes_at) => LinkState::Closed,
            true => LinkState::Open,
        }
    }

    fn signal(&mut self, _: Signal) {
        let (world, mut wire) = (&mut *self.world.borrow_mut(), self.wire.borrow_mut());
        let steps = (0..HANDSHAKE_PACKETS).map(|packet| {
            let (from, to) = wire.way(packet % 2);
            let route = world.setup_route(from, to);
            route.delay + HANDSHAKE_RETRANSMIT * route.losses(&mut world.rng)
        });
        wire.opens_at = Some(steps.sum::<Duration>() + world.now);
    }

    fn next_signal(&mut self) -> Option<Signal> {
        self.signal.take()
    }

    fn send(&mut self, channel: Channel, bytes: Vec<u8>) {
        let (world, mut wire) = (&mut *self.world.borrow_mut(), self.wire.borrow_mut());
        let (from, to) = wire.way(self.end);
        let (route, rng) = (world.routes[from][to], &mut world.rng);
        let inbox = &mut wire.inboxes[1 - self.end];
        world.sent_bytes[from][to] += bytes.len() as u64;
        if channel == Channel::Reliable {
            let waits = (RETRANSMIT + 2 * route.delay) * route.losses(rng);
            inbox.reliable.push_back((world.now + route.trip(rng) + waits, bytes));
        } else if !route.blocked && !rng.random_bool(route.loss) {
            for copy in
                std::iter::repeat_n(bytes, 1 + usize::from(rng.random_bool(route.duplicates)))
            {
                inbox.serial += 1;
                inbox.unreliable.insert((world.now + route.trip(rng), inbox.serial), copy);
            }
        }
    }

    fn receive(&mut self) -> Vec<(Channel, Vec<u8>)> {
        let (world, mut wire) = (self.world.borrow(), self.wire.borrow_mut());
        let passable = world.is_passable(wire.peers[0], wire.peers[1]);
        let (inbox, mut packets) = (&mut wire.inboxes[self.end], Vec::new());
        while let Some(entry) = inbox.unreliable.first_entry().filter(|it| it.key().0 <= world.now)
        {
            packets.push((Channel::Unreliable, entry.remove()));
        }
        while let Some((_, bytes)) = inbox.reliable.pop_front_if(|it| passable && it.0 <= world.now)
        {
            packets.push((Channel::Reliable, bytes));
        }
        packets
    }
}

impl Drop for SimLink {
    /// Tells the other end with one packet, unless this end has crashed.
    fn drop(&mut self) {
        let (world, mut wire) = (&mut *self.world.borrow_mut(), self.wire.borrow_mut());
        let (from, to) = wire.way(self.end);
        let (route, inbox) = (world.routes[from][to], &mut wire.inboxes[1 - self.end]);
        // What was lost is not sent again.
        let last = world.now + route.delay + route.jitter;
        inbox.reliable.truncate(
            inbox.reliable.iter().take_while(|it| !route.blocked && it.0 <= last).count(),
        );
        if self.crashes == world.crashes[from]
            && !route.blocked
            && !world.rng.random_bool(route.loss)
        {
            inbox.closes_at = Some(last);
        }
    }
}
