//! The high-score boards.

use peercade_profile::{Board, History, MatchId};
use peercade_sim::{Setting, SettingKind};
use peercade_ui::{Color, Rect, Text, Ui, theme};

use super::list::{nothing_yet, replay_row};
use crate::games;
use crate::screens::words;

const MEDALS: [Color; 3] = [theme::GOLD, Color::hex(0xd5d9e8), Color::hex(0xe0955a)];

/// A board for every mode of every game that has scores, and those of earlier rules that hold any.
pub struct Boards {
    all: Vec<Board>,
    names: Vec<String>,
    current: usize,
}

impl Boards {
    /// Showing the board that was last played for.
    pub fn new(history: &History) -> Boards {
        let (mut filled, mut all) = (history.boards(), Vec::new());
        for info in games::playable().map(|(game, _)| game.info).filter(|info| info.high_scores) {
            let modes = match Setting::find(info.settings, "mode") {
                Ok(Setting { kind: SettingKind::Choice(modes), .. }) => *modes,
                _ => &[""],
            };
            for &mode in modes {
                let (game, rules, mode) = (info.id.to_owned(), info.version, mode.to_owned());
                let is_it =
                    |it: &mut Board| (&it.game, it.rules, &it.mode) == (&game, rules, &mode);
                let found = filled.extract_if(.., is_it).next();
                all.push(found.unwrap_or(Board { game, rules, mode, scores: Vec::new() }));
            }
        }
        let name = |board: &Board| words::game(&board.game, &board.mode);
        let earlier = filled.iter().map(|board| format!("{} · v{}", name(board), board.rules));
        let names = all.iter().map(name).chain(earlier).collect();
        all.extend(filled);
        let current = history.matches.iter().find_map(|last| {
            all.iter().position(|it| {
                (&it.game, it.rules, &it.mode) == (&last.game, last.rules, &last.mode)
            })
        });
        Boards { all, names, current: current.unwrap_or(0) }
    }

    /// Gives the match whose replay was chosen. The scores of the match `fresh` are marked.
    pub fn show(&mut self, ui: &mut Ui, mut area: Rect, fresh: Option<MatchId>) -> Option<MatchId> {
        let names: Vec<_> = self.names.iter().map(String::as_str).collect();
        let per_row = if area.w < 520.0 { 2 } else { 4 };
        for (first, names) in (0..).step_by(per_row).zip(names.chunks(per_row)) {
            let mut chosen = self.current.wrapping_sub(first);
            if ui.tabs(area.row(theme::ROW), names, &mut chosen) {
                self.current = first + chosen;
            }
        }
        let scores = &self.all.get(self.current)?.scores;
        if scores.is_empty() {
            nothing_yet(ui, area, "ui/trophy", "Nobody has scored here yet. Be the first!");
        }
        let mut watch = None;
        ui.scroll(&format!("board-{}", self.current), area, |ui, column| {
            for (index, entry) in scores.iter().enumerate() {
                let whole = column.cut_top(48.0).pad(0.0, 2.0);
                let (mut row, id) = (whole, entry.record.id);
                if replay_row(ui, &mut row, Some(&format!("score-{index}"))) {
                    watch = Some(id);
                }
                if fresh == Some(id) {
                    ui.border(whole, 11.0, 2.0, theme::GOLD);
                }
                let (disc, medal) = (row.cut_left(52.0), MEDALS.get(index));
                ui.circle(disc.center(), 14.0, *medal.unwrap_or(&theme::RAISED));
                let ink = if medal.is_some() { theme::INK } else { theme::TEXT };
                ui.label(
                    &(index + 1).to_string(),
                    disc,
                    Text::new(15.0).bold().center().color(ink),
                );
                let score = Text::new(20.0).title().color(theme::GOLD).right();
                ui.label(&words::number(entry.score), row.cut_right(100.0), score);
                if row.w > 320.0 {
                    let when = words::ago(entry.record.played_at_ms);
                    ui.label(&when, row.cut_right(110.0), Text::SMALL);
                }
                ui.label(&entry.name, row, Text::BODY.bold());
            }
        });
        watch
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use serde_json::json;

    use super::*;

    #[test]
    fn scores_under_other_rules_keep_a_board_of_their_own() {
        let mut history = History::default();
        history.matches.extend([(7, 50), (2, 20)].map(|(rules, score)| {
            let record = json!({
                "id": format!("{rules:016}"), "played_at_ms": 0, "game": "maze", "rules": rules,
                "mode": "co-op", "scored": true, "online": false, "seconds": 9, "finished": true,
                "counts": true, "replay_bytes": 0,
                "seats": [{"name": "Ann", "who": "local", "score": score, "won": false}],
            });
            Arc::new(serde_json::from_value(record).unwrap())
        }));
        let Boards { all, names, current } = Boards::new(&history);
        let scores = |at: usize| Vec::from_iter(all[at].scores.iter().map(|it| it.score));
        assert_eq!((names[0].as_str(), scores(0)), ("Maze · co-op", vec![20]));
        assert_eq!((names[current].as_str(), scores(current)), ("Maze · co-op · v7", vec![50]));
    }
}
