//! Text boxes.

use glam::vec2;

use crate::{Button, Device, FieldOutput, Key, Rect, Text, Ui, theme};

const PADDING: f32 = 12.0;

/// How a text box looks, and what it takes.
#[derive(Clone, Copy, Debug)]
pub struct Field<'a> {
    id: &'a str,
    hint: &'a str,
    max_chars: usize,
    selects: bool,
    sends: bool,
}

impl<'a> Field<'a> {
    /// A box that tests and the host know as `id`, and that shows `hint` while it is empty. What is
    /// typed after a first click replaces its text.
    pub const fn new(id: &'a str, hint: &'a str, max_chars: usize) -> Field<'a> {
        Field { id, hint, max_chars, selects: true, sends: false }
    }

    /// One whose text is there to be corrected, so that a click only places the caret.
    pub const fn correcting(self) -> Field<'a> {
        Field { selects: false, ..self }
    }

    /// One for line after line: it has a button `send`, and keeps the keyboard when a line is sent.
    pub const fn sending(self) -> Field<'a> {
        Field { sends: true, ..self.correcting() }
    }
}

/// What the player did to a text box in this frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct FieldResponse {
    /// Its text changed.
    pub changed: bool,
    /// Enter was pressed in it, or its button.
    pub submitted: bool,
    /// Escape was pressed in it.
    pub escaped: bool,
}

impl Ui {
    /// Gives the keyboard to the text box of this name. A gamepad only selects it.
    pub fn start_typing(&mut self, id: &str) {
        self.focus.typing = (self.device() != Device::Pad).then(|| id.to_owned());
        (self.focus.selected, self.focus.pinned) = (Some(id.to_owned()), true);
        (self.memory.editor.caret, self.memory.editor.replacing) = (usize::MAX, false);
    }

    /// Hands what is typed while no box has the keyboard to the box of this name, and says whether
    /// there was any. Call it before the box is drawn.
    pub fn catch_typing(&mut self, id: &str) -> bool {
        let caught = self.listens() && !self.is_typing() && !self.input.typed.trim().is_empty();
        if caught {
            (self.input.key, self.input.device) = (None, Device::Keys);
            self.start_typing(id);
        }
        caught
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
    pub fn field(&mut self, whole: Rect, field: Field, text: &mut String) -> FieldResponse {
        let (before, mut rect) = (text.clone(), whole);
        let send = field.sends.then(|| rect.cut_right(theme::ROW + 6.0).cut_right(theme::ROW));
        let click = self.input.click.map(|at| self.to_local(at).x - rect.x - PADDING);
        let (response, was_typing) = (self.hotspot(field.id, rect), self.is_typing_in(field.id));
        let mut submitted = false;
        let escaped = was_typing && self.input.key == Some(Key::Escape);
        if let Some((_, edited, enter)) = self.input.edited.take_if(|(id, ..)| id == field.id) {
            (*text, submitted) = (edited, enter);
            self.focus.typing.take_if(|_| enter);
        } else if response.clicked && self.device() == Device::Pad {
            self.memory.editor.on_pad = Some((field.id.to_owned(), text.clone()));
        } else if response.clicked {
            self.start_typing(field.id);
            self.memory.editor.replacing = field.selects && !was_typing;
            let is_whole = self.measure(text, Text::BODY) < rect.w - 2.0 * PADDING;
            if let Some(x) = click.filter(|_| is_whole && !self.memory.editor.replacing) {
                self.memory.editor.caret = self.fitting(text, x + 4.0, Text::BODY);
            }
        } else if was_typing {
            submitted = self.edit(text);
        }
        submitted |= send.is_some_and(|send| self.button(send, Button::symbol("send", "ui/right")));
        if submitted && field.sends {
            self.start_typing(field.id);
        }
        let typing = self.is_typing_in(field.id);
        if typing {
            self.focus.typing_area = self.to_pixels(whole).intersect(self.scope.clip);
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
            self.scope(|ui| ui.field_text(rect.pad(PADDING, 0.0), field.hint, text, typing));
        }
        if self.listens() {
            self.output.fields.push(FieldOutput {
                id: field.id.to_owned(),
                rect: self.to_pixels(rect).intersect(self.scope.clip),
                // The caller is about to take a line that was sent.
                text: if submitted && field.sends { String::new() } else { text.clone() },
                hint: field.hint.to_owned(),
                max_chars: field.max_chars,
                typing,
                selects: field.selects,
                send: send.map(|send| self.to_pixels(send)),
            });
        }
        FieldResponse { changed: *text != before, submitted, escaped }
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
        self.set_scenery();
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
