//! Turns the pointer, keys and pads into the acts of the player whose turn it is.

use peercade_rules::duel::{Act, Duel, Phase, Position, Tile};
use peercade_sim::Simulation;
use peercade_ui::{Button, Color, Device, Rect, Response, Sprite, Ui, Vec2, sound, theme};

use super::layout::Grid;
use super::{sounds, speech};
use crate::controls::way;
use crate::games::{Control, Frame};

/// The last seconds of a turn, which tick aloud.
pub const HURRY_SECONDS: u32 = 5;
/// How long a new decision ignores presses, so that a double click does not make it too.
const INPUT_LOCK_SECONDS: f32 = 0.3;
/// How far from a lit tile's middle a finger may land, in tiles.
const FINGER_REACH: f32 = 0.85;

/// The decision at hand, and how far a local player has got with it.
#[derive(Default)]
pub struct ActInput {
    position: Option<Position>,
    waited: f32,
    seconds_left: u32,
    /// What the keys or the mouse point at.
    aim: Option<Act>,
    /// What was sent and has not been played yet. It is shown at once, to hide the lag.
    sent: Option<Act>,
}

/// The whole seconds on the turn clock.
pub fn seconds_left(duel: &Duel) -> u32 {
    u32::from(duel.ticks_left()).div_ceil(Duel::INFO.ticks_per_second)
}

impl ActInput {
    pub fn follow(&mut self, ui: &mut Ui, frame: &Frame<Duel>) {
        let position = *frame.state.position();
        let is_ours = frame.running && frame.is_local(position.actor);
        self.waited += ui.dt();
        if self.position != Some(position) {
            let was_theirs = self.position.is_some_and(|last| !frame.is_local(last.actor));
            if is_ours && was_theirs && position.phase == Phase::Moving {
                ui.play(sounds::YOUR_TURN);
            }
            *self = ActInput { position: Some(position), ..ActInput::default() };
        }
        let seconds = seconds_left(frame.state);
        if is_ours && seconds < self.seconds_left && seconds <= HURRY_SECONDS {
            ui.play(sound::TICK);
        }
        if is_ours && seconds < self.seconds_left && seconds == 2 * HURRY_SECONDS {
            ui.announce(&format!("{seconds} seconds left"));
        }
        self.seconds_left = seconds;

        let phase = match position.phase {
            Phase::Moving => "moving",
            Phase::Offered => "offered",
            Phase::Fighting { .. } => "fighting",
            Phase::Won(_) => "won",
        };
        let open = self.listens(frame) && self.sent.is_none();
        let default = position.default_act().filter(|&act| open && act != Act::Pass);
        frame.publish("phase", phase);
        frame.publish("actor", position.actor.0);
        frame.publish("lives", position.duellists.map(|duellist| duellist.life));
        frame.publish("acts", frame.state.command(Act::Pass).counter);
        frame.publish("default", default.map(target_id));
    }

    /// The seconds since the last decision.
    pub fn waited(&self) -> f32 {
        self.waited
    }

    /// The tile that is pointed at.
    pub fn aim(&self) -> Option<Tile> {
        self.aim.and_then(destination)
    }

    fn listens(&self, frame: &Frame<Duel>) -> bool {
        frame.running
            && frame.is_local(frame.state.position().actor)
            && self.waited >= INPUT_LOCK_SECONDS
    }

    /// A second press is sent too: the rules count only one, and a pause may have eaten the first.
    fn send(&mut self, frame: &Frame<Duel>, act: Act) {
        frame.send(frame.state.position().actor, frame.state.command(act));
        self.sent = self.sent.or(Some(act));
    }

    /// Lights the tiles in reach, and lets a local player pick one.
    pub fn offer_moves(&mut self, ui: &mut Ui, frame: &Frame<Duel>, grid: Grid) {
        let position = frame.state.position();
        let tiles: Vec<Tile> = position.legal_acts().into_iter().filter_map(destination).collect();
        if self.listens(frame) && !tiles.is_empty() {
            self.pick_tile(ui, frame, grid, &tiles);
        }
        let is_ours = frame.is_local(position.actor);
        let color = ui.seat_color(position.actor.index());
        ui.scope(|ui| {
            ui.fade(self.waited / INPUT_LOCK_SECONDS * if is_ours { 1.0 } else { 0.35 });
            for &tile in &tiles {
                let chosen = self.sent.or(self.aim) == Some(Act::Move(tile));
                light(ui, position, tile, grid.cell(tile), color, chosen, is_ours);
            }
        });
    }

    fn pick_tile(&mut self, ui: &mut Ui, frame: &Frame<Duel>, grid: Grid, tiles: &[Tile]) {
        let (position, mut asked) = (frame.state.position(), None);
        for &tile in tiles {
            let (id, cell) = (target_id(Act::Move(tile)), grid.cell(tile));
            ui.mark(&id, cell);
            if ui.spoken_button(&id, cell, &speech::a_move(position, tile)) {
                asked = Some(Act::Move(tile));
            }
        }
        let reach = grid.tile * if ui.device() == Device::Touch { FINGER_REACH } else { 0.5 };
        let under = |point: Vec2| {
            let away = |tile: Tile| (grid.cell(tile).center() - point).abs().max_element();
            let nearest = tiles.iter().copied().min_by(|&a, &b| away(a).total_cmp(&away(b)));
            nearest.filter(|&tile| away(tile) <= reach).map(Act::Move)
        };
        let (pointer, controls) = (ui.pointer(), frame.turn_controls(position.actor));
        if matches!(ui.device(), Device::Mouse | Device::Touch)
            && !frame.is_on_phone(position.actor)
        {
            self.aim = pointer.click.or(pointer.position).and_then(under);
        }
        let home = position.acting().tile;
        for &control in &controls.steps {
            let aim = step(home, self.aim(), control, tiles);
            if aim != self.aim() {
                ui.play(sound::TICK);
                self.aim = aim.map(Act::Move);
                aim.iter().for_each(|&tile| ui.announce(&speech::a_move(position, tile)));
            } else if way(control).is_some() {
                ui.announce("No further that way");
            }
        }
        let clicked = pointer.click.and_then(under).or(asked);
        match clicked.or(self.aim.filter(|_| controls.pressed(Control::Primary))) {
            Some(act) => self.send(frame, act),
            None if controls.pressed(Control::Primary) => ui.play(sound::REFUSE),
            None => {}
        }
    }

    /// Draws two buttons. Left and right choose between them, from the one that the clock would play.
    pub fn offer_pair(
        &mut self,
        ui: &mut Ui,
        frame: &Frame<Duel>,
        row: Rect,
        pair: [(Act, &str); 2],
    ) {
        let position = frame.state.position();
        let (legal, default) = (position.legal_acts(), position.default_act());
        let (listens, controls) = (self.listens(frame), frame.turn_controls(position.actor));
        let has_focus = matches!(ui.device(), Device::Keys | Device::Pad);
        let sides = [Control::Left, Control::Right];
        for ((act, _), side) in pair.into_iter().zip(sides) {
            if controls.pressed(side) && legal.contains(&act) {
                ui.play(sound::TICK);
                self.aim = Some(act);
            }
        }
        for ((act, label), rect) in pair.into_iter().zip(row.columns::<2>(theme::GAP)) {
            let (id, enabled) = (target_id(act), listens && legal.contains(&act));
            let mut button = Button::new(label).id(&id).irreversible().enabled(enabled);
            if self.sent.or(default) == Some(act) {
                button = button.color(theme::GOLD);
            }
            let focused = self.aim.or(default) == Some(act);
            if enabled && focused && has_focus && self.sent.is_none() {
                let other = pair
                    .iter()
                    .zip(["Left", "Right"])
                    .find(|(it, _)| it.0 != act && legal.contains(&it.0));
                let other = other.map(|((_, label), side)| format!(" {side} for {label}."));
                ui.status("duel choice", &format!("{label}.{}", other.unwrap_or_default()));
            }
            let is_chosen =
                focused && controls.pressed(Control::Primary) || controls.choices.contains(&id);
            if ui.button(rect, button) || enabled && is_chosen {
                self.send(frame, act);
            }
            ui.focus_ring(
                rect,
                11.0,
                Response { focused: focused && has_focus, ..Response::default() },
            );
        }
    }
}

fn destination(act: Act) -> Option<Tile> {
    if let Act::Move(tile) = act { Some(tile) } else { None }
}

/// The name by which tests and phones know the tile or button for an act.
pub fn target_id(act: Act) -> String {
    match act {
        Act::Move(Tile { x, y }) => format!("cell-{x}-{y}"),
        other => format!("{other:?}").to_lowercase(),
    }
}

/// Where a direction takes the cursor: on along its line, or else round to that side of `home`.
fn step(home: Tile, aim: Option<Tile>, control: Control, tiles: &[Tile]) -> Option<Tile> {
    let (east, south) = match control {
        Control::Up => (0, -1),
        Control::Down => (0, 1),
        Control::Left => (-1, 0),
        Control::Right => (1, 0),
        Control::Primary => return aim,
        Control::Secondary => return None,
    };
    let from = aim.unwrap_or(home);
    let in_line = if east == 0 { from.x == home.x } else { from.y == home.y };
    let mut next = if in_line { from } else { home }.shifted(east, south);
    if next == home {
        next = home.shifted(east, south);
    }
    if tiles.contains(&next) { Some(next) } else { aim }
}

/// Lights a tile in reach. Shapes, not colours, say what a move there leads to.
fn light(
    ui: &mut Ui,
    position: &Position,
    tile: Tile,
    cell: Rect,
    color: Color,
    chosen: bool,
    hints: bool,
) {
    let (face, radius) = (cell.inset(cell.w * 0.07), cell.w * 0.12);
    let bare = position.weapon_at(tile).is_none();
    if bare {
        ui.round_rect(face, radius, color.lighter(0.3).alpha(if chosen { 0.6 } else { 0.3 }));
    }
    ui.border(face, radius, cell.w * 0.045, color);
    let (at, size) =
        if bare { (cell.center(), cell.w) } else { (cell.at(0.24, 0.24), cell.w * 0.7) };
    if tile.is_beside(position.waiting().tile) {
        ui.sprite(Sprite::new("duel/swords", at, size * 0.8));
    } else if hints && position.is_exposed(tile) {
        ui.sprite(Sprite::new("duel/danger", at, size * 0.5));
    } else if bare {
        ui.circle(at, size * 0.08, color.lighter(0.5));
    }
    if chosen {
        ui.art("duel/cursor", cell.inset(-cell.w * 0.06));
    }
}

#[cfg(test)]
mod tests {
    use super::Control::{Down, Left, Right, Up};
    use super::*;

    fn cursor_after(controls: &[Control]) -> Option<(u8, u8)> {
        let tiles = [(5, 4), (6, 4), (3, 4), (4, 3)].map(|(x, y)| Tile::new(x, y));
        let press = |aim, &control| step(Tile::new(4, 4), aim, control, &tiles);
        controls.iter().fold(None, press).map(|tile| (tile.x, tile.y))
    }

    #[test]
    fn the_cursor_goes_along_a_line_and_stops_at_its_end() {
        assert_eq!(cursor_after(&[Right]), Some((5, 4)));
        assert_eq!(cursor_after(&[Right, Right, Right]), Some((6, 4)));
        assert_eq!(cursor_after(&[Down]), None);
    }

    #[test]
    fn the_cursor_skips_the_player_and_turns_corners() {
        assert_eq!(cursor_after(&[Right, Left]), Some((3, 4)));
        assert_eq!(cursor_after(&[Right, Right, Up]), Some((4, 3)));
    }
}
