//! Dialogs that only say something.

use peercade_ui::{Button, Key, Rect, Text, Ui, theme};

/// Begins a dialog with a title and a paragraph, and gives the row for its buttons.
pub fn message(ui: &mut Ui, title: &str, text: &str) -> Rect {
    let width = (ui.screen().w - 48.0).min(420.0);
    let height = ui.paragraph_height(text, width, Text::BODY);
    let mut body = ui.dialog(width, 28.0 + height + theme::ROW + 3.0 * theme::GAP);
    let buttons = body.cut_bottom(theme::ROW);
    ui.label(title, body.row(28.0), Text::HEADING);
    ui.paragraph(text, body, Text::BODY);
    buttons
}

/// Draws a message with an OK button, and says whether that was pressed.
pub fn notice(ui: &mut Ui, title: &str, text: &str) -> bool {
    let buttons = message(ui, title, text);
    ui.button(buttons, Button::new("OK").primary().key(Key::Escape))
}
