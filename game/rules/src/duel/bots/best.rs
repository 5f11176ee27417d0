//! Picks the best of the legal acts.

use peercade_sim::{Hash, codec};

use crate::dice::Dice;
use crate::duel::act::Act;
use crate::duel::position::Position;

/// The legal act with the most `merit`. Ties fall at random, but alike on every peer.
pub(super) fn best_act<M: Ord>(position: &Position, mut merit: impl FnMut(Act) -> M) -> Act {
    let mut acts = position.legal_acts();
    Dice::new(Hash::of(&codec::encode(position)).0, 1).shuffle(&mut acts);
    acts.into_iter().max_by_key(|&act| merit(act)).unwrap_or(Act::Pass)
}
