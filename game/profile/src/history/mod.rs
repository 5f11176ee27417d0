//! Every match played: a record each, and a replay beside it.

mod cups;
mod duplicates;
mod parts;
mod pruning;
mod record;
mod saving;
mod tables;
mod tallies;
mod totals;

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::Arc;

pub use cups::CupRecord;
pub(crate) use parts::ReplayEnd;
use peercade_session::Resume;
use peercade_session::replay;
pub use record::{MatchId, MatchRecord, Outcome, SeatRecord, Who};
pub use saving::Imported;
pub use tables::{BOARD_PLACES, Board, HighScore, History};
pub use tallies::{Rival, Tally};
pub(crate) use totals::Totals;

use crate::{Problem, Profile};

impl Profile {
    /// Every match that can be read, other windows' included.
    pub fn history(&self) -> History {
        // A result that counts changes only by a new name, so each is read once.
        let known = std::mem::take(&mut self.memory().matches);
        let load = |id: MatchId| match known.get(&id).filter(|record| record.is_final()) {
            Some(record) => Some((id, record.clone())),
            None => Some((id, self.find(id)?)),
        };
        let loaded: BTreeMap<_, _> = self.ids("matches", "json").filter_map(load).collect();
        let mut records: Vec<_> = loaded.values().cloned().collect();
        records.sort_by_key(|record| Reverse((record.played_at_ms, record.id)));
        let replays = self.ids("replays", replay::EXTENSION).collect();
        let totals = self.or_report(self.store().load(totals::FILE)).flatten().unwrap_or_default();
        let (matches, duplicates) = self.merge_duplicates(records);
        let mut memory = self.memory();
        memory.latest_ms = matches.first().map_or(0, |latest| latest.played_at_ms);
        memory.matches = loaded;
        History { matches, replays, totals, duplicates }
    }

    /// A match's record, if it is stored and can be read.
    pub fn find(&self, id: MatchId) -> Option<Arc<MatchRecord>> {
        self.or_report(self.load_record(id))?.map(Arc::new)
    }

    /// What plays an unfinished match on, offline. With bots in friends' seats it is another
    /// match, and practice.
    pub fn resume(&self, record: &MatchRecord) -> Option<Resume> {
        let stored =
            (record.outcome() == Outcome::Unfinished).then(|| self.stored_replay(record.id))??;
        self.memory().resumed = stored.end(record).map(|end| (record.id, end));
        Some(Resume {
            timeline: Arc::new(stored.replay.timeline),
            seats: record.local_seats().map(|(seat, _)| seat).collect(),
            id: (!record.has_friends()).then_some(record.id.number()),
            practice: record.has_friends() || !record.online && !record.counts,
        })
    }

    fn load_record(&self, id: MatchId) -> Result<Option<MatchRecord>, Problem> {
        let record = self.store().load::<MatchRecord>(&id.record_file())?;
        Ok(record.map(|record| MatchRecord { id, ..record.tidy() }))
    }

    fn ids(&self, folder: &str, extension: &str) -> impl Iterator<Item = MatchId> {
        let names = self.or_report(self.store().list(folder, extension)).unwrap_or_default();
        names.into_iter().filter_map(|name| MatchId::parse(&name))
    }
}
