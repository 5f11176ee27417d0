//! The machines that the peers run on, and the matches between them.

use std::thread;
use std::time::{Duration, Instant};

use peercade_tests::{Conditions, Host, Peer, Server, Uplink};

use crate::Game;
use crate::clock::ticks_per_second;

/// A server and some machines, each behind an uplink of its own.
pub struct Rig {
    pub server: Server,
    server_uplink: Uplink,
    pub machines: Vec<(Host, Uplink)>,
    rooms: u32,
}

impl Rig {
    pub fn new(host: &Host, machines: usize) -> Rig {
        let machine = |_| {
            let machine = host.neighbour();
            let uplink = machine.uplink(Conditions::default());
            (machine, uplink)
        };
        Rig {
            server: host.server(&[]),
            server_uplink: host.uplink(Conditions::default()),
            machines: (0..machines).map(machine).collect(),
            rooms: 0,
        }
    }

    pub fn set(&self, conditions: Conditions) {
        self.server_uplink.set(conditions);
        self.machines.iter().for_each(|(_, uplink)| uplink.set(conditions));
    }

    pub fn code(&self) -> String {
        format!("ROOM{}", self.rooms)
    }

    pub fn start(&self, index: usize, flags: &str) -> Peer {
        let (name, flags) = (format!("Peer{index}"), format!("--level hard {flags}"));
        self.machines[index].0.peer(&name, &self.server.url(), &self.code(), &flags)
    }

    pub fn join(&self, index: usize, flags: &str) -> Peer {
        let mut peer = self.start(index, flags);
        peer.expect("joined");
        peer
    }

    /// Opens a new room for a match of `players`, and fills the first `present` seats.
    pub fn open(&mut self, game: Game, players: usize, present: usize) -> Vec<Peer> {
        self.rooms += 1;
        let hosting = format!("--host --humans {players} --seed 1 {}", game.flags);
        (0..present).map(|index| self.join(index, if index == 0 { &hosting } else { "" })).collect()
    }

    /// Starts a match after this `wait` in the lobby, which leaves lossy links at their weakest.
    /// Nothing is lost while a player is joining, since that has a table of its own.
    pub fn play(
        &mut self,
        game: Game,
        players: usize,
        conditions: Conditions,
        wait: Duration,
    ) -> Vec<Peer> {
        let lossless = Conditions { loss_percent: 0, ..conditions };
        self.set(lossless);
        let mut peers = self.open(game, players, players - 1);
        self.set(conditions);
        thread::sleep(wait);
        self.set(lossless);
        peers.push(self.join(players - 1, ""));
        self.set(conditions);
        peers.iter_mut().for_each(|peer| _ = peer.expect("checkpoint"));
        peers
    }

    /// The bytes a second that each machine sends during `work`.
    pub fn rates(&self, work: impl FnOnce()) -> Vec<f64> {
        let sent = || self.machines.iter().map(|(_, uplink)| uplink.sent_bytes());
        let (began, before) = (Instant::now(), Vec::from_iter(sent()));
        work();
        let seconds = began.elapsed().as_secs_f64();
        sent().zip(before).map(|(after, before)| (after - before) as f64 / seconds).collect()
    }

    /// The cells of a running match in which each player has this many `links`.
    pub fn figures(&self, game: Game, peers: &[Peer], links: usize, watch: Duration) -> String {
        let mut speed = 0.0;
        let rates = self.rates(|| speed = ticks_per_second(&peers[0], watch));
        let bytes = rates[..peers.len()].iter().sum::<f64>() / (peers.len() * links) as f64;
        for peer in peers {
            assert!(peer.all("desync").is_empty() && peer.all("finished").is_empty());
        }
        let dropped = peers.iter().map(|peer| peer.all("left").len()).max().unwrap();
        format!("{:.1}% | {bytes:.0} | {dropped}", 100.0 * speed / game.ticks_per_second)
    }
}
