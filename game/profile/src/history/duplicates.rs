//! Records of format 1 have no match identity, and each reload on the result screen made another.

use std::collections::BTreeMap;
use std::sync::Arc;

use peercade_session::Player;
use peercade_session::replay::Replay;

use super::{MatchId, MatchRecord};
use crate::Profile;

/// A record that stands for others of the same match.
#[derive(Clone, Debug)]
pub struct Merged {
    pub record: Arc<MatchRecord>,
    pub replaces: Vec<MatchId>,
}

impl Profile {
    /// Keeps, of `records` that are newest first, the earliest of each match.
    pub(super) fn merge_duplicates(
        &self,
        records: Vec<Arc<MatchRecord>>,
    ) -> (Vec<Arc<MatchRecord>>, Vec<Merged>) {
        let (mut kept, mut first) = (Vec::<Merged>::new(), BTreeMap::new());
        for record in records.into_iter().rev() {
            let at =
                identity(&record).map_or(kept.len(), |it| *first.entry(it).or_insert(kept.len()));
            match kept.get_mut(at) {
                Some(earliest) => {
                    self.take_entered_names(&mut earliest.record, &record);
                    earliest.replaces.push(record.id);
                }
                None => kept.push(Merged { record, replaces: Vec::new() }),
            }
        }
        let records = kept.iter().rev().map(|it| it.record.clone()).collect();
        kept.retain(|it| !it.replaces.is_empty());
        (records, kept)
    }

    /// Takes over the names that were entered for a high score on the `later` record.
    fn take_entered_names(&self, record: &mut Arc<MatchRecord>, later: &MatchRecord) {
        if record.seats == later.seats {
            return;
        }
        let file = self.replay(record.id).or_else(|| self.replay(later.id));
        let Some(replay) = file.and_then(|file| Replay::read(&file).ok()) else { return };
        let seats = Arc::make_mut(record).seats.iter_mut().zip(&later.seats);
        for ((seat, later), player) in seats.zip(&replay.timeline.header.players) {
            if matches!(player, Player::Person { name, .. } if *name != later.name) {
                seat.name.clone_from(&later.name);
            }
        }
    }
}

/// What is equal in the records of one match. `origin` covers the seed, which no two matches share
/// unless it was set by hand; then they would also have to end alike, with replays of one size.
fn identity(record: &MatchRecord) -> Option<impl Ord + use<>> {
    let origin = record.origin.clone().filter(|_| record.online && record.finished)?;
    let seats: Vec<_> = record.seats.iter().map(|seat| (seat.score, seat.won)).collect();
    Some((origin, record.seconds, record.replay_bytes, seats))
}
