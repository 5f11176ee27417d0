//! Everything that moves in the maze, drawn between ticks and eased over corrections.

use std::f32::consts::{PI, TAU};

use peercade_rules::maze::{
    Body, Dir, EYES_SPEED, FALL_TICKS, GhostState, Maze, Mode, Phase, Role,
};
use peercade_rules::maze::{SECOND, TILE};
use peercade_sim::{MAX_SEATS, Seat};
use peercade_ui::{Color, Sprite, Text, Ui, Vec2, ease_out, theme, vec2};

use super::look::{self, FIGURE, GHOSTS, GhostLook, Pip, UNIT, WIDTH};
use crate::games::Frame;
use crate::games::easing::{self, Eased, Limits};

/// How long a caught heroine only reels. It outlasts any rollback, so her fall is never taken back.
const REEL_TICKS: f32 = 24.0;
const GHOST_SIZE: f32 = 0.88 * FIGURE;
/// In a hunt, colour belongs to the players.
const UNSTEERED: Color = Color::hex(0xa9a4c9);

const fn limits(speed: i32) -> Limits {
    let top_speed = (speed * SECOND as i32) as f32 / TILE as f32 * UNIT;
    Limits { top_speed, snap_beyond: 5.0 * UNIT }
}
const RUNNING: Limits = limits(120);
const FLYING: Limits = limits(EYES_SPEED);

/// Where each figure was last drawn.
#[derive(Default)]
pub struct Figures {
    heroines: [Eased; MAX_SEATS as usize],
    ghosts: [Eased; MAX_SEATS as usize],
    gazes: [Vec2; MAX_SEATS as usize],
}

/// The match's clock in seconds, so that animation stops when the match does.
pub fn seconds(frame: &Frame<Maze>) -> f32 {
    let ticks = peercade_ui::lerp(frame.previous.age as f32, frame.state.age as f32, frame.blend);
    ticks / f32::from(SECOND)
}

/// From 0 to 1 and back, `hz` times a second.
pub fn pulse(seconds: f32, hz: f32) -> f32 {
    0.5 - 0.5 * (seconds * hz * TAU).cos()
}

/// How far the seat's fall has got, from 0 to 1. It stays at 0 until the catch is confirmed.
fn fall(frame: &Frame<Maze>, seat: Seat) -> f32 {
    match [frame.state, frame.confirmed].map(|maze| maze.players[seat.index()].role) {
        [Role::Falling(ticks), Role::Falling(_)] => {
            let fallen = f32::from(ticks) + frame.blend - REEL_TICKS;
            (fallen / (f32::from(FALL_TICKS) - REEL_TICKS)).clamp(0.0, 1.0)
        }
        _ => 0.0,
    }
}

/// Where a body is within the tick, also as it wraps through a tunnel.
fn glide(frame: &Frame<Maze>, before: Body, now: Body) -> Vec2 {
    let (mut from, to) = (look::place(before), look::place(now));
    from.x += ((to.x - from.x) / WIDTH).round() * WIDTH;
    easing::between(from, to, frame.blend, FLYING)
}

/// Draws at `at`, and again at the other edge if it is halfway through a tunnel.
fn wrapped(ui: &mut Ui, at: Vec2, mut draw: impl FnMut(&mut Ui, Vec2)) {
    for x in [at.x - WIDTH, at.x, at.x + WIDTH] {
        if (-UNIT..WIDTH + UNIT).contains(&x) {
            draw(ui, vec2(x, at.y));
        }
    }
}

impl Figures {
    pub fn draw(&mut self, ui: &mut Ui, frame: &Frame<Maze>) {
        draw_fruit(ui, frame);
        let mut seats: Vec<_> = Seat::all(frame.state.players.len() as u8).collect();
        seats.sort_by_key(|&seat| frame.is_local(seat));
        for &seat in &seats {
            self.draw_heroine(ui, frame, seat);
        }
        let presence = match (frame.state.phase, frame.confirmed.phase) {
            (Phase::Lost(left), Phase::Lost(_)) => {
                1.0 - (f32::from(FALL_TICKS.saturating_sub(left)) - REEL_TICKS) / 12.0
            }
            (Phase::Cleared(_), Phase::Cleared(_)) => 0.0,
            (Phase::Over(_), _) if frame.state.mode == Mode::Coop => 0.0,
            _ => 1.0,
        };
        ui.scope(|ui| {
            ui.fade(presence);
            (0..frame.state.ghosts.len()).rev().for_each(|index| self.draw_ghost(ui, frame, index));
        });
        if !frame.demo && seats.len() > 1 {
            seats.into_iter().for_each(|seat| draw_tag(ui, frame, seat));
        }
    }

    fn draw_heroine(&mut self, ui: &mut Ui, frame: &Frame<Maze>, seat: Seat) {
        let index = seat.index();
        let (before, player) = (&frame.previous.players[index], &frame.state.players[index]);
        let exact = glide(frame, before.body, player.body);
        let at = self.heroines[index].follow(exact, ui.dt(), RUNNING);
        // She bites once a tile, and has just closed on each dot as she reaches it.
        let bite = pulse((exact.x + exact.y) / UNIT, 1.0);
        let gape = if before.body == player.body { 0.5 } else { bite };
        let pip = Pip {
            emblem: (frame.state.players.len() > 1).then_some(index),
            ..Pip::new(ui.seat_color(index), player.body.dir, gape)
        };
        wrapped(ui, at, |ui, at| match player.role {
            Role::Running => {
                ui.glow(at, 1.5 * UNIT, pip.color.alpha(0.2));
                pip.draw(ui, at, FIGURE);
                if frame.is_local(seat) {
                    draw_next_turn(ui, at, player.steering.next_turn, player.body.dir, pip.color);
                }
            }
            Role::Falling(_) => draw_fall(ui, pip, at, fall(frame, seat)),
            Role::Returning(_) => ui.scope(|ui| {
                let turn = if ui.prefs.reduced_motion { 0.0 } else { seconds(frame) * TAU };
                ui.arc(at, UNIT, turn, turn + 1.5 * PI, 2.0, pip.color);
                ui.fade(0.45);
                pip.draw(ui, at, FIGURE);
            }),
            Role::Out | Role::Haunting | Role::Resigned => {}
        });
    }

    fn draw_ghost(&mut self, ui: &mut Ui, frame: &Frame<Maze>, index: usize) {
        let (maze, time) = (frame.state, seconds(frame));
        let (ghost, character) = (&maze.ghosts[index], &GHOSTS[index % GHOSTS.len()]);
        let exact = glide(frame, frame.previous.ghosts[index].body, ghost.body);
        let limits = if ghost.state == GhostState::Eyes { FLYING } else { RUNNING };
        let mut at = self.ghosts[index].follow(exact, ui.dt(), limits);
        let gaze = &mut self.gazes[index];
        *gaze = gaze.lerp(look::way(ghost.body.dir), 1.0 - (-ui.dt() * 25.0).exp());

        let driver = maze.players.get(index).filter(|player| player.role == Role::Haunting);
        let color = match maze.mode {
            Mode::Coop => character.color,
            Mode::Hunt { .. } => driver.map_or(UNSTEERED, |_| ui.seat_color(index)),
        };
        let mood = match ghost.state {
            GhostState::Away => return,
            GhostState::Eyes => GhostLook::Eyes,
            _ if !ghost.blue => GhostLook::Bold(color),
            _ if !maze.is_flashing() => GhostLook::Scared(0.0),
            _ if ui.prefs.reduced_flashing => GhostLook::Scared(0.7),
            _ => GhostLook::Scared(f32::from(maze.blue_ticks / 11 % 2)),
        };
        if matches!(ghost.state, GhostState::Waiting(_)) && !ui.prefs.reduced_motion {
            at.y += (pulse(time + index as f32 * 0.3, 1.4) - 0.5) * 0.2 * UNIT;
        }
        wrapped(ui, at, |ui, at| {
            character.draw(ui, at, GHOST_SIZE, mood, *gaze, time * 7.0);
            if let Some(driver) = driver {
                ui.circle(at + vec2(0.5, 0.55) * UNIT, 0.48 * UNIT, theme::INK);
                ui.badge(index, at + vec2(0.5, 0.55) * UNIT, 0.84 * UNIT);
                if frame.is_local(Seat(index as u8)) {
                    ui.ring(at, 1.05 * UNIT, 1.5, color.alpha(0.7));
                    draw_next_turn(ui, at, driver.steering.next_turn, ghost.body.dir, color);
                }
            }
        });
    }
}

fn draw_fruit(ui: &mut Ui, frame: &Frame<Maze>) {
    let hop = if ui.prefs.reduced_motion { 0.0 } else { (seconds(frame) * 3.0 * PI).sin() };
    for (before, fruit) in frame.previous.fruits.iter().zip(&frame.state.fruits) {
        let Some(fruit) = fruit else { continue };
        let at = glide(frame, before.as_ref().unwrap_or(fruit).body, fruit.body);
        let freshness = 0.25 + f32::from(fruit.ticks_left) / f32::from(3 * SECOND);
        wrapped(ui, at - Vec2::Y * hop.abs() * 0.2 * UNIT, |ui, at| {
            let sprite = Sprite::new(look::fruit(frame.state.level).0, at, 1.4 * UNIT);
            ui.sprite(sprite.rotate(hop * 0.15).alpha(freshness));
        });
    }
}

/// She reels, spins away to nothing, and leaves her leaves to drift down.
fn draw_fall(ui: &mut Ui, pip: Pip, at: Vec2, progress: f32) {
    let calm = if ui.prefs.reduced_motion { 0.0 } else { 1.0 };
    let (spin, after) = ((progress / 0.6).min(1.0), (progress - 0.6) / 0.4);
    if spin < 1.0 {
        return ui.scope(|ui| {
            ui.translate(at);
            ui.rotate(calm * spin * spin * 2.5 * TAU);
            ui.scale(1.0 - spin.powi(3));
            Pip { gape: 1.0 + spin, dazed: progress > 0.0, ..pip }.draw(ui, Vec2::ZERO, FIGURE);
        });
    }
    for ray in 0..10 {
        let way = Vec2::from_angle(ray as f32 * TAU / 10.0) * UNIT * (0.2 + ease_out(after));
        ui.line(at + way * 0.7, at + way, 2.5, pip.color.alpha(1.0 - after));
    }
    let sway = calm * (after * TAU).sin();
    let leaves = Sprite::new("maze/leaves", at + vec2(sway * 0.3, after - 0.5) * UNIT, UNIT);
    ui.sprite(leaves.rotate(sway * 0.5).alpha(2.0 * (1.0 - after)));
}

/// A small arrow for a turn that is remembered but not yet taken.
fn draw_next_turn(ui: &mut Ui, at: Vec2, request: Option<Dir>, facing: Dir, color: Color) {
    if let Some(way) = request.filter(|&request| request != facing).map(look::way) {
        let (base, wing) = (at + way * 0.98 * UNIT, way.perp() * 0.26 * UNIT);
        ui.polygon(&[base + way * 0.3 * UNIT, base + wing, base - wing], color);
    }
}

/// Shows the players at this screen which figure is theirs, whenever it has just been placed.
fn draw_tag(ui: &mut Ui, frame: &Frame<Maze>, seat: Seat) {
    let placed = match frame.state.players[seat.index()].role {
        Role::Running | Role::Haunting => matches!(frame.state.phase, Phase::Ready(_)),
        role => matches!(role, Role::Returning(_)),
    };
    if placed && frame.is_local(seat) {
        let locals = frame.local_seats();
        let nth = locals.iter().take_while(|&&local| local != seat).count() + 1;
        let label = if locals.len() == 1 { "YOU".to_owned() } else { format!("P{nth}") };
        let style = Text::new(0.8 * UNIT).title().center().outlined();
        let at = look::place(frame.state.body_of(seat)) - Vec2::Y * 1.45 * UNIT;
        ui.text(&label, at, style.color(ui.seat_color(seat.index())));
    }
}
