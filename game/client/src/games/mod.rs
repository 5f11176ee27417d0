//! How each game looks, sounds and is steered. A game is a folder here and a line in [`VIEWS`].
//!
//! A view implements [`GameView`]. It draws everything afresh each frame on a
//! [`Ui`](peercade_ui::Ui), from the [`Frame`] that it is given, and holds no rule.

mod any_view;
mod atoms;
mod conquest;
mod duel;
mod easing;
mod frame;
mod maze;
#[cfg(test)]
mod sticks;
#[cfg(test)]
pub mod tests;
mod view;

pub use any_view::{AnyView, FrameInput, ViewEntry};
pub use frame::{Control, Controls, Facts, Frame, Ping, Pinging, Reply, Tip};
use peercade_rules::GAMES;
use peercade_sim::Game;
pub use view::{Card, GameView, Hint, Page, Section, Steering, TouchPad};

/// Every game's view. Versions of a game that share a type share its view.
static VIEWS: &[ViewEntry] = &[
    ViewEntry::of::<duel::DuelView>(),
    ViewEntry::of::<maze::MazeView>(),
    ViewEntry::of::<atoms::AtomsView>(),
    ViewEntry::of::<conquest::ConquestView>(),
];

/// The view that draws these rules.
pub fn view_of(game: &Game) -> Option<&'static ViewEntry> {
    VIEWS.iter().find(|entry| (entry.shows)(game))
}

/// The newest rules of each game with its view, in the order that players see them.
pub fn playable() -> impl Iterator<Item = (&'static Game, &'static ViewEntry)> {
    let is_newest = |game: &&Game| Game::newest(GAMES, game.info.id) == Some(game);
    GAMES.iter().filter(is_newest).filter_map(|game| Some((game, view_of(game)?)))
}

/// The one of those that has this id.
pub fn find(id: &str) -> Option<(&'static Game, &'static ViewEntry)> {
    playable().find(|(game, _)| game.info.id == id)
}
