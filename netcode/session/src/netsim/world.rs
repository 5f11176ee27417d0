//! What all simulated peers share: the time, the routes and the dice.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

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

impl Route {
    /// How long one packet takes.
    pub(super) fn trip(&self, rng: &mut Pcg64) -> Duration {
        (self.delay + self.jitter.mul_f64(2.0 * rng.random::<f64>())).saturating_sub(self.jitter)
    }

    /// How often one packet is lost before it arrives.
    pub(super) fn losses(&self, rng: &mut Pcg64) -> u32 {
        (0..16).take_while(|_| rng.random_bool(self.loss)).count() as u32
    }
}

pub(super) type Shared<T> = Rc<RefCell<T>>;

pub(super) struct World {
    pub now: Duration,
    pub rng: Pcg64,
    /// By sender and receiver.
    pub routes: Vec<Vec<Route>>,
    pub sent_bytes: Vec<Vec<u64>>,
    /// How often each peer has crashed.
    pub crashes: Vec<u32>,
    /// How often each peer has lost the introducer, and whether it reaches it now.
    pub outages: Vec<(u32, bool)>,
    /// Whether introductions and links' handshakes take no time.
    pub instant_links: bool,
}

impl World {
    pub fn new(peers: usize, route: Route, seed: u64) -> World {
        World {
            now: Duration::ZERO,
            rng: Pcg64::seed_from_u64(seed),
            routes: vec![vec![route; peers]; peers],
            sent_bytes: vec![vec![0; peers]; peers],
            crashes: vec![0; peers],
            outages: vec![(0, false); peers],
            instant_links: false,
        }
    }

    /// How many outages a peer has had, unless it is in one.
    pub fn online(&self, peer: usize) -> Option<u32> {
        let (outages, online) = self.outages[peer];
        online.then_some(outages)
    }

    /// The way that an introduction or a link's handshake takes.
    pub fn setup_route(&self, from: usize, to: usize) -> Route {
        if self.instant_links { Route::default() } else { self.routes[from][to] }
    }

    /// Whether packets get through both ways.
    pub fn is_passable(&self, one: usize, other: usize) -> bool {
        !self.routes[one][other].blocked && !self.routes[other][one].blocked
    }
}
