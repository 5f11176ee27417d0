//! Where the widgets are, and which has the keyboard.

use glam::Vec2;

use crate::Rect;
use crate::audit::Place;

/// How a widget takes part.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Part {
    /// It only keeps the pointer from what is under it.
    Cover,
    Widget,
    /// It is selected when its screen opens.
    Default,
    /// It leaves or destroys something. Only the player's own steps select it, and a double click
    /// presses it once.
    Irreversible,
}

pub(crate) struct Spot {
    pub id: String,
    /// In pixels, as is `visible`.
    pub rect: Rect,
    pub visible: Rect,
    pub part: Part,
    pub navigable: bool,
    pub place: Place,
}

#[derive(Default)]
pub(crate) struct Focus {
    pub selected: Option<String>,
    /// Whether the player made the selection. Until then it follows the screen's default.
    pub pinned: bool,
    /// Whether they made it with the arrows or Tab, on this screen.
    pub steered: bool,
    /// Whether this frame's Space chooses the selection.
    pub space_chooses: bool,
    /// The text box that has the keyboard.
    pub typing: Option<String>,
    /// Where a press leaves it there, in pixels.
    pub typing_area: Rect,
    /// Where the selection has just moved to, in pixels, for a scrolling list to follow.
    pub moved_to: Option<Rect>,
    /// The widget that a screen reader has asked for in this frame.
    pub asked_for: Option<String>,
    pub spots: Vec<Spot>,
    pub last_spots: Vec<Spot>,
    pub layer: u32,
    pub top_layer: u32,
}

impl Focus {
    /// A press outside the text box that has the keyboard takes it away.
    pub fn press(&mut self, pixel: Vec2) {
        self.typing.take_if(|_| !self.typing_area.contains(pixel));
    }

    pub fn is_layered(&self) -> bool {
        self.top_layer > 0
    }
}
