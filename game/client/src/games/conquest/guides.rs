//! Shows on the map what can be clicked, and at what odds.

use peercade_rules::conquest::{Conquest, Order, TerritoryId};
use peercade_ui::{Color, Rect, Sprite, Text, Ui, Vec2, theme, vec2};

use super::board::{Board, shrunk};
use super::input::OrderInput;
use super::scene::path;
use super::selection::{self, Selection};

impl Board<'_> {
    /// What goes under the pieces: all that is not a next step dims, and those light up.
    pub fn highlights(self, ui: &mut Ui, state: &Conquest, input: &OrderInput) {
        let (unit, selection) = (self.geometry.unit, input.selection);
        if input.playing().is_some() {
            let lit = selection.lit(state);
            for (id, region) in self.regions().filter(|&(id, _)| Some(id) != selection.source()) {
                if lit[id.index()] {
                    ui.outline(&shrunk(region, 0.9), unit * 0.028, Color::WHITE.alpha(0.9));
                } else if selection != Selection::Empty {
                    ui.polygon(&region.outline, theme::GROUND.alpha(0.38));
                }
            }
        }
        if let Some(id) = selection.source() {
            let outline = &self.geometry.region(id).outline;
            ui.polygon(outline, Color::WHITE.alpha(0.3));
            ui.outline(outline, unit * 0.1, theme::INK);
            ui.outline(outline, unit * 0.055, Color::WHITE);
        }
        if let Some(id) = input.focus.filter(|_| input.tool_focus.is_none()) {
            let outline = &self.geometry.region(id).outline;
            ui.polygon(outline, Color::WHITE.alpha(0.14));
            if input.by_keys {
                ui.outline(outline, unit * 0.11, theme::INK);
                ui.outline(outline, unit * 0.06, theme::INFO);
            }
        }
        match (selection, input.outbox.in_flight()) {
            (Selection::Sending { from, to, .. }, _) | (_, Some(Order::Move { from, to, .. })) => {
                self.arrow(ui, &path(state, from, to), Color::WHITE);
            }
            (_, Some(Order::Attack { from, to })) => self.arrow(ui, &[from, to], Color::WHITE),
            _ => {}
        }
    }

    /// What goes over the pieces: the odds of each attack, and a newcomer's pointing hand.
    pub fn advice(self, ui: &mut Ui, state: &Conquest, input: &OrderInput, scale: f32) {
        let height = self.marker_height(scale);
        let mut suggestion = None;
        if let Selection::Attacker(from) = input.selection {
            let odds = |to| (state.battle(from, to).odds().percent(), to);
            for (percent, to) in selection::targets(state, from).map(odds) {
                self.arrow(ui, &[from, to], odds_color(percent));
            }
            for (percent, to) in selection::targets(state, from).map(odds) {
                if self.view.contains(self.geometry.centre(to)) {
                    let chip = self.odds_place(ui, state, from, to, scale);
                    ui.round_rect(chip, height * 0.3, theme::INK);
                    ui.round_rect(chip.inset(height * 0.08), height * 0.24, odds_color(percent));
                    ui.text(&format!("{percent}%"), chip.center(), odds_style(height));
                }
            }
            suggestion = selection::best_target(state, from);
        } else if input.selection == Selection::Empty && input.playing().is_some() {
            suggestion = selection::likeliest_attacker(state);
        }
        if let Some((_, id)) = suggestion
            .filter(|&(percent, _)| percent >= selection::LIKELY_PERCENT && !input.practised)
        {
            let bob = if ui.prefs.reduced_motion { 0.0 } else { (ui.time() * 5.0).sin() * 0.18 };
            let at =
                self.marker_place(state, id) + vec2(1.15 + bob * 0.7, -1.0 - bob * 0.7) * height;
            ui.sprite(Sprite::new("conquest/pointer", at, height * 1.8).rotate(0.75));
        }
    }

    /// Where the odds of an attack stand: above or below its target's troops, on the side away
    /// from the arrow unless that hides another stack or leaves the view.
    pub fn odds_place(
        self,
        ui: &Ui,
        state: &Conquest,
        from: TerritoryId,
        to: TerritoryId,
        scale: f32,
    ) -> Rect {
        let height = self.marker_height(scale);
        let size = vec2(ui.measure("100%", odds_style(height)) + height * 0.5, height);
        let is_from_below = self.geometry.centre(from).y > self.geometry.centre(to).y + height;
        let away = if is_from_below { Vec2::NEG_Y } else { Vec2::Y };
        let hidden = |chip: &Rect| {
            let markers = state.map()[to].neighbours.iter().chain([&to]).map(|&id| {
                Rect::around(self.marker_place(state, id), self.marker_size(state, id, scale))
            });
            markers.map(|it| it.intersect(*chip).size().element_product()).sum::<f32>()
        };
        let [usual, other] = [away, -away].map(|side| {
            self.moved_in(Rect::around(self.marker_place(state, to) + side * height * 1.01, size))
        });
        if hidden(&other) < hidden(&usual) { other } else { usual }
    }

    /// An arrow from the edge of one marker to the edge of another, by way of the others.
    fn arrow(self, ui: &mut Ui, way: &[TerritoryId], color: Color) {
        let unit = self.geometry.unit;
        let mut points: Vec<_> = way.iter().map(|&id| self.geometry.centre(id)).collect();
        let (&[first, second, ..], &[.., before, last]) = (&points[..], &points[..]) else {
            return;
        };
        let heading = (last - before).normalize_or_zero();
        let tip = last - (last - before) * 0.3;
        let neck = tip - heading * unit * 0.17;
        points[0] = first.lerp(second, 0.3);
        points[way.len() - 1] = neck + heading * unit * 0.02;
        let head =
            [tip, neck + heading.perp() * unit * 0.115, neck - heading.perp() * unit * 0.115];
        ui.polyline(&points, unit * 0.125, theme::INK);
        ui.outline(&head, unit * 0.05, theme::INK);
        ui.polyline(&points, unit * 0.075, color);
        ui.polygon(&head, color);
    }
}

fn odds_style(marker_height: f32) -> Text {
    Text::new(marker_height * 0.6).bold().center().color(theme::INK)
}

fn odds_color(percent: u32) -> Color {
    match percent {
        75.. => theme::GOOD,
        35.. => theme::GOLD,
        _ => theme::BAD,
    }
}
