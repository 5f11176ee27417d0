//! What a game tells the screens around it.

use peercade_sim::{Seat, Settings, Simulation};
use peercade_ui::{Color, Rect, Ui};

use super::{Control, Frame};

/// Draws one match of one game. A new one is made for each match, and after a jump in a replay.
pub trait GameView: Default + Send + Sync + 'static {
    /// The rules that it shows.
    type Rules: Simulation;

    /// Its card on the home screen.
    const CARD: Card;
    /// Its rules page.
    const RULES: &'static [Section];
    /// Its controls, shown as a match begins and on the rules page. Four lines at most.
    const CONTROLS: &'static [Hint];
    /// Pages that open over a match, from a key or the pause menu. Offline they stop the clock.
    const PAGES: &'static [Page] = &[];
    /// Draws its opening page, which is shown beside the settings and Start before an offline
    /// match. The room may be as small as 340 by 240. Without one, bots play there.
    const OPENING: Option<fn(&mut Ui, Rect)> = None;
    /// The stick and buttons to put on a touch screen. They feed [`Frame::controls`].
    const TOUCH: Option<TouchPad> = None;
    /// How long a match with its default settings takes people, such as `"5 min"`.
    const LENGTH: &'static str = "";
    /// What to do under its `cup` preset, in a sentence or two.
    const CUP_AIM: &'static str = Self::CARD.tagline;
    /// Whether players can point at things in it. See [`Frame::pings`].
    const PINGS: bool = false;

    /// Draws the match, its own gauges included, in [`Frame::area`], and sends what the players
    /// do. Only the pointer, [`Ui::key`] and [`Frame::controls`] reach it: the arrows do not move
    /// between its buttons. Escape, P and the pad's Start belong to the pause menu.
    fn draw(&mut self, ui: &mut Ui, frame: &Frame<Self::Rules>);

    /// Whether players of this match may not see all of it. If so, heed [`Frame::limited_to`].
    fn hides(_state: &Self::Rules) -> bool {
        false
    }

    /// What several who play it at one screen should know, given its settings and whether others play
    /// from elsewhere.
    fn shared_screen(_settings: &Settings, _online: bool) -> Option<&'static str> {
        None
    }

    /// The seat that is hit in `event`, whose phone then vibrates.
    fn hit(_event: &<Self::Rules as Simulation>::Event) -> Option<Seat> {
        None
    }

    /// The result's headline, where "Ada wins!" or "A draw" would be wrong.
    fn headline(&self, _frame: &Frame<Self::Rules>) -> Option<String> {
        None
    }

    /// The height of [`GameView::result`]; 140 at most.
    const RESULT_HEIGHT: f32 = 0.0;

    /// Draws its own part of the result in [`Frame::area`], between the headline and the scores.
    fn result(&mut self, _ui: &mut Ui, _frame: &Frame<Self::Rules>) {}
}

/// A game on the home screen.
#[derive(Clone, Copy, Debug)]
pub struct Card {
    /// What it is, in six words or so.
    pub tagline: &'static str,
    /// Its colour.
    pub color: Color,
    /// Square art that stands for it, such as `"duel/icon"`.
    pub icon: &'static str,
    /// How many hard bots play behind the card.
    pub demo_seats: u8,
    /// The settings that they play by, as `--set` takes them.
    pub demo_settings: &'static [(&'static str, &'static str)],
}

/// One part of a rules page.
#[derive(Clone, Copy, Debug)]
pub struct Section {
    /// Its heading.
    pub title: &'static str,
    /// A few sentences. `\n` begins a new line.
    pub text: &'static str,
    /// Square art to show beside it.
    pub art: Option<&'static str>,
}

/// How to do one thing on each device. A device that has nothing to say leaves it out.
#[derive(Clone, Copy, Debug)]
pub struct Hint {
    /// What it does, such as `"Steer"`.
    pub action: &'static str,
    /// The controls that do it, shown as the keys or pad buttons that the player has bound.
    pub controls: &'static [Control],
    /// What else does it with a mouse or a fixed key, such as `"Click a lit tile"`.
    pub mouse: &'static str,
    /// What does it by touch, such as `"Tap a lit tile"`.
    pub touch: &'static str,
}

/// A page of a game's own.
#[derive(Clone, Copy, Debug)]
pub struct Page {
    /// Its title, and its button's label.
    pub title: &'static str,
    /// The key that opens and closes it, in lower case.
    pub key: char,
    /// Draws it in the room under the title. [`Ui::scroll`] makes that longer.
    pub draw: fn(&mut Ui, Rect),
}

/// The controls on a touch screen.
#[derive(Clone, Copy, Debug)]
pub struct TouchPad {
    /// What a finger does anywhere but on a button.
    pub steering: Steering,
    /// Each button's control, short label and colour; two at most.
    pub buttons: &'static [(Control, &'static str, Color)],
}

/// How a finger steers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Steering {
    /// It holds the direction in which it has moved.
    Stick,
    /// The game follows it, in [`Controls::finger`](super::Controls::finger).
    Drag,
}
