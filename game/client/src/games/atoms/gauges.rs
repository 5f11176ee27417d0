//! Health, ammunition and score, and the key to the atoms.

use std::collections::BTreeSet;

use peercade_rules::atoms::tuning::{LEVEL_TICKS, LOW_AMMO, MAX_AMMO, MAX_HEALTH};
use peercade_rules::atoms::{Atoms, Element, Ship, Weapon};
use peercade_ui::{Color, Rect, Text, Ui, theme};

use super::look::{self, Figure};
use super::periodic;
use crate::games::Frame;

const CARD_HEIGHT: f32 = 116.0;
/// A lower card has only a badge, the score and two bars.
const SLIM_BELOW: f32 = 46.0;

/// The gauges of a field's ships: a column beside it, or a strip above it.
pub fn draw(ui: &mut Ui, frame: &Frame<Atoms>, ships: &[Ship], mut area: Rect) {
    if area.is_upright() {
        level(ui, frame.state, area.row(if area.h < 420.0 { 30.0 } else { 48.0 }));
        area.h = area.h.min((CARD_HEIGHT + 6.0) * ships.len() as f32);
        for (ship, cell) in ships.iter().zip(area.grid(1, ships.len(), 6.0)) {
            card(ui, frame, ship, cell);
        }
    } else {
        area.cut_bottom(4.0);
        let rows = if ships.len() > 4 { 2 } else { 1 };
        for (ship, cell) in ships.iter().zip(area.grid(ships.len().div_ceil(rows), rows, 4.0)) {
            card(ui, frame, ship, cell);
        }
    }
}

/// A rival's name and health, above their small field.
pub fn rival(ui: &mut Ui, frame: &Frame<Atoms>, ship: &Ship, mut area: Rect) {
    let share = f32::from(ship.health) / f32::from(MAX_HEALTH);
    ui.bar(area.cut_bottom(6.0).pad(0.0, 1.0), share, health_color(ship));
    ui.badge(ship.seat.index(), area.cut_left(16.0).center(), 14.0);
    if area.w > 120.0 {
        ui.label(&ship.score.to_string(), area.cut_right(52.0), Text::SMALL.right());
    }
    if area.w > 44.0 {
        ui.name(frame.name(ship.seat), area.pad(2.0, 0.0), Text::new(12.0).bold());
    }
}

fn level(ui: &mut Ui, state: &Atoms, mut area: Rect) {
    let share = (state.clock % LEVEL_TICKS) as f32 / LEVEL_TICKS as f32;
    ui.bar(area.cut_bottom(5.0), share, theme::MUTED);
    ui.label(&format!("Level {}", state.level()), area, Text::new(area.h * 0.62).title());
}

fn card(ui: &mut Ui, frame: &Frame<Atoms>, ship: &Ship, area: Rect) {
    let seat = ship.seat.index();
    ui.round_rect(area, 10.0, theme::PANEL);
    if frame.is_local(ship.seat) && frame.seats.len() > 1 {
        ui.border(area, 10.0, 1.5, ui.seat_color(seat));
    }
    if area.h < SLIM_BELOW {
        let mut body = area.pad(4.0, 2.0);
        ui.badge(seat, body.cut_left(20.0).at(0.45, 0.5), 17.0);
        let [health, ammo] = body.cut_bottom(5.0).pad(1.0, 0.5).columns(3.0);
        ui.bar(health, f32::from(ship.health) / f32::from(MAX_HEALTH), health_color(ship));
        ui.bar(ammo, f32::from(ship.ammo) / f32::from(MAX_AMMO), look::BLUE);
        return score(ui, ship, body, 14.0);
    }
    let roomy = area.h >= 96.0;
    let mut body = if roomy { area.pad(10.0, 8.0) } else { area.pad(6.0, 3.0) };
    let mut head = body.cut_top(if roomy { 22.0 } else { body.h * 0.42 });
    ui.badge(seat, head.cut_left(18.0).center(), 17.0);
    head.cut_left(5.0);
    let name = Text::new(14.0).bold();
    if roomy {
        ui.name(frame.name(ship.seat), head, name);
        score(ui, ship, body.cut_top(body.h - 42.0), if body.w < 130.0 { 20.0 } else { 28.0 });
    } else {
        if head.w > 170.0 {
            ui.name(frame.name(ship.seat), head.cut_left(head.w - 116.0), name);
        }
        score(ui, ship, head, if head.w < 44.0 { 12.0 } else { 17.0 });
    }
    let [health, ammo] = if body.w > 260.0 { body.columns(14.0) } else { body.rows(0.0) };
    meter(
        ui,
        health,
        ("ui/heart", health_color(ship)),
        ship.health,
        MAX_HEALTH,
        health_color(ship),
    );
    let ammo_color = if ship.ammo < LOW_AMMO { theme::BAD } else { look::BLUE };
    meter(ui, ammo, ("atoms/electron", Color::WHITE), ship.ammo, MAX_AMMO, ammo_color);
}

fn score(ui: &mut Ui, ship: &Ship, mut area: Rect, size: f32) {
    if ship.multiplier() > 1 && area.w > 80.0 {
        let letters = Text::new(size * 0.8).title().color(theme::GOOD);
        ui.label(&format!("×{}", ship.multiplier()), area.cut_left(size * 1.3), letters);
    }
    ui.whole_label(
        &ship.score.to_string(),
        area,
        Text::new(size).title().color(theme::GOLD).right(),
    );
}

fn meter(ui: &mut Ui, mut area: Rect, icon: (&str, Color), value: u8, most: u8, color: Color) {
    let size = area.h.min(17.0);
    ui.icon(icon.0, area.cut_left(size).center(), size, icon.1);
    let letters = Text::new((size * 0.9).round()).bold().right();
    ui.label(&value.to_string(), area.cut_right(size * 1.75), letters);
    ui.bar(area.centered(area.w - 8.0, size * 0.5), f32::from(value) / f32::from(most), color);
}

fn health_color(ship: &Ship) -> Color {
    match ship.health {
        0..=25 => theme::BAD,
        26..=50 => theme::GOLD,
        _ => theme::GOOD,
    }
}

/// One example of each kind of atom, and what to do about it.
pub fn key(ui: &mut Ui, area: Rect) {
    let kinds = [
        ("Mg", Some(Weapon::Ioniser), "Knock its outer electrons off"),
        ("O", Some(Weapon::ElectronGun), "Fill the gaps in its shell"),
        ("Ne", None, "A noble gas restores health"),
    ];
    for ((symbol, weapon, advice), row) in kinds.into_iter().zip(area.rows::<3>(6.0)) {
        let look::Style { name, color, .. } = look::style(weapon);
        let Some(element) = Element::with_symbol(symbol) else { continue };
        ui.round_rect(row, 10.0, theme::PANEL);
        let mut row = row.inset(6.0);
        let title = Text::new(17.0).title().color(color);
        let picture = if row.w < 190.0 || row.h < 62.0 {
            ui.label(name, row.cut_bottom(20.0), title.center());
            row
        } else {
            let picture = row.cut_left(row.h.min(76.0) + 8.0);
            let mut words =
                row.at_most(row.w, 24.0 + ui.paragraph_height(advice, row.w, Text::SMALL));
            ui.label(name, words.cut_top(24.0), title);
            ui.paragraph(advice, words, Text::SMALL);
            picture
        };
        Figure::new(element, picture.center(), (picture.h / 2.0 - 6.0).min(28.0)).draw(ui);
    }
}

/// The key, and under it a small periodic table in which each neutralised element lights up.
pub fn sidebar(ui: &mut Ui, mut area: Rect, collected: &BTreeSet<Element>) {
    key(ui, area.row(area.h.min(264.0)));
    let height = area.w * 0.55;
    if area.w >= 190.0 && area.h >= height + 36.0 {
        let all = Element::all().filter(|element| element.weapon().is_some()).count();
        ui.caption(&mut area, &format!("{} of {all} elements", collected.len()));
        periodic::miniature(ui, area.cut_top(height), collected);
    }
}
