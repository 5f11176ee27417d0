//! The keyboard on the screen that a gamepad types on.

use unicode_segmentation::UnicodeSegmentation;

use crate::{Button, InputEvent, Key, Text, Ui, theme};

const KEYS: &str = "1234567890QWERTYUIOPASDFGHJKL'ZXCVBNM.!?";
const GAP: f32 = 3.0;

impl Ui {
    /// Draws the keyboard that a gamepad types on, if it is open. Call it last in a frame.
    pub fn pad_keyboard(&mut self) {
        let Some((id, mut text)) = self.memory.on_pad.take() else { return };
        let width = self.dialog_width(520.0);
        let columns = (((width + GAP) / (theme::ROW + GAP)) as usize).clamp(1, 10);
        let rows = KEYS.len().div_ceil(columns);
        let mut room = self.dialog(width, (rows as f32 + 1.0) * (theme::ROW + GAP) + 40.0 - GAP);
        let (shown, style) = (format!("{text}_"), Text::new(22.0).bold().center());
        let mut starts = shown.grapheme_indices(true).map(|(at, _)| at);
        let start = starts.find(|&at| self.measure(&shown[at..], style) <= width).unwrap_or(0);
        self.label(&shown[start..], room.cut_top(40.0), style);
        let [space, erase, done] = room.cut_bottom(theme::ROW).columns(GAP);
        room.cut_bottom(GAP);
        for (index, cell) in room.grid(columns, rows, GAP).take(KEYS.len()).enumerate() {
            let key = &KEYS[index..=index];
            if self.button(cell, Button::new(key).id(&format!("key-{index}"))) {
                let starts_word = text.is_empty() || text.ends_with(' ');
                text.push_str(&if starts_word { key.to_owned() } else { key.to_lowercase() });
            }
        }
        if self.button(space, "Space") {
            text.push(' ');
        }
        if self.button(erase, "Erase") {
            text.truncate(text.grapheme_indices(true).next_back().map_or(0, |(at, _)| at));
        }
        let submitted = self.button(done, Button::new("Done").color(theme::GOLD));
        if submitted || self.key(Key::Escape) {
            self.push(InputEvent::Edited { id, text, submitted });
        } else {
            self.memory.on_pad = Some((id, text));
        }
    }
}
