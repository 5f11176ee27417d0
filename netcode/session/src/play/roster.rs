//! Who plays the next epoch: all vote, and once the votes agree the lowest seat proposes it.

use std::time::Duration;

use peercade_sim::MAX_SEATS;

use super::confirmed::ConfirmedState;
use super::epoch::{EpochState, Phase};
use super::local_peer::LocalPeer;
use super::participants::{Participants, PeerSummary};
use crate::PlayerKey;
use crate::limits::{
    CAUGHT_UP_SECONDS, PROPOSE_AGAIN, QUORUM_OVERRIDE_AFTER, RESUME_WAIT, START_WAIT,
};
use crate::protocol::{Epoch, EpochId, Member, RosterVote};

/// What has become of those who were playing at the last confirmed tick.
pub(super) struct Attendance {
    /// Those who have not said goodbye or been removed.
    pub expected: Vec<PlayerKey>,
    /// Those who are reachable and not backed off.
    pub reachable: Vec<PlayerKey>,
    /// Whether this peer reaches signaling, so that the others' absence is not its own fault.
    pub signaling_up: bool,
    /// Whether all the expected others have hung up.
    pub is_left_alone: bool,
}

pub(super) struct RosterSelection {
    vote: RosterVote,
    /// Whether the wanted roster has no quorum, and nobody in it overrides that.
    cut_off: bool,
    /// Whether the player chose to go on with bots.
    overridden: bool,
    /// A proposal that failed is not made again before then, so that statuses can settle.
    propose_at: Duration,
}

impl RosterSelection {
    /// `nonce` must be random.
    pub fn new(nonce: u64) -> RosterSelection {
        let vote = RosterVote { nonce, ..RosterVote::default() };
        RosterSelection { vote, cut_off: false, overridden: false, propose_at: Duration::ZERO }
    }

    pub fn vote(&self) -> &RosterVote {
        &self.vote
    }

    pub fn is_cut_off(&self) -> bool {
        self.cut_off
    }

    pub fn override_quorum(&mut self) {
        self.overridden = self.cut_off;
    }

    pub fn delay_proposals(&mut self, now: Duration) {
        self.propose_at = now + PROPOSE_AGAIN;
    }

    pub fn note_phase_change(&mut self) {
        (self.vote.quorum_override, self.cut_off) = (false, false);
    }

    pub fn note_start(&mut self) {
        self.overridden = false;
    }

    pub fn note_reachable(&mut self, peers: &Participants) {
        let players = peers.others.iter().filter(|peer| !peer.seats.is_empty());
        self.vote.reachable = players.map(|peer| peer.key).collect();
    }

    /// Decides whether this peer could be in a roster.
    pub fn check_eligible(
        &mut self,
        epoch: &EpochState,
        peers: &Participants,
        me: &LocalPeer,
        confirmed: &ConfirmedState,
    ) -> bool {
        self.vote.eligible = match epoch.phase() {
            Phase::Idle => {
                let leader = peers.leader();
                let behind_ticks = leader.tick() - peers.me.tick();
                me.has_seat()
                    && behind_ticks <= CAUGHT_UP_SECONDS * confirmed.ticks_per_second()
                    && leader.continues(&peers.me)
            }
            Phase::Acked { .. } | Phase::Running { .. } => true,
            Phase::Finished => false,
        };
        self.vote.eligible
    }

    /// Votes, and gives the epoch to ack once all agree. A coordinator calls it `new_id`.
    pub fn select(
        &mut self,
        now: Duration,
        state: &EpochState,
        peers: &Participants,
        attendance: &Attendance,
        new_id: impl FnOnce() -> EpochId,
    ) -> Option<Epoch> {
        let best = best_roster(peers);
        self.vote.roster = match state.phase() {
            Phase::Running { ack, .. } if best.len() > ack.epoch.roster.len() => best,
            Phase::Running { ack, .. } | Phase::Acked { ack, .. } => {
                self.vote.roster = ack.epoch.keys().collect();
                return None;
            }
            Phase::Idle | Phase::Finished => best,
        };
        // A dead network takes a moment to show as lost signaling.
        let others_are_gone = attendance.signaling_up
            && (attendance.is_left_alone || state.age(now) >= QUORUM_OVERRIDE_AFTER);
        self.vote.quorum_override = state.is_idle() && (others_are_gone || self.overridden);
        let wanted: Vec<_> = self.vote.roster.iter().filter_map(|&key| peers.get(key)).collect();
        let (coordinator, rest) = wanted.split_first()?;
        self.cut_off = !self.vote.quorum_override
            && !wanted.iter().any(|peer| peer.status.vote.quorum_override)
            && !self.has_quorum(attendance);

        let epoch = if coordinator.key == peers.me.key {
            let agreed =
                rest.iter().all(|peer| peers.votes_for(peer, self.vote.roster.iter().copied()));
            (agreed && !self.cut_off && !self.should_wait(now, state, peers, attendance)).then(
                || {
                    let member = |it: &&PeerSummary| Member {
                        key: it.key,
                        seats: it.seats,
                        nonce: it.status.vote.nonce,
                    };
                    Epoch { id: new_id(), roster: wanted.iter().map(member).collect() }
                },
            )
        } else {
            let proposed = coordinator.status.ack().map(|ack| &ack.epoch);
            proposed.filter(|epoch| self.accepts(peers.me.key, epoch, &wanted)).cloned()
        }?;
        self.vote.nonce = self.vote.nonce.wrapping_add(1);
        Some(epoch)
    }

    fn accepts(&self, me: PlayerKey, epoch: &Epoch, wanted: &[&PeerSummary]) -> bool {
        let members = epoch.roster.iter().map(|member| (member.key, member.seats));
        members.eq(wanted.iter().map(|peer| (peer.key, peer.seats)))
            && epoch.roster.iter().any(|member| (member.key, member.nonce) == (me, self.vote.nonce))
    }

    /// Whether the wanted roster holds most of the players who are still expected.
    fn has_quorum(&self, Attendance { expected, .. }: &Attendance) -> bool {
        let with = expected.iter().filter(|key| self.vote.roster.contains(key)).count();
        with == expected.len() || 2 * with > expected.len()
    }

    /// Whether starting now would leave somebody out who is nearly ready, or fork a running match.
    fn should_wait(
        &self,
        now: Duration,
        state: &EpochState,
        peers: &Participants,
        attendance: &Attendance,
    ) -> bool {
        let wait = if peers.me.status.history.has_begun() { RESUME_WAIT } else { START_WAIT };
        let is_left_out = |key: &PlayerKey| !self.vote.roster.contains(key);
        let leader = peers.leader();
        now < self.propose_at
            || leader.is_settled() && is_left_out(&leader.key)
            || state.age(now) < wait && attendance.reachable.iter().any(is_left_out)
    }
}

/// The largest roster with this peer in which all are eligible and all reach all; of equal ones,
/// that with the lowest seats. All members of the best roster of all pick that same one, so two who
/// cannot reach each other never outbid each other. One that keeps all of the leading epoch comes
/// first, so that newcomers neither displace a player nor outvote a part of them.
fn best_roster(peers: &Participants) -> Vec<PlayerKey> {
    let is_seated = |peer: &&PeerSummary| !peer.seats.is_empty() || peer.key == peers.me.key;
    let mut eligible: Vec<_> =
        peers.all().filter(is_seated).filter(|peer| peer.status.vote.eligible).collect();
    eligible.sort_by_key(|peer| peer.seats.first());
    eligible.truncate(MAX_SEATS.into());
    let Some(me) = eligible.iter().position(|peer| peer.key == peers.me.key) else {
        return Vec::new();
    };

    let bits = |set: u8| (0..eligible.len()).filter(move |at| set >> at & 1 == 1);
    let reached = |peer: &&PeerSummary| {
        let reaches = |key| key == peer.key || peer.status.vote.reachable.contains(&key);
        bits(u8::MAX).filter(|&at| reaches(eligible[at].key)).fold(0, |set, at| set | 1 << at)
    };
    let reach: Vec<u8> = eligible.iter().map(reached).collect();
    let leading = peers.leader().status.ack().map(|ack| &ack.epoch);
    let keeps_all = |set: u8| {
        let has = |key| bits(set).any(|at| eligible[at].key == key);
        leading.is_some_and(|epoch| epoch.keys().all(has))
    };
    let best = (0..=reach[me])
        .filter(|set| set >> me & 1 == 1)
        .filter(|&set| bits(set).all(|at| set & !reach[at] == 0))
        .max_by_key(|&set| (keeps_all(set), set.count_ones(), set.reverse_bits()));
    bits(best.unwrap_or_default()).map(|at| eligible[at].key).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::play::fixtures::{keys, participants, summary};

    fn voter(seat: u8, reachable: &[u8], roster: &[u8]) -> PeerSummary {
        summary(seat, |status| {
            (status.vote.reachable, status.vote.roster) = (keys(reachable), keys(roster));
        })
    }

    #[test]
    fn of_two_who_cannot_reach_each_other_the_lower_seat_is_chosen() {
        let others = [voter(0, &[2], &[]), voter(1, &[2], &[])];
        assert_eq!(best_roster(&participants(voter(2, &[0, 1], &[]), others)), keys(&[0, 2]));
    }

    #[test]
    fn the_lowest_seat_proposes_only_once_the_votes_agree() {
        let state = EpochState::new(Duration::ZERO);
        let (expected, reachable) = (keys(&[0, 1]), keys(&[1]));
        let attendance =
            Attendance { expected, reachable, signaling_up: true, is_left_alone: false };
        let proposed = [&[1][..], &[0, 1]].map(|their_vote| {
            let peers = participants(voter(0, &[1], &[]), [voter(1, &[0], their_vote)]);
            let epoch =
                RosterSelection::new(0).select(Duration::ZERO, &state, &peers, &attendance, || 7);
            epoch.map(|epoch| (epoch.id, epoch.keys().collect()))
        });
        assert_eq!(proposed, [None, Some((7, keys(&[0, 1])))]);
    }

    #[test]
    fn a_minority_without_signaling_waits_until_its_player_says_to_go_on() {
        let (state, mut roster) = (EpochState::new(Duration::ZERO), RosterSelection::new(0));
        let attendance = Attendance {
            expected: keys(&[0, 1]),
            reachable: vec![],
            signaling_up: false,
            is_left_alone: false,
        };
        let (peers, later) = (participants(voter(0, &[], &[]), []), Duration::from_secs(60));
        assert_eq!(roster.select(later, &state, &peers, &attendance, || 7), None);
        assert!(roster.is_cut_off());
        roster.override_quorum();
        assert!(roster.select(later, &state, &peers, &attendance, || 7).is_some());
    }
}
