//! What a peer does not believe of the others, given what it played itself.
//!
//! One who was in an epoch knows how far that epoch can have got. While most players stand at that
//! same history it is *backed*, and nobody's claim or snapshot replaces it.

use std::collections::VecDeque;

use peercade_sim::{Command, Tick};

use super::confirmed::ConfirmedState;
use super::local_input::LocalInput;
use super::participants::{Participants, PeerSummary};
use crate::PlayerKey;
use crate::limits::{HISTORY_EPOCHS, LEAD_TICKS};
use crate::protocol::{EpochHistory, EpochId, Row, Seats, Update};

#[derive(Default)]
pub(super) struct ClaimFilter {
    /// The last epoch that this peer played in, and the tick that it has confirmed there.
    played: Option<(EpochId, Tick)>,
    /// Those that it has acked since. Others may have started them, but cannot play on in them.
    acked: VecDeque<EpochId>,
    backed: bool,
}

impl ClaimFilter {
    pub fn note_ack(&mut self, epoch: EpochId) {
        self.acked.push_front(epoch);
        self.acked.truncate(HISTORY_EPOCHS);
    }

    pub fn note_play(&mut self, epoch: EpochId, tick: Tick) {
        self.played = Some((epoch, tick));
        self.acked.clear();
    }

    /// Whether most players stand at the history that this peer played.
    pub fn is_backed(&self) -> bool {
        self.backed
    }

    /// Leaves out of `peers` those who claim what cannot be, or what most players deny.
    /// `is_majority` says whether those who pass a test are most of the players.
    pub fn filter(
        &mut self,
        peers: &mut Participants,
        confirmed: &ConfirmedState,
        is_majority: impl FnOnce(&dyn Fn(PlayerKey) -> bool) -> bool,
    ) {
        self.backed = false;
        let latest = confirmed.history.latest();
        let Some(furthest) = self.furthest_tick(latest) else { return };
        peers.others.retain(|peer| self.claimed_tick(peer) <= Some(furthest));

        let backs = |peer: &PeerSummary| {
            let seen = peer.progress.filter(|seen| seen.epoch == latest).map(|seen| seen.point);
            let own = seen.and_then(|seen| confirmed.point_at(seen.tick));
            // Members start an epoch one by one, and it may end before all have.
            let theirs = &peer.status.history;
            let is_just_behind = theirs.has_begun()
                && Some(theirs.latest()) == confirmed.history.newest_first().nth(1)
                && peers.me.continues(peer);
            (self.is_own(theirs) || is_just_behind) && own.is_none_or(|own| Some(own) == seen)
        };
        if !is_majority(&|key| peers.get(key).is_some_and(backs)) {
            return;
        }
        let went_on = |history: &EpochHistory| !self.is_own(history) && history.has(latest);
        peers.others.retain(|it| it.status.ack().is_none_or(|it| !went_on(&it.history)));
        while !self.is_own(&peers.leader().status.history) {
            let leader = peers.leader().key;
            peers.others.retain(|peer| peer.key != leader);
        }
        self.backed = true;
    }

    /// Whether `update` has this peer, which plays `seats`, give up where it did not.
    pub fn is_forged(
        &self,
        update: &Update,
        confirmed: &ConfirmedState,
        seats: Seats,
        input: &LocalInput,
    ) -> bool {
        let gives_up_unasked = |row: Row| {
            seats.iter().any(|seat| {
                row.inputs[seat.index()].command == Some(Command::SURRENDER)
                    && !input.has_sent(seat, Command::SURRENDER)
            })
        };
        self.furthest_tick(confirmed.history.latest()).is_some()
            && self.is_own(&update.history)
            && update.snapshot.is_none()
            && update.rows.rows().any(gives_up_unasked)
    }

    /// Whether `update` may change the history of this peer, whose state may have been `outvoted`.
    pub fn believes(&self, update: &Update, confirmed: &ConfirmedState, outvoted: bool) -> bool {
        let Some(furthest) = self.furthest_tick(confirmed.history.latest()) else { return true };
        if !self.is_own(&update.history) {
            return !self.backed;
        }
        if update.snapshot.is_some() {
            return outvoted || !self.backed;
        }
        update.rows.end() <= furthest
    }

    /// Whether `update` tells of this peer's own history what it cannot believe. Its source would
    /// otherwise be asked for ever.
    pub fn contradicts(&self, update: &Update, confirmed: &ConfirmedState, outvoted: bool) -> bool {
        self.is_own(&update.history) && !self.believes(update, confirmed, outvoted)
    }

    /// The last tick that anybody can have confirmed in `epoch`, if this peer played it last.
    fn furthest_tick(&self, epoch: EpochId) -> Option<Tick> {
        self.played.filter(|&(played, _)| played == epoch).map(|(_, tick)| tick + LEAD_TICKS)
    }

    /// Whether a history stands at the epoch that this peer played, or has since started only some
    /// that it acked.
    fn is_own(&self, history: &EpochHistory) -> bool {
        // A coordinator picks an epoch's id, and may repeat that of the one that was played.
        let played = self.played.map(|(epoch, _)| epoch);
        history.newest_first().find(|&it| Some(it) == played || !self.acked.contains(&it)) == played
    }

    /// The furthest that `peer` says it has got in such a history.
    fn claimed_tick(&self, peer: &PeerSummary) -> Option<Tick> {
        let status = &peer.status;
        let acked = status.ack().filter(|it| self.is_own(&it.history)).map(|it| it.point.tick);
        let reached = status.end.map_or(peer.tick(), |end| end.tick.max(peer.tick()));
        acked.max(self.is_own(&status.history).then_some(reached))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::play::fixtures::{confirmed, key, participants, summary};

    fn history(epochs: &[EpochId]) -> EpochHistory {
        let mut history = EpochHistory::new(1);
        epochs.iter().for_each(|&epoch| history.push(epoch, Tick(0)));
        history
    }

    /// A peer that has played `own`, once it has looked at another who is at `theirs`.
    fn after_filtering(own: &[EpochId], theirs: &[EpochId]) -> (ClaimFilter, ConfirmedState) {
        let (mut claims, mut confirmed) = (ClaimFilter::default(), confirmed(0));
        confirmed.history = history(own);
        claims.note_play(confirmed.history.latest(), Tick(0));
        let [me, other] = [(0, own), (1, theirs)]
            .map(|(seat, epochs)| summary(seat, |it| it.history = history(epochs)));
        claims.filter(&mut participants(me, [other]), &confirmed, |agrees| agrees(key(1)));
        (claims, confirmed)
    }

    #[test]
    fn a_member_that_has_yet_to_start_the_epoch_backs_those_who_have() {
        assert!(after_filtering(&[7, 8], &[7]).0.is_backed());
    }

    #[test]
    fn another_history_is_believed_only_while_the_peers_own_is_not_backed() {
        let believed = [[7, 9], [7, 8]].map(|theirs| {
            let (claims, own) = after_filtering(&[7, 8], &theirs);
            let (rows, point) = (own.log.segment(Tick(0), Tick(0)).unwrap(), own.point());
            let update =
                Update { serial: 0, snapshot: None, rows, point, history: history(&[7, 9]) };
            claims.believes(&update, &own, false)
        });
        assert_eq!(believed, [true, false]);
    }

    #[test]
    fn a_peers_history_stays_its_own_whatever_id_it_is_asked_to_ack() {
        let (mut claims, mut history) = (ClaimFilter::default(), EpochHistory::new(1));
        history.push(7, Tick(0));
        claims.note_play(7, Tick(50));
        claims.note_ack(7);
        assert!(claims.is_own(&history));
    }
}
