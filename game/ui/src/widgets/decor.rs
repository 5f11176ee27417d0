//! What only shows.

use glam::Vec2;

use crate::{Color, Rect, Text, Ui, theme};

impl Ui {
    /// Draws a panel, which keeps the pointer from what is under it.
    pub fn panel(&mut self, rect: Rect) {
        self.cover(rect);
        self.round_rect(rect, theme::RADIUS, theme::PANEL);
        self.border(rect, theme::RADIUS, 1.0, theme::LINE.alpha(0.55));
    }

    /// Draws a bar that is filled to a share from 0 to 1.
    pub fn bar(&mut self, rect: Rect, share: f32, color: Color) {
        self.round_rect(rect, rect.h, theme::RAISED);
        self.round_rect(Rect { w: rect.w * share.clamp(0.0, 1.0), ..rect }, rect.h, color);
    }

    /// Draws a seat's emblem on a disc of its colour.
    pub fn badge(&mut self, seat: usize, center: Vec2, size: f32) {
        self.circle(center, size / 2.0, self.seat_color(seat));
        self.emblem(seat, center, size * 0.62, theme::INK);
    }

    /// Draws a team's letter, counted from A, in its shades.
    pub fn team_badge(&mut self, team: usize, center: Vec2, size: f32) {
        let ((ground, ink), letter) = (theme::team_shades(team), char::from(b'A' + team as u8));
        let plate = Rect::around(center, Vec2::splat(size));
        self.round_rect(plate, size * 0.3, ink);
        self.round_rect(plate.inset(1.0), size * 0.25, ground);
        self.scope(|ui| {
            ui.set_scenery();
            ui.text(&letter.to_string(), center, Text::new(size * 0.72).bold().center().color(ink));
        });
    }

    /// Draws a key's cap from the left of `rect`, and gives its width.
    pub fn keycap(&mut self, rect: Rect, key: &str) -> f32 {
        let style = Text::new((rect.h * 0.52).round()).bold().color(theme::INK).center();
        let cap =
            Rect { w: (self.measure(key, style) + rect.h * 0.6).max(rect.h).min(rect.w), ..rect };
        let face = Rect { h: cap.h - 2.5, ..cap };
        self.round_rect(cap, 6.0, theme::MUTED.darker(0.25));
        self.round_rect(face, 6.0, theme::TEXT);
        self.label(key, face.pad(3.0, 0.0), style);
        cap.w
    }

    /// Takes a paragraph off the top of `column`, and a gap after it.
    pub fn prose(&mut self, column: &mut Rect, text: &str, style: Text) {
        let height = self.paragraph(text, *column, style);
        column.row(height);
    }

    /// Takes a small heading off the top of `column`.
    pub fn caption(&mut self, column: &mut Rect, text: &str) {
        self.label(&text.to_uppercase(), column.cut_top(26.0), Text::SMALL.bold().heading());
    }
}
