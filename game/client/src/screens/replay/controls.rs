//! The buttons, keys and bar that move a replay.

use peercade_sim::Tick;
use peercade_ui::{Button, Device, Key, Rect, Text, Ui, theme, vec2};

use super::player::ReplayPlayer;
use crate::screens::words;

const SKIP_SECONDS: i32 = 10;
const BUTTONS_WIDTH: f32 = 5.0 * theme::ROW + 4.0 * 2.0;
const SPEED_WIDTH: f32 = 2.0 * theme::ROW + 30.0;

/// Takes its keys before any widget can.
pub fn shortcuts(ui: &mut Ui, player: &mut ReplayPlayer) {
    if ui.key(Key::Space) {
        player.toggle();
    }
    // A gamepad needs its arrows to get from button to button.
    if ui.device() != Device::Pad {
        let mut way = |less, more| i8::from(ui.key(more)) - i8::from(ui.key(less));
        player.skip(SKIP_SECONDS * i32::from(way(Key::Left, Key::Right)));
        player.change_speed(way(Key::Down, Key::Up).into());
    }
}

/// Takes its room off the bottom of `area`: one row, or two in a narrow window.
pub fn show(ui: &mut Ui, area: &mut Rect, player: &mut ReplayPlayer) {
    let mut row = area.cut_bottom(theme::ROW + 8.0).pad(6.0, 4.0);
    buttons(ui, row.cut_left(BUTTONS_WIDTH), player);
    let has_two_rows = area.is_upright() && row.w < 400.0;
    let mut rest = if has_two_rows { area.cut_bottom(theme::ROW).pad(6.0, 0.0) } else { row };
    speed(ui, rest.cut_right(SPEED_WIDTH), player);
    let [now, end] =
        [player.tick(), player.end()].map(|at| words::clock(at.0 / player.ticks_per_second()));
    let place = if has_two_rows { row } else { rest.cut_right((rest.w * 0.3).min(96.0)) };
    ui.label(&format!("{now} / {end}"), place, Text::new(14.0).bold().center());
    bar(ui, rest, player);
}

fn buttons(ui: &mut Ui, row: Rect, player: &mut ReplayPlayer) {
    let [rewind, back, play, on, forward] = row.columns(2.0);
    if ui.button(rewind, Button::symbol("rewind", "ui/rewind", "Skip back")) {
        player.skip(-SKIP_SECONDS);
    }
    if ui.button(back, Button::symbol("step-back", "ui/step-back", "Step back").key(Key::Char(',')))
    {
        player.single_step(false);
    }
    let (icon, name) = match (player.is_playing(), player.is_at_end()) {
        (true, _) => ("ui/pause", "Pause"),
        (false, true) => ("ui/again", "Play again"),
        (false, false) => ("ui/play", "Play"),
    };
    if ui.button(play, Button::symbol("play", icon, name).primary()) {
        player.toggle();
    }
    if ui.button(on, Button::symbol("step", "ui/step", "Step on").key(Key::Char('.'))) {
        player.single_step(true);
    }
    if ui.button(forward, Button::symbol("forward", "ui/forward", "Skip on")) {
        player.skip(SKIP_SECONDS);
    }
}

fn speed(ui: &mut Ui, mut row: Rect, player: &mut ReplayPlayer) {
    let (slower, faster) = (row.cut_left(theme::ROW), row.cut_right(theme::ROW));
    let less = ui.button(slower, Button::symbol("slower", "ui/minus", "Slower").flat());
    let more = ui.button(faster, Button::symbol("faster", "ui/plus", "Faster").flat());
    player.change_speed(isize::from(more) - isize::from(less));
    ui.label(&player.speed_name(), row, Text::new(18.0).bold().center());
}

fn bar(ui: &mut Ui, row: Rect, player: &mut ReplayPlayer) {
    let (track, ticks) = (row.centered(row.w - 20.0, 8.0), player.end().0.max(1) as f32);
    ui.mark("seek", row);
    if let Some(grip) = ui.contacts().iter().find(|contact| row.contains(contact.start)) {
        let share = ((grip.position.x - track.x) / track.w).clamp(0.0, 1.0);
        player.seek(Tick((share * ticks).round() as u32));
    }
    let share = player.tick().0 as f32 / ticks;
    ui.bar(track, player.playback().checked().0 as f32 / ticks, theme::LINE);
    ui.round_rect(Rect { w: track.w * share, ..track }, track.h, theme::GOLD);
    ui.circle(vec2(track.x + track.w * share, track.center().y), 10.0, theme::TEXT);
}
