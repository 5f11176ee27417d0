//! A game's controls, in the terms of the device in each player's hand.

use peercade_profile::{Bindings, Control};
use peercade_session::LocalId;
use peercade_sim::Seat;
use peercade_ui::{Device, Rect, Text, Ui, theme};

use crate::controls::{Devices, KeyboardLayout};
use crate::games::Hint;
use crate::phones::is_phone;

const ACTION: Text = Text::new(13.0).bold();
const WORDS: Text = Text::new(13.0).color(theme::MUTED);
const CAP_HEIGHT: f32 = 22.0;
/// The space between two hints on a line.
const SPACE: f32 = 18.0;

/// As many hints as fit side by side.
#[derive(Default)]
pub struct Line(Vec<Piece>);

enum Piece {
    Badge(usize),
    Action(&'static str),
    Cap(String),
    Words(String),
    Space,
}

/// The hints for `players`, in lines no wider than `width`. Several players each have their own,
/// behind their badge, and a phone shows its player's itself. Hints share a line only if they are `packed`.
pub fn lines(
    ui: &Ui,
    hints: &[Hint],
    (devices, players): (&Devices, &[(Seat, LocalId)]),
    width: f32,
    packed: bool,
) -> Vec<Line> {
    let mut lines = Vec::<Line>::new();
    let own = || players.iter().filter(|(_, player)| !is_phone(*player));
    let each = hints.iter().flat_map(|hint| own().map(move |&player| (hint, player)));
    for hint in each.filter_map(|(hint, player)| pieces(hint, devices, player, players.len() > 1)) {
        match lines
            .last_mut()
            .filter(|line| packed && line.width(ui) + SPACE + hint.width(ui) <= width)
        {
            Some(line) => line.0.push(Piece::Space),
            None => lines.push(Line::default()),
        }
        for piece in hint.0 {
            match lines.last_mut().filter(|line| line.width(ui) + piece.width(ui) <= width) {
                Some(line) => line.0.push(piece),
                None => lines.push(Line(vec![piece])),
            }
        }
    }
    lines
}

impl Line {
    pub fn width(&self, ui: &Ui) -> f32 {
        self.0.iter().map(|piece| piece.width(ui)).sum()
    }

    /// Draws it from the left of `rect`.
    pub fn show(&self, ui: &mut Ui, mut rect: Rect) {
        for piece in &self.0 {
            let cell = rect.cut_left(piece.width(ui));
            match piece {
                Piece::Badge(player) => ui.badge(*player, cell.at(0.4, 0.5), 17.0),
                Piece::Action(action) => ui.label(action, cell, ACTION),
                Piece::Cap(key) => _ = ui.keycap(cell.at_most(cell.w, CAP_HEIGHT), key),
                Piece::Words(words) => ui.label(words, cell.pad(2.0, 0.0), WORDS),
                Piece::Space => {}
            }
        }
    }
}

impl Piece {
    fn width(&self, ui: &Ui) -> f32 {
        match self {
            Piece::Badge(_) => 22.0,
            Piece::Action(action) => ui.measure(action, ACTION) + 7.0,
            Piece::Cap(key) => ui.measure(key, Text::new(11.0).bold()).max(8.8) + 16.0,
            Piece::Words(words) => ui.measure(words, WORDS) + 7.0,
            Piece::Space => SPACE,
        }
    }
}

/// One player's hint, if it has something to say on their device.
fn pieces(
    hint: &Hint,
    devices: &Devices,
    (seat, player): (Seat, LocalId),
    several: bool,
) -> Option<Line> {
    use Control::*;
    let (device, mut how) = (devices.device_of(player), Vec::new());
    if let Some(set) = devices.bindings(player) {
        let of = |set: &Bindings, group: &[Control]| {
            let keys = group.iter().filter(|it| hint.controls.contains(it)).map(|&it| set[it]);
            caps(keys.collect(), &devices.layout)
        };
        how.extend(of(&set, &[Up, Left, Down, Right]));
        if devices.has_one_at_the_keys() && device != Device::Pad && !how.is_empty() {
            how.push(Piece::Words("or".into()));
            how.extend(of(&devices.preferences.keys[1], &[Up, Left, Down, Right]));
        }
        how.extend(of(&set, &[Primary, Secondary]));
    }
    let words = match device {
        _ if player != devices.first_player() => "",
        Device::Touch => hint.touch,
        Device::Pad => "",
        Device::Mouse | Device::Keys => hint.mouse,
    };
    let lead = if how.is_empty() { "" } else { "· " };
    how.extend((!words.is_empty()).then(|| Piece::Words(format!("{lead}{words}"))));
    let is_own = several && how.iter().any(|piece| matches!(piece, Piece::Cap(_)));
    let head = is_own
        .then_some(Piece::Badge(seat.index()))
        .into_iter()
        .chain([Piece::Action(hint.action)]);
    (!how.is_empty()).then(|| Line(head.chain(how).collect()))
}

/// The caps of these keys, with a whole cluster as one.
fn caps(names: Vec<&str>, layout: &KeyboardLayout) -> Vec<Piece> {
    for (prefix, cluster) in [("Arrow", "Arrows"), ("DPad", "Stick or D-pad")] {
        if names.len() > 1 && names.iter().all(|name| name.starts_with(prefix)) {
            return vec![Piece::Cap(cluster.into())];
        }
    }
    names.into_iter().map(|name| Piece::Cap(layout.label(name))).collect()
}
