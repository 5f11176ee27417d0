//! What a full history lets go of: the oldest, and never a high score or what a match came to.

use std::collections::{BTreeMap, BTreeSet};

use super::{History, MatchId, Totals};
use crate::store::Writer;
use crate::{Problem, Profile};

/// How many of the newest matches keep their record.
const RECORDS: usize = 10_000;
/// How much the newest replays may take up.
const REPLAY_BYTES: u64 = 50_000_000;

/// How much of a match stays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Retention {
    All,
    RecordOnly,
    /// But for its share of the totals.
    Nothing,
}

impl Profile {
    /// Removes what `history` has no room for or holds twice, and says what stays of each match.
    pub(super) fn prune(
        &self,
        writer: &Writer,
        history: &History,
    ) -> Result<BTreeMap<MatchId, Retention>, Problem> {
        let remove = |id: MatchId| {
            writer.remove(&id.replay_file()).and_then(|()| writer.remove(&id.record_file()))
        };
        for merged in &history.duplicates {
            let id = merged.record.id;
            let spare = || merged.replaces.iter().find_map(|&other| self.replay(other));
            if let Some(replay) = (!history.has_replay(id)).then(spare).flatten() {
                writer.write(&id.replay_file(), &replay)?;
            }
            writer.save(&id.record_file(), &*merged.record)?;
            self.memory().matches.remove(&id);
            merged.replaces.iter().copied().try_for_each(remove)?;
        }
        let plan = plan(history);
        let dropped =
            history.matches.iter().filter(|record| plan[&record.id] == Retention::Nothing);
        self.add_totals(writer, Totals::of(dropped))?;
        for (&id, keep) in &plan {
            match keep {
                Retention::Nothing => remove(id)?,
                Retention::RecordOnly if history.has_replay(id) => {
                    writer.remove(&id.replay_file())?
                }
                Retention::RecordOnly | Retention::All => {}
            }
        }
        self.remove_parts(writer, |id| plan.get(&id).is_some_and(|&keep| keep != Retention::All))?;
        Ok(plan)
    }
}

fn plan(history: &History) -> BTreeMap<MatchId, Retention> {
    let places = history.boards().into_iter().flat_map(|board| board.scores);
    let high: BTreeSet<_> = places.map(|place| place.record.id).collect();
    let (mut plan, mut bytes) = (BTreeMap::new(), 0);
    for (newer, record) in history.matches.iter().enumerate() {
        if newer == 0 || history.has_replay(record.id) {
            bytes += u64::from(record.replay_bytes);
        }
        let keep = if high.contains(&record.id) {
            Retention::All
        } else if newer >= RECORDS {
            Retention::Nothing
        } else if bytes > REPLAY_BYTES {
            Retention::RecordOnly
        } else {
            Retention::All
        };
        plan.insert(record.id, keep);
    }
    plan
}
