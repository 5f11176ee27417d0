//! The ground, and what lies on it.

use peercade_rules::duel::{Position, Tile, Weapon};
use peercade_ui::{Color, Rect, Sprite, Text, Ui, Vec2, noise, theme, vec2};

use super::effects::{Effects, FALL_SECONDS, Kind};
use super::layout::Grid;
use super::look;

const SOIL: Color = Color::hex(0x1f4a4a);
const OBSTACLES: [&str; 3] = ["duel/rock", "duel/pine", "duel/toadstool"];
/// For how many turns the edge is cracked before it falls: two for each player.
const WARNING_TURNS: u16 = 4;

pub fn draw_sky(ui: &mut Ui, area: Rect) {
    ui.keep(("sky", area.bits()), |ui| {
        ui.gradient(area, 0.0, theme::GROUND, Color::hex(0x241a52));
        for star in 0..(area.w * area.h / 7000.0) as u32 {
            let [x, y, light] = [0, 1, 2].map(|part| noise(star * 3 + part));
            ui.circle(area.at(x, y), 0.6 + light, theme::TEXT.alpha(0.15 + 0.4 * light));
        }
    });
}

pub fn draw(ui: &mut Ui, position: &Position, grid: Grid, effects: &Effects, sway: f32) {
    let board = &position.board;
    for tile in board.tiles().filter(|&tile| !board.stands(tile)) {
        if let Some(age) = effects.age(Kind::Fall(board.ring(tile))) {
            draw_falling(ui, position, grid, tile, age);
        }
    }

    let standing = || board.tiles().filter(|&tile| board.stands(tile));
    let cracks = match position.turns_to_fall() {
        Some(_) if position.is_last_chance() => 1.0,
        Some(..=WARNING_TURNS) => 0.4,
        _ => 0.0,
    };
    for tile in standing() {
        let cell = grid.cell(tile);
        if !board.stands(tile.shifted(0, 1)) {
            let below = Rect::new(cell.x, cell.bottom() - 1.0, cell.w, cell.h * 0.75);
            let cliff = Sprite::within("duel/cliff", below).stretch(vec2(1.02, 1.0));
            ui.sprite(cliff.flip(luck(tile) < 0.5));
        }
        ui.rect(cell, SOIL);
        draw_turf(ui, tile, cell);
        if cracks > 0.0 && board.ring(tile) == board.rim() {
            ui.sprite(Sprite::within("duel/cracks", cell).flip(luck(tile) < 0.5).alpha(cracks));
        }
    }
    for tile in standing() {
        if board.is_obstacle(tile) {
            draw_obstacle(ui, tile, grid.cell(tile));
        } else if let Some(weapon) = position.weapon_at(tile) {
            let bob = (ui.time() * 2.5 + luck(tile) * 6.0).sin() * sway;
            draw_weapon(ui, weapon, grid.cell(tile), bob);
        }
    }
}

/// A number from 0 to 1 that varies the looks of a tile.
fn luck(tile: Tile) -> f32 {
    noise(u32::from(tile.x) << 8 | u32::from(tile.y))
}

fn draw_turf(ui: &mut Ui, tile: Tile, cell: Rect) {
    let art = if luck(tile) < 0.7 { "duel/grass" } else { "duel/meadow" };
    let shade = Color::WHITE.darker(if (tile.x ^ tile.y) & 1 == 0 { 0.0 } else { 0.1 });
    ui.sprite(Sprite::within(art, cell).flip((luck(tile) * 10.0).fract() < 0.5).tint(shade));
}

fn draw_obstacle(ui: &mut Ui, tile: Tile, cell: Rect) {
    let art = OBSTACLES[(luck(tile) * 99.0) as usize % OBSTACLES.len()];
    ui.sprite(Sprite::new(art, cell.at(0.5, 0.44), cell.w * 0.96));
}

fn draw_weapon(ui: &mut Ui, weapon: Weapon, cell: Rect, bob: f32) {
    if weapon != Weapon::Twig {
        ui.glow(cell.center(), cell.w * 0.75, theme::GOLD.alpha(0.6).additive());
    }
    ui.sprite(Sprite::new(look::weapon(weapon), cell.at(0.46, 0.42 + 0.04 * bob), cell.w * 0.82));
    let tag = Rect::around(cell.at(0.74, 0.8), vec2(0.5, 0.36) * cell.w);
    ui.round_rect(tag, tag.h, theme::INK);
    let style = Text::new(cell.w * 0.3).bold().center().color(theme::GOLD);
    ui.text(&weapon.damage().to_string(), tag.center(), style);
}

fn draw_falling(ui: &mut Ui, position: &Position, grid: Grid, tile: Tile, age: f32) {
    let gone = ((age / FALL_SECONDS - 0.3 * luck(tile)) / 0.7).clamp(0.0, 1.0);
    ui.scope(|ui| {
        ui.fade(1.0 - gone * gone);
        ui.translate(grid.cell(tile).center());
        if !ui.prefs.reduced_motion {
            ui.translate(vec2(0.0, gone * gone * 3.0 * grid.tile));
            ui.rotate((luck(tile) - 0.5) * 2.0 * gone);
        }
        let cell = Rect::around(Vec2::ZERO, Vec2::splat(grid.tile));
        draw_turf(ui, tile, cell);
        ui.sprite(Sprite::within("duel/cracks", cell).flip(luck(tile) < 0.5));
        if position.board.is_obstacle(tile) {
            draw_obstacle(ui, tile, cell);
        }
    });
}
