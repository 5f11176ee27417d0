//! Past matches, and the wins and losses that they add up to.

mod boards;
mod cups;
mod list;

use peercade_profile::{History, MatchId, MatchRecord, Outcome, Profile, Rival, Tally, Who};
use peercade_ui::{Button, Color, Rect, Text, Ui, theme};

use self::boards::Boards;
use self::cups::Cups;
use self::list::{game_icon, nothing_yet, replay_row};
use crate::games;
use crate::screens::files::Kind;
use crate::screens::navigation::StackRequest;
use crate::screens::words::{self, few};

const MATCHES_A_PAGE: usize = 50;
/// The most friends listed.
const RIVALS: usize = 100;
/// In a narrower list a match takes three lines.
const NARROW: f32 = 540.0;

#[derive(Clone, Copy)]
pub enum Tab {
    Matches = 0,
    Scores = 2,
}

pub struct HistoryScreen {
    history: History,
    cups: Cups,
    boards: Boards,
    tallies: Vec<(&'static str, Tally)>,
    rivals: Vec<Rival>,
    tab: usize,
    page: usize,
}

impl HistoryScreen {
    pub fn new(profile: &Profile, tab: Tab) -> HistoryScreen {
        let history = profile.history();
        HistoryScreen {
            cups: Cups::new(profile.cups()),
            boards: Boards::new(&history),
            tallies: games::playable()
                .map(|(it, _)| (it.info.id, history.tally(it.info.id)))
                .collect(),
            rivals: history.rivals().into_iter().take(RIVALS).collect(),
            history,
            tab: tab as usize,
            page: 0,
        }
    }

    /// `fresh` is the match that has just been played.
    pub fn show(&mut self, ui: &mut Ui, fresh: Option<MatchId>) -> Option<StackRequest> {
        let (mut body, back) = ui.page("History", 720.0);
        let margin = ui.screen().bottom() - body.bottom();
        let (width, label) = if body.w < 360.0 { (theme::ROW, "") } else { (150.0, "Open replay") };
        let corner = Rect::new(body.right() - width, margin, width, theme::ROW);
        let open = ui.button(
            corner,
            Button::new(label).id("open-replay").spoken("Open replay").icon("ui/folder"),
        );
        ui.tabs(
            body.row(theme::ROW),
            &["Matches", "Cups", "High scores", "Records"],
            &mut self.tab,
        );
        let chosen = match self.tab {
            0 => self.matches(ui, body),
            1 => self.cups.show(ui, body, &self.history),
            2 => self.boards.show(ui, body, fresh).map(StackRequest::Watch),
            _ => {
                ui.scroll("records", body, |ui, column| self.records(ui, column));
                None
            }
        };
        let asked =
            back.then_some(StackRequest::Back).or(open.then_some(StackRequest::Pick(Kind::Replay)));
        asked.or(chosen)
    }

    fn matches(&mut self, ui: &mut Ui, area: Rect) -> Option<StackRequest> {
        let pages: Vec<_> = self.history.matches.chunks(MATCHES_A_PAGE).collect();
        let Some(records) = pages.get(self.page) else {
            nothing_yet(
                ui,
                area,
                "ui/clock",
                "Every match you play is kept here, with its replay.",
            );
            return None;
        };
        let mut request = None;
        ui.scroll(&format!("matches-{}", self.page), area, |ui, column| {
            for (index, record) in records.iter().enumerate() {
                let id = self.history.has_replay(record.id).then(|| format!("match-{index}"));
                let height = if column.w < NARROW { 88.0 } else { 66.0 } * ui.text_growth();
                let mut row = column.cut_top(height).pad(0.0, 3.0);
                if self.history.can_continue(record) && continue_button(ui, &mut row, record, index)
                {
                    request = Some(StackRequest::Continue(record.id));
                }
                if match_row(ui, row, record, id.as_deref()) {
                    request = Some(StackRequest::Watch(record.id));
                }
            }
            if pages.len() > 1 {
                column.cut_top(theme::GAP);
                let [newer, older] = column.row(theme::ROW).columns(theme::GAP);
                let more = self.page + 1 < pages.len();
                let newer = ui.button(newer, Button::new("Newer").enabled(self.page > 0));
                let older = ui.button(older, Button::new("Older").enabled(more));
                self.page = self.page + usize::from(older) - usize::from(newer);
            }
        });
        request
    }

    fn records(&self, ui: &mut Ui, column: &mut Rect) {
        ui.caption(column, "Each game");
        for &(game, tally) in &self.tallies {
            let icon = tally_row(ui, column, &words::game(game, ""), tally);
            game_icon(ui, icon, game);
        }
        column.cut_top(theme::GAP);
        ui.caption(column, "Against friends");
        for rival in &self.rivals {
            let icon = tally_row(ui, column, &rival.name, rival.tally);
            ui.icon("ui/person", icon.center(), 24.0, theme::MUTED);
        }
        if self.rivals.is_empty() {
            let text = "Finish a match online, and your record against each friend shows here.";
            ui.prose(column, text, Text::BODY.color(theme::MUTED));
        }
    }
}

/// Takes the button that plays an unfinished match on off the end of `row`.
fn continue_button(ui: &mut Ui, row: &mut Rect, record: &MatchRecord, index: usize) -> bool {
    let width = if row.w < NARROW { 72.0 } else { 108.0 };
    let (cell, id) =
        (row.cut_right(width).centered(width, theme::ROW), format!("continue-{index}"));
    row.cut_right(6.0);
    // Bots take the friends' seats.
    let label = if record.has_friends() { "Practise" } else { "Continue" };
    ui.button(cell, Button::new(label).id(&id).color(theme::GOOD))
}

fn match_row(ui: &mut Ui, mut row: Rect, record: &MatchRecord, id: Option<&str>) -> bool {
    let chosen = replay_row(ui, &mut row, id);
    game_icon(
        ui,
        row.cut_left(if row.w < 260.0 { 36.0 } else { 60.0 }).pad(4.0, 0.0),
        &record.game,
    );
    let (game, (outcome, color)) = (words::game(&record.game, &record.mode), outcome(record));
    let when = format!("{} · {}", words::clock(record.seconds), words::ago(record.played_at_ms));
    let (bold, mut words) = (Text::BODY.bold(), row.pad(0.0, 5.0));
    if row.h > 70.0 {
        ui.label(&game, words.cut_top(words.h * 0.28), bold);
        ui.label(
            &format!("{outcome} · {when}"),
            words.cut_top(words.h / 2.0),
            Text::SMALL.color(color),
        );
        ui.name(&other_players(record), words, Text::SMALL);
        return chosen;
    }
    let [mut first, mut second] = words.rows(0.0);
    let width = ui.measure(&outcome, bold).min(first.w * 0.6) + 10.0;
    ui.label(&outcome, first.cut_right(width), bold.color(color).right());
    ui.label(&game, first, bold);
    ui.label(&when, second.cut_right(ui.measure(&when, Text::SMALL) + 10.0), Text::SMALL.right());
    ui.label(&other_players(record), second, Text::SMALL);
    chosen
}

fn outcome(record: &MatchRecord) -> (String, Color) {
    let best = record.local_seats().map(|(_, seat)| seat.score).max().unwrap_or_default();
    let winners: Vec<_> = record.seats.iter().filter(|seat| seat.won).collect();
    let (word, color) = match record.outcome() {
        Outcome::Played if !winners.is_empty() => {
            let names = winners.iter().map(|seat| seat.name.as_str());
            return (format!("{} won", few(names)), theme::GOOD);
        }
        Outcome::Played if record.scored => return (words::number(best), theme::GOLD),
        Outcome::Played => ("Draw", theme::TEXT),
        Outcome::Won => ("Won", theme::GOOD),
        Outcome::Lost => ("Lost", theme::BAD),
        Outcome::Unfinished => ("Unfinished", theme::MUTED),
        Outcome::Left => ("Left", theme::MUTED),
        Outcome::Practice if record.online => ("Not counted", theme::MUTED),
        Outcome::Practice => ("Practice", theme::MUTED),
        Outcome::Watched => ("Watched", theme::MUTED),
    };
    (word.into(), color)
}

/// Who else played.
fn other_players(record: &MatchRecord) -> String {
    let own = record.local_seats().next().map(|(seat, _)| seat.index());
    let others = record.seats.iter().enumerate().filter(|&(index, _)| Some(index) != own);
    let (bots, people): (Vec<_>, Vec<_>) =
        others.map(|(_, seat)| seat).partition(|seat| seat.who == Who::Bot);
    let mut names: Vec<_> = people.iter().map(|seat| seat.name.clone()).collect();
    match bots[..] {
        [] => {}
        [bot] => names.push(bot.name.clone()),
        _ => names.push(format!("{} bots", bots.len())),
    }
    if names.is_empty() {
        "Alone".into()
    } else {
        format!("With {}", few(names.iter().map(String::as_str)))
    }
}

/// Draws a name, its wins and losses, and a bar of their shares. Gives the room for an icon.
fn tally_row(ui: &mut Ui, column: &mut Rect, name: &str, tally: Tally) -> Rect {
    let is_narrow = column.w < NARROW;
    let mut row = column.cut_top(if is_narrow { 76.0 } else { 62.0 }).pad(0.0, 3.0);
    ui.round_rect(row, 11.0, theme::PANEL);
    let icon = row.cut_left(60.0);
    row.cut_right(16.0);
    let mut line = row.pad(0.0, 8.0);
    let bar = line.cut_bottom(14.0).centered(line.w, 6.0);
    let Tally { played, won, lost } = tally;
    let figures = format!("{won} won · {lost} lost · {played} played");
    match is_narrow {
        true => ui.label(&figures, line.cut_bottom(18.0), Text::SMALL),
        false => ui.label(&figures, line.cut_right(line.w / 2.0), Text::SMALL.right()),
    }
    ui.label(name, line, Text::BODY.bold());
    let share = |count: u32| count as f32 / played.max(1) as f32;
    ui.bar(bar, share(won), theme::GOOD);
    ui.round_rect({ bar }.cut_right(bar.w * share(lost)), bar.h, theme::BAD);
    icon
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_match_between_players_at_one_screen_names_its_winner() {
        let seat = |name, won| json!({"name": name, "who": "local", "score": 5, "won": won});
        for scored in [false, true] {
            let record = json!({
                "id": "0000000000000001", "played_at_ms": 0, "game": "duel", "mode": "",
                "scored": scored, "online": false, "seconds": 9, "finished": true, "counts": true,
                "seats": [seat("Ann", false), seat("Player 2", true)], "replay_bytes": 0,
            });
            assert_eq!(outcome(&serde_json::from_value(record).unwrap()).0, "Player 2 won");
        }
    }
}
