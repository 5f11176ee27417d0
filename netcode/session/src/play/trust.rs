//! What a peer does not believe of the others, given what it played itself.
//!
//! One who was in an epoch knows how far that epoch can have got. While most players stand at that
//! same history it is *backed*, and nobody's word or snapshot replaces it.

use peercade_sim::{Command, Tick};

use super::feed::Update;
use super::standing::{EpochId, Lineage};
use super::survey::{Survey, Voice};
use super::{Controls, Phase, Play};

impl Play {
    /// Leaves out of `survey` those who claim what cannot be, or what most players deny.
    pub(super) fn weed(&mut self, survey: &mut Survey) {
        self.backed = false;
        let Some(furthest) = self.furthest_tick() else { return };
        let home = self.ledger.lineage.home();
        survey.others.retain(|voice| claimed_tick(voice, home) <= Some(furthest));

        let backs = |voice: &Voice| {
            let seen = voice.progress.filter(|seen| seen.home == home).map(|seen| seen.mark);
            let differs = |theirs| self.ledger.mark_at(seen?.tick).map(|own| own != theirs);
            voice.shares_home(&survey.me) && seen.and_then(differs) != Some(true)
        };
        let agrees = |key| survey.voice(key).is_some_and(backs);
        self.backed = self.quorum.is_majority(&self.plan, &self.ledger.log, agrees);
        if !self.backed {
            return;
        }
        let went_on = |lineage: &Lineage| lineage.home() != home && lineage.has(home);
        survey.others.retain(|it| it.standing.pledge().is_none_or(|it| !went_on(&it.lineage)));
        while !self.is_own(survey.leader().standing.lineage.home()) {
            let leader = survey.leader().key;
            survey.others.retain(|voice| voice.key != leader);
        }
    }

    /// Whether `update` may change this peer's history.
    pub(super) fn believes(&self, update: &Update, controls: &Controls) -> bool {
        let Some(furthest) = self.furthest_tick() else { return true };
        if !self.is_own(update.lineage.home()) {
            return !self.backed;
        }
        if update.snapshot.is_some() {
            let outvoted = matches!(self.phase, Phase::Pledged { .. }) && self.restore.is_some();
            return outvoted || !self.backed;
        }
        let gives_up_unasked = update.rows.rows().any(|row| {
            self.seats().iter().any(|seat| {
                row.inputs[seat.index()].command == Some(Command::SURRENDER)
                    && !controls.has_sent(seat, Command::SURRENDER)
            })
        });
        let stays = self.backed || update.lineage.home() == self.ledger.lineage.home();
        !stays || !gives_up_unasked && update.rows.end() <= furthest
    }

    /// The last tick that anybody can have confirmed, if this peer played its history's last epoch.
    fn furthest_tick(&self) -> Option<Tick> {
        let (epoch, tick) = self.played?;
        (epoch == self.ledger.lineage.home()).then_some(tick + Lineage::SPREAD_TICKS)
    }

    /// Whether it is this peer's last epoch, or the one that it is about to begin.
    fn is_own(&self, epoch: EpochId) -> bool {
        epoch == self.ledger.lineage.home() || self.epoch().is_some_and(|own| own.id == epoch)
    }
}

/// The furthest that `voice` says it has got in the epoch `home`.
fn claimed_tick(voice: &Voice, home: EpochId) -> Option<Tick> {
    let standing = &voice.standing;
    let pledged = standing.pledge().filter(|it| it.lineage.home() == home).map(|it| it.mark.tick);
    let reached = standing.end.map_or(voice.tick(), |end| end.tick.max(voice.tick()));
    pledged.max((standing.lineage.home() == home).then_some(reached))
}
