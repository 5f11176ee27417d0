//! Text boxes.

use glam::vec2;

use crate::{Device, FieldOutput, Key, Rect, Text, Ui, theme};

/// The keys offered to a player who types with a gamepad.
const PAD_KEYS: &str = "1234567890QWERTYUIOPASDFGHJKL'ZXCVBNM.!?";

/// How a text box looks, and what it takes.
#[derive(Clone, Copy, Debug)]
pub struct Field<'a> {
    /// Its name for tests and for the host.
    pub id: &'a str,
    /// What it shows while empty.
    pub hint: &'a str,
    /// The most characters that it holds.
    pub max_chars: usize,
}

/// What the player did to a text box in this frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct FieldResponse {
    /// Its text changed.
    pub changed: bool,
    /// Enter was pressed in it.
    pub submitted: bool,
    /// Escape was pressed in it.
    pub escaped: bool,
}

impl Ui {
    /// Gives the keyboard to the text box of this name. A gamepad only selects it.
    pub fn start_typing(&mut self, id: &str) {
        self.focus.typing = (self.device() != Device::Pad).then(|| id.to_owned());
        self.focus.selected = Some(id.to_owned());
        (self.memory.editor.caret, self.memory.editor.replacing) = (usize::MAX, true);
    }

    /// Whether the text box of this name has the keyboard.
    pub fn is_typing_in(&self, id: &str) -> bool {
        self.focus.typing.as_deref() == Some(id)
    }

    /// Takes the keyboard from whichever text box has it.
    pub fn stop_typing(&mut self) {
        self.focus.typing = None;
    }

    /// A box for one line of text.
    pub fn field(&mut self, rect: Rect, field: Field, text: &mut String) -> FieldResponse {
        let before = text.clone();
        let mut typing = self.is_typing_in(field.id);
        let response = self.hotspot(field.id, rect);
        let mut submitted = false;
        let escaped = typing && self.input.key == Some(Key::Escape);
        if let Some((_, edited, enter)) = self.input.edited.take_if(|(id, ..)| id == field.id) {
            (*text, submitted) = (edited, enter);
            self.focus.typing.take_if(|_| enter);
        } else if response.clicked && self.device() == Device::Pad {
            self.memory.editor.on_pad = Some((field.id.to_owned(), text.clone()));
        } else if response.clicked {
            self.start_typing(field.id);
            (self.memory.editor.replacing, typing) = (!typing, true);
        } else if typing {
            submitted = self.edit(text);
        }
        *text = text.chars().filter(|c| !c.is_control()).take(field.max_chars).collect();

        self.round_rect(rect, 11.0, theme::GROUND);
        let edge = if typing {
            theme::INFO
        } else {
            theme::LINE.lighter(0.2 * f32::from(response.hovered))
        };
        self.border(rect, 11.0, 1.5, edge);
        if !typing {
            self.focus_ring(rect, 11.0, response);
        }
        // The host's box shows its own text while it has the keyboard.
        if !(typing && self.host.edits_text) {
            self.scope(|ui| ui.field_text(rect.pad(12.0, 0.0), field.hint, text, typing));
        }
        if self.listens() {
            self.output.fields.push(FieldOutput {
                id: field.id.to_owned(),
                rect: self.to_pixels(rect).intersect(self.scope.clip),
                text: text.clone(),
                hint: field.hint.to_owned(),
                max_chars: field.max_chars,
                typing,
            });
        }
        FieldResponse { changed: *text != before, submitted, escaped }
    }

    /// Draws the keyboard that a gamepad types on, if it is open. Call it last in a frame.
    pub fn pad_keyboard(&mut self) {
        let Some((id, mut text)) = self.memory.editor.on_pad.take() else { return };
        let mut room = self.dialog(520.0, 290.0);
        self.label(&format!("{text}_"), room.row(40.0), Text::new(22.0).bold().center());
        let [space, erase, done] = room.cut_bottom(theme::ROW).columns(6.0);
        room.cut_bottom(6.0);
        for (index, cell) in room.grid(10, 4, 6.0).enumerate() {
            let key = &PAD_KEYS[index..=index];
            if self.button(cell, crate::Button::new(key).id(&format!("key-{index}"))) {
                let starts_word = text.is_empty() || text.ends_with(' ');
                text.push_str(&if starts_word { key.to_owned() } else { key.to_lowercase() });
            }
        }
        if self.button(space, "Space") {
            text.push(' ');
        }
        if self.button(erase, "Erase") {
            text.pop();
        }
        if self.button(done, crate::Button::new("Done").color(theme::GOLD)) {
            self.push(crate::InputEvent::Edited { id, text, submitted: true });
        } else if !self.key(Key::Escape) {
            self.memory.editor.on_pad = Some((id, text));
        }
    }

    /// Applies this frame's typing, and says whether it ended with Enter.
    fn edit(&mut self, text: &mut String) -> bool {
        let editor = &mut self.memory.editor;
        let key = self
            .input
            .key
            .take_if(|key| !matches!(key, Key::Tab | Key::BackTab | Key::Up | Key::Down));
        if self.input.select_all {
            (editor.caret, editor.replacing) = (usize::MAX, true);
        }
        let erases = matches!(key, Some(Key::Backspace | Key::Delete));
        if editor.replacing && (erases || !self.input.typed.is_empty()) {
            text.clear();
        }
        editor.replacing &= key.is_none() && self.input.typed.is_empty();
        let mut caret = text.floor_char_boundary(editor.caret);
        text.insert_str(caret, &self.input.typed);
        caret += self.input.typed.len();
        let left = text.floor_char_boundary(caret.saturating_sub(1));
        let right = text.ceil_char_boundary(caret + 1);
        editor.caret = match key {
            Some(Key::Left | Key::Backspace) => left,
            Some(Key::Right) => right,
            Some(Key::Home) => 0,
            Some(Key::End) => text.len(),
            _ => caret,
        };
        match key {
            Some(Key::Backspace) => text.replace_range(left..caret, ""),
            Some(Key::Delete) => text.replace_range(caret..right, ""),
            Some(Key::Enter | Key::Escape) => self.stop_typing(),
            _ => {}
        }
        key == Some(Key::Enter)
    }

    fn field_text(&mut self, inner: Rect, hint: &str, text: &str, typing: bool) {
        if text.is_empty() {
            self.label(hint, inner, Text::BODY.color(theme::MUTED.alpha(0.7)));
        }
        self.clip(inner.pad(-2.0, 0.0));
        let caret =
            self.measure(&text[..text.floor_char_boundary(self.memory.editor.caret)], Text::BODY);
        let start =
            inner.at(0.0, 0.5) - vec2(if typing { (caret - inner.w).max(0.0) } else { 0.0 }, 0.0);
        if typing && self.memory.editor.replacing && !text.is_empty() {
            self.rect(Rect::new(start.x, start.y - 11.0, caret, 22.0), theme::INFO.alpha(0.35));
        } else if typing {
            self.rect(Rect::new(start.x + caret, start.y - 10.0, 1.5, 20.0), theme::INFO);
        }
        self.text(text, start, Text::BODY);
    }
}
