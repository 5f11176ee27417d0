//! Every match played: a record each, and a replay beside it.

mod pruning;
mod record;
mod tables;

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::Arc;

use peercade_session::replay::{self, Replay};
use peercade_session::{Timeline, limits, text};
use peercade_sim::{Seat, Tick};
pub use record::{MatchId, MatchRecord, Outcome, Played, SeatRecord, Who};
pub use tables::{BOARD_PLACES, Board, HighScore, History, Rival, Tally};

use crate::store::{MAX_MATCHES, REPLAY_BYTES, Writer};
use crate::{Problem, Profile};
use pruning::Keep;

impl Profile {
    /// Every match that can be read, other windows' included.
    pub fn history(&self) -> History {
        // A finished match changes only by a new name, so each is read once.
        let known = std::mem::take(&mut self.memory().matches);
        let load = |id: MatchId| match known.get(&id).filter(|record| record.finished) {
            Some(record) => Some((id, record.clone())),
            None => Some((id, Arc::new(self.or_report(self.load_record(id))??))),
        };
        let loaded: BTreeMap<_, _> = self.ids("matches", "json").filter_map(load).collect();
        let mut matches: Vec<_> = loaded.values().cloned().collect();
        matches.sort_by_key(|record| Reverse(record.played_at_ms));
        self.memory().matches = loaded;
        History { matches, replays: self.ids("replays", replay::EXTENSION).collect() }
    }

    /// Saves a match with its replay, and returns its record unless that failed. It replaces an
    /// unfinished record that it continues, so a running match can be saved again and again.
    pub fn record(&self, played: Played) -> Option<Arc<MatchRecord>> {
        let file = replay::write(played.timeline, played.result.hash);
        let mut record = MatchRecord::new(played, file.len());
        let writer = self.or_report(self.store().writer())?;
        let mut history = self.history();
        let continued = history.matches.iter().position(|old| {
            !old.finished && old.origin == record.origin && self.leads_to(old.id, played.timeline)
        });
        if let Some(old) = continued.map(|at| history.matches.remove(at)) {
            // Picking one's own offline match up where it stopped is no practice run.
            record.counts |= old.counts && !old.online && !record.online;
            record.id = old.id;
        }
        // The order of play must survive a clock that is set back.
        let latest_ms = history.matches.first().map_or(0, |latest| latest.played_at_ms);
        record.played_at_ms = record.played_at_ms.max(latest_ms.saturating_add(1));
        let record = Arc::new(record);
        history.matches.insert(0, record.clone());
        self.or_report(self.prune(&writer, &history));
        // The result is worth keeping even when the replay does not fit.
        self.or_report(writer.write(&record.id.replay_file(), &file));
        self.or_report(writer.save(&record.id.record_file(), &*record)).map(|()| record)
    }

    /// A match's replay file, if it is still stored.
    pub fn replay(&self, id: MatchId) -> Option<Vec<u8>> {
        self.or_report(self.store().read(&id.replay_file(), replay::MAX_BYTES))?
    }

    /// Puts a name on a seat's high score. An empty one changes nothing.
    pub fn sign_score(&self, id: MatchId, seat: Seat, name: &str) {
        let name = text::clean(name, limits::NAME_CHARS);
        self.or_report(self.store().writer().and_then(|writer| {
            let Some(mut record) = self.load_record(id)? else { return Ok(()) };
            if let Some(seat) = record.seats.get_mut(seat.index()).filter(|_| !name.is_empty()) {
                seat.name = name;
            }
            writer.save(&id.record_file(), &record)
        }));
        self.memory().matches.remove(&id);
    }

    /// Adds the matches that it lacks, or has an earlier part of, and says how many.
    pub(crate) fn merge(&self, offered: Vec<(MatchRecord, Vec<u8>)>) -> Result<usize, Problem> {
        let writer = self.store().writer()?;
        let mut history = self.history();
        let mut all: BTreeMap<_, _> = history.matches.iter().map(|m| (m.id, m.clone())).collect();
        let mut new = Vec::new();
        for (record, replay) in offered {
            let earlier =
                |old: &Arc<MatchRecord>| !old.finished && old.played_at_ms < record.played_at_ms;
            if all.get(&record.id).is_none_or(earlier) {
                let record = Arc::new(MatchRecord { replay_bytes: replay.len() as u32, ..record });
                all.insert(record.id, record.clone());
                new.push((record, replay));
            }
        }
        history.matches = all.into_values().collect();
        history.matches.sort_by_key(|record| Reverse(record.played_at_ms));
        let plan = self.prune(&writer, &history)?;
        new.retain(|(record, _)| plan[&record.id] != Keep::Nothing);
        // A record here that cannot be read stays, and so does its replay.
        new.retain(|(record, _)| self.load_record(record.id).is_ok());
        for (record, replay) in &new {
            if plan[&record.id] == Keep::All && !replay.is_empty() {
                writer.write(&record.id.replay_file(), replay)?;
            }
            writer.save(&record.id.record_file(), &**record)?;
        }
        Ok(new.len())
    }

    fn prune(
        &self,
        writer: &Writer,
        history: &History,
    ) -> Result<BTreeMap<MatchId, Keep>, Problem> {
        let plan = history.plan(MAX_MATCHES, REPLAY_BYTES);
        for (&id, &keep) in &plan {
            if keep != Keep::All && history.has_replay(id) {
                writer.remove(&id.replay_file())?;
            }
            if keep == Keep::Nothing {
                writer.remove(&id.record_file())?;
            }
        }
        Ok(plan)
    }

    /// Whether `timeline` begins with all of a stored replay.
    fn leads_to(&self, id: MatchId, timeline: &Timeline) -> bool {
        let Some(file) = self.replay(id) else { return true };
        Replay::read(&file).is_ok_and(|Replay { timeline: old, .. }| {
            (0..old.end().0).map(Tick).all(|tick| old.inputs(tick) == timeline.inputs(tick))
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
