//! Whole rooms over a simulated network, in virtual time. One seed replays everything.
//!
//! Only the links and the signaling server, or the relays, are simulated. Each peer runs a real [`Room`] and a real
//! [`LinkManager`], so dialing, retrying and reconnecting are tested too.

mod carrier;
mod chaos;
mod introducer;
mod lie;
mod relays;
mod world;

use std::cell::{RefCell, RefMut};
use std::rc::Rc;
use std::time::Duration;

use peercade_sim::Game;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use self::carrier::{Offers, SimCarrier};
pub use self::chaos::{Fault, Tampering, for_seeds};
pub use self::introducer::FrameTap;
use self::introducer::{Server, SimIntroducer};
pub use self::lie::Lie;
pub use self::relays::RelayState;
use self::relays::{SimRelay, SimRelayNetwork};
pub use self::world::Route;
use self::world::{Shared, World};
use crate::links::{Introducer, LinkManager, PeerId, Relays};
use crate::{Action, Channel, Config, Entry, Event, Identity, PlayerKey, Room, Transmit, View};

/// Changes what a peer sends, to play a faulty or hostile one.
pub type Tap = Box<dyn FnMut(Transmit) -> Vec<Transmit>>;

/// Some peers, numbered from 0, and the network between them.
///
/// ```
/// use std::time::Duration;
///
/// use peercade_session::Entry;
/// use peercade_session::netsim::{Network, Route};
///
/// /// How long a guest takes to reach the lobby at 150 ms and 5% loss.
/// fn time_to_join(games: &'static [peercade_sim::Game], seed: u64) -> Duration {
///     let route = Route { delay: Duration::from_millis(75), loss: 0.05, ..Route::default() };
///     let mut network = Network::new(games, 2, route, seed);
///     network.start(0, Entry::Create);
///     network.start(1, Entry::Join);
///     while network.view(0).is_some_and(|view| view.lobby.members.len() < 2) {
///         network.step(Duration::from_millis(4), |_| {});
///     }
///     network.now()
/// }
/// ```
pub struct Network {
    games: &'static [Game],
    rng: Pcg64,
    peers: Vec<Peer>,
    world: Shared<World>,
    server: Shared<Server>,
    /// If there are any, they stand in for the server.
    relays: Vec<Shared<SimRelay>>,
    offers: Shared<Offers>,
}

#[derive(Default)]
struct Peer {
    room: Option<Room>,
    frozen_until: Duration,
    /// While its room is online and has not closed.
    links: Option<(PeerId, LinkManager<SimCarrier, dyn Introducer<Hints = ()>>)>,
    events: Vec<Event>,
    tap: Option<Tap>,
}

impl Network {
    /// `peers` peers that are not running yet, with the same `route` between any two.
    pub fn new(games: &'static [Game], peers: usize, route: Route, seed: u64) -> Network {
        let mut rng = Pcg64::seed_from_u64(seed);
        let world = Rc::new(RefCell::new(World::new(peers, route, rng.random())));
        let server = Rc::new(RefCell::new(Server::new(peers)));
        let peers = std::iter::repeat_with(Peer::default).take(peers).collect();
        Network { games, rng, peers, world, server, relays: Vec::new(), offers: Shared::default() }
    }

    /// Lets links be made at once, to measure play on routes too bad for a link's handshake.
    pub fn with_instant_links(self) -> Network {
        self.world.borrow_mut().instant_links = true;
        self
    }

    /// Has peers meet through this many relays, in place of a signaling server.
    pub fn with_relays(self, count: usize) -> Network {
        Network { relays: (0..count).map(|_| Shared::default()).collect(), ..self }
    }

    /// Has the server carry socket links between `peer` and the others, as if it ran in that program.
    pub fn served_by(self, peer: usize) -> Network {
        self.server.borrow_mut().owner = Some(peer);
        self
    }

    /// Passes each frame of a socket link through `change`, as somebody on the way could.
    pub fn change_socket_frames(&mut self, change: FrameTap) {
        self.server.borrow_mut().tap = Some(change);
    }

    /// How a relay behaves, to change it.
    pub fn relay(&mut self, relay: usize) -> RefMut<'_, RelayState> {
        RefMut::map(self.relays[relay].borrow_mut(), |relay| &mut relay.state)
    }

    /// Every event that a relay has been sent, as JSON.
    pub fn relay_events(&self, relay: usize) -> Vec<String> {
        self.relays[relay].borrow().events.clone()
    }

    /// The virtual time.
    pub fn now(&self) -> Duration {
        self.world.borrow().now
    }

    /// Who a peer is, whenever it runs.
    pub fn key(peer: usize) -> PlayerKey {
        identity(peer).key()
    }

    /// Starts a peer, or restarts it with nothing but its identity.
    pub fn start(&mut self, peer: usize, entry: Entry) {
        self.start_build(peer, entry, self.games);
    }

    /// Starts a peer that knows other games than the rest.
    pub fn start_build(&mut self, peer: usize, entry: Entry, games: &'static [Game]) {
        self.crash(peer);
        let (identity, entropy) = (identity(peer), self.rng.random());
        let config = Config {
            games,
            identity,
            name: format!("Peer {peer}"),
            entry,
            spectate: false,
            entropy,
        };
        self.peers[peer].room = Some(Room::new(self.now(), config));
        if entry != Entry::Offline {
            let carrier =
                SimCarrier { peer, world: self.world.clone(), offers: self.offers.clone() };
            let manager = LinkManager::new(self.introducer(peer), carrier, self.rng.random());
            self.peers[peer].links = Some((PeerId(self.rng.random()), manager));
            self.set_signaling(peer, true);
        }
    }

    fn introducer(&mut self, peer: usize) -> Box<dyn Introducer<Hints = ()>> {
        let world = self.world.clone();
        if self.relays.is_empty() {
            return Box::new(SimIntroducer { peer, world, server: self.server.clone() });
        }
        let urls = Vec::from_iter((0..self.relays.len()).map(|relay| relay.to_string()));
        let network = SimRelayNetwork { peer, world, relays: self.relays.clone() };
        Box::new(Relays::new(network, &urls, [1; 16], (), self.rng.random()))
    }

    /// Ends a peer without a word.
    pub fn crash(&mut self, peer: usize) {
        self.world.borrow_mut().crashes[peer] += 1;
        self.peers[peer] = Peer::default();
        self.set_signaling(peer, false);
    }

    /// Whether a peer is started and has not crashed.
    pub fn is_running(&self, peer: usize) -> bool {
        self.peers[peer].room.is_some()
    }

    /// Stops a peer for a while. What is sent to it piles up.
    pub fn freeze(&mut self, peer: usize, time: Duration) {
        self.peers[peer].frozen_until = self.now() + time;
    }

    /// Lets a peer reach the signaling server or the relays, or not. New links need it at both ends.
    pub fn set_signaling(&mut self, peer: usize, up: bool) {
        let id = self.peers[peer].links.as_ref().map(|(id, _)| *id).filter(|_| up);
        let mut world = self.world.borrow_mut();
        world.outages[peer] = (world.outages[peer].0 + u32::from(id.is_none()), id.is_some());
        if self.relays.is_empty() {
            self.server.borrow_mut().set(&world, peer, id);
        }
    }

    /// The way from one peer to another, to change it.
    pub fn route(&mut self, from: usize, to: usize) -> RefMut<'_, Route> {
        RefMut::map(self.world.borrow_mut(), |world| &mut world.routes[from][to])
    }

    /// Blocks or opens every way between the two groups.
    pub fn cut(&mut self, these: &[usize], those: &[usize], blocked: bool) {
        for (&one, &other) in these.iter().flat_map(|one| those.iter().map(move |it| (one, it))) {
            self.route(one, other).blocked = blocked;
            self.route(other, one).blocked = blocked;
        }
    }

    /// Makes a fault happen now.
    pub fn inflict(&mut self, fault: &Fault) {
        let peers = self.peers.len();
        let except = |those: &[usize]| Vec::from_iter((0..peers).filter(|it| !those.contains(it)));
        match *fault {
            Fault::Crash(peer) => self.crash(peer),
            Fault::Restart(peer) => {
                self.start(peer, if peer == 0 { Entry::Create } else { Entry::Join })
            }
            Fault::Freeze(peer, time) => self.freeze(peer, time),
            Fault::OneWay(from, to) => self.route(from, to).blocked = true,
            Fault::BrokenPair(one, other) => self.cut(&[one], &[other], true),
            Fault::Split(ref these) => self.cut(these, &except(these), true),
            Fault::Leave(peer) => self.act(peer, Action::Leave),
            Fault::Outage(peer) => {
                self.cut(&[peer], &except(&[peer]), true);
                self.set_signaling(peer, false);
            }
            Fault::BadForwarder(peer, tampering) => self.tamper(peer, tampering, None),
            Fault::Heal => {
                self.peers.iter_mut().flat_map(|it| &mut it.room).for_each(|it| it.tamper(None));
                self.cut(&except(&[]), &except(&[]), false);
                (0..peers).for_each(|peer| self.set_signaling(peer, true));
            }
        }
    }

    /// Passes all that a peer sends through `tap`, until it restarts.
    pub fn tap(&mut self, peer: usize, tap: Tap) {
        self.peers[peer].tap = Some(tap);
    }

    /// Has a running peer tamper with what it forwards: on both channels, or `only` on one.
    pub fn tamper(&mut self, peer: usize, tampering: Tampering, only: Option<Channel>) {
        let (mut rng, mut seen) = (Pcg64::from_seed(self.rng.random()), Vec::new());
        let tamper = move |channel, frame: Vec<u8>| {
            if frame.is_empty() || only.is_some_and(|only| only != channel) {
                return vec![frame];
            }
            seen.push(frame.clone());
            tampering.apply(&mut rng, frame, |rng| seen[rng.random_range(..seen.len())].clone())
        };
        if let Some(room) = &mut self.peers[peer].room {
            room.tamper(Some(Box::new(tamper)));
        }
    }

    /// Has a running peer tell `lie` about its match. Afterwards it acts as if that were true.
    pub fn lie(&mut self, peer: usize, lie: Lie) {
        let now = self.now();
        self.peers[peer].room.iter_mut().for_each(|room| room.lie(now, lie));
    }

    /// Gives a running peer its player's action.
    pub fn act(&mut self, peer: usize, action: Action) {
        let now = self.now();
        let Peer { room, frozen_until, .. } = &mut self.peers[peer];
        if let Some(room) = room.as_mut().filter(|_| now >= *frozen_until) {
            room.act(now, action);
        }
    }

    /// What a running peer shows.
    pub fn view(&self, peer: usize) -> Option<View> {
        self.peers[peer].room.as_ref().map(|room| room.view(self.now()))
    }

    /// Takes what a peer has reported since the last call.
    pub fn events(&mut self, peer: usize) -> Vec<Event> {
        std::mem::take(&mut self.peers[peer].events)
    }

    /// All payload that one peer has sent to another.
    pub fn sent_bytes(&self, from: usize, to: usize) -> u64 {
        self.world.borrow().sent_bytes[from][to]
    }

    /// Lets `time` pass, then runs each peer once. `before` is told whose turn is next.
    pub fn step(&mut self, time: Duration, mut before: impl FnMut(usize)) {
        self.world.borrow_mut().now += time;
        let now = self.now();
        for index in 0..self.peers.len() {
            let Peer { room, frozen_until, links, events, tap } = &mut self.peers[index];
            let Some(room) = room.as_mut().filter(|_| now >= *frozen_until) else { continue };
            before(index);
            links.iter_mut().for_each(|(_, manager)| manager.poll(now, room));
            room.advance(now);
            let sent = std::iter::from_fn(|| room.poll_transmit());
            match (&mut *links, tap) {
                (Some((_, manager)), Some(tap)) => manager.send(sent.flat_map(tap)),
                (Some((_, manager)), None) => manager.send(sent),
                (None, _) => {}
            }
            let known = events.len();
            events.extend(std::iter::from_fn(|| room.poll_event()));
            if events[known..].iter().any(|event| matches!(event, Event::Closed(_))) {
                *links = None;
                self.set_signaling(index, false);
            }
        }
    }
}

fn identity(peer: usize) -> Identity {
    Identity::from_secret([peer as u8; 32])
}
