//! A game's controls, in the terms of the device in hand.

use peercade_profile::{Bindings, Control};
use peercade_ui::{Device, Rect, Text, Ui, theme};

use crate::controls::Devices;
use crate::games::{Hint, key_label};

/// The height of one hint.
pub const LINE: f32 = 30.0;
const ACTION: Text = Text::new(14.0).bold();
const WORDS: Text = Text::new(14.0).color(theme::MUTED);

/// The hints that have something to say on this device.
pub fn relevant(hints: &'static [Hint], device: Device) -> impl Iterator<Item = &'static Hint> {
    hints.iter().filter(move |hint| match device {
        Device::Touch => !hint.touch.is_empty(),
        Device::Pad => !hint.controls.is_empty(),
        Device::Mouse | Device::Keys => !hint.controls.is_empty() || !hint.mouse.is_empty(),
    })
}

/// The width that the hints would like.
pub fn width(ui: &Ui, hints: &'static [Hint], devices: &Devices, players: usize) -> f32 {
    let line =
        |hint| pieces(hint, devices, players, ui.device()).iter().map(|it| it.width(ui)).sum();
    action_width(ui, hints) + relevant(hints, ui.device()).map(line).fold(0.0, f32::max)
}

/// Takes a line for each hint off `column`. Each of several `players` has their keys behind their badge.
pub fn show(
    ui: &mut Ui,
    column: &mut Rect,
    hints: &'static [Hint],
    devices: &Devices,
    players: usize,
) {
    for hint in relevant(hints, ui.device()) {
        let mut line = column.cut_top(LINE).pad(0.0, 3.0);
        ui.label(hint.action, line.cut_left(action_width(ui, hints).min(line.w * 0.4)), ACTION);
        let pieces = pieces(hint, devices, players, ui.device());
        for (index, piece) in pieces.iter().enumerate() {
            let width = piece.width(ui);
            if index > 0 && width * 0.8 > line.w {
                break;
            }
            let cell = line.cut_left(width);
            match piece {
                Piece::Badge(player) => ui.badge(*player, cell.center(), 17.0),
                Piece::Cap(key) => _ = ui.keycap(cell, key),
                Piece::Words(words) => ui.label(words, cell.pad(3.0, 0.0), WORDS),
            }
        }
    }
}

enum Piece {
    Badge(usize),
    Cap(String),
    Words(String),
}

impl Piece {
    fn width(&self, ui: &Ui) -> f32 {
        match self {
            Piece::Badge(_) => 26.0,
            Piece::Cap(key) => ui.measure(key, Text::new(12.0).bold()).max(9.6) + 18.0,
            Piece::Words(words) => ui.measure(words, WORDS) + 9.0,
        }
    }
}

fn action_width(ui: &Ui, hints: &'static [Hint]) -> f32 {
    relevant(hints, ui.device()).map(|hint| ui.measure(hint.action, ACTION)).fold(0.0, f32::max)
        + 14.0
}

fn pieces(hint: &Hint, devices: &Devices, players: usize, device: Device) -> Vec<Piece> {
    use Control::*;
    let mut pieces = Vec::new();
    let sets = (0..players.max(1)).filter_map(|player| devices.bindings(player, players, device));
    for (player, set) in sets.enumerate().filter(|_| !hint.controls.is_empty()) {
        let of = |set: &Bindings, group: &[Control]| {
            caps(group.iter().filter(|it| hint.controls.contains(it)).map(|&it| set[it]).collect())
        };
        pieces.extend((players > 1).then_some(Piece::Badge(player)));
        pieces.extend(of(&set, &[Up, Left, Down, Right]));
        if players == 1 && device != Device::Pad && !pieces.is_empty() {
            pieces.push(Piece::Words("or".into()));
            pieces.extend(of(&devices.preferences.keys[1], &[Up, Left, Down, Right]));
        }
        pieces.extend(of(&set, &[Primary, Secondary]));
    }
    let words = match device {
        Device::Touch => hint.touch,
        Device::Pad => "",
        Device::Mouse | Device::Keys => hint.mouse,
    };
    let lead = if pieces.is_empty() { "" } else { "· " };
    pieces.extend((!words.is_empty()).then(|| Piece::Words(format!("{lead}{words}"))));
    pieces
}

/// The caps of these keys, with a whole cluster as one.
fn caps(names: Vec<&str>) -> Vec<Piece> {
    for (prefix, cluster) in [("Arrow", "Arrows"), ("DPad", "Stick or D-pad")] {
        if names.len() > 1 && names.iter().all(|name| name.starts_with(prefix)) {
            return vec![Piece::Cap(cluster.into())];
        }
    }
    names.into_iter().map(key_label).map(Piece::Cap).collect()
}
