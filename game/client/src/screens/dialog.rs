//! Dialogs of a title, a few sentences and a row of buttons.

use peercade_ui::{Button, Key, Rect, Text, Ui, theme};

use super::decor;

const TITLE_HEIGHT: f32 = 34.0;

/// What a dialog says.
#[derive(Clone, Copy, Default)]
pub struct Message<'a> {
    pub title: &'a str,
    pub text: &'a str,
    /// Small print under the text.
    pub detail: &'a str,
    /// Whether something is being waited for.
    pub is_waiting: bool,
}

impl Message<'_> {
    /// The width of the dialog.
    pub fn width(ui: &Ui) -> f32 {
        ui.dialog_width(if is_low(ui) { 540.0 } else { 420.0 })
    }

    /// Begins the dialog, and gives room of this height under the words. Too many of those scroll.
    pub fn show(self, ui: &mut Ui, height: f32) -> Rect {
        let width = Message::width(ui);
        let body = if is_low(ui) { Text::new(15.0) } else { Text::BODY };
        let parts = [(self.text, body), (self.detail, Text::new(12.0).color(theme::MUTED))];
        let parts = parts.into_iter().filter(|(text, _)| !text.is_empty());
        let parts =
            Vec::from_iter(parts.map(|(text, style)| (text, ui.enlarge(style)))).into_iter();
        let words: f32 = parts
            .clone()
            .map(|(text, style)| ui.paragraph_height(text, width, style) + theme::GAP)
            .sum();
        let mut room = ui.dialog(width, TITLE_HEIGHT + 6.0 + words + 4.0 + height);
        let rest = room.cut_bottom(height);
        let mut head = room.cut_top(TITLE_HEIGHT + 6.0).cut_top(TITLE_HEIGHT);
        if self.is_waiting {
            decor::spinner(ui, head.cut_left(38.0).at(0.4, 0.5), 8.0);
        }
        ui.label(self.title, head, Text::new(22.0).title());
        let draw = |ui: &mut Ui, column: &mut Rect| {
            parts.for_each(|(text, style)| ui.prose(column, text, style));
        };
        if words <= room.h + theme::GAP / 2.0 {
            draw(ui, &mut room);
        } else {
            ui.scroll("message", room.pad(0.0, 4.0), draw);
        }
        rest
    }
}

/// Whether the window has as little height as a phone that is held sideways.
pub fn is_low(ui: &Ui) -> bool {
    ui.screen().h < 420.0
}

/// Begins a dialog with a title and a paragraph, and gives the row for its buttons.
pub fn message(ui: &mut Ui, title: &str, text: &str) -> Rect {
    Message { title, text, ..Message::default() }.show(ui, theme::ROW)
}

/// Draws a message with an OK button, and says whether that was pressed.
pub fn notice(ui: &mut Ui, title: &str, text: &str) -> bool {
    let buttons = message(ui, title, text);
    ui.button(buttons, Button::new("OK").primary().key(Key::Escape))
}

/// Asks before something that cannot be undone, and gives the answer once there is one. `deed`
/// labels the button that does it, which tests know as `confirm`.
pub fn confirm(ui: &mut Ui, title: &str, text: &str, deed: &str) -> Option<bool> {
    let [no, yes] = message(ui, title, text).columns(theme::GAP);
    let refused = ui.button(no, Button::new("Cancel").primary().key(Key::Escape));
    let agreed = ui.button(yes, Button::new(deed).id("confirm").color(theme::BAD).irreversible());
    (refused || agreed).then_some(agreed)
}
