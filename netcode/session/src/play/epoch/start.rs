//! From an ack to a running epoch: all ack, all resolve the same start, and who lacks it fetches it.

use std::sync::Arc;

use peercade_sim::{Match, Tick};

use super::resolution::{EpochResolution, differing_fields};
use super::state::{EpochState, Phase};
use crate::play::participants::Participants;
use crate::protocol::{EpochAck, EpochHistory, SyncPoint};
use crate::{DesyncReport, PlayerKey};

/// What a peer does next about a resolved epoch.
pub(in crate::play) enum StartStep {
    FetchFrom(PlayerKey),
    Run(EpochStart),
}

pub(in crate::play) struct EpochStart {
    /// This peer's own.
    pub ack: Arc<EpochAck>,
    /// The history that all go on from.
    pub history: EpochHistory,
    /// The others whose state lost a vote, which counts as a drop.
    pub dropped: Vec<PlayerKey>,
    pub desync: Option<DesyncReport>,
    /// Whether any member was playing a moment ago.
    pub was_playing: bool,
    /// If this peer is the source: the others who stopped earlier, and where.
    pub behind: Vec<(PlayerKey, SyncPoint)>,
}

impl EpochState {
    /// Resolves the acked epoch once all have acked. If this peer's state has just lost a vote,
    /// gives the tick to restore.
    pub fn resolve(&mut self, peers: &Participants) -> Option<Tick> {
        let Phase::Acked { ack, resolution: resolution @ None } = &mut self.phase else {
            return None;
        };
        let acks = ack.epoch.roster.iter().map(|&it| Some((it, ack_of(it.key, ack, peers)?)));
        *resolution = EpochResolution::of(acks.collect::<Option<_>>()?);
        let lost = resolution.as_ref().filter(|it| it.outvoted.contains(&peers.me.key))?;
        lost.desync.as_ref().map(|report| report.tick)
    }

    /// What to do at `point`, given whether this peer's state is yet to be restored.
    pub fn start_step(
        &mut self,
        peers: &Participants,
        point: SyncPoint,
        restoring: bool,
    ) -> Option<StartStep> {
        let Phase::Acked { ack, resolution } = &mut self.phase else { return None };
        let &EpochResolution { source, start, .. } = resolution.as_ref()?;
        if restoring || (point.tick, point.chain) != (start.tick, start.chain) {
            return Some(StartStep::FetchFrom(source));
        }
        let history = ack_of(source, ack, peers)?.history.clone();
        let EpochResolution { outvoted, desync, .. } = resolution.take()?;
        let acks = ack.epoch.keys().filter_map(|key| Some((key, ack_of(key, ack, peers)?)));
        let acks = Vec::from_iter(acks);
        let was_playing = acks.iter().any(|(_, it)| it.was_playing);
        let lacks_start = |(key, point): &(PlayerKey, SyncPoint)| {
            source == peers.me.key && point.tick < start.tick && !outvoted.contains(key)
        };
        let behind = acks.iter().map(|(key, it)| (*key, it.point)).filter(lacks_start).collect();
        let dropped = if outvoted.contains(&peers.me.key) { Vec::new() } else { outvoted };
        Some(StartStep::Run(EpochStart {
            ack: ack.clone(),
            history,
            dropped,
            desync,
            was_playing,
            behind,
        }))
    }

    /// Names, in the desync's report, where this peer's state differed from the `restored` one.
    pub fn describe_desync(&mut self, doubted: &Match, restored: &Match) {
        if let Phase::Acked { resolution: Some(resolution), .. } = &mut self.phase
            && let Some(report) = &mut resolution.desync
        {
            report.fields = differing_fields(doubted, restored);
        }
    }
}

/// A member's ack of the epoch of `own`.
fn ack_of<'a>(key: PlayerKey, own: &'a EpochAck, peers: &'a Participants) -> Option<&'a EpochAck> {
    if key == peers.me.key { Some(own) } else { peers.get(key)?.status.ack_of(&own.epoch) }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::play::fixtures::{acking, confirmed, epoch, key, participants, summary};

    #[test]
    fn a_member_waits_for_all_acks_and_fetches_from_the_one_furthest_on() {
        let (behind, ahead, epoch) = (confirmed(3), confirmed(5), epoch(&[0, 1]));
        let mut state = EpochState::new(Duration::ZERO);
        state.enter(Duration::ZERO, Phase::acked(behind.ack(epoch.clone())));
        let mut step = |other, point| {
            let peers = participants(summary(0, |_| {}), [other]);
            assert_eq!(state.resolve(&peers), None);
            state.start_step(&peers, point, false)
        };
        let acked = || acking(1, ahead.ack(epoch.clone()));
        assert!(step(summary(1, |_| {}), behind.point()).is_none());
        assert!(
            matches!(step(acked(), behind.point()), Some(StartStep::FetchFrom(it)) if it == key(1))
        );
        assert!(matches!(step(acked(), ahead.point()), Some(StartStep::Run(_))));
    }
}
