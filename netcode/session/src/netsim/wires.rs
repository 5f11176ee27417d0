//! The simulated transport. Like the real one, it dials whoever is in the room, and dials again
//! when a link has been silent.

use std::collections::{BTreeMap, VecDeque};
use std::time::Duration;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use crate::{Channel, Ends, LinkId, NetEvent, Transmit};

/// The least time before the reliable channel sends a lost packet again.
const RETRANSMIT: Duration = Duration::from_millis(200);
const REDIAL_AFTER: Duration = Duration::from_secs(3);
/// Signaling, ICE, DTLS and SCTP together.
const DIAL_ROUND_TRIPS: u32 = 6;

/// The way from one peer to another.
#[derive(Clone, Copy, Debug, Default)]
pub struct Route {
    /// The mean time that a packet takes.
    pub delay: Duration,
    /// How much less or more it may take, which reorders packets.
    pub jitter: Duration,
    /// The share of packets that are lost, from 0 to 1.
    pub loss: f64,
    /// The share of unreliable packets that arrive twice.
    pub duplicates: f64,
    /// Whether nothing gets through.
    pub blocked: bool,
}

pub(super) struct Wires {
    rng: Pcg64,
    pub routes: Vec<Vec<Route>>,
    pub signaling: Vec<bool>,
    pub sent_bytes: Vec<Vec<u64>>,
    /// By the lower peer and the higher.
    pairs: BTreeMap<(usize, usize), Pair>,
    serial: u64,
    /// Unreliable packets, by their time of arrival.
    flying: BTreeMap<(Duration, u64), (usize, usize, Transmit)>,
}

#[derive(Default)]
struct Pair {
    link: Option<LinkId>,
    /// Whether one end has crashed, which the other cannot tell.
    broken: bool,
    opens_at: Option<Duration>,
    /// From the lower peer, and from the higher.
    ways: [Way; 2],
}

#[derive(Default)]
struct Way {
    reliable: VecDeque<(Duration, Vec<u8>)>,
    used_at: Duration,
}

impl Wires {
    pub fn new(peers: usize, route: Route, seed: u64) -> Wires {
        let pairs =
            (0..peers).flat_map(|high| (0..high).map(move |low| ((low, high), Pair::default())));
        Wires {
            rng: Pcg64::seed_from_u64(seed),
            routes: vec![vec![route; peers]; peers],
            signaling: vec![false; peers],
            sent_bytes: vec![vec![0; peers]; peers],
            pairs: pairs.collect(),
            serial: 0,
            flying: BTreeMap::new(),
        }
    }

    pub fn unplug(&mut self, peer: usize) {
        self.signaling[peer] = false;
        for (_, pair) in
            self.pairs.iter_mut().filter(|((low, high), _)| [*low, *high].contains(&peer))
        {
            *pair = Pair { link: pair.link, broken: true, ..Pair::default() };
        }
    }

    pub fn send(&mut self, now: Duration, from: usize, transmit: Transmit) {
        let open = |pair: &Pair| pair.link == Some(transmit.link) && !pair.broken;
        let Some((&(low, high), pair)) = self.pairs.iter_mut().find(|(_, pair)| open(pair)) else {
            return;
        };
        let to = low + high - from;
        let (route, rng) = (self.routes[from][to], &mut self.rng);
        self.sent_bytes[from][to] += transmit.bytes.len() as u64;
        let arrival = |rng: &mut Pcg64| {
            now + (route.delay + route.jitter.mul_f64(2.0 * rng.random::<f64>()))
                .saturating_sub(route.jitter)
        };
        if transmit.channel == Channel::Reliable {
            let losses = (0..16).take_while(|_| rng.random_bool(route.loss)).count() as u32;
            let at = arrival(rng) + (RETRANSMIT + 2 * route.delay) * losses;
            pair.ways[usize::from(from == high)].reliable.push_back((at, transmit.bytes));
        } else if !route.blocked && !rng.random_bool(route.loss) {
            for _ in 0..=u8::from(rng.random_bool(route.duplicates)) {
                self.serial += 1;
                self.flying.insert((arrival(rng), self.serial), (from, to, transmit.clone()));
            }
        }
    }

    /// Hands `deliver` all that has happened by `now`, and to whom.
    pub fn advance(&mut self, now: Duration, mut deliver: impl FnMut(usize, NetEvent)) {
        while let Some(entry) = self.flying.first_entry().filter(|entry| entry.key().0 <= now) {
            let (from, to, Transmit { link, channel, bytes }) = entry.remove();
            let pair = self.pairs.get_mut(&(from.min(to), from.max(to)));
            if let Some(pair) = pair.filter(|pair| pair.link == Some(link) && !pair.broken) {
                pair.ways[usize::from(from > to)].used_at = now;
                deliver(to, NetEvent::Packet(link, channel, bytes));
            }
        }
        for (&(low, high), pair) in &mut self.pairs {
            let ends = [(low, high), (high, low)];
            let routes = ends.map(|(from, to)| self.routes[from][to]);
            let passable = routes.iter().all(|route| !route.blocked);
            if let Some(link) = pair.link.filter(|_| passable) {
                for (way, (_, to)) in pair.ways.iter_mut().zip(ends) {
                    while let Some((_, bytes)) = way.reliable.pop_front_if(|(at, _)| *at <= now) {
                        deliver(to, NetEvent::Packet(link, Channel::Reliable, bytes));
                    }
                }
            }

            let silent = pair.ways.iter().any(|way| now >= way.used_at + REDIAL_AFTER);
            let wanted = pair.link.is_none() || pair.broken || silent;
            match pair.opens_at {
                _ if !wanted || !self.signaling[low] || !self.signaling[high] => {
                    pair.opens_at = None
                }
                Some(at) if now < at => {}
                Some(_) if passable => {
                    self.serial += 1;
                    let link = LinkId(self.serial);
                    for (here, there) in ends {
                        pair.link.into_iter().for_each(|old| deliver(here, NetEvent::Closed(old)));
                        let ends = Ends { here: here as u128, there: there as u128 };
                        deliver(here, NetEvent::Connected(link, ends));
                    }
                    let ways = [(); 2].map(|()| Way { used_at: now, ..Way::default() });
                    *pair = Pair { link: Some(link), ways, ..Pair::default() };
                }
                _ => {
                    pair.opens_at =
                        Some(now + (routes[0].delay + routes[1].delay) * DIAL_ROUND_TRIPS);
                    ends.into_iter().for_each(|(here, _)| deliver(here, NetEvent::Dialing));
                }
            }
        }
    }
}
