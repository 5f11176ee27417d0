//! All round the map: the clock, the prompt, the buttons and the banner.

use std::f32::consts::{FRAC_PI_2, TAU};

use peercade_rules::conquest::{Conquest, PowerUp, Terrain};
use peercade_ui::{Button, Color, Device, Key, Rect, Response, Sprite, Text, Ui, ease_out, theme};

use super::input::{OrderInput, Tool};
use super::prompt;
use super::scene::{BANNER_SECONDS, Banner, HURRY_SECONDS};
use super::selection::Selection;
use super::{Frame, graph, words};

const GAP: f32 = 6.0;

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
    let seconds = words::seconds_left(frame.state);
    let color =
        if seconds <= HURRY_SECONDS { theme::BAD } else { ui.seat_color(turn.seat.index()) };
    let left = f32::from(turn.ticks_left) / f32::from(rules.turn_ticks);
    ui.ring(dial, radius, 4.0, theme::RAISED);
    ui.arc(dial, radius, -FRAC_PI_2, TAU * left - FRAC_PI_2, 4.0, color);
    ui.text(&seconds.to_string(), dial, Text::new(radius * 0.85).bold().center());

    inner.cut_left(8.0);
    let [top, bottom] = inner.at_most(inner.w, 40.0).rows(0.0);
    let title = Text::new(17.0).title().color(ui.seat_color(turn.seat.index()).lighter(0.2));
    let over = frame.state.ending().map(|_| "The end".to_owned());
    let whose = over.unwrap_or_else(|| words::turn_of(frame, turn.seat));
    ui.name(
        if ui.measure(&whose, title) * 0.8 < top.w { &whose } else { frame.name(turn.seat) },
        top,
        title,
    );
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

pub fn tools(ui: &mut Ui, frame: &Frame, input: &mut OrderInput, mut rect: Rect) {
    if rect.is_empty() {
        return;
    }
    let tools = input.tools(frame.state);
    let minor = tools.len() - 1;
    rect.cut_top(GAP);
    let main = match rect.h > 2.0 * theme::ROW {
        true => rect.cut_bottom(theme::ROW),
        false if minor == 0 => rect,
        false => rect.cut_right(rect.w * 0.38),
    };
    let mut row =
        Rect { h: theme::ROW, w: rect.w + if main.y > rect.y { GAP } else { 0.0 }, ..rect };
    let mut cells = vec![main];
    for (at, tool) in tools[..minor].iter().enumerate().rev() {
        let width = if matches!(tool, Tool::PowerUp(_) | Tool::Zoom) {
            theme::ROW + GAP
        } else if tools[0] == Tool::Zoom {
            row.w - theme::ROW - GAP
        } else {
            row.w / (at + 1) as f32
        };
        let cell = row.cut_right(width);
        cells.push(Rect { w: cell.w - GAP, ..cell });
    }
    for ((at, &tool), cell) in tools.iter().enumerate().zip(cells.into_iter().rev()) {
        if button(ui, frame, input, tool, cell) {
            input.press(ui, frame, tool);
        }
        let focused = input.tool_focus.map(|focus| focus.min(minor)) == Some(at);
        ui.focus_ring(cell, 11.0, Response { focused, ..Response::default() });
    }
}

fn button(ui: &mut Ui, frame: &Frame, input: &OrderInput, tool: Tool, cell: Rect) -> bool {
    let state = frame.state;
    let moves = match input.playing() {
        Some(_) if cell.w > 150.0 => format!("Move troops ({})", state.turn().moves_left),
        Some(_) => format!("Move {}", state.turn().moves_left),
        None => "Move".to_owned(),
    };
    let button = match tool {
        Tool::Move => {
            Button::new(&moves).id("move").key(Key::Char('m')).selected(input.selection.is_moving())
        }
        // It turns gold once there is little else to do.
        Tool::EndTurn if input.playing().is_some() && !prompt::has_good_attack(state) => {
            Button::new("End turn").key(Key::Char('e')).irreversible().color(theme::GOLD)
        }
        Tool::EndTurn => Button::new("End turn").key(Key::Char('e')).irreversible(),
        Tool::PowerUp(kind) => Button::new("")
            .spoken(words::power_up(kind).name)
            .id(words::power_up(kind).art.trim_start_matches("conquest/"))
            .key(Key::Char(char::from(b'1' + kind as u8)))
            .selected(input.selection == Selection::Aiming(kind)),
        Tool::Zoom => Button::symbol("zoom", "conquest/fit", "Zoom"),
        Tool::Cancel => Button::symbol("cancel", "ui/close", "Cancel"),
        Tool::Fewer => Button::new("Less").id("fewer"),
        Tool::More => Button::new("More"),
        Tool::Send => Button::new("Send").color(theme::GOLD),
        Tool::Reveal => Button::new("Show my map").color(theme::GOLD),
    };
    let pressed = ui.button(cell, button.enabled(input.is_enabled(frame, tool)));
    if let Tool::PowerUp(kind) = tool {
        ui.sprite(Sprite::new(words::power_up(kind).art, cell.at(0.5, 0.47), cell.w - 4.0));
        let held = input.playing().map_or(1, |seat| state.player(seat).holds(kind));
        if held > 1 {
            ui.text(
                &held.to_string(),
                cell.at(0.82, 0.8),
                Text::new(14.0).bold().center().outlined(),
            );
        }
    }
    pressed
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

/// How to do it, for one who has not yet attacked.
pub fn first_tip(ui: &Ui, selection: Selection) -> Option<&'static str> {
    let picking = match ui.device() {
        Device::Mouse => "Click it, and then click a neighbour. The numbers are troops.",
        Device::Touch => "Tap it, and then tap a neighbour. The numbers are troops.",
        Device::Keys | Device::Pad => {
            "Steer the cursor and confirm. The other button reaches End turn."
        }
    };
    match selection {
        Selection::Empty => Some(picking),
        Selection::Attacker(_) => Some("Each shows your chance of taking it."),
        _ => None,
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
