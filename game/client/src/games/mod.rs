//! How each game looks, sounds and is steered. A game is a folder here and a line in [`VIEWS`].
//!
//! A view implements [`GameView`]. It draws everything afresh each frame on a
//! [`Ui`](peercade_ui::Ui), from the [`Frame`] that it is given, and holds no rule.

mod frame;
mod stage;
mod view;

pub use frame::{Control, Controls, Frame};
pub use stage::{Cabinet, Cue, Stage};
pub use view::{Card, GameView, Hint, Page, Section, TouchPad};

/// Every game's view.
pub static VIEWS: &[Cabinet] = &[
    // One line a game: `Cabinet::of::<duel::DuelView>(),`
];
