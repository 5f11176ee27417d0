//! A player's ship: a flask in goggles, whose liquid is its health.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use peercade_rules::atoms::tuning::*;
use peercade_rules::atoms::{Mode, Ship};
use peercade_ui::{Color, Rect, Sprite, Text, Ui, Vec2, theme, vec2};

use super::field::Scene;
use super::{AtomsView, look};
use crate::games::easing::{self, Limits};

const SIZE: f32 = 66.0;
/// Where the liquid's surface lies in the art, from its centre, when full and when empty.
const LIQUID: (f32, f32) = (-0.16 * SIZE, 0.42 * SIZE);

impl AtomsView {
    pub(super) fn draw_ship(&mut self, ui: &mut Ui, scene: &Scene, ship: &Ship) {
        let (frame, seat) = (scene.frame, ship.seat);
        let top_speed = SHIP_SPEED.to_num::<f32>() * f32::from(SECOND);
        let limits = Limits { top_speed, snap_beyond: 200.0 };
        let place = |ship: &Ship| vec2(ship.x.to_num(), FLOOR as f32 - SIZE * 0.47);
        let before = frame.previous.find(seat).map_or(ship, |(_, ship)| ship);
        let exact = easing::between(place(before), place(ship), frame.blend, limits);
        let at = self.eased[seat.index()].follow(exact, ui.dt(), limits);
        let color = ui.seat_color(seat.index());

        let fallen = |ship: &Ship| !ship.stands();
        if fallen(ship) && frame.confirmed.find(seat).is_some_and(|(_, ship)| fallen(ship)) {
            ui.sprite(Sprite::new("atoms/wreck", at, SIZE).tint(color));
            if frame.state.mode == Mode::Coop && !ship.surrendered && scene.field.is_live() {
                revival(ui, ship, at);
            }
            return;
        }
        if frame.is_local(seat) {
            let sight = Rect::new(at.x - 1.0, 120.0, 2.0, at.y - 150.0);
            ui.gradient(sight, 0.0, color.alpha(0.0), color.alpha(0.3));
        }
        let lean = &mut self.leans[seat.index()];
        *lean += ((ship.dx / SHIP_SPEED).to_num::<f32>() - *lean) * (ui.dt() * 14.0).min(1.0);
        flask(ui, ship, at, *lean, color);
        if frame.seats.len() > 1 {
            // On a wide field all is drawn smaller.
            let size = 16.0 + 2.0 * scene.field.ships.len() as f32;
            ui.badge(seat.index(), at + vec2(-SIZE * 0.42, -SIZE * 0.34), size);
        }
        if frame.is_local(seat) && ship.ammo <= 2 * LOW_AMMO {
            let tint = if ship.ammo < LOW_AMMO { theme::BAD } else { look::BLUE };
            let letters = Text::new(17.0).title().color(tint).outlined();
            ui.sprite(Sprite::new("atoms/electron", at + vec2(24.0, -18.0), 15.0));
            ui.text(&ship.ammo.to_string(), at + vec2(33.0, -18.0), letters);
        }
    }
}

fn flask(ui: &mut Ui, ship: &Ship, at: Vec2, lean: f32, color: Color) {
    let lively = if ui.prefs.reduced_motion { 0.0 } else { 1.0 };
    let kick = (f32::from(ship.reload) / f32::from(RELOAD_TICKS)).powi(2) * lively;
    let (tilt, squash) = (lean * 0.14 * lively, vec2(1.0 + 0.1 * kick, 1.0 - 0.1 * kick));
    let at = at + vec2(0.0, 3.0 * kick);
    let layer = |name| Sprite::new(name, at, SIZE).rotate(tilt).stretch(squash);
    let health = f32::from(ship.health) / f32::from(MAX_HEALTH);
    ui.glow(at, SIZE * 0.9, color.alpha(0.25));
    ui.sprite(layer("atoms/flask-glass"));
    ui.sprite(layer("atoms/flask-liquid").tint(color).alpha(0.25));
    ui.scope(|ui| {
        let surface = at.y + LIQUID.1 + (LIQUID.0 - LIQUID.1) * health;
        ui.clip(Rect::new(at.x - SIZE, surface, 2.0 * SIZE, SIZE));
        ui.sprite(layer("atoms/flask-liquid").tint(color));
    });
    ui.sprite(layer("atoms/flask-face"));
    let on_face = |spot: Vec2| at + Vec2::from_angle(tilt).rotate(spot * squash * SIZE);
    for side in [-0.12, 0.12] {
        ui.circle(on_face(vec2(side + lean * 0.035, 0.06)), SIZE * 0.05, theme::INK);
    }
    let smiling = ship.shield == 0 && health > 0.3;
    let (height, start) = if smiling { (0.23, 0.15 * PI) } else { (0.37, 1.15 * PI) };
    ui.arc(on_face(vec2(0.0, height)), SIZE * 0.09, start, start + 0.7 * PI, 2.4, theme::INK);
    let shield = f32::from(ship.shield) / f32::from(SHIELD_TICKS);
    ui.ring(at + vec2(0.0, 4.0), SIZE * 0.6, 3.0, theme::TEXT.alpha(shield));
}

/// Where a friend must stand, and how far the revival has come.
fn revival(ui: &mut Ui, ship: &Ship, at: Vec2) {
    let reach = Rect::around(vec2(at.x, FLOOR as f32), vec2(2.0 * REVIVE_REACH as f32, 6.0));
    ui.round_rect(reach, 3.0, theme::GOOD);
    let share = f32::from(ship.reviving) / f32::from(revive_ticks(ship.revivals));
    let dial = at - vec2(0.0, 56.0);
    ui.ring(dial, 16.0, 5.0, theme::RAISED);
    ui.arc(dial, 16.0, -FRAC_PI_2, share * TAU - FRAC_PI_2, 5.0, theme::GOOD);
    ui.icon("ui/plus", dial, 18.0, theme::GOOD);
    let letters = Text::new(16.0).bold().color(theme::GOOD).center().outlined();
    ui.text("Revive", dial - vec2(0.0, 30.0), letters);
}
