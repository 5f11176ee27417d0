//! The frames that screens are built in.

use crate::{Button, Key, Rect, Text, Ui, theme};

const DIALOG_MARGIN: f32 = 6.0;
const DIALOG_PADDING: f32 = 14.0;

impl Ui {
    /// Begins a screen with a title and a Back button, at most `width` wide. Gives the room under
    /// the title, and whether the player asked to go back.
    pub fn page(&mut self, title: &str, width: f32) -> (Rect, bool) {
        let screen = self.screen();
        let margin = if screen.size().min_element() < 500.0 { 10.0 } else { 20.0 };
        let mut body = screen.inset(margin).at_most(width, f32::MAX);
        let mut head = body.cut_top(theme::ROW);
        body.cut_top(margin * 0.75);
        let back = Button::symbol("back", "ui/left", "Back").key(Key::Escape).irreversible();
        let back = self.button(head.cut_left(theme::ROW), back);
        head.cut_left(14.0);
        self.label(title, head, Text::new(28.0).title());
        (body, back)
    }

    /// The width that a dialog gets which asks for `width`.
    pub fn dialog_width(&self, width: f32) -> f32 {
        width.min(self.screen().w - 2.0 * (DIALOG_MARGIN + DIALOG_PADDING))
    }

    /// Begins a dialog over the dimmed screen, with room for `width` by `height` if the window
    /// allows. Gives that room.
    pub fn dialog(&mut self, width: f32, height: f32) -> Rect {
        self.layer();
        self.rect(self.screen(), theme::GROUND.alpha(0.66));
        let frame = self
            .screen()
            .inset(DIALOG_MARGIN)
            .at_most(width + 2.0 * DIALOG_PADDING, height + 2.0 * DIALOG_PADDING);
        self.panel(frame);
        frame.inset(DIALOG_PADDING)
    }
}
