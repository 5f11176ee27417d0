//! What each match came to outlives its record, under the match's id, so totals
//! never shrink and no import counts a match twice.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{MatchId, MatchRecord, Outcome, Who};
use crate::document::Document;
use crate::store::Writer;
use crate::{Problem, Profile};

pub const FILE: &str = "totals.json";

/// What some matches that count came to.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Totals {
    pub(super) matches: BTreeMap<MatchId, Summary>,
}

impl Document for Totals {
    const VERSION: u32 = 1;
    const MAX_BYTES: usize = 32 << 20;
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Summary {
    pub played_at_ms: u64,
    pub game: String,
    pub result: WinOrLoss,
    /// By public key: the friend's name, and the result against them.
    pub friends: BTreeMap<String, (String, WinOrLoss)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum WinOrLoss {
    Won,
    Lost,
    Played,
}

impl Summary {
    fn of(record: &MatchRecord) -> Option<Summary> {
        let result = match record.outcome() {
            Outcome::Won => WinOrLoss::Won,
            Outcome::Lost => WinOrLoss::Lost,
            Outcome::Played => WinOrLoss::Played,
            Outcome::Unfinished | Outcome::Left | Outcome::Practice | Outcome::Watched => {
                return None;
            }
        };
        let friends = record.seats.iter().filter_map(|seat| {
            let Who::Friend(key) = &seat.who else { return None };
            let result = match (result == WinOrLoss::Won, seat.won && !seat.left) {
                (true, false) if !seat.won => WinOrLoss::Won,
                (false, true) => WinOrLoss::Lost,
                _ => WinOrLoss::Played,
            };
            Some((key.clone(), (seat.name.clone(), result)))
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
