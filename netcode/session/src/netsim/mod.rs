//! Whole rooms over a simulated network, in virtual time. One seed replays everything.

mod lie;
mod wires;

use std::collections::VecDeque;
use std::time::Duration;

use peercade_sim::Game;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

pub use self::lie::Lie;
pub use self::wires::Route;
use self::wires::Wires;
use crate::{Action, Config, Entry, Event, Identity, NetEvent, PlayerKey, Room, Transmit, View};

/// Changes what a peer sends, to play a faulty or hostile one.
pub type Tap = Box<dyn FnMut(Transmit) -> Vec<Transmit>>;

/// Some peers, numbered from 0, and the network between them.
pub struct Network {
    games: &'static [Game],
    now: Duration,
    rng: Pcg64,
    peers: Vec<Peer>,
    wires: Wires,
}

#[derive(Default)]
struct Peer {
    room: Option<Room>,
    frozen_until: Duration,
    inbox: VecDeque<NetEvent>,
    events: Vec<Event>,
    tap: Option<Tap>,
}

impl Network {
    /// `peers` peers that are not running yet, with the same `route` between any two.
    pub fn new(games: &'static [Game], peers: usize, route: Route, seed: u64) -> Network {
        let mut rng = Pcg64::seed_from_u64(seed);
        let wires = Wires::new(peers, route, rng.random());
        let peers = std::iter::repeat_with(Peer::default).take(peers).collect();
        Network { games, now: Duration::ZERO, rng, peers, wires }
    }

    /// The virtual time.
    pub fn now(&self) -> Duration {
        self.now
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
        self.peers[peer].room = Some(Room::new(self.now, config));
        if entry != Entry::Offline {
            self.set_signaling(peer, true);
        }
    }

    /// Ends a peer without a word.
    pub fn crash(&mut self, peer: usize) {
        self.peers[peer] = Peer::default();
        self.wires.unplug(peer);
    }

    /// Whether a peer is started and has not crashed.
    pub fn is_running(&self, peer: usize) -> bool {
        self.peers[peer].room.is_some()
    }

    /// Stops a peer for a while. What is sent to it piles up.
    pub fn freeze(&mut self, peer: usize, time: Duration) {
        self.peers[peer].frozen_until = self.now + time;
    }

    /// Lets a peer reach the signaling server, or not. New links need it at both ends.
    pub fn set_signaling(&mut self, peer: usize, up: bool) {
        self.wires.signaling[peer] = up;
        let down = || NetEvent::SignalingDown("the server is away".into());
        self.peers[peer].inbox.push_back(if up { NetEvent::SignalingUp } else { down() });
    }

    /// The way from one peer to another, to change it.
    pub fn route(&mut self, from: usize, to: usize) -> &mut Route {
        &mut self.wires.routes[from][to]
    }

    /// Passes all that a peer sends through `tap`, until it restarts.
    pub fn tap(&mut self, peer: usize, tap: Tap) {
        self.peers[peer].tap = Some(tap);
    }

    /// Has a running peer tell `lie` about its match. Afterwards it acts as if that were true.
    pub fn lie(&mut self, peer: usize, lie: Lie) {
        self.peers[peer].room.iter_mut().for_each(|room| room.lie(self.now, lie));
    }

    /// Gives a running peer its player's wish.
    pub fn act(&mut self, peer: usize, action: Action) {
        let Peer { room, frozen_until, .. } = &mut self.peers[peer];
        if let Some(room) = room.as_mut().filter(|_| self.now >= *frozen_until) {
            room.act(self.now, action);
        }
    }

    /// What a running peer shows.
    pub fn view(&self, peer: usize) -> Option<View> {
        self.peers[peer].room.as_ref().map(|room| room.view(self.now))
    }

    /// Takes what a peer has reported since the last call.
    pub fn events(&mut self, peer: usize) -> Vec<Event> {
        std::mem::take(&mut self.peers[peer].events)
    }

    /// All payload that one peer has sent to another.
    pub fn sent_bytes(&self, from: usize, to: usize) -> u64 {
        self.wires.sent_bytes[from][to]
    }

    /// Lets `time` pass, then runs each peer once. `before` is told whose turn is next.
    pub fn step(&mut self, time: Duration, mut before: impl FnMut(usize)) {
        self.now += time;
        let now = self.now;
        self.wires.advance(now, |peer, event| self.peers[peer].inbox.push_back(event));
        for (from, peer) in self.peers.iter_mut().enumerate() {
            let Some(room) = peer.room.as_mut().filter(|_| now >= peer.frozen_until) else {
                continue;
            };
            before(from);
            peer.inbox.drain(..).for_each(|event| room.handle(now, event));
            room.advance(now);
            peer.events.extend(std::iter::from_fn(|| room.poll_event()));
            while let Some(transmit) = room.poll_transmit() {
                match &mut peer.tap {
                    Some(tap) => {
                        tap(transmit).into_iter().for_each(|sent| self.wires.send(now, from, sent))
                    }
                    None => self.wires.send(now, from, transmit),
                }
            }
        }
    }
}

fn identity(peer: usize) -> Identity {
    Identity::from_secret([peer as u8; 32])
}
