//! Changing the history: a match that was played, a name for a high score, an import.

use std::collections::BTreeMap;
use std::sync::Arc;

use peercade_session::replay::{self, Replay};
use peercade_session::{Recording, limits, text};
use peercade_sim::{Seat, Tick};

use super::pruning::Retention;
use super::{MatchId, MatchRecord, Totals};
use crate::{Problem, Profile};

/// What a failure to write the history is named after.
const FOLDER: &str = "matches";

/// What an import did to the history.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Imported {
    /// The matches that were new.
    pub matches: usize,
    /// The oldest matches, from either side, that are now only in the totals.
    pub dropped_records: usize,
    /// The further ones whose replay did not fit.
    pub dropped_replays: usize,
}

impl Profile {
    /// Saves a match with its replay in place of what was saved of it before, and returns its
    /// record unless that failed. A result that counts is never replaced.
    pub fn record(&self, recording: &Recording) -> Option<Arc<MatchRecord>> {
        let file = replay::write(&recording.timeline, recording.result.hash);
        let mut record = MatchRecord::new(recording, self.identity().key(), file.len());
        let writer = self.or_report(self.store().writer(FOLDER))?;
        let mut old = self.or_report(self.load_record(record.id))?;
        // Two windows can continue one saved match. The one that falls behind goes on as practice.
        while !recording.online && old.as_ref().is_some_and(|old| !self.leads_to(old, recording)) {
            (record.id, record.counts) = (record.id.next(), false);
            old = self.or_report(self.load_record(record.id))?;
        }
        if old.as_ref().is_some_and(MatchRecord::is_final) {
            return old.map(Arc::new);
        }
        let history = (old.is_none() || record.finished).then(|| self.history());
        // The order of play must survive a clock that is set back.
        record.played_at_ms = record.played_at_ms.max(self.memory().latest_ms.saturating_add(1));
        self.memory().latest_ms = record.played_at_ms;
        let record = Arc::new(record);
        if let Some(mut history) = history {
            history.matches.retain(|old| old.id != record.id);
            history.matches.insert(0, record.clone());
            self.or_report(self.prune(&writer, &history));
        }
        // The result is worth keeping even when the replay does not fit.
        self.or_report(writer.write(&record.id.replay_file(), &file));
        self.or_report(writer.save(&record.id.record_file(), &*record)).map(|()| record)
    }

    /// Puts a name on a seat's high score. An empty one changes nothing.
    pub fn sign_score(&self, id: MatchId, seat: Seat, name: &str) {
        let name = text::clean(name, limits::NAME_CHARS);
        self.or_report(self.store().writer(FOLDER).and_then(|writer| {
            let Some(mut record) = self.load_record(id)? else { return Ok(()) };
            if let Some(seat) = record.seats.get_mut(seat.index()).filter(|_| !name.is_empty()) {
                seat.name = name;
            }
            writer.save(&id.record_file(), &record)
        }));
        self.memory().matches.remove(&id);
    }

    /// Adds the matches that it lacks, or has an earlier state of, and the totals of older ones.
    pub(crate) fn merge(
        &self,
        offered: Vec<(MatchRecord, Vec<u8>)>,
        totals: Totals,
    ) -> Result<Imported, Problem> {
        let writer = self.store().writer(FOLDER)?;
        self.add_totals(&writer, totals)?;
        let history = self.history();
        let mut all: BTreeMap<_, _> = history.matches.iter().map(|m| (m.id, m.clone())).collect();
        let mut new = BTreeMap::new();
        for (record, replay) in offered {
            let is_new = match all.get(&record.id) {
                Some(old) => record.supersedes(old),
                // A record here that cannot be read stays, and so does its replay.
                None => self.load_record(record.id).is_ok() && !history.totals.has(record.id),
            };
            if is_new {
                // Without a replay, the size that it had is what tells duplicates apart.
                let size = Some(replay.len() as u32).filter(|&bytes| bytes > 0);
                let replay_bytes = size.unwrap_or(record.replay_bytes);
                new.insert(record.id, replay);
                all.insert(record.id, Arc::new(MatchRecord { replay_bytes, ..record }));
            }
        }
        // All is written before anything is pruned, so that an import that fails costs nothing.
        for (id, replay) in &new {
            match replay.is_empty() {
                true => writer.remove(&id.replay_file())?,
                false => writer.write(&id.replay_file(), replay)?,
            }
            writer.save(&id.record_file(), &*all[id])?;
        }
        let (known, history) = (history.matches.len(), self.history());
        let plan = self.prune(&writer, &history)?;
        let lost_replay =
            |id: MatchId, keep| keep == Retention::RecordOnly && history.has_replay(id);
        Ok(Imported {
            matches: history.matches.len().saturating_sub(known),
            dropped_records: plan.values().filter(|&&keep| keep == Retention::Nothing).count(),
            dropped_replays: plan.iter().filter(|&(&id, &keep)| lost_replay(id, keep)).count(),
        })
    }

    /// Whether `recording` begins with all that is stored of `old`.
    fn leads_to(&self, old: &MatchRecord, recording: &Recording) -> bool {
        let Some(file) = self.replay(old.id) else { return !old.finished };
        let (new, Ok(Replay { timeline: old, .. })) = (&recording.timeline, Replay::read(&file))
        else {
            return false;
        };
        // What is stored may go on with bots alone, where a match now ends.
        let end = if recording.result.people_out { old.end().min(new.end()) } else { old.end() };
        (0..end.0).map(Tick).all(|tick| old.inputs(tick) == new.inputs(tick))
    }
}
