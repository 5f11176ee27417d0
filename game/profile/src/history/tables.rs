//! The history, and its boards. They are worked out from the matches, so they cannot disagree with them.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use peercade_sim::Seat;

use super::duplicates::Merged;
use super::{MatchId, MatchRecord, Outcome, Totals, Who};

/// How many scores a board holds.
pub const BOARD_PLACES: usize = 10;

/// Every recorded match, at one moment.
#[derive(Clone, Debug, Default)]
pub struct History {
    /// Newest first.
    pub matches: Vec<Arc<MatchRecord>>,
    pub(super) replays: BTreeSet<MatchId>,
    /// Of the matches whose records were pruned.
    pub(crate) totals: Totals,
    /// Those of the matches that are still stored more than once.
    pub(super) duplicates: Vec<Merged>,
}

/// The best scores of one version of one game in one mode.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    /// The game's id.
    pub game: String,
    /// The version of its rules.
    pub rules: u16,
    /// See [`MatchRecord::mode`].
    pub mode: String,
    /// Best first; of two equal scores, the earlier.
    pub scores: Vec<HighScore>,
}

/// One place on a [`Board`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct HighScore {
    /// Whose it is.
    pub name: String,
    /// The score.
    pub score: i64,
    /// The match, whose replay is never pruned.
    pub record: Arc<MatchRecord>,
    /// The seat that made it.
    pub seat: Seat,
}

impl History {
    /// Whether a match's replay is still stored.
    pub fn has_replay(&self, id: MatchId) -> bool {
        self.replays.contains(&id)
    }

    /// Whether [`Profile::resume`](crate::Profile::resume) can play a match on.
    pub fn can_continue(&self, record: &MatchRecord) -> bool {
        record.outcome() == Outcome::Unfinished && self.has_replay(record.id)
    }

    /// The latest offline match that can be continued, unless that game has been played since.
    pub fn unfinished(&self) -> Option<&Arc<MatchRecord>> {
        let mut played = BTreeSet::new();
        let mut latest = self.matches.iter().filter(|m| !m.online && played.insert(&m.game));
        latest.find(|m| self.can_continue(m))
    }

    /// A board for each game, version and mode in which people have scored.
    pub fn boards(&self) -> Vec<Board> {
        let mut boards = BTreeMap::<_, Vec<_>>::new();
        for record in self.matches.iter().rev().filter(|it| it.scored && it.is_ranked()) {
            let seats = (0..).map(Seat).zip(&record.seats);
            for (seat, entry) in seats.filter(|(_, s)| s.who != Who::Bot && !s.left && s.score > 0)
            {
                let (name, score) = (entry.name.clone(), entry.score);
                let board = boards.entry((&record.game, record.rules, &record.mode)).or_default();
                board.push(HighScore { name, score, record: record.clone(), seat });
            }
        }
        let board =
            |((game, rules, mode), mut scores): ((&String, u16, &String), Vec<HighScore>)| {
                scores.sort_by_key(|entry| Reverse(entry.score));
                scores.truncate(BOARD_PLACES);
                Board { game: game.clone(), rules, mode: mode.clone(), scores }
            };
        boards.into_iter().map(board).collect()
    }
}
