//! Boards and tallies. They are worked out from the matches, so they cannot disagree with them.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use peercade_sim::Seat;

use super::{MatchId, MatchRecord, Outcome, Who};

/// How many scores a board holds.
pub const BOARD_PLACES: usize = 10;

/// Every recorded match, at one moment.
#[derive(Clone, Debug, Default)]
pub struct History {
    /// Newest first.
    pub matches: Vec<Arc<MatchRecord>>,
    pub(super) replays: BTreeSet<MatchId>,
}

/// The best scores of one game in one mode.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    /// The game's id.
    pub game: String,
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

/// How a number of finished matches went.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// All of them.
    pub played: u32,
    /// Those won.
    pub won: u32,
    /// Those lost.
    pub lost: u32,
}

impl Tally {
    fn add(&mut self, won: bool, lost: bool) {
        self.played += 1;
        self.won += u32::from(won);
        self.lost += u32::from(lost);
    }
}

/// The record against one friend. A match that both won, or neither, is not a win or a loss.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rival {
    /// Their latest name.
    pub name: String,
    /// How it went for this player.
    pub tally: Tally,
}

impl History {
    /// Whether a match's replay is still stored.
    pub fn has_replay(&self, id: MatchId) -> bool {
        self.replays.contains(&id)
    }

    /// The latest offline match that can be continued, unless that game has been played since.
    pub fn unfinished(&self) -> Option<&Arc<MatchRecord>> {
        let mut played = BTreeSet::new();
        let mut latest = self.matches.iter().filter(|m| !m.online && played.insert(&m.game));
        latest.find(|m| m.outcome() == Outcome::Unfinished && self.has_replay(m.id))
    }

    /// A board for each game and mode in which people have scored.
    pub fn boards(&self) -> Vec<Board> {
        let mut boards = BTreeMap::<_, Vec<_>>::new();
        for record in self.ranked().rev().filter(|record| record.scored) {
            let seats = (0..).map(Seat).zip(&record.seats);
            for (seat, entry) in seats.filter(|(_, s)| s.who != Who::Bot && s.score > 0) {
                let (name, score) = (entry.name.clone(), entry.score);
                let board = boards.entry((&record.game, &record.mode)).or_default();
                board.push(HighScore { name, score, record: record.clone(), seat });
            }
        }
        let board = |((game, mode), mut scores): ((&String, &String), Vec<HighScore>)| {
            scores.sort_by_key(|entry| Reverse(entry.score));
            scores.truncate(BOARD_PLACES);
            Board { game: game.clone(), mode: mode.clone(), scores }
        };
        boards.into_iter().map(board).collect()
    }

    /// Wins and losses in the game with this id.
    pub fn tally(&self, game: &str) -> Tally {
        let mut tally = Tally::default();
        for outcome in self.ranked().filter(|m| m.game == game).map(|m| m.outcome()) {
            tally.add(outcome == Outcome::Won, outcome == Outcome::Lost);
        }
        tally
    }

    /// Wins and losses against each friend, the most often met first.
    pub fn rivals(&self) -> Vec<Rival> {
        let mut rivals = BTreeMap::new();
        for record in self.ranked() {
            let won = record.outcome() == Outcome::Won;
            for seat in &record.seats {
                let Who::Friend(key) = &seat.who else { continue };
                let new = || Rival { name: seat.name.clone(), tally: Tally::default() };
                rivals.entry(key).or_insert_with(new).tally.add(won && !seat.won, seat.won && !won);
            }
        }
        let mut rivals: Vec<_> = rivals.into_values().collect();
        rivals.sort_by_key(|rival| Reverse(rival.tally.played));
        rivals
    }

    fn ranked(&self) -> impl DoubleEndedIterator<Item = &Arc<MatchRecord>> {
        self.matches.iter().filter(|record| record.is_ranked())
    }
}
