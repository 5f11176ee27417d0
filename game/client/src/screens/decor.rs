//! The backdrop, the logo and other ornaments.

use std::f32::consts::TAU;

use peercade_ui::{Color, Rect, Text, Ui, Vec2, noise, theme, vec2};

const DUSK: Color = Color::hex(0x2b1458);
const NEON: Color = Color::hex(0xb45cff);

/// Draws the night sky behind everything, and under menus a neon floor.
pub fn backdrop(ui: &mut Ui, with_floor: bool) {
    let screen = ui.screen();
    ui.keep(("backdrop", screen.bits(), with_floor), |ui| {
        stars(ui, screen);
        if with_floor {
            floor(ui, screen);
        }
    });
}

fn stars(ui: &mut Ui, screen: Rect) {
    for star in 0..70 {
        let [x, y, size] = [0, 1, 2].map(|part| noise(star * 3 + part));
        let light = theme::MUTED.alpha(0.12 + 0.3 * size * size);
        ui.circle(screen.at(x, y * 0.8), 0.6 + size * 0.8, light);
    }
}

fn floor(ui: &mut Ui, screen: Rect) {
    let floor = { screen }.cut_bottom(screen.h * 0.26);
    let haze = Rect::new(screen.x, floor.y - floor.h * 0.8, screen.w, floor.h * 0.8);
    ui.gradient(haze.pad(-2.0, 0.0), 0.0, DUSK.alpha(0.0), DUSK.alpha(0.85));
    ui.gradient(floor.pad(-2.0, 0.0), 0.0, DUSK.alpha(0.55), DUSK.alpha(0.1));
    for row in 0..7_u8 {
        let down = (f32::from(row) / 6.4).powi(2);
        ui.polyline(
            &[floor.at(0.0, down), floor.at(1.0, down)],
            1.0,
            NEON.alpha(0.3 - 0.16 * down),
        );
    }
    for column in -16..=16_i8 {
        let across = vec2(f32::from(column) * 60.0, 0.0);
        let ends = [floor.at(0.5, 0.0) + across, floor.at(0.5, 1.0) + across * 3.4];
        ui.polyline(&ends, 1.0, NEON.alpha(0.16));
    }
}

/// Draws the mark and the name from the left of `rect`, as high as it is.
pub fn logo(ui: &mut Ui, mut rect: Rect) {
    ui.describe(rect, "Peercade");
    ui.art("ui/logo", rect.cut_left(rect.h));
    let style = Text::new(rect.h * 0.72).title();
    let start = rect.at(0.0, 0.5) + vec2(rect.h * 0.16, 0.0);
    ui.text("Peer", start, style);
    ui.text("cade", start + vec2(ui.measure("Peer", style), 0.0), style.color(theme::GOLD));
}

/// Draws four dots that chase each other.
pub fn spinner(ui: &mut Ui, center: Vec2, radius: f32) {
    let turn = if ui.prefs.reduced_motion { 0.0 } else { ui.time() * 3.0 };
    for dot in 0..4_u8 {
        let at = center + Vec2::from_angle(turn + f32::from(dot) * TAU / 4.0) * radius;
        ui.circle(at, radius * 0.42, ui.seat_color(dot.into()));
    }
    if !ui.prefs.reduced_motion {
        ui.redraw_in(1.0 / 30.0);
    }
}

/// Draws a shower of confetti, `age` seconds after it began.
pub fn confetti(ui: &mut Ui, age: f32) {
    const SECONDS: f32 = 4.0;
    if age > SECONDS || ui.prefs.reduced_motion {
        return;
    }
    ui.animate();
    let screen = ui.screen();
    for piece in 0..110 {
        let [x, speed, delay, spin] = [0, 1, 2, 3].map(|part| noise(piece * 4 + part + 900));
        let sway = (age * 3.0 + spin * TAU).sin();
        let at = screen.at(x, (age - delay * 1.2) * (0.4 + 0.35 * speed) - 0.05);
        ui.scope(|ui| {
            ui.translate(at + vec2(sway * 18.0, 0.0));
            ui.rotate(age * (2.0 + spin * 5.0));
            let flake = Rect::around(Vec2::ZERO, vec2(11.0, 2.0 + 5.0 * sway.abs()));
            ui.round_rect(flake, 1.0, ui.seat_color(piece as usize % 6).alpha(SECONDS - age));
        });
    }
}
