//! Past cups, each with its table and the replays of its matches.

use peercade_profile::{CupRecord, History};
use peercade_session::cup::Heat;
use peercade_ui::{Button, Color, Rect, Text, Ui, theme};

use super::list::{game_icon, nothing_yet, replay_row};
use crate::screens::cup::table;
use crate::screens::navigation::StackRequest;
use crate::screens::words;

pub struct Cups {
    records: Vec<CupRecord>,
    /// The one whose table and matches show.
    open: usize,
}

impl Cups {
    pub fn new(records: Vec<CupRecord>) -> Cups {
        Cups { records, open: 0 }
    }

    pub fn show(&mut self, ui: &mut Ui, area: Rect, history: &History) -> Option<StackRequest> {
        if self.records.is_empty() {
            nothing_yet(
                ui,
                area,
                "ui/podium",
                "Every cup you play is kept here, with its replays.",
            );
        }
        let mut request = None;
        ui.scroll("cups", area, |ui, column| {
            for (index, record) in self.records.iter().enumerate() {
                if heading(ui, column.cut_top(66.0 * ui.text_growth()).pad(0.0, 3.0), record, index)
                {
                    self.open = index;
                }
                if self.open == index {
                    request = details(ui, column, record, history).or(request.take());
                }
            }
        });
        request
    }
}

/// Says whether it was chosen.
fn heading(ui: &mut Ui, mut row: Rect, record: &CupRecord, index: usize) -> bool {
    let response = ui.hotspot(&format!("cup-{index}"), row);
    ui.round_rect(row, 11.0, if response.hovered { theme::LINE } else { theme::RAISED });
    ui.focus_ring(row.inset(2.0), 9.0, response);
    ui.icon("ui/podium", row.cut_left(52.0).center(), 28.0, theme::GOLD);
    let ([first, second], (outcome, color)) = (row.pad(4.0, 5.0).rows(0.0), outcome(record));
    ui.label(&outcome, first, Text::BODY.bold().color(color));
    let facts = format!("{} rounds · {}", record.cup.games.len(), words::ago(record.played_at_ms));
    ui.label(&facts, second, Text::SMALL);
    response.clicked
}

fn outcome(CupRecord { cup, .. }: &CupRecord) -> (String, Color) {
    if !cup.is_over() {
        return (format!("Unfinished, in round {}", cup.round + 1), theme::MUTED);
    }
    let standings = cup.standings();
    let winners = standings.iter().filter(|it| it.place == 1).map(|it| it.entrant.name.as_str());
    (format!("{} won", words::few(winners)), theme::GOLD)
}

fn details(
    ui: &mut Ui,
    column: &mut Rect,
    record: &CupRecord,
    history: &History,
) -> Option<StackRequest> {
    table(ui, column, &record.cup, |who| record.is_local(who), f32::MAX);
    let mut request = None;
    for (index, heat) in record.cup.scored().enumerate() {
        let (id, mut row) =
            (record.match_id(heat), column.cut_top(54.0 * ui.text_growth()).pad(0.0, 3.0));
        let name = history.has_replay(id).then(|| format!("heat-{index}"));
        if replay_row(ui, &mut row, name.as_deref()) {
            request = Some(StackRequest::Watch(id));
        }
        game_icon(ui, row.cut_left(52.0).pad(8.0, 6.0), &record.cup.games[usize::from(heat.round)]);
        ui.label(&title(record, heat), row, Text::BODY.bold());
    }
    let go_on = Button::new("Continue the cup").color(theme::GOOD);
    if !record.online
        && !record.cup.is_over()
        && ui.button(column.cut_top(50.0).pad(0.0, 3.0), go_on)
    {
        request = Some(StackRequest::ContinueCup(record.clone()));
    }
    column.cut_top(theme::GAP);
    request
}

fn title(CupRecord { cup, .. }: &CupRecord, heat: &Heat) -> String {
    let (round, game) = (heat.round + 1, words::game(&cup.games[usize::from(heat.round)], ""));
    let heats = Vec::from_iter(cup.scored().filter(|other| other.round == heat.round));
    match heats.iter().position(|&other| other == heat).filter(|_| heats.len() > 1) {
        Some(at) => format!("{round}. {game}, heat {}", at + 1),
        None => format!("{round}. {game}"),
    }
}
