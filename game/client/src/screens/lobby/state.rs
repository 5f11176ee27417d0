//! What the lobby remembers between frames.

use super::invite::Inviting;
use super::people::People;
use super::this_screen::ThisScreen;
use crate::screens::cards::Cards;
use crate::screens::chat_entry::ChatEntry;
use crate::screens::cup::Plan;
use crate::screens::demo::Demo;
use crate::screens::name_box::NameBox;

pub(super) const TABS: [&str; 3] = ["Players", "Options", "Messages"];
pub(super) const OPTIONS_TAB: usize = 1;
pub(super) const CHAT_TAB: usize = 2;

/// The lobby. Offline it is the page before a match.
#[derive(Default)]
pub struct Lobby {
    pub(super) page: Option<Page>,
    pub(super) tab: usize,
    pub(super) inviting: Inviting,
    pub(super) people: People,
    pub(super) name: NameBox,
    pub(super) this_screen: ThisScreen,
    pub(super) chat: ChatEntry,
    pub(super) question: Option<Question>,
    pub(super) demo: Option<Demo>,
    /// The cup that the host is setting up.
    pub(super) plan: Option<Plan>,
    /// Whether the last frame showed the chat.
    pub shows_chat: bool,
    /// Whether it was opened from a running match, whose result is then still to be shown.
    pub beside_match: bool,
    /// Whether it shows in place of the screens of the room's cup.
    pub beside_cup: bool,
}

pub(super) enum Page {
    Games(Cards),
    Rules,
}

/// What waits for a yes.
#[derive(Clone, Copy)]
pub(super) enum Question {
    Leave,
    EndCup,
}
