//! What Conquest's view is given each frame.

use peercade_rules::conquest::Conquest;

pub(super) type Frame<'a> = crate::games::Frame<'a, Conquest>;
