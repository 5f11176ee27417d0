//! The buttons, keys and bar that move a replay.

use peercade_sim::Tick;
use peercade_ui::{Button, Device, Key, Rect, Text, Ui, theme, vec2};

use super::reel::Reel;
use crate::keep::words;

const SKIP_SECONDS: i32 = 10;
/// The width of all the buttons, where there is room.
const BUTTONS_WIDTH: f32 = 372.0;

/// Takes its keys before any widget can.
pub fn shortcuts(ui: &mut Ui, reel: &mut Reel) {
    if ui.key(Key::Space) {
        reel.toggle();
    }
    // A gamepad needs its arrows to get from button to button.
    if ui.device() != Device::Pad {
        let mut way = |less, more| i8::from(ui.key(more)) - i8::from(ui.key(less));
        reel.skip(SKIP_SECONDS * i32::from(way(Key::Left, Key::Right)));
        reel.change_speed(way(Key::Down, Key::Up).into());
    }
}

/// Takes its room off the bottom of `area`: one row, or two in a narrow window.
pub fn show(ui: &mut Ui, area: &mut Rect, reel: &mut Reel) {
    let mut row = area.cut_bottom(theme::ROW + 14.0).pad(8.0, 7.0);
    if row.w < 2.0 * BUTTONS_WIDTH {
        bar(ui, area.cut_bottom(36.0).pad(8.0, 0.0), reel);
        buttons(ui, row.at_most(BUTTONS_WIDTH, row.h), reel);
    } else {
        buttons(ui, row.cut_left(BUTTONS_WIDTH), reel);
        bar(ui, row.pad(8.0, 0.0), reel);
    }
}

fn buttons(ui: &mut Ui, row: Rect, reel: &mut Reel) {
    let [rewind, back, play, on, forward, slower, speed, faster] = row.columns(4.0);
    if ui.button(rewind, Button::symbol("rewind", "ui/rewind")) {
        reel.skip(-SKIP_SECONDS);
    }
    if ui.button(back, Button::symbol("step-back", "ui/step-back").key(Key::Char(','))) {
        reel.single_step(false);
    }
    let icon = match (reel.is_playing(), reel.is_at_end()) {
        (true, _) => "ui/pause",
        (false, true) => "ui/again",
        (false, false) => "ui/play",
    };
    if ui.button(play, Button::symbol("play", icon).primary()) {
        reel.toggle();
    }
    if ui.button(on, Button::symbol("step", "ui/step").key(Key::Char('.'))) {
        reel.single_step(true);
    }
    if ui.button(forward, Button::symbol("forward", "ui/forward")) {
        reel.skip(SKIP_SECONDS);
    }
    let less = ui.button(slower, Button::symbol("slower", "ui/minus").flat());
    let more = ui.button(faster, Button::symbol("faster", "ui/plus").flat());
    reel.change_speed(isize::from(more) - isize::from(less));
    ui.label(&reel.speed_name(), speed, Text::new(18.0).bold().center());
}

fn bar(ui: &mut Ui, mut row: Rect, reel: &mut Reel) {
    let [now, end] =
        [reel.tick(), reel.end()].map(|at| words::clock(at.0 / reel.ticks_per_second()));
    let style = Text::new(14.0).bold().right();
    let width = ui.measure(&format!("{end} / {end}"), style) + 8.0;
    ui.label(&format!("{now} / {end}"), row.cut_right(width), style);
    let (track, ticks) = (row.centered(row.w - 20.0, 8.0), reel.end().0.max(1) as f32);
    ui.mark("seek", row);
    if let Some(grip) = ui.contacts().iter().find(|contact| row.contains(contact.start)) {
        let share = ((grip.position.x - track.x) / track.w).clamp(0.0, 1.0);
        reel.seek(Tick((share * ticks).round() as u32));
    }
    let share = reel.tick().0 as f32 / ticks;
    ui.bar(track, reel.playback().checked().0 as f32 / ticks, theme::LINE);
    ui.round_rect(Rect { w: track.w * share, ..track }, track.h, theme::GOLD);
    ui.circle(vec2(track.x + track.w * share, track.center().y), 10.0, theme::TEXT);
}
