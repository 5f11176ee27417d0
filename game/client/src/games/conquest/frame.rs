//! What Conquest's view is given each frame.

use peercade_rules::conquest::{Conquest, Plan};

pub(super) type Frame<'a> = crate::games::Frame<'a, Conquest>;

/// The match as it is, and as the orders of the player here go by.
#[derive(Clone, Copy)]
pub(super) struct Frames<'a> {
    pub real: &'a Frame<'a>,
    /// With the outlook of the plan as its state, if there is one.
    pub ordering: &'a Frame<'a>,
    pub plan: Option<&'a Plan>,
}
