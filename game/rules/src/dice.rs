//! Randomness that is the same on every peer.

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;
use serde::{Deserialize, Serialize};

/// A seeded generator. A match keeps one in its state. A bot makes its own from what it can see.
///
/// The ranges are drawn here, not by `rand`, whose methods may change between its versions and
/// would then break stored replays.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Dice(Pcg32);

impl Dice {
    /// Different `stream`s give unrelated rolls from one seed.
    pub fn new(seed: u64, stream: u64) -> Dice {
        let mut dice = Dice(Pcg32::new(seed.wrapping_mul(0x9e37_79b9_7f4a_7c15), stream));
        // The first outputs of neighbouring streams are alike.
        dice.0.advance(4);
        dice
    }

    /// One of `0..bound`, or 0 if that is empty.
    pub fn below(&mut self, bound: u32) -> u32 {
        ((u64::from(self.0.next_u32()) * u64::from(bound)) >> 32) as u32
    }

    /// One of `low..=high`.
    pub fn between(&mut self, low: i32, high: i32) -> i32 {
        low.wrapping_add_unsigned(self.below(high.abs_diff(low) + 1))
    }

    /// One of `items`, if there are any.
    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.below(items.len() as u32) as usize)
    }

    /// Puts `items` in a random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last as u32 + 1) as usize);
        }
    }
}
