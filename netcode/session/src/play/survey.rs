//! What follows from everyone's standings: whose history leads, and who should play.

use std::collections::BTreeSet;
use std::sync::Arc;

use peercade_sim::{MAX_SEATS, Tick};

use super::Seats;
use super::standing::{Progress, Stance, Standing};
use crate::PlayerKey;

/// One peer in the match.
pub(super) struct Voice {
    pub key: PlayerKey,
    pub seats: Seats,
    pub standing: Arc<Standing>,
    pub progress: Option<Progress>,
    /// How many players have signed its end.
    pub signers: usize,
}

impl Voice {
    pub fn tick(&self) -> Tick {
        let lineage = &self.standing.lineage;
        let progress = self.progress.filter(|progress| lineage.has(progress.home));
        progress.map_or(lineage.home_start(), |progress| progress.mark.tick)
    }

    /// Whether it is in an epoch, or has finished.
    pub fn is_settled(&self) -> bool {
        self.standing.stance != Stance::Out
    }

    pub fn continues(&self, other: &Voice) -> bool {
        self.standing.lineage.continues(other.standing.lineage.home(), other.tick())
    }

    pub fn shares_home(&self, other: &Voice) -> bool {
        self.standing.lineage.home() == other.standing.lineage.home()
    }

    fn reaches(&self, other: &Voice) -> bool {
        self.key == other.key || self.standing.wish.reaches.contains(&other.key)
    }
}

/// This peer, and the members that it hears and does not shun.
pub(super) struct Survey {
    pub me: Voice,
    pub others: Vec<Voice>,
    /// See [`Plan::players`](super::Plan::players).
    pub players: BTreeSet<PlayerKey>,
}

impl Survey {
    pub fn all(&self) -> impl Iterator<Item = &Voice> + Clone {
        self.others.iter().chain([&self.me])
    }

    pub fn voice(&self, key: PlayerKey) -> Option<&Voice> {
        self.all().find(|voice| voice.key == key)
    }

    /// Who holds the history to go by: this peer, if nobody's is better.
    pub fn leader(&self) -> &Voice {
        let overtaken = |voice: &Voice| {
            self.all().any(|other| !other.shares_home(voice) && other.continues(voice))
        };
        let current = self.all().filter(|voice| !overtaken(voice));
        current.max_by_key(|voice| self.rank(voice)).unwrap_or(&self.me)
    }

    /// Whom a spectator follows. Spectators share out the `able` players, to spread the traffic.
    pub fn player_to_watch(&self, able: impl Fn(&&Voice) -> bool) -> Option<&Voice> {
        let players = || self.others.iter().filter(|voice| !voice.seats.is_empty()).filter(&able);
        let before = |voice: &&Voice| voice.seats.is_empty() && voice.key < self.me.key;
        let place = self.others.iter().filter(before).count().checked_rem(players().count())?;
        players().nth(place).filter(|_| self.me.seats.is_empty())
    }

    /// The players behind a history come first. Spectators have no say.
    fn rank(&self, voice: &Voice) -> (usize, u8, u64) {
        let players = self.all().filter(|other| !other.seats.is_empty());
        let support = players.filter(|player| voice.continues(player)).count();
        match &voice.standing.stance {
            Stance::Done => {
                let end = voice.standing.end.map_or(0, |end| end.chain.0);
                (support.max(voice.signers), 2, end)
            }
            // Not by tick, which two running sides would each read differently.
            Stance::Pledged(pledge) => {
                let members = self.players.iter().filter(|&&key| pledge.epoch.has(key));
                let unheard = members.filter(|&&key| self.voice(key).is_none()).count();
                let lowest = pledge.epoch.seats().first().map_or(0, |seat| MAX_SEATS - seat.0);
                (support + unheard, 1, lowest.into())
            }
            Stance::Out => (support, 0, voice.tick().0.into()),
        }
    }

    /// The largest roster with this peer in which all are fit and all reach all; of equal ones,
    /// that with the lowest seats. All members of the best roster of all pick that same one, so
    /// two who cannot reach each other never outbid each other. One that keeps all of the leading
    /// epoch comes first, so that newcomers neither displace a player nor outvote a part of them.
    pub fn best_roster(&self) -> Vec<PlayerKey> {
        let seated = |voice: &&Voice| !voice.seats.is_empty() || voice.key == self.me.key;
        let mut fit: Vec<_> =
            self.all().filter(seated).filter(|voice| voice.standing.wish.fit).collect();
        fit.sort_by_key(|voice| voice.seats.first());
        fit.truncate(MAX_SEATS.into());
        let Some(me) = fit.iter().position(|voice| voice.key == self.me.key) else {
            return Vec::new();
        };

        let bits = |set: u8| (0..fit.len()).filter(move |at| set >> at & 1 == 1);
        let reached = |voice: &&Voice| {
            bits(u8::MAX).filter(|&at| voice.reaches(fit[at])).fold(0, |set, at| set | 1 << at)
        };
        let reach: Vec<u8> = fit.iter().map(reached).collect();
        let sitting = self.leader().standing.pledge().map(|pledge| &pledge.epoch);
        let keeps_all = |set: u8| {
            sitting
                .is_some_and(|epoch| epoch.keys().all(|key| bits(set).any(|at| fit[at].key == key)))
        };
        let best = (0..=reach[me])
            .filter(|set| set >> me & 1 == 1)
            .filter(|&set| bits(set).all(|at| set & !reach[at] == 0))
            .max_by_key(|&set| (keeps_all(set), set.count_ones(), set.reverse_bits()));
        bits(best.unwrap_or_default()).map(|at| fit[at].key).collect()
    }
}
