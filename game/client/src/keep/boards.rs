//! The high-score boards.

use peercade_profile::{Board, History, MatchId};
use peercade_rules::GAMES;
use peercade_sim::{Setting, SettingKind, SyncMode};
use peercade_ui::{Color, Rect, Text, Ui, theme};

use super::history::{nothing_yet, replay_row};
use super::words;

const MEDALS: [Color; 3] = [theme::GOLD, Color::hex(0xd5d9e8), Color::hex(0xe0955a)];

/// A board for every mode of every game that has scores, empty ones too.
pub struct Boards {
    all: Vec<Board>,
    current: usize,
}

impl Boards {
    /// Showing the board that was last played for.
    pub fn new(history: &History) -> Boards {
        let (filled, mut all) = (history.boards(), Vec::new());
        for game in GAMES.iter().filter(|game| game.info.default_mode == SyncMode::Rollback) {
            let modes = match Setting::find(game.info.settings, "mode") {
                Ok(Setting { kind: SettingKind::Choice(modes), .. }) => *modes,
                _ => &[""],
            };
            for &mode in modes {
                let found = filled.iter().find(|it| it.game == game.info.id && it.mode == mode);
                let scores = found.map(|board| board.scores.clone()).unwrap_or_default();
                let board = Board { game: game.info.id.into(), mode: mode.into(), scores };
                // Versions of one game share a board.
                if !all.contains(&board) {
                    all.push(board);
                }
            }
        }
        let current = history.matches.iter().find_map(|last| {
            all.iter().position(|board| board.game == last.game && board.mode == last.mode)
        });
        Boards { all, current: current.unwrap_or(0) }
    }

    /// Gives the match whose replay was chosen. The scores of the match `fresh` are marked.
    pub fn show(&mut self, ui: &mut Ui, mut area: Rect, fresh: Option<MatchId>) -> Option<MatchId> {
        let names: Vec<_> = self.all.iter().map(|it| words::game(&it.game, &it.mode)).collect();
        let names: Vec<_> = names.iter().map(String::as_str).collect();
        let per_row = if area.w < 520.0 { 2 } else { names.len().max(1) };
        for (first, names) in (0..).step_by(per_row).zip(names.chunks(per_row)) {
            let mut chosen = self.current.wrapping_sub(first);
            if ui.tabs(area.row(36.0), names, &mut chosen) {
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
                let whole = column.cut_top(46.0).pad(0.0, 2.0);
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
