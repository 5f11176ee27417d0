//! Changing the history: a match that was played, a name for a high score, an import.

use std::collections::BTreeMap;
use std::sync::Arc;

use peercade_session::{Recording, limits, text};
use peercade_sim::{Seat, Tick};

use super::parts::Draft;
use super::pruning::Retention;
use super::{MatchId, MatchRecord, ReplayEnd, Totals};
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
    ///
    /// While the match is running, a save costs the same however long it and the history are.
    pub fn record(&self, recording: &Recording) -> Option<Arc<MatchRecord>> {
        let mut record = MatchRecord::new(recording, self.identity().key());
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
        let end = old.as_ref().and_then(|old| self.known_end(old, recording));
        let end = end.filter(|_| recording.is_running);
        let draft = Draft::new(recording, end.as_ref());
        let history = (!recording.is_running).then(|| self.history());
        // The order of play must survive a clock that is set back.
        let latest_ms = old.as_ref().map_or(0, |old| old.played_at_ms).max(self.memory().latest_ms);
        record.played_at_ms = record.played_at_ms.max(latest_ms.saturating_add(1));
        record.replay_bytes = draft.bytes as u32;
        self.memory().latest_ms = record.played_at_ms;
        let record = Arc::new(record);
        if let Some(mut history) = history {
            history.matches.retain(|old| old.id != record.id);
            history.matches.insert(0, record.clone());
            self.or_report(self.prune(&writer, &history));
        }
        // The result is worth keeping even when the replay does not fit.
        let written = self.or_report(draft.write(&writer, &record, &recording.timeline));
        if written.is_some() && old.is_some() && end.is_none() {
            self.or_report(self.remove_parts(&writer, |id| id == record.id));
        }
        let stored =
            written.or(end.map(|end| ReplayEnd { played_at_ms: record.played_at_ms, ..end }));
        self.memory().saved = stored.filter(|_| recording.is_running).map(|end| (record.id, end));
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
        self.remove_parts(&writer, |id| new.contains_key(&id))?;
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

    /// The end of the replay of `old`, if that is known without reading it, and `recording` leads on from it.
    fn known_end(&self, old: &MatchRecord, recording: &Recording) -> Option<ReplayEnd> {
        let memory = self.memory();
        let mut known = memory.saved.iter().chain(&memory.resumed);
        let (_, end) =
            known.find(|(id, end)| (*id, end.played_at_ms) == (old.id, old.played_at_ms))?;
        recording.timeline.starts_with(&end.timeline).then(|| end.clone())
    }

    /// Whether `recording` begins with all that is stored of `old`.
    fn leads_to(&self, old: &MatchRecord, recording: &Recording) -> bool {
        if self.known_end(old, recording).is_some() {
            return true;
        }
        let Some(stored) = self.stored_replay(old.id) else {
            return !old.finished && self.replay(old.id).is_none();
        };
        let (new, old) = (&recording.timeline, &stored.replay.timeline);
        // What is stored may go on with bots alone, where a match now ends.
        let end = if recording.result.people_out { old.end().min(new.end()) } else { old.end() };
        !stored.is_damaged && (0..end.0).map(Tick).all(|tick| old.inputs(tick) == new.inputs(tick))
    }
}
