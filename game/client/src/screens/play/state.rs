//! What a match's screen remembers between frames.

use super::holds::Holds;
use super::item::Item;
use super::result::Ending;
use super::status::StatusLine;
use super::talk::Talk;
use super::tips::Tips;
use crate::controls::TouchControls;
use crate::games::{AnyView, Facts, Page, ViewEntry};

/// What lies over the match because the player asked for it.
#[derive(Clone, Copy)]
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
    pub(super) status: StatusLine,
    pub(super) talk: Talk,
    /// While the player is new to the game, and wants them.
    pub(super) tips: Option<Tips>,
    pub(super) ending: Ending,
}

/// What the open menu shows.
#[derive(Clone, Copy)]
pub(super) enum Menu {
    Items,
    /// Which of the players at this screen gives up.
    AskingWho,
    /// Whether an item is really meant, and whether a no leads back to the items.
    Confirming(Item, bool),
}
