//! What a match's screen remembers between frames.

use super::holds::Holds;
use super::result::Ending;
use crate::controls::TouchControls;
use crate::games::{AnyView, Facts, Page, ViewEntry};

/// What lies over the match because the player asked for it.
pub(super) enum Overlay {
    Menu(Menu),
    Rules,
    Page(&'static Page),
}

/// One match's screen.
pub struct MatchScreen {
    /// The match's.
    pub id: u64,
    /// What the game's view shows to tests.
    pub facts: Facts,
    pub(super) entry: &'static ViewEntry,
    pub(super) view: Box<dyn AnyView>,
    pub(super) overlay: Option<Overlay>,
    /// Whether this screen has stopped the offline clock.
    pub(super) suspended: bool,
    pub(super) shows_network: bool,
    pub(super) touch: TouchControls,
    pub(super) holds: Holds,
    pub(super) ending: Ending,
}

/// The open menu.
#[derive(Default)]
pub struct Menu {
    /// The item that was pressed once, and must be pressed again.
    pub(super) confirming: Option<String>,
    /// Whether it asks which of the players at this screen gives up.
    pub(super) asks_who: bool,
}
