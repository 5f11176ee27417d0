//! How an epoch comes about: wishes agree, the lowest seat proposes, all pledge, all begin.

use std::sync::Arc;
use std::time::Duration;

use peercade_sim::SyncMode;
use rand::RngExt;

use super::standing::{Epoch, Member, Pledge};
use super::survey::{Survey, Voice};
use super::sync::{Pace, Sync};
use super::verdict::Verdict;
use super::{Env, Phase, Play};
use crate::limits::{
    NERVE_AFTER, RESUME_COUNTDOWN, RESUME_PATIENCE, START_COUNTDOWN, START_PATIENCE,
};
use crate::{Event, PlayerKey};

impl Play {
    /// Works out the roster that this peer wants, and proposes it or accepts it once all agree.
    pub(super) fn seek_epoch(&mut self, env: &mut Env, survey: &Survey) {
        let best = survey.best_roster();
        self.wish.roster = match &self.phase {
            Phase::Running { pledge, .. } if best.len() > pledge.epoch.roster.len() => best,
            Phase::Running { pledge, .. } | Phase::Pledged { pledge, .. } => {
                self.wish.roster = pledge.epoch.keys().collect();
                return;
            }
            Phase::Out | Phase::Done => best,
        };
        // A dead network takes a moment to show as lost signaling.
        let sure = env.signaling_up && env.now >= self.phase_at + NERVE_AFTER;
        self.wish.goes_on = matches!(self.phase, Phase::Out) && (sure || self.told_to_go_on);
        let voices: Vec<_> = self.wish.roster.iter().filter_map(|&key| survey.voice(key)).collect();
        let Some(coordinator) = voices.first() else { return };
        self.cut_off = !self.wish.goes_on
            && !voices.iter().any(|voice| voice.standing.wish.goes_on)
            && !self.may_go_on(env);

        let epoch = if coordinator.key == self.me {
            let agreed =
                voices[1..].iter().all(|voice| voice.standing.wish.roster == self.wish.roster);
            (agreed && !self.cut_off && !self.should_wait(env, survey)).then(|| {
                let roster = voices.iter().map(|voice| Member {
                    key: voice.key,
                    seats: voice.seats,
                    ticket: voice.standing.wish.ticket,
                });
                Epoch { id: env.rng.random(), roster: roster.collect() }
            })
        } else {
            let offered = coordinator.standing.pledge().map(|pledge| &pledge.epoch);
            offered.filter(|epoch| self.accepts(epoch, &voices)).cloned()
        };
        if let Some(epoch) = epoch {
            self.wish.ticket = self.wish.ticket.wrapping_add(1);
            self.trust.note_pledge(epoch.id);
            let pledge = Arc::new(Pledge {
                epoch,
                mark: self.ledger.mark(),
                lineage: self.ledger.lineage.clone(),
                since: self.ledger.log.start(),
                digests: self.ledger.digests(),
            });
            self.enter(env.now, Phase::Pledged { pledge, verdict: None });
        }
    }

    fn accepts(&self, epoch: &Epoch, wanted: &[&Voice]) -> bool {
        let members = epoch.roster.iter().map(|member| (member.key, member.seats));
        members.eq(wanted.iter().map(|voice| (voice.key, voice.seats)))
            && epoch
                .roster
                .iter()
                .any(|member| (member.key, member.ticket) == (self.me, self.wish.ticket))
    }

    /// The people who were playing at the last confirmed tick.
    fn last_players(&self) -> impl Iterator<Item = PlayerKey> {
        self.ledger.present().iter().filter_map(|seat| self.plan.owners.get(seat.index())?.key())
    }

    /// Whether the wanted roster holds most of the players who have not said goodbye.
    fn may_go_on(&self, env: &Env) -> bool {
        let expected =
            |&key: &PlayerKey| !env.mesh.has_departed(key) && env.charter.person(key).is_some();
        let (with, without): (Vec<_>, Vec<_>) =
            self.last_players().filter(expected).partition(|key| self.wish.roster.contains(key));
        without.is_empty() || with.len() > without.len()
    }

    /// Whether beginning now would leave somebody out who is nearly ready, or fork a running match.
    fn should_wait(&self, env: &Env, survey: &Survey) -> bool {
        let patience =
            if self.ledger.lineage.has_begun() { RESUME_PATIENCE } else { START_PATIENCE };
        let coming = |key: PlayerKey| {
            !self.wish.roster.contains(&key)
                && env.mesh.peer(key).is_some()
                && !self.bench.holds(env.now, key)
        };
        let leader = survey.leader();
        env.now < self.propose_at
            || leader.is_settled() && !self.wish.roster.contains(&leader.key)
            || env.now < self.phase_at + patience && self.last_players().any(coming)
    }

    /// Once all have pledged, fetches the agreed start if need be, and begins.
    pub(super) fn begin_epoch(&mut self, env: &mut Env, survey: &Survey) {
        let Phase::Pledged { pledge, verdict } = &mut self.phase else { return };
        let pledge = pledge.clone();
        let pledge_of = |key| match key == self.me {
            true => Some(&*pledge),
            false => survey.voice(key)?.standing.pledge_to(&pledge.epoch),
        };
        if verdict.is_none() {
            let votes =
                pledge.epoch.roster.iter().map(|&member| Some((member, pledge_of(member.key)?)));
            *verdict = votes.collect::<Option<_>>().and_then(Verdict::of);
            let lost = verdict.as_ref().filter(|verdict| verdict.outvoted.contains(&self.me));
            self.restore =
                lost.and_then(|verdict| verdict.desync.as_ref()).map(|report| report.tick);
        }
        let Some(Verdict { source, start, .. }) = *verdict else { return };
        let mark = self.ledger.mark();
        if self.restore.is_some() || (mark.tick, mark.chain) != (start.tick, start.chain) {
            return self.fetch.turn_to(Some(source));
        }
        let Some(agreed) = pledge_of(source) else { return };
        self.ledger.lineage = agreed.lineage.clone();

        if let Some(Verdict { outvoted, desync: Some(report), .. }) = verdict.take() {
            if !outvoted.contains(&self.me) {
                outvoted.into_iter().for_each(|key| self.bench.note(env.now, key));
            }
            env.events.push_back(Event::Desync(report));
        }
        // One who is alone cannot tell who dropped.
        if pledge.epoch.roster.len() > 1 {
            let dropped: Vec<_> =
                self.last_players().filter(|&key| !pledge.epoch.has(key)).collect();
            dropped.into_iter().for_each(|key| self.bench.note(env.now, key));
        }
        self.run(env, pledge);
    }

    fn run(&mut self, env: &mut Env, pledge: Arc<Pledge>) {
        let (epoch, tick) = (&pledge.epoch, self.ledger.tick());
        let sync = match Sync::new(env.now, self.me, epoch, &self.ledger, &self.pace(env, epoch)) {
            Ok(sync) => Box::new(sync),
            Err(error) => return self.fail(env.now, &error),
        };
        self.ledger.lineage.enter(epoch.id, tick);
        self.trust.note_play(epoch.id, tick);
        if self.plan.mode == SyncMode::Rollback || epoch.roster.len() == 1 {
            self.stage.cut(self.ledger.state());
        }
        self.told_to_go_on = false;
        env.controls.requeue(&self.ledger.log);
        env.events.push_back(Event::Started { seat: self.seats().first(), tick });
        self.enter(env.now, Phase::Running { pledge, sync, mismatch: None });
    }

    fn pace(&self, env: &Env, epoch: &Epoch) -> Pace {
        let info = &self.ledger.state().game().info;
        let pings =
            epoch.keys().filter_map(|key| env.mesh.peer(key)).map(|peer| peer.quality.ping_ms);
        let delay = match (pings.max(), self.plan.input_delay, self.plan.mode) {
            (Some(_), Some(fixed), _) => fixed,
            // Delay hides two fifths of the trip, and rollback the rest.
            (Some(ping_ms), None, SyncMode::Rollback) => {
                (ping_ms.saturating_mul(info.ticks_per_second) / 5000).min(3) as u8
            }
            (None, ..) | (_, None, SyncMode::Lockstep) => 0,
        };
        let countdown = match (info.default_mode, self.ledger.lineage.has_begun()) {
            (SyncMode::Rollback, false) => START_COUNTDOWN,
            (SyncMode::Rollback, true) => RESUME_COUNTDOWN,
            (SyncMode::Lockstep, _) => Duration::ZERO,
        };
        Pace { mode: self.plan.mode, delay, countdown }
    }
}
