//! What a full history lets go of: the oldest, and never a high score.

use std::collections::{BTreeMap, BTreeSet};

use super::{History, MatchId};

/// How much of a match stays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keep {
    All,
    RecordOnly,
    Nothing,
}

impl History {
    pub(crate) fn plan(&self, max_matches: usize, replay_bytes: usize) -> BTreeMap<MatchId, Keep> {
        let places = self.boards().into_iter().flat_map(|board| board.scores);
        let high: BTreeSet<_> = places.map(|place| place.record.id).collect();
        let (mut plan, mut bytes) = (BTreeMap::new(), 0);
        for (newer, record) in self.matches.iter().enumerate() {
            bytes += u64::from(record.replay_bytes);
            let keep = if high.contains(&record.id) {
                Keep::All
            } else if newer >= max_matches {
                Keep::Nothing
            } else if bytes > replay_bytes as u64 {
                Keep::RecordOnly
            } else {
                Keep::All
            };
            plan.insert(record.id, keep);
        }
        plan
    }
}
