//! How an epoch ends: the match is over, a member is gone, states differ, or somebody holds it up.

use super::standing::{Epoch, Member, Stance};
use super::survey::{Survey, Voice};
use super::{Env, Phase, Play};
use crate::PlayerKey;
use crate::limits::{OBSTRUCTION, PROPOSE_AGAIN, RIVALRY};

impl Play {
    pub(super) fn check_epoch(&mut self, env: &Env, survey: &Survey) {
        if self.is_end_agreed(survey) {
            return self.enter(env.now, Phase::Done);
        }
        let broken = self.epoch().is_some_and(|epoch| is_broken(epoch, survey));
        if broken || self.is_desynced(survey) || self.is_outranked(env, survey) {
            if matches!(self.phase, Phase::Pledged { .. }) {
                self.propose_at = env.now + PROPOSE_AGAIN;
            }
            return self.enter(env.now, Phase::Out);
        }
        let since = match &self.phase {
            Phase::Running { sync, .. } => self.moved_at.max(sync.starts_at()),
            _ => self.moved_at,
        };
        if env.now >= since + OBSTRUCTION {
            self.moved_at = env.now;
            for key in self.obstructors(env, survey) {
                self.bench.shun(env.now, key);
            }
        }
    }

    /// Signs the end of a match that this peer played out, and no other.
    pub(super) fn sign(&mut self, env: &Env) {
        self.quorum.follow(&self.plan, self.ledger.end());
        let running = matches!(self.phase, Phase::Running { .. });
        if running && self.seats().overlaps(self.ledger.present()) {
            self.quorum.sign(&self.plan, env.mesh.identity());
        }
    }

    /// Whether the match is over here, and there is no signature left to wait for.
    fn is_end_agreed(&self, survey: &Survey) -> bool {
        let Some(end) = self.ledger.end() else { return false };
        let is_done =
            |it: &Voice| it.standing.end == Some(end) && it.standing.stance == Stance::Done;
        let told = survey.others.iter().any(is_done);
        match &self.phase {
            Phase::Running { pledge, .. } => {
                told && self.counts
                    || pledge.epoch.roster.iter().all(|it| self.has_ended(it, survey))
            }
            Phase::Out | Phase::Pledged { .. } => told,
            Phase::Done => false,
        }
    }

    /// Whether a member has signed this peer's end, or reports it if it came too late to sign.
    fn has_ended(&self, member: &Member, survey: &Survey) -> bool {
        if member.seats.overlaps(self.ledger.present()) {
            self.quorum.signatures.contains_key(&member.key)
        } else {
            survey.voice(member.key).is_some_and(|voice| voice.standing.end == self.ledger.end())
        }
    }

    /// Whether a member's heartbeat has shown another state, at a tick that all can now vote on.
    fn is_desynced(&mut self, survey: &Survey) -> bool {
        let Phase::Running { pledge, mismatch, .. } = &mut self.phase else { return false };
        let members = || pledge.epoch.keys().filter_map(|key| survey.voice(key));
        let marks = members()
            .filter_map(|voice| voice.progress)
            .filter(|seen| seen.home == pledge.epoch.id);
        let differing = marks
            .filter(|seen| self.ledger.mark_at(seen.mark.tick).is_some_and(|own| own != seen.mark));
        *mismatch = differing.map(|seen| seen.mark.tick).chain(*mismatch).min();
        mismatch.is_some_and(|tick| {
            members().all(|voice| voice.tick() >= tick || voice.standing.end.is_some())
        })
    }

    /// Whether a better history has been heard for a while, without the two merging.
    fn is_outranked(&mut self, env: &Env, survey: &Survey) -> bool {
        let leader = survey.leader();
        let same = leader.shares_home(&survey.me)
            || self.epoch().is_some_and(|epoch| epoch.has(leader.key))
            || leader.standing.end.is_some() && leader.standing.end == self.ledger.end();
        let rival = !same && survey.me.is_settled();
        self.rival_at = rival.then(|| self.rival_at.unwrap_or(env.now));
        self.rival_at.is_some_and(|since| env.now >= since + RIVALRY)
    }

    /// Who is heard, but does not do what this peer is waiting for.
    fn obstructors(&self, env: &Env, survey: &Survey) -> Vec<PlayerKey> {
        let those = |test: &dyn Fn(&Voice) -> bool| -> Vec<_> {
            survey.others.iter().filter(|voice| test(voice)).map(|voice| voice.key).collect()
        };
        let wanted = &self.wish.roster;
        match (&self.phase, self.fetch.source) {
            (Phase::Running { sync, .. }, _) if sync.stalled_at.is_some() => {
                sync.slowest().map(|(key, _)| key).collect()
            }
            (Phase::Running { pledge, .. }, _) if self.ledger.end().is_some() => {
                let members = pledge.epoch.roster.iter();
                members.filter(|it| !self.has_ended(it, survey)).map(|it| it.key).collect()
            }
            (Phase::Running { pledge, .. }, _) => {
                those(&|voice| pledge.epoch.has(voice.key) && voice.standing.end.is_some())
            }
            (Phase::Pledged { .. }, Some(source)) => vec![source],
            (Phase::Pledged { pledge, .. }, None) => those(&|voice| {
                pledge.epoch.has(voice.key) && voice.standing.pledge_to(&pledge.epoch).is_none()
            }),
            // A long transfer may go on, since no epoch is waiting for it.
            (Phase::Out, Some(source)) => those(&|voice| {
                let idle =
                    env.mesh.peer(source).is_some_and(|peer| peer.incoming_percent.is_none());
                voice.key == source
                    && idle
                    && (self.has_seat() || voice.tick() > self.ledger.tick())
            }),
            (Phase::Out, None) if !self.cut_off => {
                // Either somebody wants another roster, or the coordinator does not propose this one.
                let dissenters = those(&|voice| {
                    wanted.contains(&voice.key) && voice.standing.wish.roster != *wanted
                });
                if dissenters.is_empty() {
                    those(&|voice| wanted.first() == Some(&voice.key))
                } else {
                    dissenters
                }
            }
            (Phase::Out | Phase::Done, _) => Vec::new(),
        }
    }
}

/// Whether a member is not heard, or is neither in the epoch nor still going to join it.
fn is_broken(epoch: &Epoch, survey: &Survey) -> bool {
    let coordinating = epoch.keys().next() == Some(survey.me.key);
    !epoch.roster.iter().all(|member| {
        survey.voice(member.key).is_some_and(|Voice { seats, standing, .. }| {
            // Only the coordinator is sure to have seen the wish that it acted on.
            let wish = &standing.wish;
            let willing = !coordinating || epoch.keys().eq(wish.roster.iter().copied());
            let coming = willing && wish.has_yet_to_use(member.ticket);
            *seats == member.seats && (coming || standing.pledge_to(epoch).is_some())
        })
    })
}
