//! Random faults, for testing a game or the netcode itself.

use std::ops::Range;
use std::time::Duration;

use rand::{Rng, RngExt};

/// Something that goes wrong, for [`Network::inflict`](super::Network::inflict).
#[derive(Clone, Debug)]
pub enum Fault {
    /// A peer ends without a word.
    Crash(usize),
    /// A peer starts again. Peer 0 creates the room, as its first host would.
    Restart(usize),
    /// A peer stands still for a while.
    Freeze(usize, Duration),
    /// Nothing gets from the first peer to the second.
    OneWay(usize, usize),
    /// Nothing gets through between two peers.
    BrokenPair(usize, usize),
    /// Nothing gets through between these peers and the others.
    Split(Vec<usize>),
    /// A peer says goodbye.
    Leave(usize),
    /// A peer loses its network, and with it signaling.
    Outage(usize),
    /// Every route and all signaling work again.
    Heal,
}

impl Fault {
    /// A fault of one of `victims`, among this many `peers`.
    pub fn random(rng: &mut impl Rng, victims: &[usize], peers: usize) -> Fault {
        let victim = victims[rng.random_range(..victims.len())];
        let other = (victim + rng.random_range(1..peers)) % peers;
        match rng.random_range(0..10) {
            0 => Fault::Crash(victim),
            1 | 2 => Fault::Restart(victim),
            3 => Fault::Freeze(victim, Duration::from_millis(rng.random_range(100..8000))),
            4 => Fault::OneWay(victim, other),
            5 => Fault::BrokenPair(victim, other),
            6 => Fault::Split(victims.to_vec()),
            7 => Fault::Leave(victim),
            8 => Fault::Outage(victim),
            _ => Fault::Heal,
        }
    }
}

/// Runs `trial` for each seed of the variable `CHAOS_SEEDS`, such as `7..8`, or else of `usual`.
///
/// # Panics
/// If a trial does, naming the first few such seeds.
pub fn for_seeds(usual: Range<u64>, mut trial: impl FnMut(u64)) {
    let seeds = std::env::var("CHAOS_SEEDS").map_or(usual, |text| {
        let ends =
            text.split_once("..").and_then(|(from, to)| Some(from.parse().ok()?..to.parse().ok()?));
        ends.expect("CHAOS_SEEDS is FROM..TO")
    });
    let mut fails =
        |seed| std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| trial(seed))).is_err();
    let failed: Vec<_> = seeds.filter(|&seed| fails(seed)).take(5).collect();
    assert!(failed.is_empty(), "these seeds fail; repeat one with CHAOS_SEEDS=N..N+1: {failed:?}");
}
