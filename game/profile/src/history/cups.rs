//! Cups: a record each, beside those of their matches.

use std::cmp::Reverse;
use std::sync::Arc;

use peercade_session::cup::{Contestant, Cup, Heat};
use peercade_session::{Action, HostAction, PlayerKey, Resume};
use serde::{Deserialize, Serialize};

use super::MatchId;
use crate::clock::now_ms;
use crate::document::Document;
use crate::{Problem, Profile};

const FOLDER: &str = "cups";
/// How many of the newest are kept.
const CUPS: usize = 200;

/// What the history keeps of one cup.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CupRecord {
    /// When it was last played, since 1970.
    pub played_at_ms: u64,
    /// Whether others could join.
    pub online: bool,
    /// The key of this screen in it.
    pub key: PlayerKey,
    /// How it stands.
    pub cup: Arc<Cup>,
}

impl Document for CupRecord {
    const VERSION: u32 = 1;
}

impl CupRecord {
    /// The name of a heat's match in the history.
    pub fn match_id(&self, heat: &Heat) -> MatchId {
        MatchId::of(heat.match_id, self.online.then_some(self.key))
    }

    /// Whether somebody at this screen is that entrant.
    pub fn is_local(&self, who: Contestant) -> bool {
        matches!(who, Contestant::Person(id) if id.key == self.key)
    }

    fn file(&self) -> String {
        file(self.cup.id, self.online.then_some(self.key))
    }

    fn progress(&self) -> (usize, u64) {
        (self.cup.scored().count(), self.played_at_ms)
    }
}

fn file(id: u64, online: Option<PlayerKey>) -> String {
    format!("{FOLDER}/{}.json", MatchId::of(id, online))
}

impl Profile {
    /// Every cup that can be read, newest first.
    pub fn cups(&self) -> Vec<CupRecord> {
        let names = self.or_report(self.store().list(FOLDER, "json")).unwrap_or_default();
        let load = |name| self.or_report(self.load_cup(&format!("{FOLDER}/{name}.json")))?;
        let mut cups = Vec::from_iter(names.into_iter().filter_map(load));
        cups.sort_by_key(|record| Reverse(record.played_at_ms));
        cups
    }

    /// Saves a cup as it stands, unless more of it has been saved before.
    pub fn record_cup(&self, cup: Arc<Cup>, online: bool) {
        let record = CupRecord { played_at_ms: now_ms(), online, key: self.identity().key(), cup };
        self.or_report(self.merge_cups(vec![record]));
    }

    /// What plays a cup on, with the match that was cut short if that is still unfinished.
    pub fn resume_cup(&self, record: &CupRecord) -> Vec<Action> {
        let mut cup = Cup::clone(&record.cup);
        // Any window of the profile may go on with an offline one.
        for entrant in cup.entrants.iter_mut().filter(|_| !record.online) {
            if let Contestant::Person(id) = &mut entrant.who {
                id.key = self.identity().key();
            }
        }
        let heat = cup.heats.last().filter(|heat| heat.points.is_none() && !record.online);
        let resume = heat.and_then(|heat| {
            let resume = self.resume(&*self.find(record.match_id(heat))?)?;
            Some(Action::Resume(Resume { id: Some(heat.match_id), ..resume }))
        });
        resume.into_iter().chain([Action::Host(HostAction::ResumeCup(Arc::new(cup)))]).collect()
    }

    /// The record of this key's part in the online cup `id`.
    pub(crate) fn online_cup(&self, id: u64) -> Option<CupRecord> {
        self.or_report(self.load_cup(&file(id, Some(self.identity().key()))))?
    }

    /// Adds the cups that it lacks, or has less of.
    pub(crate) fn merge_cups(&self, offered: Vec<CupRecord>) -> Result<(), Problem> {
        let (writer, mut has_new) = (self.store().writer(FOLDER)?, false);
        for record in &offered {
            let old = self.load_cup(&record.file())?;
            has_new |= old.is_none();
            if old.is_none_or(|old| old.cup != record.cup && old.progress() <= record.progress()) {
                writer.save(&record.file(), record)?;
            }
        }
        let all = if has_new { self.cups() } else { Vec::new() };
        all.iter().skip(CUPS).try_for_each(|old| writer.remove(&old.file()))
    }

    fn load_cup(&self, file: &str) -> Result<Option<CupRecord>, Problem> {
        match self.store().load::<CupRecord>(file)? {
            Some(record) if !record.cup.is_sound() => {
                Err(self.store().problem(file, "it is damaged: its rounds and players do not fit"))
            }
            record => Ok(record),
        }
    }
}
