//! Random faults, for testing a game or the netcode itself.

use std::ops::Range;
use std::time::Duration;

use rand::{Rng, RngExt};

/// What a forwarder or a relay does to what it should pass on. Each is a share, from 0 to 1.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tampering {
    /// Not passed on.
    pub dropped: f64,
    /// Followed by a copy, and by any earlier message.
    pub repeated: f64,
    /// Preceded by a copy with one bit changed.
    pub altered: f64,
}

impl Tampering {
    /// Some of each, or everything dropped.
    pub fn random(rng: &mut impl Rng) -> Tampering {
        let dropped = [0.0, 0.1, 0.4, 1.0][rng.random_range(..4_usize)];
        Tampering { dropped, repeated: rng.random(), altered: rng.random() }
    }

    /// What is passed on for `message`.
    pub(super) fn apply<R: Rng>(
        &self,
        rng: &mut R,
        message: Vec<u8>,
        any_before: impl FnOnce(&mut R) -> Vec<u8>,
    ) -> Vec<Vec<u8>> {
        let mut passed = Vec::new();
        if rng.random_bool(self.altered) {
            let mut altered = message.clone();
            altered[rng.random_range(..message.len())] ^= 1 << rng.random_range(0..7);
            passed.push(altered);
        }
        if !rng.random_bool(self.dropped) {
            let copies = rng.random_bool(self.repeated).then(|| [message.clone(), any_before(rng)]);
            passed.extend([message].into_iter().chain(copies.into_iter().flatten()));
        }
        passed
    }
}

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
    /// A peer forwards badly, until it restarts.
    BadForwarder(usize, Tampering),
    /// Every route, every forwarder and all signaling work again.
    Heal,
}

impl Fault {
    /// A fault of one of `victims`, among this many `peers`.
    pub fn random(rng: &mut impl Rng, victims: &[usize], peers: usize) -> Fault {
        let victim = victims[rng.random_range(..victims.len())];
        let other = (victim + rng.random_range(1..peers)) % peers;
        match rng.random_range(0..11) {
            0 => Fault::Crash(victim),
            1 | 2 => Fault::Restart(victim),
            3 => Fault::Freeze(victim, Duration::from_millis(rng.random_range(100..8000))),
            4 => Fault::OneWay(victim, other),
            5 => Fault::BrokenPair(victim, other),
            6 => Fault::Split(victims.to_vec()),
            7 => Fault::Leave(victim),
            8 => Fault::Outage(victim),
            9 => Fault::BadForwarder(victim, Tampering::random(rng)),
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
