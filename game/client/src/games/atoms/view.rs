//! What the picture remembers between frames.

use std::collections::{BTreeMap, BTreeSet};

use peercade_rules::atoms::{Atom, Element, Id};
use peercade_sim::MAX_SEATS;

use super::{effects, input};
use crate::games::easing::Eased;

/// What the picture remembers between frames. None of it affects the match.
#[derive(Default)]
pub struct AtomsView {
    pub(super) effects: effects::Effects,
    pub(super) pointing: input::Pointing,
    /// By seat.
    pub(super) eased: [Eased; MAX_SEATS as usize],
    /// By seat, from -1 (left) to 1.
    pub(super) leans: [f32; MAX_SEATS as usize],
    pub(super) last_seen: BTreeMap<Id, Atom>,
    /// The atom that a player here last shot with the wrong weapon.
    pub(super) mistaken: Option<Id>,
    /// By field, the element that a player here last neutralised.
    pub(super) latest: BTreeMap<usize, Element>,
    pub(super) collected: BTreeSet<Element>,
}
