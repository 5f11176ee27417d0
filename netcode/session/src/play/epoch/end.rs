//! How an epoch ends: the match is over, a member is gone, states differ, or somebody stalls it.

use std::time::Duration;

use super::state::{EpochState, Phase};
use crate::PlayerKey;
use crate::limits::{MERGE_TIMEOUT, STALL_TIMEOUT, VOTE_TIMEOUT};
use crate::play::confirmed::ConfirmedState;
use crate::play::participants::{Participants, PeerSummary};
use crate::protocol::{Epoch, Member};

#[derive(Debug, PartialEq, Eq)]
pub(in crate::play) enum EpochEnd {
    /// The match is over, and there is no signature left to wait for.
    Finished,
    /// The acked epoch will not start.
    ProposalFailed,
    /// The running epoch cannot go on.
    Broken,
}

/// What this peer waits for outside a running epoch.
pub(in crate::play) struct Waiting {
    /// Whom it fetches from.
    pub source: Option<PlayerKey>,
    /// Whether that peer is reachable, and no long message from it is under way.
    pub source_is_idle: bool,
    pub has_seat: bool,
    pub cut_off: bool,
}

impl EpochState {
    /// Whether the phase is over, given whether the result `counts` so far.
    pub fn check_end(
        &mut self,
        now: Duration,
        peers: &Participants,
        confirmed: &ConfirmedState,
        counts: bool,
    ) -> Option<EpochEnd> {
        if self.is_end_agreed(peers, confirmed, counts) {
            return Some(EpochEnd::Finished);
        }
        let is_over = self.current().is_some_and(|epoch| lacks_member(epoch, peers))
            || self.is_desynced(peers, confirmed)
            || self.is_outranked(now, peers);
        is_over.then_some(match self.phase {
            Phase::Acked { .. } => EpochEnd::ProposalFailed,
            _ => EpochEnd::Broken,
        })
    }

    fn is_end_agreed(
        &self,
        peers: &Participants,
        confirmed: &ConfirmedState,
        counts: bool,
    ) -> bool {
        let Some(end) = confirmed.end() else { return false };
        let told =
            peers.others.iter().any(|it| it.status.end == Some(end) && it.status.is_finished());
        match &self.phase {
            Phase::Running { ack, .. } => {
                told && counts || ack.epoch.roster.iter().all(|it| has_ended(it, peers, confirmed))
            }
            Phase::Idle | Phase::Acked { .. } => told,
            Phase::Finished => false,
        }
    }

    /// Whether a member's heartbeat has shown another state, at a tick that all can now vote on.
    fn is_desynced(&mut self, peers: &Participants, confirmed: &ConfirmedState) -> bool {
        let Phase::Running { ack, mismatch, .. } = &mut self.phase else { return false };
        let members = || ack.epoch.keys().filter_map(|key| peers.get(key));
        let seen = members().filter_map(|peer| peer.progress).filter(|it| it.epoch == ack.epoch.id);
        let differing =
            seen.filter(|it| confirmed.point_at(it.point.tick).is_some_and(|own| own != it.point));
        *mismatch = differing.map(|it| it.point.tick).chain(*mismatch).min();
        mismatch
            .is_some_and(|tick| members().all(|it| it.tick() >= tick || it.status.end.is_some()))
    }

    /// Whether a better history has been known for a while, without the two merging.
    fn is_outranked(&mut self, now: Duration, peers: &Participants) -> bool {
        let (leader, me) = (peers.leader(), &peers.me);
        let same = leader.shares_latest_epoch(me)
            || self.current().is_some_and(|epoch| epoch.has(leader.key))
            || leader.status.end.is_some() && leader.status.end == me.status.end;
        self.outranked_at = (!same && me.is_settled()).then(|| self.outranked_at.unwrap_or(now));
        self.outranked_at.is_some_and(|since| now >= since + MERGE_TIMEOUT)
    }

    /// Whether nothing has moved for too long. If so, that time begins anew.
    pub fn take_stall(&mut self, now: Duration, is_fetching: bool) -> bool {
        let starts_at = self.sync().map_or(Duration::ZERO, |sync| sync.starts_at());
        let awaits_votes = self.is_idle() && !is_fetching;
        let timeout = if awaits_votes { VOTE_TIMEOUT } else { STALL_TIMEOUT };
        let stalled = now >= self.progressed_at.max(starts_at) + timeout;
        if stalled {
            self.progressed_at = now;
        }
        stalled
    }

    /// Who is reachable, but does not do what this peer is waiting for.
    pub fn stalled_by(
        &self,
        peers: &Participants,
        confirmed: &ConfirmedState,
        waiting: &Waiting,
    ) -> Vec<PlayerKey> {
        let those = |test: &dyn Fn(&PeerSummary) -> bool| -> Vec<_> {
            peers.others.iter().filter(|peer| test(peer)).map(|peer| peer.key).collect()
        };
        let wanted = &peers.me.status.vote.roster;
        match (&self.phase, waiting.source) {
            (Phase::Running { sync, .. }, _) if sync.stalled_at().is_some() => {
                sync.slowest().map(|(key, _)| key).collect()
            }
            (Phase::Running { ack, .. }, _) if confirmed.end().is_some() => {
                let members = ack.epoch.roster.iter();
                members.filter(|it| !has_ended(it, peers, confirmed)).map(|it| it.key).collect()
            }
            (Phase::Running { ack, .. }, _) => {
                those(&|peer| ack.epoch.has(peer.key) && peer.status.end.is_some())
            }
            (Phase::Acked { .. }, Some(source)) => vec![source],
            (Phase::Acked { ack, .. }, None) => {
                those(&|peer| ack.epoch.has(peer.key) && peer.status.ack_of(&ack.epoch).is_none())
            }
            // A long transfer may go on, since no epoch is waiting for it.
            (Phase::Idle, Some(source)) => those(&|peer| {
                peer.key == source
                    && waiting.source_is_idle
                    && (waiting.has_seat || peer.tick() > confirmed.tick())
            }),
            (Phase::Idle, None) if !waiting.cut_off => {
                // Either somebody wants another roster, or the coordinator does not propose this one.
                let dissenters =
                    those(&|peer| wanted.contains(&peer.key) && peer.status.vote.roster != *wanted);
                if dissenters.is_empty() {
                    those(&|peer| wanted.first() == Some(&peer.key))
                } else {
                    dissenters
                }
            }
            (Phase::Idle | Phase::Finished, _) => Vec::new(),
        }
    }
}

/// Whether a member has signed this peer's end, or reports it if it came too late to sign.
fn has_ended(member: &Member, peers: &Participants, confirmed: &ConfirmedState) -> bool {
    if member.seats.overlaps(confirmed.present()) {
        peers.me.status.signatures.contains_key(&member.key)
    } else {
        peers.get(member.key).is_some_and(|peer| peer.status.end == confirmed.end())
    }
}

/// Whether a member is unreachable, or is neither in the epoch nor still going to join it.
fn lacks_member(epoch: &Epoch, peers: &Participants) -> bool {
    let coordinating = epoch.keys().next() == Some(peers.me.key);
    !epoch.roster.iter().all(|member| {
        peers.get(member.key).is_some_and(|peer @ PeerSummary { seats, status, .. }| {
            // Only the coordinator is sure to have seen the vote that it acted on.
            let willing = !coordinating || peers.votes_for(peer, epoch.keys());
            let coming = willing && status.vote.has_yet_to_use(member.nonce);
            *seats == member.seats && (coming || status.ack_of(epoch).is_some())
        })
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::play::fixtures::{acking, confirmed, epoch, keys, participants, summary};

    fn acked() -> (EpochState, PeerSummary) {
        let ack = || confirmed(0).ack(epoch(&[0, 1]));
        let mut state = EpochState::new(Duration::ZERO);
        state.enter(Duration::ZERO, Phase::acked(ack()));
        (state, acking(0, ack()))
    }

    fn voter(nonce: u64) -> PeerSummary {
        summary(1, |status| (status.vote.roster, status.vote.nonce) = (keys(&[0, 1]), nonce))
    }

    #[test]
    fn a_proposal_fails_when_a_member_is_gone_or_has_restarted() {
        let ends = [Some(voter(0)), Some(voter(1 << 40)), None].map(|other| {
            let (mut state, me) = acked();
            state.check_end(Duration::ZERO, &participants(me, other), &confirmed(0), false)
        });
        assert_eq!(ends, [None, Some(EpochEnd::ProposalFailed), Some(EpochEnd::ProposalFailed)]);
    }

    #[test]
    fn a_member_that_never_acks_is_named_after_the_timeout() {
        let (mut state, me) = acked();
        let stalls =
            [STALL_TIMEOUT / 2, STALL_TIMEOUT, STALL_TIMEOUT].map(|at| state.take_stall(at, false));
        assert_eq!(stalls, [false, true, false]);
        let waiting =
            Waiting { source: None, source_is_idle: false, has_seat: true, cut_off: false };
        let peers = participants(me, [voter(0)]);
        assert_eq!(state.stalled_by(&peers, &confirmed(0), &waiting), keys(&[1]));
    }

    #[test]
    fn a_peer_waits_longer_for_a_vote_than_the_voter_waits_for_its_source() {
        let stalls = [true, false]
            .map(|fetching| EpochState::new(Duration::ZERO).take_stall(STALL_TIMEOUT, fetching));
        assert_eq!(stalls, [true, false]);
    }
}
