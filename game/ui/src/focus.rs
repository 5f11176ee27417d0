//! Where the widgets are, and which has the keyboard.

use glam::Vec2;

use crate::Rect;

/// How a widget takes part.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    /// It only keeps the pointer from what is under it.
    Cover,
    Widget,
    /// It is selected when its screen opens.
    Default,
}

pub(crate) struct Spot {
    pub id: String,
    /// In pixels, as is `visible`.
    pub rect: Rect,
    pub visible: Rect,
    pub role: Role,
    pub navigable: bool,
}

#[derive(Default)]
pub(crate) struct Focus {
    pub selected: Option<String>,
    /// The text box that has the keyboard.
    pub typing: Option<String>,
    /// Where the selection has just moved to, in pixels, for a scrolling list to follow.
    pub moved_to: Option<Rect>,
    pub spots: Vec<Spot>,
    pub last_spots: Vec<Spot>,
    pub layer: u32,
    pub top_layer: u32,
}

impl Focus {
    /// A press outside the text box that has the keyboard takes it away.
    pub fn press(&mut self, pixel: Vec2) {
        self.typing.take_if(|id| {
            !self.last_spots.iter().any(|it| it.id == *id && it.visible.contains(pixel))
        });
    }

    pub fn is_layered(&self) -> bool {
        self.top_layer > 0
    }
}
