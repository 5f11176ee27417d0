//! What stands and moves on the land: troops, features, marches and clashes.

use std::f32::consts::{PI, TAU};

use peercade_rules::conquest::{Conquest, Land, PowerUp, TerritoryId};
use peercade_sim::Seat;
use peercade_ui::{Color, Rect, Sprite, Text, Ui, Vec2, ease_back, ease_out, theme, vec2};

use super::board::Board;
use super::geometry::Region;
use super::scene::{March, POPUP_SECONDS, Popup};
use super::{prompt, words};

const BUMP_SECONDS: f32 = 0.3;
const CLASH_SECONDS: f32 = 0.45;

impl Board<'_> {
    /// Draws a stack's marker: its owner's emblem and its size, in a pill `height` high that has
    /// the shade of its team.
    fn marker(self, ui: &mut Ui, centre: Vec2, height: f32, seat: Seat, troops: u16) {
        let team = self.teams[seat.index()].map_or(0, |team| team.0.into());
        let ((ground, ink), color) = (theme::team_shades(team), ui.seat_color(seat.index()));
        let (text, style) =
            (troops.to_string(), Text::new(height * 0.66).bold().center().color(ink));
        let width = ui.measure(&text, style) + height * 1.1;
        let mut pill = Rect::around(centre, vec2(width, height));
        ui.round_rect(pill.shift(Vec2::Y * height * 0.1), height, theme::INK.alpha(0.35));
        ui.round_rect(pill, height, ground);
        let emblem = pill.cut_left(height * 0.9).at(0.54, 0.5);
        ui.emblem(seat.index(), emblem, height * 0.62, color.mix(ink, 0.35));
        ui.text(&text, pill.center() - Vec2::X * height * 0.1, style);
    }

    /// The height of a marker. `scale` is the screen's units to one of the chart's.
    pub fn marker_height(self, scale: f32) -> f32 {
        let unit = self.geometry.unit;
        (22.0 / scale).clamp(unit * 0.27, unit * 0.4)
    }

    /// Where a territory's troops stand: a little low, if there is something to show above them.
    pub fn marker_place(self, state: &Conquest, id: TerritoryId) -> Vec2 {
        let is_bare = prompt::features(state, self.scene, id).is_empty();
        self.geometry.centre(id) + Vec2::Y * self.geometry.unit * if is_bare { -0.03 } else { 0.12 }
    }

    /// Whether a territory's troops are wholly in view. Half a number would mislead.
    fn shows_marker(self, state: &Conquest, id: TerritoryId, scale: f32) -> bool {
        self.shows(Rect::around(self.marker_place(state, id), self.marker_size(state, id, scale)))
    }

    /// The room that a territory's troops take.
    pub fn marker_size(self, state: &Conquest, id: TerritoryId, scale: f32) -> Vec2 {
        let land = self.scene.look(id).land.unwrap_or(state.land(id));
        let digits = (land.troops.ilog10() + 1) as f32;
        let width = if land.owner.is_some() { 1.1 + 0.4 * digits } else { 1.0 };
        vec2(width, 1.0) * self.marker_height(scale)
    }

    pub fn pieces(self, ui: &mut Ui, state: &Conquest, scale: f32) {
        let now = ui.time();
        let key = |id, _: &Region| {
            let look = self.scene.look(id);
            let capital = state.is_capital(id).then(|| state.land(id).owner.map(Seat::index));
            let land = look.land.map(|Land { owner, troops, power_up, shielded }| {
                (owner.map(Seat::index), troops, power_up.map(|it| it as u8), shielded)
            });
            (now - look.counted_at >= BUMP_SECONDS).then_some((
                land,
                capital,
                self.shows_marker(state, id, scale),
            ))
        };
        self.layer(ui, ("pieces", scale.to_bits()), key, |ui, id, _| {
            self.piece(ui, state, id, scale)
        });
    }

    fn piece(self, ui: &mut Ui, state: &Conquest, id: TerritoryId, scale: f32) {
        let (unit, height) = (self.geometry.unit, self.marker_height(scale));
        let look = self.scene.look(id);
        let features = prompt::features(state, self.scene, id);
        let centre = self.marker_place(state, id);
        let size = unit * if features.len() > 1 { 0.38 } else { 0.46 };
        for (feature, n) in features.iter().zip(0_u8..) {
            let across = (f32::from(n) - (features.len() - 1) as f32 / 2.0) * size * 0.85;
            let at = centre + vec2(across, -height * 0.3 - size * 0.46);
            // A capital comes first, and flies its owner's colour even through fog.
            let owner = state.land(id).owner.filter(|_| n == 0 && state.is_capital(id));
            let tint = owner.map_or(Color::WHITE, |seat| ui.seat_color(seat.index()).lighter(0.45));
            ui.sprite(Sprite::new(feature.art, at, size).tint(tint));
        }
        let Some(land) = look.land.filter(|_| self.shows_marker(state, id, scale)) else { return };

        let age = (ui.time() - look.counted_at) / BUMP_SECONDS;
        let bump =
            if age < 1.0 && !ui.prefs.reduced_motion { 0.25 * (age * PI).sin() } else { 0.0 };
        match land.owner {
            Some(seat) => self.marker(ui, centre, height * (1.0 + bump), seat, land.troops),
            None => {
                ui.circle(centre, height * 0.5, theme::INK.alpha(0.42));
                ui.text(&land.troops.to_string(), centre, Text::new(height * 0.62).bold().center());
            }
        }
        if land.shielded {
            ui.ring(centre, unit * 0.4, unit * 0.03, theme::TEXT);
            let art = words::power_up(PowerUp::Shield).art;
            ui.sprite(Sprite::new(art, centre + vec2(0.3, -0.28) * unit, unit * 0.3));
        }
    }

    pub fn effects(self, ui: &mut Ui, scale: f32) {
        ui.set_scenery();
        for march in &self.scene.marches {
            self.march(ui, march, self.marker_height(scale));
        }
        let now = ui.time();
        for popup in self.scene.popups.iter().filter(|it| it.start <= now) {
            self.popup(ui, popup, self.marker_height(scale));
        }
    }

    fn march(self, ui: &mut Ui, march: &March, height: f32) {
        let points: Vec<_> = march.path.iter().map(|&id| self.geometry.centre(id)).collect();
        let along = ((ui.time() - march.start) / march.seconds).clamp(0.0, 0.999);
        let steps = if ui.prefs.reduced_motion { 0.999 } else { along } * (points.len() - 1) as f32;
        let leg = steps as usize;
        let head = points[leg].lerp(points[leg + 1], steps.fract());
        let trail: Vec<_> = points[..=leg].iter().copied().chain([head]).collect();
        ui.polyline(&trail, height * 0.5, theme::INK.alpha(0.6));
        ui.polyline(&trail, height * 0.28, ui.seat_color(march.seat.index()).lighter(0.4));
        if !ui.prefs.reduced_motion {
            let hop = Vec2::NEG_Y * (along * PI).sin() * height * 0.6;
            self.marker(ui, head + hop, height * 1.1, march.seat, march.troops);
        }
    }

    fn popup(self, ui: &mut Ui, popup: &Popup, height: f32) {
        let (unit, centre) = (self.geometry.unit, self.geometry.centre(popup.on));
        let age = ui.time() - popup.start;
        let lively = !ui.prefs.reduced_motion;
        let burst = ease_out(age / CLASH_SECONDS);
        if lively && burst < 1.0 {
            for ray in 0..10_u8 {
                let way = Vec2::from_angle(f32::from(ray) * TAU / 10.0 + popup.start) * unit;
                let (near, far) = (0.2 + 0.45 * burst, 0.35 + 0.33 * burst);
                ui.line(
                    centre + way * near,
                    centre + way * far,
                    unit * 0.04,
                    Color::WHITE.alpha(1.0 - burst),
                );
            }
        }
        // Without words there is nothing to read, so it clears the way sooner.
        let life = age / if popup.text.is_empty() { 0.6 } else { POPUP_SECONDS };
        let (rise, pop) = if lively { (ease_out(life), ease_back(age / 0.2)) } else { (1.0, 1.0) };
        let at = centre - Vec2::Y * unit * (0.2 + 0.25 * rise);
        ui.scope(|ui| {
            ui.fade(3.0 * (1.0 - life));
            ui.sprite(Sprite::new(popup.art, at, unit * 0.48).stretch(Vec2::splat(pop)));
            let style = Text::new(height * 0.8).title().center().outlined().color(popup.color);
            let size = vec2(ui.measure(&popup.text, style), height);
            let place = Rect::around(at - Vec2::Y * unit * 0.33, size);
            let place = if self.view.contains(centre) { self.moved_in(place) } else { place };
            ui.text(&popup.text, place.center(), style);
        });
    }
}
