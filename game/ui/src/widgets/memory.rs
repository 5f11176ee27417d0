//! What widgets remember from one frame to the next.

use std::collections::HashMap;

use super::editor::Editor;

/// What widgets remember from frame to frame.
#[derive(Default)]
pub(crate) struct Memory {
    pub scrolls: HashMap<String, Scroll>,
    pub editor: Editor,
    /// The box that the gamepad's keyboard is open for, and its text.
    pub on_pad: Option<(String, String)>,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Scroll {
    pub offset: f32,
    pub height: f32,
    /// Units a second, after a flick.
    pub speed: f32,
}
