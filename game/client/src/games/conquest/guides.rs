//! Shows on the map what can be clicked, at what odds, and what is about to happen.

use std::collections::BTreeSet;

use peercade_rules::conquest::{Conquest, Order, Plan, TerritoryId};
use peercade_ui::{Color, Rect, Text, Ui, Vec2, theme, vec2};

use super::board::{Board, shrunk};
use super::input::OrderInput;
use super::scene::path;
use super::selection::{self, Selection};

impl Board<'_> {
    /// What goes under the pieces: all that is not a next step dims, and those light up.
    pub fn highlights(self, ui: &mut Ui, state: &Conquest, input: &OrderInput) {
        let (unit, selection) = (self.geometry.unit, input.selection);
        if input.playing().is_some() && !(input.is_queueing() && selection == Selection::Empty) {
            let lit = selection.lit(state);
            for (id, region) in self.regions().filter(|&(id, _)| Some(id) != selection.source()) {
                if lit[id.index()] {
                    ui.outline(&shrunk(region, 0.9), unit * 0.028, Color::WHITE.alpha(0.9));
                } else if selection != Selection::Empty {
                    ui.polygon(&region.outline, theme::GROUND.alpha(0.38));
                }
            }
        }
        if input.beckons() {
            self.suggest(ui, state, selection);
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

    /// The orders of the next step of simultaneous turns, as far as they can be seen and still stand.
    pub fn next_step(self, ui: &mut Ui, state: &Conquest) {
        for (seat, order) in state.round().map(|round| round.next_orders()).unwrap_or_default() {
            let Some([from, to]) = order.places().filter(|[from, to]| from != to) else { continue };
            let shown = |id| self.scene.look(id).land;
            if shown(from).is_some_and(|land| land.owner == Some(seat)) && shown(to).is_some() {
                self.arrow(ui, &[from, to], ui.seat_color(seat.index()).lighter(0.55));
            }
        }
    }

    /// A plan's orders by number, and the troops that they would leave where they change any.
    pub fn plan(self, ui: &mut Ui, plan: &Plan, scale: f32) {
        let (outlook, height) = (plan.outlook(), self.marker_height(scale));
        let color = ui.seat_color(outlook.turn().seat.index());
        let places = Vec::from_iter(plan.orders().iter().filter_map(|order| order.places()));
        let chip = |ui: &mut Ui, text: &str, at: Vec2, (ground, ink): (Color, Color)| {
            let style = Text::new(height * 0.56).bold().center().color(ink);
            let width = (ui.measure(text, style) + height * 0.4).max(height * 0.8);
            let pill = Rect::around(at, vec2(width, height * 0.8));
            ui.round_rect(pill.inset(-height * 0.07), height, ink);
            ui.round_rect(pill, height, ground);
            ui.text(text, at, style);
        };
        ui.scope(|ui| {
            ui.set_scenery();
            for &[from, to] in &places {
                if self.scene.look(to).land.map(|it| it.owner) != Some(outlook.land(to).owner) {
                    let outline = shrunk(self.geometry.region(to), 0.88);
                    ui.outline(&outline, self.geometry.unit * 0.07, color);
                }
                if from != to {
                    self.arrow(ui, &[from, to], Color::WHITE);
                }
            }
            for (number, &[from, to]) in (1..).zip(&places) {
                let middle = self.geometry.centre(from).lerp(self.geometry.centre(to), 0.42);
                let at = middle - Vec2::Y * if from == to { height } else { 0.0 };
                chip(ui, &format!("{number}"), at, (theme::TEXT, theme::INK));
            }
            for id in BTreeSet::from_iter(places.as_flattened()) {
                let at = self.marker_place(outlook, *id) + Vec2::Y * height * 0.9;
                let troops = format!("› {}", outlook.land(*id).troops);
                chip(ui, &troops, at, (color.lighter(0.4), theme::INK));
            }
        });
    }

    /// Has the border of the likeliest next pick pulse, for one who has not attacked yet.
    fn suggest(self, ui: &mut Ui, state: &Conquest, selection: Selection) {
        let suggestion = match selection {
            Selection::Empty => selection::likeliest_attacker(state),
            Selection::Attacker(from) => selection::best_target(state, from),
            _ => None,
        };
        if let Some((selection::LIKELY_PERCENT.., id)) = suggestion {
            let is_calm = ui.prefs.reduced_motion || ui.prefs.reduced_flashing;
            let pulse = if is_calm { 0.5 } else { 0.5 + 0.5 * (ui.time() * 5.0).sin() };
            let outline = &self.geometry.region(id).outline;
            ui.polygon(outline, Color::WHITE.alpha(0.1 + 0.35 * pulse));
            ui.outline(outline, self.geometry.unit * (0.07 + 0.05 * pulse), Color::WHITE);
        }
    }

    /// What goes over the pieces: the odds of each attack.
    pub fn odds(self, ui: &mut Ui, state: &Conquest, selection: Selection, scale: f32) {
        let (Selection::Attacker(from), height) = (selection, self.marker_height(scale)) else {
            return;
        };
        let percent = |to| state.battle(from, to).odds().percent();
        for to in selection::targets(state, from) {
            self.arrow(ui, &[from, to], odds_color(percent(to)));
        }
        for (to, chip) in self.odds_places(ui, state, from, scale) {
            ui.round_rect(chip, height * 0.3, theme::INK);
            ui.round_rect(chip.inset(height * 0.08), height * 0.24, odds_color(percent(to)));
            ui.text(&format!("{}%", percent(to)), chip.center(), odds_style(height));
        }
    }

    /// Where the odds of each attack in view stand: beside its target's troops, and away from the
    /// arrow unless that hides a stack or other odds.
    pub fn odds_places(
        self,
        ui: &Ui,
        state: &Conquest,
        from: TerritoryId,
        scale: f32,
    ) -> Vec<(TerritoryId, Rect)> {
        let height = self.marker_height(scale);
        let size = vec2(ui.measure("100%", odds_style(height)) + height * 0.5, height);
        let marker =
            |id| Rect::around(self.marker_place(state, id), self.marker_size(state, id, scale));
        let mut places: Vec<(TerritoryId, Rect)> = Vec::new();
        for to in selection::targets(state, from).filter(|&to| self.shows(marker(to))) {
            let is_from_below = self.geometry.centre(from).y > self.geometry.centre(to).y + height;
            let away = if is_from_below { Vec2::NEG_Y } else { Vec2::Y };
            let reach = (marker(to).size() + size) / 2.0 * 1.01;
            let sides =
                [away, -away, Vec2::X, -Vec2::X, away + Vec2::X * 0.4, away - Vec2::X * 0.4];
            let hidden = |chip: &Rect| {
                let markers = state.map()[to].neighbours.iter().chain([&to]).map(|&id| marker(id));
                let others = markers.chain(places.iter().map(|it| it.1));
                others.map(|it| it.intersect(*chip).size().element_product()).sum::<f32>()
            };
            let chips = sides
                .map(|side| self.moved_in(Rect::around(marker(to).center() + side * reach, size)));
            let best = chips.into_iter().min_by(|a, b| hidden(a).total_cmp(&hidden(b)));
            places.extend(best.map(|chip| (to, chip)));
        }
        places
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
