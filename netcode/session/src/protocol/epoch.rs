//! Epochs, and how a peer says where in a match it is.

use peercade_sim::{Hash, MAX_SEATS, Tick};
use serde::{Deserialize, Serialize};

use super::match_config::{MatchId, Seats};
use crate::PlayerKey;
use crate::limits::{HISTORY_EPOCHS, LEAD_TICKS, RECENT_TICKS};

pub(crate) type EpochId = u32;

/// A stretch of a match with one roster, and one ggrs session.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Epoch {
    pub id: EpochId,
    /// By seat. The first is the coordinator, who proposed it.
    pub roster: Vec<Member>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Member {
    pub key: PlayerKey,
    pub seats: Seats,
    /// See [`RosterVote::nonce`](super::RosterVote::nonce).
    pub nonce: u64,
}

impl Epoch {
    pub fn keys(&self) -> impl Iterator<Item = PlayerKey> {
        self.roster.iter().map(|member| member.key)
    }

    pub fn has(&self, who: PlayerKey) -> bool {
        self.keys().any(|key| key == who)
    }

    pub fn seats(&self) -> Seats {
        self.roster.iter().flat_map(|member| member.seats.iter()).collect()
    }
}

/// A peer accepts `epoch`, will confirm nothing more before it starts, and says where it stopped.
#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct EpochAck {
    pub epoch: Epoch,
    pub point: SyncPoint,
    pub history: EpochHistory,
    /// The tick from which it can hand out the input log.
    pub log_start: Tick,
    /// One for each recent tick, newest first.
    pub digests: Vec<Digest>,
    /// Whether it was playing a moment ago. If any member was, the epoch has no countdown.
    pub was_playing: bool,
}

impl EpochAck {
    pub fn is_valid(&self) -> bool {
        self.history.is_valid()
            && self.epoch.roster.len() <= MAX_SEATS.into()
            && self.digests.len() <= RECENT_TICKS + 1
    }
}

/// Enough of a sync point's hash to find the first tick that differs, and short, so that an ack
/// is one or two packets.
pub(crate) type Digest = [u8; 2];

/// One tick of one history.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct SyncPoint {
    pub tick: Tick,
    /// The hash chain of all inputs so far.
    pub chain: Hash,
    /// The hash of the state.
    pub hash: Hash,
}

/// How far a peer has confirmed. Heartbeats carry it, and so check for a desync.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Progress {
    pub epoch: EpochId,
    pub point: SyncPoint,
}

/// The epochs that a match went through at one peer, each with its first tick. The first entry
/// stands for the match itself.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct EpochHistory(Vec<(EpochId, Tick)>);

impl EpochHistory {
    pub fn new(match_id: MatchId) -> EpochHistory {
        EpochHistory(vec![(match_id as EpochId, Tick(0))])
    }

    pub fn is_valid(&self) -> bool {
        (1..=HISTORY_EPOCHS).contains(&self.0.len())
    }

    pub fn latest(&self) -> EpochId {
        self.0[self.0.len() - 1].0
    }

    pub fn latest_start(&self) -> Tick {
        self.0[self.0.len() - 1].1
    }

    pub fn newest_first(&self) -> impl Iterator<Item = EpochId> {
        self.0.iter().rev().map(|&(id, _)| id)
    }

    pub fn has_begun(&self) -> bool {
        self.0.len() > 1
    }

    pub fn has(&self, epoch: EpochId) -> bool {
        self.0.iter().any(|&(id, _)| id == epoch)
    }

    pub fn push(&mut self, epoch: EpochId, start: Tick) {
        self.0.push((epoch, start));
        if self.0.len() > HISTORY_EPOCHS {
            self.0.remove(1);
        }
    }

    /// Whether this history carries on one that stands at `tick` of `epoch`. It does not if that
    /// one went on well past the point where this one left it.
    pub fn continues(&self, epoch: EpochId, tick: Tick) -> bool {
        let Some(at) = self.0.iter().position(|&(id, _)| id == epoch) else { return false };
        self.0.get(at + 1).is_none_or(|&(_, left_at)| tick <= left_at + LEAD_TICKS)
    }
}
