//! The players, in the order of their turns, with what they hold.

use peercade_rules::conquest::Holding;
use peercade_sim::{Seat, Simulation};
use peercade_ui::{Rect, Text, Ui, Vec2, theme};

use super::visibility::Visibility;
use super::{Frame, words};

/// The least height at which a row has two lines.
const TWO_LINES: f32 = 32.0;
/// A narrower card has only its badge and its territories.
const NAMES_FROM: f32 = 70.0;

pub fn draw(ui: &mut Ui, frame: &Frame, visibility: Visibility, rect: Rect) {
    let (seats, holdings) = (frame.seats.len(), frame.state.holdings());
    let fitting_rows = ((rect.h + 4.0) / (TWO_LINES + 4.0)).max(1.0) as usize;
    let columns = seats.div_ceil(fitting_rows);
    let cells = rect.grid(columns, seats.div_ceil(columns), 4.0);
    let mut order = frame.state.order_of_play();
    if frame.state.rules().simultaneous {
        order.sort_by_key(|&seat| (frame.state.team(seat).map(|team| team.0), seat));
    }
    for (seat, cell) in order.into_iter().zip(cells) {
        let knows_troops = match visibility {
            Visibility::Of(viewer) => frame.state.is_friend(viewer, Some(seat)),
            other => other == Visibility::All,
        };
        ui.scope(|ui| card(ui, frame, seat, holdings[seat.index()], knows_troops, cell));
    }
}

fn card(ui: &mut Ui, frame: &Frame, seat: Seat, holding: Holding, knows_troops: bool, cell: Rect) {
    let (state, color) = (frame.state, ui.seat_color(seat.index()));
    let is_out = holding.territories == 0;
    ui.fade(if is_out { 0.45 } else { 1.0 });
    let share = f32::from(holding.territories) / state.map().ids().count() as f32;
    ui.keep(("card", seat.0, cell.bits(), share.to_bits(), state.awaits(seat)), |ui| {
        ui.round_rect(cell, 9.0, theme::PANEL);
        // The card fills up as its player takes the map.
        ui.scope(|ui| {
            ui.clip(Rect { w: cell.w * share, ..cell });
            ui.round_rect(cell, 9.0, color.alpha(0.22));
        });
        if state.awaits(seat) {
            ui.border(cell, 9.0, 2.0, color);
        }
    });

    let is_wide = cell.w > 170.0;
    let mut inner = cell.pad(if is_wide { 7.0 } else { 4.0 }, 3.0);
    let side = inner.h.min(if is_wide { 28.0 } else { 17.0 });
    let centre = inner.cut_left(side).center();
    ui.badge(seat.index(), centre, side);
    if let Some(team) = state.team(seat) {
        let corner = if is_wide { Vec2::splat(side * 0.36) } else { Vec2::Y * side * 0.62 };
        ui.team_badge(team.0.into(), centre + corner, 14.0);
    }
    inner.cut_left(if is_wide { 7.0 } else { 3.0 });
    if cell.w < NAMES_FROM {
        return ui.label(&holding.territories.to_string(), inner, Text::new(13.0).bold().center());
    }
    let [mut top, bottom] = inner.rows(0.0);
    let small = Text::new(if is_wide { 12.5 } else { 11.0 }).color(theme::MUTED);
    if state.player(seat).hill_turns > 0 {
        let count = words::hill_count(state, seat);
        ui.label(&count, top.cut_right(22.0), small.bold().color(theme::GOLD).right());
        if is_wide {
            ui.art(words::HILL.art, top.cut_right(18.0));
        }
    }
    let you = if is_wide && frame.local_seats() == [seat] { " (you)" } else { "" };
    let style = Text::new(if is_wide { 14.5 } else { 12.0 }).bold();
    let name = format!("{}{you}", frame.name(seat));
    ui.name(if ui.measure(&name, style) <= top.w { &name } else { frame.name(seat) }, top, style);

    let troops = if knows_troops { holding.troops.to_string() } else { "?".to_owned() };
    let figures = match holding.territories {
        0 => "Out".to_owned(),
        1 if is_wide => format!("1 territory · {troops} troops"),
        count if is_wide => format!("{count} territories · {troops} troops"),
        count => format!("{count} · {troops}"),
    };
    ui.label(&figures, bottom, small);
}
