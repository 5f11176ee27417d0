//! A cup's standings as a table.

use peercade_session::cup::{Contestant, Cup, FIRST_POINTS};
use peercade_ui::{Color, Rect, Text, Ui, theme};

use crate::games;

const HEAD: f32 = 34.0;
const LINE: f32 = 40.0;
/// How much a short table is enlarged at most, to be read across a room.
const LARGEST: f32 = 1.6;
const ROUND_WIDTH: f32 = 36.0;
/// How long the last match's points take to be added to the totals.
const COUNT_SECONDS: f32 = 1.2;

/// The colour of a place.
pub(super) fn medal(place: u8) -> Color {
    match place {
        1 => theme::GOLD,
        2 => Color::hex(0xd5d9ec),
        3 => Color::hex(0xe2965a),
        _ => theme::MUTED,
    }
}

/// Draws the table in `area`, as large as fits, and scrolling if it does not.
pub(super) fn large_table(
    ui: &mut Ui,
    area: Rect,
    cup: &Cup,
    is_local: impl Fn(Contestant) -> bool,
    age: f32,
) {
    let height = HEAD + cup.entrants.len() as f32 * (LINE + 4.0);
    let factor = (area.h / height).min(area.w / wide_width(cup)).min(LARGEST);
    if factor <= 1.0 {
        return ui.scroll("standings", area, |ui, column| table(ui, column, cup, is_local, age));
    }
    ui.scope(|ui| {
        ui.translate(area.min());
        ui.scale(factor);
        table(ui, &mut Rect::new(0.0, 0.0, area.w / factor + 0.01, height), cup, is_local, age);
    });
}

/// The least width at which it has a column for each round.
fn wide_width(cup: &Cup) -> f32 {
    300.0 + cup.games.len() as f32 * ROUND_WIDTH
}

/// Takes the table off the top of `column`, `age` seconds after its last points came. A wide one has a
/// column for each round, and a narrow one only those points.
pub fn table(
    ui: &mut Ui,
    column: &mut Rect,
    cup: &Cup,
    is_local: impl Fn(Contestant) -> bool,
    age: f32,
) {
    let is_wide = column.w >= wide_width(cup);
    let rounds_width = if is_wide { cup.games.len() as f32 * ROUND_WIDTH } else { 40.0 };
    let counted = if ui.prefs.reduced_motion { 1.0 } else { (age / COUNT_SECONDS).min(1.0) };
    if counted < 1.0 {
        ui.animate();
    }
    if is_wide {
        let mut head = column.cut_top(HEAD).pad(10.0, 2.0);
        head.cut_right(48.0);
        for (id, cell) in
            cup.games.iter().zip(head.cut_right(rounds_width).grid(cup.games.len(), 1, 0.0))
        {
            if let Some((game, entry)) = games::find(id) {
                ui.describe(cell, game.info.name);
                ui.art(entry.card.icon, cell.inset(2.0));
            }
        }
    }
    let last = cup.scored().next_back();
    for line in cup.standings() {
        let at = cup.entrants.iter().position(|it| it == line.entrant).unwrap_or(0) as u8;
        let gained = last.and_then(|heat| heat.points_of(at));
        let row = column.cut_top(LINE + 4.0).cut_top(LINE);
        let own = if is_local(line.entrant.who) { 0.22 } else { 0.0 };
        ui.round_rect(row, 10.0, theme::PANEL.mix(theme::INFO, own));
        let mut inner = row.pad(10.0, 0.0);
        let disc = inner.cut_left(36.0).at(0.38, 0.5);
        ui.circle(disc, 14.0, medal(line.place));
        let style = Text::new(15.0).bold().center();
        ui.whole_label(
            &line.place.to_string(),
            Rect::around(disc, [24.0; 2].into()),
            style.color(theme::INK),
        );
        let total = line.points as f32 - f32::from(gained.unwrap_or(0)) * (1.0 - counted);
        let (total_cell, cells) = (inner.cut_right(48.0), inner.cut_right(rounds_width));
        ui.name(&line.entrant.name, inner, Text::BODY.bold());
        if is_wide {
            for ((round, points), cell) in
                (0..).zip(&line.rounds).zip(cells.grid(line.rounds.len(), 1, 0.0))
            {
                let is_new = gained.is_some() && last.is_some_and(|heat| heat.round == round);
                let (text, color) = match points {
                    Some(points) if is_new => (format!("+{points}"), theme::GOOD),
                    Some(FIRST_POINTS) => (FIRST_POINTS.to_string(), theme::GOLD),
                    Some(points) => (points.to_string(), theme::MUTED),
                    None => (if round < cup.round { "–" } else { "" }.into(), theme::MUTED),
                };
                ui.whole_label(&text, cell, style.color(color));
            }
        } else if let Some(points) = gained {
            ui.whole_label(&format!("+{points}"), cells, style.color(theme::GOOD));
        }
        ui.whole_label(&total.round().to_string(), total_cell, Text::new(21.0).title().right());
    }
}
