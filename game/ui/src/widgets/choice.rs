//! Widgets that pick a value. Each but the tabs is a row with its label on the left.

use glam::vec2;

use super::button::{self, slug};
use crate::focus::Part;
use crate::{Button, Key, Rect, Request, Role, Text, Ui, lerp, sound, theme};

impl Ui {
    /// A switch. Says whether it changed.
    pub fn toggle(&mut self, mut row: Rect, label: &str, on: &mut bool) -> bool {
        let response = self.hotspot(&slug(label), row);
        if response.clicked {
            *on = !*on;
            self.play(sound::CLICK);
        }
        self.set_role(Role::Switch(*on));
        let track = row.cut_right(52.0).centered(52.0, 28.0);
        self.label(label, row, Text::BODY);
        let fill = if *on { theme::GOOD } else { theme::RAISED };
        self.round_rect(track, 14.0, fill.lighter(if response.hovered { 0.12 } else { 0.0 }));
        let knob = track.center() + vec2(if *on { 12.0 } else { -12.0 }, 0.0);
        self.circle(knob, 10.5, if *on { theme::INK } else { theme::MUTED });
        if *on {
            self.icon("ui/check", knob, 14.0, theme::GOOD);
        }
        self.focus_ring(track, 14.0, response);
        response.clicked
    }

    /// A value between two arrows, known to tests as `<label>-less` and `<label>-more`.
    /// Gives -1 or 1 when one is pressed, and else 0.
    pub fn stepper(&mut self, mut row: Rect, label: &str, value: &str) -> i32 {
        let style = Text::new(15.0).bold().center();
        let width = (row.w * 0.54)
            .min(210.0)
            .max(self.measure(value, style) * 0.85 + 2.0 * theme::ROW + 8.0);
        let mut control = row.cut_right(width.min(row.w * 0.75));
        row.cut_right(6.0);
        self.label(label, row, Text::BODY);
        self.round_rect(control, 11.0, theme::GROUND.alpha(0.6));
        let id = slug(label);
        let [less, more] = ["less", "more"].map(|way| format!("{id}-{way}"));
        if self.listens()
            && self.focus.selected.as_ref().is_some_and(|it| [&less, &more].contains(&it))
        {
            self.status("stepper", &format!("{label}: {value}"));
        }
        let [previous, next] = ["previous", "next"].map(|way| format!("{label}: {way}"));
        let less = Button::symbol(&less, "ui/left", &previous);
        let less = self.button(control.cut_left(theme::ROW), less);
        let more_rect = control.cut_right(theme::ROW);
        self.label(value, control.pad(4.0, 0.0), style);
        let more = self.button(more_rect, Button::symbol(&more, "ui/right", &next));
        i32::from(more) - i32::from(less)
    }

    /// A value from 0 to 1. Says whether it changed.
    pub fn slider(&mut self, mut row: Rect, label: &str, value: &mut f32) -> bool {
        let control = row.cut_right((row.w * 0.56).min(210.0));
        self.label(label, row, Text::BODY);
        let (id, before) = (slug(label), *value);
        if let Some((_, Request::Set(asked))) = self.input.request.as_ref().filter(|it| it.0 == id)
        {
            *value = if asked.is_nan() { before } else { *asked };
        }
        let response = self.interact(&id, control, Part::Widget, Some(label));
        let track = control.centered(control.w - 22.0, 8.0);
        let grip = self.input.contacts.iter().find(|it| control.contains(self.to_local(it.start)));
        if let Some(grip) = grip.filter(|_| self.listens()) {
            *value = (self.to_local(grip.position).x - track.x) / track.w;
        }
        if response.focused {
            *value += 0.1 * (f32::from(self.key(Key::Right)) - f32::from(self.key(Key::Left)));
        }
        *value = (value.clamp(0.0, 1.0) * 100.0).round() / 100.0;
        self.set_role(Role::Slider(*value));
        self.bar(track, *value, theme::INFO);
        self.circle(
            vec2(lerp(track.x, track.right(), *value), track.center().y),
            11.0,
            theme::TEXT,
        );
        self.focus_ring(control.pad(0.0, 6.0), 14.0, response);
        *value != before
    }

    /// Buttons side by side, of which one is current. Says whether that changed.
    pub fn tabs(&mut self, row: Rect, labels: &[&str], current: &mut usize) -> bool {
        let (before, growth) = (*current, self.text_growth);
        // All grow alike, as far as the longest can.
        let room = 0.84 * (row.w / labels.len() as f32 - 6.0);
        let longest =
            labels.iter().map(|it| self.measure(it, button::style(row))).fold(1.0, f32::max);
        self.text_growth = growth.min(room / longest).max(1.0);
        for (index, (label, cell)) in labels.iter().zip(row.grid(labels.len(), 1, 6.0)).enumerate()
        {
            if self.button(cell, Button::new(label).selected(index == before)) {
                *current = index;
            }
        }
        self.text_growth = growth;
        *current != before
    }
}
