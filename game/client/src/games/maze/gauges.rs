//! Scores, lives, the level and the clock, beside the maze or above and below it.

use peercade_rules::maze::{Dir, FRUIT_POINTS, LIVES, Maze, Mode, Role, SECOND, fruit_of_level};
use peercade_sim::Seat;
use peercade_ui::{Color, Rect, Text, Ui, theme, vec2};

use super::look::{self, Pip};
use crate::games::Frame;

const CARD_HEIGHT: f32 = 68.0;
/// A card of this height has no room for a name.
const SLIM_HEIGHT: f32 = 30.0;
const STRIP_HEIGHT: f32 = 30.0;
const GAP: f32 = 6.0;
/// A co-op level's clock is no concern until this many seconds are left.
const HURRY_SECONDS: u16 = 45;

/// Draws the gauges, and gives the room that is left for the maze.
pub fn draw(ui: &mut Ui, frame: &Frame<Maze>) -> Rect {
    let (area, size) = (frame.area.inset(4.0), look::size(frame.state.board()));
    let (seats, tall) = (frame.state.players.len(), size.y / size.x);
    let card_rows = if seats > 4 { 2 } else { 1 };
    let above = if seats > 4 { 2.0 * SLIM_HEIGHT + GAP } else { CARD_HEIGHT };
    let beside = ((area.w - area.h / tall) / 2.0).clamp(100.0, 190.0);
    // The maze's width in each arrangement.
    let between_columns = (area.w - 2.0 * beside).min(area.h / tall);
    let between_rows = ((area.h - above - STRIP_HEIGHT) / tall).min(area.w);
    let in_corner = (area.w - beside).min((area.h - STRIP_HEIGHT) / tall);
    let stack_cards = |ui: &mut Ui, mut column: Rect| {
        let height = (column.h / seats as f32).min(CARD_HEIGHT + GAP + beside / 10.0);
        let gap = if seats > 4 { GAP / 2.0 } else { GAP };
        draw_cards(ui, frame, column.cut_top(height * seats as f32).grid(1, seats, gap));
    };
    // The maze leaves the middle only for a good deal more room, as on a phone held sideways.
    if in_corner > 1.15 * between_columns.max(between_rows) {
        let mut field = area.centered(in_corner + beside, in_corner * tall + STRIP_HEIGHT);
        stack_cards(ui, field.cut_right(beside).pad(GAP / 2.0, GAP));
        draw_strip(ui, frame.state, field.cut_bottom(STRIP_HEIGHT));
        field
    } else if between_columns >= between_rows {
        let mut field = area.centered(between_columns + 2.0 * beside, between_columns * tall);
        let [left, right] =
            [field.cut_left(beside), field.cut_right(beside)].map(|side| side.inset(GAP));
        stack_cards(ui, left);
        draw_column(ui, frame.state, right);
        field
    } else {
        let columns = seats.div_ceil(card_rows);
        let mut field = area.centered(area.w, between_rows * tall + above + STRIP_HEIGHT);
        let cards = field.cut_top(above).at_most(190.0 * columns as f32, above);
        draw_cards(ui, frame, cards.grid(columns, card_rows, GAP));
        let strip = field.cut_bottom(STRIP_HEIGHT).at_most(between_rows - 12.0, STRIP_HEIGHT);
        draw_strip(ui, frame.state, strip);
        field.fit(size)
    }
}

fn draw_cards(ui: &mut Ui, frame: &Frame<Maze>, cards: impl Iterator<Item = Rect>) {
    for (seat, card) in Seat::all(frame.state.players.len() as u8).zip(cards) {
        ui.scope(|ui| draw_card(ui, frame, seat, card));
    }
}

fn draw_card(ui: &mut Ui, frame: &Frame<Maze>, seat: Seat, card: Rect) {
    let (index, color) = (seat.index(), ui.seat_color(seat.index()));
    // A life is shown as lost only once it is lost for good.
    let (score, sure) = (frame.state.players[index].score, &frame.confirmed.players[index]);
    ui.round_rect(card, 10.0, theme::PANEL);
    if frame.is_local(seat) {
        ui.border(card, 10.0, 1.5, color.alpha(0.8));
    }
    if card.h < 2.0 * SLIM_HEIGHT {
        let mut room = card.pad(4.0, 2.0);
        ui.fade(if matches!(sure.role, Role::Out | Role::Resigned) { 0.45 } else { 1.0 });
        ui.badge(index, room.cut_left(21.0).at(0.45, 0.5), 18.0);
        let foot = room.cut_bottom(6.0).pad(1.0, 1.0);
        match frame.state.mode {
            Mode::Hunt { target } => ui.bar(foot, score as f32 / target as f32, color),
            Mode::Coop => {
                (0..).zip(foot.columns::<{ LIVES as usize }>(3.0)).for_each(|(life, cell)| {
                    ui.bar(cell, f32::from(life < sure.lives), color);
                })
            }
        }
        if room.h > 32.0 {
            ui.name(frame.name(seat), room.cut_top(16.0), Text::new(12.0).bold());
        }
        return ui.whole_label(&score.to_string(), room, Text::new(15.0).title().color(color));
    }
    let mut room = card.pad(8.0, 5.0);
    let (mut head, foot) = (room.cut_top(17.0), room.cut_bottom(16.0));
    ui.badge(index, head.cut_left(18.0).at(0.4, 0.5), 14.0);
    ui.name(frame.name(seat), head, Text::new(13.0).bold());
    let style = Text::new((room.h * 0.85).min(28.0).round()).title().color(color);
    ui.whole_label(&score.to_string(), room, style);
    match (sure.role, frame.state.mode) {
        (Role::Resigned, _) => ui.label("Gave up", foot, Text::SMALL),
        (Role::Out, _) => ui.label("Back next level", foot, Text::SMALL),
        (_, Mode::Hunt { target }) => {
            ui.bar(foot.centered(foot.w, 6.0), score as f32 / target as f32, color);
        }
        (_, Mode::Coop) => {
            for life in 0..LIVES {
                let at = foot.at(0.0, 0.5) + vec2(7.0 + 19.0 * f32::from(life), 0.0);
                if life < sure.lives {
                    Pip::new(color, Dir::Right, 0.6).draw(ui, at, 21.0);
                } else {
                    ui.ring(at, 5.0, 1.5, theme::LINE);
                }
            }
        }
    }
}

fn draw_column(ui: &mut Ui, maze: &Maze, mut column: Rect) {
    let height = (column.h / 4.0 - GAP).min(58.0);
    let mut gauge = |ui: &mut Ui, caption: &str, value: &str, color: Color| {
        let card = column.cut_top(height);
        column.cut_top(GAP);
        ui.round_rect(card, 10.0, theme::PANEL);
        let mut room = card.pad(8.0, 5.0);
        ui.label(caption, room.cut_top(18.0), Text::SMALL);
        ui.label(value, room, Text::new(20.0).title().color(color));
        room
    };
    gauge(ui, &maze.board().name, &format!("Level {}", maze.level), theme::TEXT);
    let (art, name) = look::fruit(maze.level);
    let points = FRUIT_POINTS[fruit_of_level(maze.level)];
    let mut room = gauge(ui, name, &points.to_string(), theme::TEXT);
    ui.art(art, room.cut_right(26.0));
    match maze.mode {
        Mode::Coop => gauge(ui, "Dots left", &maze.dots.count().to_string(), look::DOT),
        Mode::Hunt { target } => gauge(ui, "First to", &target.to_string(), theme::GOLD),
    };
    if let Some((time, color)) = clock(maze) {
        gauge(ui, "Time", &time, color);
    }
}

fn draw_strip(ui: &mut Ui, maze: &Maze, mut strip: Rect) {
    let style = Text::new(15.0).bold();
    ui.art(look::fruit(maze.level).0, strip.cut_left(28.0).inset(3.0));
    if let Some((time, color)) = clock(maze) {
        ui.label(&time, strip.cut_right(52.0), Text::new(18.0).title().right().color(color));
    }
    let detail = match maze.mode {
        Mode::Coop => maze.board().name.clone(),
        Mode::Hunt { target } => format!("First to {target}"),
    };
    ui.label(&format!("Level {} · {detail}", maze.level), strip, style);
}

/// The time left, if it matters.
fn clock(maze: &Maze) -> Option<(String, Color)> {
    let seconds = maze.clock.div_ceil(SECOND);
    let hurry = seconds <= HURRY_SECONDS;
    let time = format!("{}:{:02}", seconds / 60, seconds % 60);
    (hurry || maze.mode != Mode::Coop)
        .then_some((time, if hurry { theme::BAD } else { theme::TEXT }))
}
