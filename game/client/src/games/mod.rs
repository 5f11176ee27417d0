//! How each game looks, sounds and is steered. A game is a folder here and a line in [`VIEWS`].
//!
//! A view implements [`GameView`]. It draws everything afresh each frame on a
//! [`Ui`](peercade_ui::Ui), from the [`Frame`] that it is given, and holds no rule.

mod atoms;
mod conquest;
mod duel;
mod easing;
mod frame;
mod maze;
mod stage;
#[cfg(test)]
mod tests;
mod view;

pub use frame::{Control, Controls, Facts, Frame, key_label};
use peercade_rules::GAMES;
use peercade_sim::Game;
pub use stage::{Cabinet, Cue, Stage};
pub use view::{Card, GameView, Hint, Page, Section, TouchPad};

/// Every game's view.
pub static VIEWS: &[Cabinet] = &[
    Cabinet::of::<duel::DuelView>(),
    Cabinet::of::<maze::MazeView>(),
    Cabinet::of::<atoms::AtomsView>(),
    Cabinet::of::<conquest::ConquestView>(),
];

/// The newest rules of each game with its view, in the order that players see them.
pub fn playable() -> impl Iterator<Item = (&'static Game, &'static Cabinet)> {
    let is_newest =
        |game: &&Game| Game::newest(GAMES, game.info.id).is_some_and(|it| std::ptr::eq(it, *game));
    GAMES.iter().filter(is_newest).filter_map(|game| Some((game, Cabinet::find(game.info.id)?)))
}
