//! A match's confirmed ticks against the time.

use std::thread;
use std::time::{Duration, Instant};

use peercade_tests::Peer;
use peercade_tests::tables::percentiles;

use crate::MAZE;

/// How long the last checkpoint of a measurement may be late, before it is measured without.
const OVERTIME: Duration = Duration::from_secs(5);
const LOOK: Duration = Duration::from_millis(5);

/// Compares a peer's confirmed ticks with the time.
pub struct MatchClock {
    peer: Peer,
    since: Instant,
    behind: f64,
}

impl MatchClock {
    pub fn new(peer: Peer) -> MatchClock {
        let mut clock = MatchClock { peer, since: Instant::now(), behind: 0.0 };
        clock.behind = clock.read();
        clock
    }

    /// The seconds that the match is behind, as the median of three checkpoints.
    fn read(&self) -> f64 {
        let behind = |_| {
            let (tick, at) = next_checkpoint(&self.peer);
            (at - self.since).as_secs_f64() - tick / MAZE.ticks_per_second
        };
        // The peers' clocks level out first.
        next_checkpoint(&self.peer);
        percentiles((0..3).map(behind).collect(), [50])[0]
    }

    /// Makes a `change`, waits for its `event`, and gives the seconds that the match has lost.
    pub fn wait<T>(&mut self, event: &str, change: impl FnOnce() -> T) -> (T, f64) {
        let outcome = change();
        self.peer.expect(event);
        let (before, after) = (self.behind, self.read());
        self.behind = after;
        (outcome, after - before)
    }
}

/// The ticks that `peer` confirms in a second, from one checkpoint to the first after `watch`.
pub fn ticks_per_second(peer: &Peer, watch: Duration) -> f64 {
    let (first, began) = next_checkpoint(peer);
    thread::sleep(watch);
    let (last, ended) = next_checkpoint(peer);
    (last - first) / (ended - began).as_secs_f64()
}

/// Waits for a checkpoint, and gives its tick and its time.
fn next_checkpoint(peer: &Peer) -> (f64, Instant) {
    let tick = || peer.all("checkpoint").last().unwrap()["tick"].as_f64().unwrap();
    let (last, deadline) = (tick(), Instant::now() + OVERTIME);
    while tick() == last && Instant::now() < deadline {
        thread::sleep(LOOK);
    }
    (tick(), Instant::now())
}
