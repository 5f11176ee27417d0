//! Text boxes.

use glam::{Vec2, vec2};

use super::editor;
use crate::focus::Part;
use crate::{Button, Cluster, Device, FieldOutput, Key, Rect, Role, Text, Ui, theme};

const PADDING: f32 = 12.0;
const STYLE: Text = Text::BODY.typed();

/// How a text box looks, and what it takes.
#[derive(Clone, Copy, Debug)]
pub struct Field<'a> {
    id: &'a str,
    name: &'a str,
    hint: &'a str,
    max_chars: usize,
    selects: bool,
    sends: bool,
}

impl<'a> Field<'a> {
    /// A box that tests and the host know as `id`, and that shows its `name` while it is empty. What
    /// is typed after a first click replaces its text.
    pub const fn new(id: &'a str, name: &'a str, max_chars: usize) -> Field<'a> {
        Field { id, name, hint: name, max_chars, selects: true, sends: false }
    }

    /// One that shows `hint` while it is empty, such as what it then stands for.
    pub const fn hint(self, hint: &'a str) -> Field<'a> {
        Field { hint, ..self }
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
        self.memory.editor.select_end(false);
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

    /// Follows the selection onto a text box, if it has moved to one. As in any form, Tab or a screen
    /// reader `enters` it. The arrows only pass over it.
    pub(crate) fn select_field(&mut self, enters: bool) {
        let mut fields = self.output.fields.iter();
        let Some(field) = fields.find(|it| Some(&it.id) == self.focus.selected.as_ref()) else {
            return;
        };
        if enters && self.device() != Device::Pad {
            self.focus.typing = Some(field.id.clone());
            self.memory.editor.select_end(field.selects);
        } else if self.host.edits_text {
            // The host's box cannot have the focus without the keyboard, so nothing else says so.
            let name = self.nodes().into_iter().find(|node| node.id == field.id).map(|it| it.name);
            self.announce(&format!("{}, text box. Press Enter to type.", name.unwrap_or_default()));
        }
    }

    /// A box for one line of text.
    pub fn field(&mut self, whole: Rect, field: Field, text: &mut String) -> FieldResponse {
        let (before, mut rect) = (text.clone(), whole);
        let send = field.sends.then(|| rect.cut_right(theme::ROW + 6.0).cut_right(theme::ROW));
        let (click, inner) = (self.input.click.map(|at| self.to_local(at)), rect.pad(PADDING, 0.0));
        let was_typing = self.is_typing_in(field.id);
        let response = self.interact(field.id, rect, Part::Widget, Some(field.name));
        self.set_role(Role::TextBox);
        let mut submitted = false;
        let escaped = was_typing && self.input.key == Some(Key::Escape);
        if let Some((_, edited, enter)) = self.input.edited.take_if(|(id, ..)| id == field.id) {
            (*text, submitted) = (edited, enter);
            self.focus.typing.take_if(|_| enter);
        } else if response.clicked && self.device() == Device::Pad {
            self.memory.on_pad = Some((field.id.to_owned(), text.clone()));
        } else if response.clicked {
            let at = click.map(|click| self.byte_at(text, inner, was_typing, click));
            let scroll = if was_typing { self.memory.editor.scroll } else { 0.0 };
            self.start_typing(field.id);
            match at.filter(|_| was_typing || !field.selects) {
                Some(at) => self.memory.editor = editor::Editor { anchor: at, caret: at, scroll },
                None => self.memory.editor.select_end(field.selects),
            }
        } else {
            self.drag_over(field.id, text, rect);
            submitted = was_typing && self.edit(text, field.max_chars);
        }
        *text = editor::limited(text, field.max_chars);

        let typing = self.is_typing_in(field.id) || submitted && field.sends;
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
        let mut caret = inner.at(0.0, 1.0);
        if !(typing && self.host.edits_text) {
            caret.x = self.scope(|ui| ui.field_text(inner, field.hint, text, typing));
        }

        let send_button = Button::symbol("send", "ui/right", "Send");
        submitted |= send.is_some_and(|send| self.button(send, send_button));
        if submitted && field.sends {
            self.start_typing(field.id);
        }
        let typing = self.is_typing_in(field.id);
        if typing {
            self.focus.typing_area = self.to_pixels(whole).intersect(self.scope.clip);
        }
        if self.listens() {
            // The caller is about to take a line that was sent.
            let text = if submitted && field.sends { String::new() } else { text.clone() };
            let ends = [self.memory.editor.anchor, self.memory.editor.caret];
            self.output.fields.push(FieldOutput {
                id: field.id.to_owned(),
                rect: self.to_pixels(rect).intersect(self.scope.clip),
                hint: field.hint.to_owned(),
                text_size: self.enlarge(STYLE).size() / self.pixel(),
                selection: ends.map(|at| text.floor_char_boundary(at)),
                caret: self.scope.transform.transform_point2(caret),
                typing,
                selects: field.selects,
                send: send.map(|send| self.to_pixels(send)),
                text,
            });
        }
        FieldResponse { changed: *text != before, submitted, escaped }
    }

    /// Selects what the mouse is dragged over.
    fn drag_over(&mut self, id: &str, text: &str, rect: Rect) {
        let drags = self.input.contacts.iter().filter(|it| it.finger.is_none() && it.dragged);
        let mut ends = drags.map(|it| [it.start, it.position].map(|at| self.to_local(at)));
        let Some(ends) = ends.find(|[start, _]| rect.contains(*start) && self.listens()) else {
            return;
        };
        if !self.is_typing_in(id) {
            self.start_typing(id);
        }
        let [anchor, caret] = ends.map(|at| self.byte_at(text, rect.pad(PADDING, 0.0), true, at));
        (self.memory.editor.anchor, self.memory.editor.caret) = (anchor, caret);
    }

    /// Applies this frame's typing, and says whether it ended with Enter.
    fn edit(&mut self, text: &mut String, max_chars: usize) -> bool {
        let (editor, input) = (&mut self.memory.editor, &mut self.input);
        let key =
            input.key.take_if(|key| !matches!(key, Key::Tab | Key::BackTab | Key::Up | Key::Down));
        editor.settle(text);
        if !input.typed.is_empty() || !input.composing.is_empty() {
            editor.insert(text, &input.typed, max_chars);
        }
        let is_rtl = STYLE.is_rtl(text);
        self.output.copied = input.edit.and_then(|edit| editor.run(text, edit, is_rtl));
        match key {
            Some(Key::Enter | Key::Escape) => self.stop_typing(),
            Some(key) => editor.press(text, key, is_rtl),
            None => {}
        }
        key == Some(Key::Enter)
    }

    /// The boundary between graphemes that is nearest to a point.
    fn byte_at(&self, text: &str, inner: Rect, is_scrolled: bool, point: Vec2) -> usize {
        let x = point.x - inner.x + if is_scrolled { self.memory.editor.scroll } else { 0.0 };
        let graphemes = self.graphemes(text, self.enlarge(STYLE));
        let edges =
            graphemes.iter().flat_map(|it| [(it.bytes.start, it.start), (it.bytes.end, it.end)]);
        edges.min_by(|a, b| (a.1 - x).abs().total_cmp(&(b.1 - x).abs())).map_or(0, |(at, _)| at)
    }

    /// Draws what the box holds, and gives the place of the caret from left to right.
    fn field_text(&mut self, inner: Rect, hint: &str, text: &str, typing: bool) -> f32 {
        let (style, mut shown) = (self.enlarge(STYLE), text.to_owned());
        let (mut marked, mut caret_byte) = (0..0, 0);
        let composing =
            if typing { editor::limited(&self.input.composing, 100) } else { String::new() };
        if typing {
            self.memory.editor.settle(text);
            (marked, caret_byte) = (self.memory.editor.selection(), self.memory.editor.caret);
        }
        if !composing.is_empty() {
            shown.insert_str(caret_byte, &composing);
            marked = caret_byte..caret_byte + composing.len();
            caret_byte = marked.end;
        }
        if shown.is_empty() {
            self.label(hint, inner, Text::BODY.color(theme::MUTED.alpha(0.7)));
        }
        self.clip(inner.pad(-2.0, 0.0));
        self.set_scenery();
        let width = self.measure(&shown, style);
        let hidden = (width - inner.w).max(0.0);
        if !typing {
            let scroll = if style.is_rtl(text) { hidden } else { 0.0 };
            self.text(text, inner.at(0.0, 0.5) - Vec2::X * scroll, style);
            return inner.x;
        }
        let graphemes = self.graphemes(&shown, style);
        let before = graphemes.iter().rfind(|it| it.bytes.start < caret_byte).map(|it| it.end);
        let caret = before.or(graphemes.first().map(|it| it.start)).unwrap_or(0.0);
        let scroll = self.memory.editor.scroll.max(caret - inner.w).min(caret).clamp(0.0, hidden);
        self.memory.editor.scroll = scroll;
        let (start, height) = (inner.at(0.0, 0.5) - vec2(scroll, 0.0), style.size() * 1.3);
        for Cluster { start: from, end: to, .. } in
            graphemes.into_iter().filter(|it| marked.contains(&it.bytes.start))
        {
            let cell = Rect::new(
                start.x + from.min(to),
                start.y - height / 2.0,
                (to - from).abs(),
                height,
            );
            match composing.is_empty() {
                true => self.rect(cell, theme::INFO.alpha(0.35)),
                false => self.rect(Rect { y: cell.bottom(), h: 1.5, ..cell }, theme::INFO),
            }
        }
        if marked.is_empty() || !composing.is_empty() {
            self.rect(Rect::new(start.x + caret, start.y - height / 2.0, 1.5, height), theme::INFO);
        }
        self.text(&shown, start, style);
        start.x + caret
    }
}
