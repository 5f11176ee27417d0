//! What a peer does not believe of the others, given what it played itself.
//!
//! One who was in an epoch knows how far that epoch can have got. While most players stand at that
//! same history it is *backed*, and nobody's word or snapshot replaces it.

use std::collections::VecDeque;

use peercade_sim::{Command, Tick};

use super::feed::Update;
use super::standing::{EpochId, Lineage};
use super::survey::{Survey, Voice};
use super::{Controls, Phase, Play};
use crate::limits::LINEAGE_EPOCHS;

/// What this peer knows at first hand.
#[derive(Default)]
pub(super) struct Trust {
    /// The last epoch that it played in, and the tick that it has confirmed there.
    played: Option<(EpochId, Tick)>,
    /// Those that it has pledged to since. Others may have begun them, but cannot play on in them.
    pledged: VecDeque<EpochId>,
    /// Whether most players stand at that history.
    pub backed: bool,
}

impl Trust {
    pub fn note_pledge(&mut self, epoch: EpochId) {
        self.pledged.push_front(epoch);
        self.pledged.truncate(LINEAGE_EPOCHS);
    }

    pub fn note_play(&mut self, epoch: EpochId, tick: Tick) {
        self.played = Some((epoch, tick));
        self.pledged.clear();
    }

    /// The last tick that anybody can have confirmed, if `home` is the epoch that this peer played.
    fn furthest_tick(&self, home: EpochId) -> Option<Tick> {
        self.played
            .filter(|&(epoch, _)| epoch == home)
            .map(|(_, tick)| tick + Lineage::SPREAD_TICKS)
    }

    /// Whether a history stands at the epoch that this peer played, or has since begun only some
    /// that it pledged to.
    fn is_own(&self, lineage: &Lineage) -> bool {
        // A coordinator picks an epoch's id, and may repeat that of the one that was played.
        let played = self.played.map(|(epoch, _)| epoch);
        lineage.newest_first().find(|&it| Some(it) == played || !self.pledged.contains(&it))
            == played
    }

    /// The furthest that `voice` says it has got in such a history.
    fn claimed_tick(&self, voice: &Voice) -> Option<Tick> {
        let standing = &voice.standing;
        let pledged =
            standing.pledge().filter(|it| self.is_own(&it.lineage)).map(|it| it.mark.tick);
        let reached = standing.end.map_or(voice.tick(), |end| end.tick.max(voice.tick()));
        pledged.max(self.is_own(&standing.lineage).then_some(reached))
    }
}

impl Play {
    /// Leaves out of `survey` those who claim what cannot be, or what most players deny.
    pub(super) fn leave_out_doubted(&mut self, survey: &mut Survey) {
        self.trust.backed = false;
        let (trust, lineage) = (&self.trust, &self.ledger.lineage);
        let home = lineage.home();
        let Some(furthest) = trust.furthest_tick(home) else { return };
        survey.others.retain(|voice| trust.claimed_tick(voice) <= Some(furthest));

        let backs = |voice: &Voice| {
            let seen = voice.progress.filter(|seen| seen.home == home).map(|seen| seen.mark);
            let own = seen.and_then(|seen| self.ledger.mark_at(seen.tick));
            // Members begin an epoch one by one, and it may end before all have.
            let theirs = &voice.standing.lineage;
            let is_just_behind = theirs.has_begun()
                && Some(theirs.home()) == lineage.newest_first().nth(1)
                && survey.me.continues(voice);
            (trust.is_own(theirs) || is_just_behind) && own.is_none_or(|own| Some(own) == seen)
        };
        let agrees = |key| survey.voice(key).is_some_and(backs);
        if !self.quorum.is_majority(&self.plan, &self.ledger.log, agrees) {
            return;
        }
        let went_on = |lineage: &Lineage| !trust.is_own(lineage) && lineage.has(home);
        survey.others.retain(|it| it.standing.pledge().is_none_or(|it| !went_on(&it.lineage)));
        while !trust.is_own(&survey.leader().standing.lineage) {
            let leader = survey.leader().key;
            survey.others.retain(|voice| voice.key != leader);
        }
        self.trust.backed = true;
    }

    /// Whether `update` may change this peer's history.
    pub(super) fn believes(&self, update: &Update, controls: &Controls) -> bool {
        let (trust, home) = (&self.trust, self.ledger.lineage.home());
        let Some(furthest) = trust.furthest_tick(home) else { return true };
        if !trust.is_own(&update.lineage) {
            return !trust.backed;
        }
        if update.snapshot.is_some() {
            let outvoted = matches!(self.phase, Phase::Pledged { .. }) && self.restore.is_some();
            return outvoted || !trust.backed;
        }
        let gives_up_unasked = update.rows.rows().any(|row| {
            self.seats().iter().any(|seat| {
                row.inputs[seat.index()].command == Some(Command::SURRENDER)
                    && !controls.has_sent(seat, Command::SURRENDER)
            })
        });
        !gives_up_unasked && update.rows.end() <= furthest
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_peers_history_stays_its_own_whatever_id_it_is_asked_to_pledge_to() {
        let (mut trust, mut lineage) = (Trust::default(), Lineage::new(1));
        lineage.enter(7, Tick(0));
        trust.note_play(7, Tick(50));
        trust.note_pledge(7);
        assert!(trust.is_own(&lineage));
    }
}
