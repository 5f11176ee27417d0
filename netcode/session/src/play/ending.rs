//! How an epoch ends: the match is over, a member is gone, states differ, or somebody holds it up.

use super::standing::{Epoch, Stance};
use super::survey::{Survey, Voice};
use super::{Env, Phase, Play};
use crate::PlayerKey;
use crate::limits::{OBSTRUCTION, PROPOSE_AGAIN, RIVALRY};

impl Play {
    pub(super) fn check_epoch(&mut self, env: &Env, survey: &Survey) {
        if let Some(players) = self.agreed_end(survey) {
            return self.enter(env.now, Phase::Done(players));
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

    /// How many players agree on where the match ended, once all of its last epoch do.
    fn agreed_end(&self, survey: &Survey) -> Option<u8> {
        let end = self.ledger.end().filter(|_| !matches!(self.phase, Phase::Done(_)))?;
        let agreeing = || survey.all().filter(|voice| voice.standing.end == Some(end));
        let told = agreeing().find_map(|voice| match voice.standing.stance {
            Stance::Done(players) => Some(players),
            _ => None,
        });
        told.or_else(|| {
            let Phase::Running { pledge, .. } = &self.phase else { return None };
            let all = pledge.epoch.keys().all(|key| agreeing().any(|voice| voice.key == key));
            all.then_some(pledge.epoch.roster.len() as u8)
        })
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
            (Phase::Running { pledge, .. }, _) => those(&|voice| {
                pledge.epoch.has(voice.key) && voice.standing.end != self.ledger.end()
            }),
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
            (Phase::Out | Phase::Done(_), _) => Vec::new(),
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
