//! Buttons.

use crate::focus::Part;
use crate::{Color, Key, Rect, Response, Role, Text, Ui, sound, theme};

const RADIUS: f32 = 11.0;
/// How far a button stands out of the screen.
const DEPTH: f32 = 3.0;

/// How a button looks. A plain `&str` makes an ordinary one.
#[derive(Clone, Copy, Debug)]
pub struct Button<'a> {
    label: &'a str,
    id: Option<&'a str>,
    name: Option<&'a str>,
    icon: Option<&'a str>,
    fill: Option<Color>,
    key: Option<Key>,
    part: Part,
    flat: bool,
    selected: Option<bool>,
    enabled: bool,
}

impl<'a> Button<'a> {
    /// An ordinary button. Tests know `End turn` as `end-turn`.
    pub fn new(label: &'a str) -> Button<'a> {
        Button {
            label,
            id: None,
            name: None,
            icon: None,
            fill: None,
            key: None,
            part: Part::Widget,
            flat: false,
            selected: None,
            enabled: true,
        }
    }

    /// A button that shows only an icon, and that a screen reader calls `name`.
    pub fn symbol(id: &'a str, icon: &'a str, name: &'a str) -> Button<'a> {
        Button::new("").id(id).icon(icon).spoken(name)
    }

    /// Called this by a screen reader, where its label alone would not say what it does.
    pub fn spoken(self, name: &'a str) -> Button<'a> {
        Button { name: Some(name), ..self }
    }

    /// Known by this name, whatever its label.
    pub fn id(self, id: &'a str) -> Button<'a> {
        Button { id: Some(id), ..self }
    }

    /// With white art before its label.
    pub fn icon(self, icon: &'a str) -> Button<'a> {
        Button { icon: Some(icon), ..self }
    }

    /// The one to press: golden, and selected when its screen opens.
    pub fn primary(self) -> Button<'a> {
        Button { part: Part::Default, ..self.color(theme::GOLD) }
    }

    /// One that leaves or destroys something, or acts for a player: it is never selected unasked,
    /// and a double click presses it once.
    pub fn irreversible(self) -> Button<'a> {
        Button { part: Part::Irreversible, ..self }
    }

    /// In a bright colour.
    pub fn color(self, fill: Color) -> Button<'a> {
        Button { fill: Some(fill), ..self }
    }

    /// With no face until the mouse is over it.
    pub fn flat(self) -> Button<'a> {
        Button { flat: true, ..self }
    }

    /// Marked as the current choice, if `selected`.
    pub fn selected(self, selected: bool) -> Button<'a> {
        Button { selected: Some(selected), ..self }
    }

    /// Dimmed and deaf, unless `enabled`.
    pub fn enabled(self, enabled: bool) -> Button<'a> {
        Button { enabled, ..self }
    }

    /// Also pressed by this key.
    pub fn key(self, key: Key) -> Button<'a> {
        Button { key: Some(key), ..self }
    }
}

impl<'a> From<&'a str> for Button<'a> {
    fn from(label: &'a str) -> Button<'a> {
        Button::new(label)
    }
}

impl Ui {
    /// Draws a button, and says whether it was pressed.
    pub fn button<'a>(&mut self, rect: Rect, button: impl Into<Button<'a>>) -> bool {
        let button = button.into();
        let mut response = Response::default();
        let id = button.id.map_or_else(|| slug(button.label), str::to_owned);
        let name = Some(button.name.unwrap_or(button.label));
        if button.enabled {
            response = self.interact(&id, rect, button.part, name);
            response.clicked |= button.key.is_some_and(|key| self.key(key));
        } else {
            self.cover(rect);
            self.add_node(&self.unique_id(&id), rect, Role::Button, name, false);
        }
        self.set_role(button.selected.map_or(Role::Button, Role::Toggle));
        self.scope(|ui| {
            ui.fade(if button.enabled { 1.0 } else { 0.45 });
            ui.button_face(rect, button, response);
        });
        if response.clicked {
            self.play(sound::CLICK);
        }
        response.clicked
    }

    /// Draws the ring round the widget that the keyboard or a gamepad has selected.
    pub fn focus_ring(&mut self, rect: Rect, radius: f32, response: Response) {
        if response.focused {
            self.border(rect.inset(-3.5), radius + 3.5, 2.5, theme::TEXT);
        }
    }

    fn button_face(&mut self, rect: Rect, button: Button, response: Response) {
        let current = (button.selected == Some(true)).then_some(theme::INFO);
        let bright = button.fill.or(current).filter(|_| button.enabled);
        let fill =
            bright.unwrap_or(theme::RAISED).lighter(if response.hovered { 0.12 } else { 0.0 });
        let mut face = rect;
        if !button.flat || bright.is_some() {
            let sunk = if response.held { DEPTH - 1.0 } else { 0.0 };
            face = Rect::new(rect.x, rect.y + sunk, rect.w, rect.h - DEPTH);
            let side = Rect::new(rect.x, face.y + 1.0, rect.w, rect.bottom() - face.y - 1.0);
            self.round_rect(side, RADIUS, fill.darker(0.42));
            self.gradient(face, RADIUS, fill.lighter(0.07), fill);
        } else if response.hovered || response.held {
            self.round_rect(rect, RADIUS, Color::WHITE.alpha(0.09));
        }
        self.focus_ring(rect, RADIUS, response);

        let color = if bright.is_some() { theme::INK } else { theme::TEXT };
        let style = style(rect).color(color);
        let mut inner = face.pad((rect.w * 0.06).clamp(3.0, 8.0), 0.0);
        if let Some(icon) = button.icon {
            let side = style.size() * 1.3;
            if button.label.is_empty() {
                return self.icon(icon, face.center(), side, color);
            }
            let width = self.measure(button.label, self.enlarge(style));
            inner = inner.at_most(side + 8.0 + width, inner.h);
            self.icon(icon, inner.cut_left(side).center(), side, color);
            inner.cut_left(7.0);
        }
        self.label(button.label, inner, style);
    }
}

/// The label's style on a button of this size.
pub(super) fn style(rect: Rect) -> Text {
    Text::new((rect.h * 0.38).clamp(13.0, 20.0).round()).bold().center()
}

/// A label as an id: `End turn` gives `end-turn`.
pub(super) fn slug(label: &str) -> String {
    let words = label.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("-").to_lowercase()
}
