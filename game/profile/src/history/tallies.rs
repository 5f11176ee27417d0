//! Wins and losses, by game and by friend.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use peercade_session::limits::NAME_CHARS;
use peercade_session::text;

use super::History;
use super::totals::{Summary, Totals, WinOrLoss};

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
    fn add(&mut self, result: WinOrLoss) {
        self.played += 1;
        self.won += u32::from(result == WinOrLoss::Won);
        self.lost += u32::from(result == WinOrLoss::Lost);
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
    /// Wins and losses in the game with this id.
    pub fn tally(&self, game: &str) -> Tally {
        let mut tally = Tally::default();
        self.summaries().iter().filter(|it| it.game == game).for_each(|it| tally.add(it.result));
        tally
    }

    /// Wins and losses against each friend, the most often met first.
    pub fn rivals(&self) -> Vec<Rival> {
        let mut rivals = BTreeMap::new();
        for (key, (name, result)) in self.summaries().into_iter().flat_map(|it| it.friends) {
            let new = || Rival { name: text::clean(&name, NAME_CHARS), tally: Tally::default() };
            rivals.entry(key).or_insert_with(new).tally.add(result);
        }
        let mut rivals: Vec<_> = rivals.into_values().collect();
        rivals.sort_by_key(|rival| Reverse(rival.tally.played));
        rivals
    }

    /// One for each match that counts, with a record or without, newest first.
    fn summaries(&self) -> Vec<Summary> {
        let mut all = self.totals.matches.clone();
        all.extend(Totals::of(self.matches.iter()).matches);
        let mut all: Vec<_> = all.into_values().collect();
        all.sort_by_key(|summary| Reverse(summary.played_at_ms));
        all
    }
}
