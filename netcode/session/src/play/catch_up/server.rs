//! Answers the others' requests for the confirmed match.

use std::collections::BTreeMap;
use std::time::Duration;

use peercade_sim::Tick;

use crate::PlayerKey;
use crate::limits::{BACKFILL_TICKS, BULK_EVERY, CATCH_UP_TICKS};
use crate::play::confirmed::ConfirmedState;
use crate::protocol::{CatchUp, EpochId, Fetch, Progress, SyncPoint, Update};

#[derive(Default)]
pub(in crate::play) struct CatchUpServer(BTreeMap<PlayerKey, Pending>);

/// One member's unanswered requests: at most one of each kind.
#[derive(Default)]
struct Pending {
    fetch: Option<Fetch>,
    backfill: Option<Tick>,
    /// When it may next have a snapshot or a backfill.
    bulk_at: Duration,
}

impl CatchUpServer {
    pub fn receive_fetch(&mut self, key: PlayerKey, fetch: Fetch) {
        self.0.entry(key).or_default().fetch = Some(fetch);
    }

    pub fn receive_backfill_request(&mut self, key: PlayerKey, end: Tick) {
        self.0.entry(key).or_default().backfill = Some(end);
    }

    /// What leads a member of `epoch` on from where it stopped, if inputs alone do.
    pub fn start(epoch: EpochId, from: SyncPoint, confirmed: &ConfirmedState) -> Option<CatchUp> {
        let is_close = confirmed.log.chain_at(from.tick) == Some(from.chain)
            && confirmed.tick() - from.tick <= CATCH_UP_TICKS;
        let rows = is_close.then(|| confirmed.log.segment(from.tick, confirmed.tick()))??;
        let (point, history) = (confirmed.point(), confirmed.history.clone());
        Some(CatchUp::Start(Update { serial: epoch, snapshot: None, rows, point, history }))
    }

    /// What is due, for those members to whom a message would leave at once.
    pub fn answers(
        &mut self,
        now: Duration,
        confirmed: &ConfirmedState,
        is_clear: impl Fn(PlayerKey) -> bool,
    ) -> Vec<(PlayerKey, CatchUp)> {
        let clear = self.0.iter_mut().filter(|&(&key, _)| is_clear(key));
        clear.filter_map(|(&key, pending)| Some((key, pending.answer(now, confirmed)?))).collect()
    }
}

impl Pending {
    fn answer(&mut self, now: Duration, confirmed: &ConfirmedState) -> Option<CatchUp> {
        self.update(now, confirmed).map(CatchUp::Update).or_else(|| {
            let end = self.backfill.take_if(|_| now >= self.bulk_at)?;
            self.bulk_at = now + BULK_EVERY;
            let (segment, hashes) =
                confirmed.past(Tick(end.0.saturating_sub(BACKFILL_TICKS)), end)?;
            Some(CatchUp::Backfill(segment, hashes))
        })
    }

    fn update(&mut self, now: Duration, confirmed: &ConfirmedState) -> Option<Update> {
        let Fetch { serial, from: Progress { epoch, point: from }, restore } = self.fetch?;
        let (tick, same_epoch) = (confirmed.tick(), epoch == confirmed.history.latest());
        let prefix = confirmed.log.chain_at(from.tick) == Some(from.chain);
        let (snapshot, start) = match restore {
            None if same_epoch && (from.tick > tick || from.tick == tick && prefix) => return None,
            None if prefix && tick - from.tick <= CATCH_UP_TICKS => (None, from.tick),
            _ if now < self.bulk_at => return None,
            _ => {
                self.bulk_at = now + BULK_EVERY;
                let (snapshot, start) = confirmed.snapshot(restore.unwrap_or(tick));
                (Some(snapshot), start)
            }
        };
        self.fetch = None;
        let (rows, history) = (confirmed.log.segment(start, tick)?, confirmed.history.clone());
        Some(Update { serial, snapshot, rows, point: confirmed.point(), history })
    }
}
