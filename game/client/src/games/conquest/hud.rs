//! All round the map: the clock, the prompt, the legend and the banner.

use std::f32::consts::{FRAC_PI_2, TAU};

use peercade_rules::conquest::{Conquest, Phase, PowerUp, Terrain};
use peercade_ui::{Color, Rect, Sprite, Text, Ui, ease_out, theme};

use super::scene::{BANNER_SECONDS, Banner, HURRY_SECONDS};
use super::{Frame, graph, words};

pub const GAP: f32 = 6.0;

/// Where each part goes.
#[derive(Default)]
pub struct Layout {
    pub map: Rect,
    pub status: Rect,
    pub roster: Rect,
    pub legend: Rect,
    /// The mini-map and the zoom buttons.
    pub navigation: Rect,
    pub prompt: Rect,
    pub tools: Rect,
}

impl Layout {
    pub fn new(frame: &Frame) -> Layout {
        if frame.demo {
            return Layout { map: frame.area, ..Layout::default() };
        }
        let (mut area, seats) = (frame.area.inset(GAP), frame.seats.len() as f32);
        let tool_row = if frame.local_seats().is_empty() { 0.0 } else { theme::ROW + GAP };
        let mut layout = Layout::default();
        if area.w < area.h * 1.1 {
            layout.status = area.cut_top(48.0);
            layout.navigation = layout.status.cut_right((area.w * 0.3).clamp(102.0, 140.0));
            layout.status.cut_right(GAP);
            layout.roster = area.cut_top((seats / 4.0).ceil() * 40.0 + GAP).pad(0.0, GAP / 2.0);
            layout.tools = area.cut_bottom(tool_row);
        } else {
            let mut side = area.cut_right((area.w * 0.24).clamp(212.0, 236.0));
            area.cut_right(GAP);
            layout.status = side.cut_top(if side.h > 420.0 { 62.0 } else { 46.0 });
            layout.tools = side.cut_bottom(2.0 * tool_row);
            let spare = side.h - seats * 36.0 - GAP;
            layout.navigation = side.cut_bottom(if spare >= 130.0 { 120.0 } else { theme::ROW });
            layout.roster = side.cut_top(seats * 48.0 + GAP).pad(0.0, GAP / 2.0);
            layout.legend = side;
        }
        layout.prompt = area.cut_bottom(if area.h > 420.0 || area.w < 480.0 { 54.0 } else { 46.0 });
        Layout { map: area, ..layout }
    }
}

/// Whose turn it is, the clock, and the round with its limit.
pub fn status(ui: &mut Ui, frame: &Frame, rect: Rect) {
    let (turn, rules) = (frame.state.turn(), frame.state.rules());
    ui.panel(rect);
    let mut inner = rect.pad(8.0, 4.0);
    let (dial, radius) = (inner.cut_left(inner.h).center(), inner.h * 0.44);
    let round = frame.state.round().filter(|_| frame.state.ending().is_none());
    let own = if round.is_some() { theme::GOLD } else { ui.seat_color(turn.seat.index()) };
    let (number, share, color) = match round.map(|it| (it.phase, it.steps())) {
        Some((Phase::Revealing, _)) => (0, 0.0, own),
        Some((Phase::Resolving { steps_done }, steps)) => {
            (steps_done.into(), f32::from(steps_done) / f32::from(steps.max(1)), theme::INFO)
        }
        _ => {
            let seconds = words::seconds_left(frame.state);
            let left = f32::from(turn.ticks_left) / f32::from(rules.turn_ticks);
            (seconds, left, if seconds <= HURRY_SECONDS { theme::BAD } else { own })
        }
    };
    ui.ring(dial, radius, 4.0, theme::RAISED);
    ui.arc(dial, radius, -FRAC_PI_2, TAU * share - FRAC_PI_2, 4.0, color);
    ui.text(&number.to_string(), dial, Text::new(radius * 0.85).bold().center());

    inner.cut_left(8.0);
    let [top, bottom] = inner.at_most(inner.w, 40.0).rows(0.0);
    let title = Text::new(17.0).title().color(own.lighter(0.2));
    let whose = match round.map(|it| it.phase) {
        _ if frame.state.ending().is_some() => "The end".to_owned(),
        Some(Phase::Ordering) => "Give orders".to_owned(),
        Some(_) => "To battle!".to_owned(),
        None => words::turn_of(frame, turn.seat),
    };
    let fits = round.is_some() || ui.measure(&whose, title) * 0.8 < top.w;
    ui.name(if fits { &whose } else { frame.name(turn.seat) }, top, title);
    let last = turn.round == rules.round_limit;
    let round = format!("Round {} of {}", turn.round, rules.round_limit);
    ui.label(&round, bottom, if last { Text::SMALL.bold().color(theme::BAD) } else { Text::SMALL });
}

/// What to do, over a line of detail.
pub fn prompt(ui: &mut Ui, rect: Rect, headline: (&str, Color), detail: &str) {
    let [top, bottom] = rect.pad(2.0, 0.0).rows(0.0);
    let size = if rect.h > 50.0 && rect.w > 420.0 { 18.0 } else { 15.0 };
    ui.label(headline.0, top, Text::new(size).bold().center().color(headline.1));
    ui.label(detail, bottom, Text::new(size - 3.0).center().color(theme::MUTED));
}

/// The effects of the options that are on, and the story so far, as far as there is room.
pub fn legend(ui: &mut Ui, state: &Conquest, mut rect: Rect) {
    const LINE: f32 = 30.0;
    let rules = state.rules();
    let grounds = [Terrain::Mountains, Terrain::Forest, Terrain::Water].map(words::terrain);
    let features = [rules.capitals.then_some(words::CAPITAL), rules.hill.then_some(words::HILL)]
        .into_iter()
        .chain(grounds.map(|ground| ground.filter(|_| rules.terrain)))
        .chain(PowerUp::ALL.map(|kind| rules.power_ups.then(|| words::power_up(kind))));
    for feature in features.flatten().take((rect.h / LINE) as usize) {
        let mut line = rect.cut_top(LINE).pad(4.0, 0.0);
        ui.sprite(Sprite::new(feature.art, line.cut_left(LINE).center(), 25.0));
        ui.label(feature.effect, line.pad(4.0, 0.0), Text::SMALL);
    }
    if rect.h > graph::HEIGHT + GAP && state.turn().round > 1 {
        graph::territories(ui, state, rect.cut_bottom(graph::HEIGHT));
    }
}

/// Draws an announcement where the prompt otherwise is.
pub fn banner(ui: &mut Ui, banner: &Banner, place: Rect) {
    let age = ui.time() - banner.start;
    let style = Text::new(24.0).title().center();
    let grown = if ui.prefs.reduced_motion { 1.0 } else { ease_out(age / 0.3) };
    let mut plate = place.pad(0.0, 3.0).at_most(ui.measure(&banner.text, style) + 84.0, 46.0);
    ui.scope(|ui| {
        ui.fade((age / 0.15).min((BANNER_SECONDS - age) / 0.3));
        let shape = plate.centered(plate.w * (0.7 + 0.3 * grown), plate.h);
        ui.round_rect(shape, 23.0, theme::INK);
        ui.border(shape, 23.0, 2.5, ui.seat_color(banner.seat.index()));
        ui.badge(banner.seat.index(), plate.cut_left(48.0).center(), 28.0);
        plate.cut_right(16.0);
        ui.label(&banner.text, plate, style);
    });
}
