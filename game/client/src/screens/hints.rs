//! A game's controls, in the terms of the device in hand.

use peercade_profile::{Bindings, Control};
use peercade_ui::{Device, Rect, Text, Ui, theme};

use crate::controls::Devices;
use crate::games::{Hint, key_label};

/// The height of one hint.
pub const LINE: f32 = 30.0;
const WORDS: Text = Text::new(14.0).color(theme::MUTED);

/// The hints that have something to say on this device.
pub fn relevant(hints: &'static [Hint], device: Device) -> impl Iterator<Item = &'static Hint> {
    hints.iter().filter(move |hint| match device {
        Device::Touch => !hint.touch.is_empty(),
        Device::Pad => !hint.controls.is_empty(),
        Device::Mouse | Device::Keys => !hint.controls.is_empty() || !hint.mouse.is_empty(),
    })
}

/// Takes a line for each hint off `column`. Each of several `players` has their keys behind their badge.
pub fn show(
    ui: &mut Ui,
    column: &mut Rect,
    hints: &'static [Hint],
    devices: &Devices,
    players: usize,
) {
    let device = ui.device();
    let style = Text::new(14.0).bold();
    let widest =
        relevant(hints, device).map(|hint| ui.measure(hint.action, style)).fold(0.0, f32::max);
    for hint in relevant(hints, device) {
        let mut line = column.cut_top(LINE).pad(0.0, 3.0);
        ui.label(hint.action, line.cut_left((widest + 14.0).min(line.w * 0.4)), style);
        let sets =
            (0..players.max(1)).filter_map(|player| devices.bindings(player, players, device));
        for (player, set) in sets.enumerate().filter(|_| !hint.controls.is_empty()) {
            if players > 1 {
                ui.badge(player, line.cut_left(21.0).at(0.42, 0.5), 17.0);
            }
            for cap in caps(hint.controls, &set) {
                let width = ui.keycap(line, &cap);
                line.cut_left(width + 3.0);
            }
            if players == 1 && device != Device::Pad && hint.controls.contains(&Control::Left) {
                ui.label("or", line.cut_left(24.0), WORDS.center());
                let width =
                    ui.keycap(line, &caps(hint.controls, &devices.preferences.keys[1]).join(" "));
                line.cut_left(width);
            }
            line.cut_left(8.0);
        }
        let words = match device {
            Device::Touch => hint.touch,
            Device::Pad => "",
            Device::Mouse | Device::Keys => hint.mouse,
        };
        if device == Device::Touch
            || hint.controls.is_empty()
            || line.w > ui.measure(words, WORDS) * 0.78
        {
            ui.label(words, line, WORDS);
        }
    }
}

/// The keys of these controls. Directions go in the order of `WASD`, and a whole cluster as one.
fn caps(controls: &[Control], set: &Bindings) -> Vec<String> {
    use Control::*;
    let order = [Up, Left, Down, Right, Primary, Secondary].into_iter();
    let names: Vec<&str> = order.filter(|it| controls.contains(it)).map(|it| set[it]).collect();
    for (prefix, cluster) in [("Arrow", "Arrows"), ("DPad", "Stick or D-pad")] {
        if names.len() > 1 && names.iter().all(|name| name.starts_with(prefix)) {
            return vec![cluster.to_owned()];
        }
    }
    names.into_iter().map(key_label).collect()
}
