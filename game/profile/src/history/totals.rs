//! Wins and losses. What each match came to outlives its record, under the match's id, so totals
//! never shrink and no import counts a match twice.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::Arc;

use peercade_session::limits::NAME_CHARS;
use peercade_session::text;
use serde::{Deserialize, Serialize};

use super::{History, MatchId, MatchRecord, Outcome, Who};
use crate::document::Document;
use crate::store::Writer;
use crate::{Problem, Profile};

pub const FILE: &str = "totals.json";

/// What some matches that count came to.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Totals {
    matches: BTreeMap<MatchId, Summary>,
}

impl Document for Totals {
    const VERSION: u32 = 1;
    const MAX_BYTES: usize = 32 << 20;
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Summary {
    played_at_ms: u64,
    game: String,
    result: Verdict,
    /// By public key: the friend's name, and the result against them.
    friends: BTreeMap<String, (String, Verdict)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Verdict {
    Won,
    Lost,
    Played,
}

impl Summary {
    fn of(record: &MatchRecord) -> Option<Summary> {
        let result = match record.outcome() {
            Outcome::Won => Verdict::Won,
            Outcome::Lost => Verdict::Lost,
            Outcome::Played => Verdict::Played,
            Outcome::Unfinished | Outcome::Left | Outcome::Practice | Outcome::Watched => {
                return None;
            }
        };
        let friends = record.seats.iter().filter_map(|seat| {
            let Who::Friend(key) = &seat.who else { return None };
            let verdict = match (result == Verdict::Won, seat.won && !seat.left) {
                (true, false) if !seat.won => Verdict::Won,
                (false, true) => Verdict::Lost,
                _ => Verdict::Played,
            };
            Some((key.clone(), (seat.name.clone(), verdict)))
        });
        let (played_at_ms, game) = (record.played_at_ms, record.game.clone());
        Some(Summary { played_at_ms, game, result, friends: friends.collect() })
    }
}

impl Totals {
    pub(super) fn of<'a>(records: impl Iterator<Item = &'a Arc<MatchRecord>>) -> Totals {
        Totals { matches: records.filter_map(|it| Some((it.id, Summary::of(it)?))).collect() }
    }

    pub(super) fn has(&self, id: MatchId) -> bool {
        self.matches.contains_key(&id)
    }
}

impl Profile {
    pub(super) fn add_totals(&self, writer: &Writer, mut more: Totals) -> Result<(), Problem> {
        if more.matches.is_empty() {
            return Ok(());
        }
        more.matches.extend(self.store().load::<Totals>(FILE)?.unwrap_or_default().matches);
        writer.save(FILE, &more)
    }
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
    fn add(&mut self, verdict: Verdict) {
        self.played += 1;
        self.won += u32::from(verdict == Verdict::Won);
        self.lost += u32::from(verdict == Verdict::Lost);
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
        for (key, (name, verdict)) in self.summaries().into_iter().flat_map(|it| it.friends) {
            let new = || Rival { name: text::clean(&name, NAME_CHARS), tally: Tally::default() };
            rivals.entry(key).or_insert_with(new).tally.add(verdict);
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
