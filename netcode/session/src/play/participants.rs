//! Everyone in a match, as their statuses describe them, and whose history leads.

use std::collections::BTreeSet;
use std::sync::Arc;

use peercade_sim::{MAX_SEATS, Tick};

use crate::PlayerKey;
use crate::protocol::{EpochStatus, MatchStatus, Progress, Seats};

/// One peer in the match.
pub(super) struct PeerSummary {
    pub key: PlayerKey,
    pub seats: Seats,
    pub status: Arc<MatchStatus>,
    pub progress: Option<Progress>,
    /// How many players have signed its end.
    pub signers: usize,
}

impl PeerSummary {
    pub fn tick(&self) -> Tick {
        let history = &self.status.history;
        let progress = self.progress.filter(|progress| history.has(progress.epoch));
        progress.map_or(history.latest_start(), |progress| progress.point.tick)
    }

    /// Whether it is in an epoch, or has finished.
    pub fn is_settled(&self) -> bool {
        self.status.epoch != EpochStatus::Idle
    }

    /// Whether its history carries on `other`'s.
    pub fn continues(&self, other: &PeerSummary) -> bool {
        self.status.history.continues(other.status.history.latest(), other.tick())
    }

    pub fn shares_latest_epoch(&self, other: &PeerSummary) -> bool {
        self.status.history.latest() == other.status.history.latest()
    }
}

/// This peer, and the members that it reaches, believes and has not backed off from.
pub(super) struct Participants {
    pub me: PeerSummary,
    pub others: Vec<PeerSummary>,
    /// See [`MatchConfig::players`](crate::protocol::MatchConfig::players).
    pub players: BTreeSet<PlayerKey>,
    /// The players who have said goodbye.
    pub departed: Vec<PlayerKey>,
}

impl Participants {
    pub fn all(&self) -> impl Iterator<Item = &PeerSummary> + Clone {
        self.others.iter().chain([&self.me])
    }

    pub fn get(&self, key: PlayerKey) -> Option<&PeerSummary> {
        self.all().find(|peer| peer.key == key)
    }

    /// Whether `peer` votes for `roster`, or will once it has the goodbyes that this peer has.
    pub fn votes_for(&self, peer: &PeerSummary, roster: impl Iterator<Item = PlayerKey>) -> bool {
        peer.status
            .vote
            .roster
            .iter()
            .copied()
            .filter(|key| !self.departed.contains(key))
            .eq(roster)
    }

    /// Who holds the history to go by: this peer, if nobody's is better.
    pub fn leader(&self) -> &PeerSummary {
        let is_overtaken = |peer: &PeerSummary| {
            self.all().any(|other| !other.shares_latest_epoch(peer) && other.continues(peer))
        };
        let current = self.all().filter(|peer| !is_overtaken(peer));
        current.max_by_key(|peer| self.rank(peer)).unwrap_or(&self.me)
    }

    /// The players behind a history come first. Spectators have no say.
    fn rank(&self, peer: &PeerSummary) -> (usize, u8, u64) {
        let players = self.all().filter(|other| !other.seats.is_empty());
        let support = players.filter(|player| peer.continues(player)).count();
        match &peer.status.epoch {
            EpochStatus::Finished => {
                let end = peer.status.end.map_or(0, |end| end.chain.0);
                (support.max(peer.signers), 2, end)
            }
            // Not by tick, which two running sides would each read differently.
            EpochStatus::Acked(ack) => {
                let members = self.players.iter().filter(|&&key| ack.epoch.has(key));
                let unreachable = members.filter(|&&key| self.get(key).is_none()).count();
                let lowest = ack.epoch.seats().first().map_or(0, |seat| MAX_SEATS - seat.0);
                (support + unreachable, 1, lowest.into())
            }
            EpochStatus::Idle => (support, 0, peer.tick().0.into()),
        }
    }
}
