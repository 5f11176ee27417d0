//! What a peer tells the others about its part in a match.

use std::collections::BTreeMap;
use std::sync::Arc;

use peercade_sim::{Hash, MAX_SEATS, Tick};
use serde::{Deserialize, Serialize};

use super::Seats;
use super::quorum::{Goodbye, Signatures};
use crate::PlayerKey;
use crate::limits::{INPUT_DELAY_TICKS, LINEAGE_EPOCHS, RECENT_TICKS, WINDOW_TICKS};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Standing {
    /// Which match.
    pub(super) plan: u64,
    pub(super) lineage: Lineage,
    /// The tick from which it can hand out the log.
    pub(super) since: Tick,
    pub(super) wish: Wish,
    pub(super) stance: Stance,
    /// Where its match ended, once it has.
    pub(super) end: Option<Mark>,
    /// The players' signatures of that end.
    pub(super) signatures: Signatures,
    /// The goodbyes that it has heard or been shown.
    pub(super) goodbyes: BTreeMap<PlayerKey, Goodbye>,
}

impl Standing {
    pub(crate) fn is_sound(&self) -> bool {
        let seats = usize::from(MAX_SEATS);
        let sound = |pledge: &Pledge| {
            pledge.lineage.is_sound()
                && pledge.epoch.roster.len() <= seats
                && pledge.digests.len() <= RECENT_TICKS + 1
        };
        self.lineage.is_sound()
            && self.wish.reaches.len() <= seats
            && self.wish.roster.len() <= seats
            // A seat that changed hands has had two players.
            && self.signatures.len().max(self.goodbyes.len()) <= 2 * seats
            && self.pledge().is_none_or(sound)
    }

    pub(crate) fn has_end_of(&self, plan: u64) -> bool {
        self.plan == plan && self.stance == Stance::Done
    }

    pub(super) fn pledge(&self) -> Option<&Pledge> {
        match &self.stance {
            Stance::Pledged(pledge) => Some(pledge),
            Stance::Out | Stance::Done => None,
        }
    }

    pub(super) fn pledge_to(&self, epoch: &Epoch) -> Option<&Pledge> {
        self.pledge().filter(|pledge| pledge.epoch.id == epoch.id)
    }
}

/// What a peer would like of the next epoch.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Wish {
    /// The players that it hears and would play with.
    pub reaches: Vec<PlayerKey>,
    /// Whether it has a seat and is caught up.
    pub fit: bool,
    /// By seat.
    pub roster: Vec<PlayerKey>,
    /// Whether it would go on without most of the players: it still reaches signaling, so it is
    /// the others who are gone, or its player said so.
    pub goes_on: bool,
    /// A proposal must name this. It starts anywhere and counts pledges, so no proposal is taken
    /// twice, or by a peer that has restarted since it was made.
    pub ticket: u64,
}

impl Wish {
    /// Whether it is from before the pledge that spends `ticket`, and from the same run.
    pub fn has_yet_to_use(&self, ticket: u64) -> bool {
        ticket.wrapping_sub(self.ticket) < 1 << 16
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Stance {
    /// In no epoch: watching, catching up or waiting for one.
    Out,
    /// In an epoch, or about to be.
    Pledged(Arc<Pledge>),
    /// At the end, and waiting for nobody.
    Done,
}

/// A peer's promise to confirm nothing more before `epoch` begins, and where it stopped.
#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Pledge {
    pub epoch: Epoch,
    pub mark: Mark,
    pub lineage: Lineage,
    /// See [`Standing::since`].
    pub since: Tick,
    /// See [`Ledger::digests`](super::ledger::Ledger::digests).
    pub digests: Vec<Digest>,
}

/// Enough of a hash to find the first tick that differs, and short, so that a pledge is one or
/// two packets.
pub(super) type Digest = [u8; 2];

pub(super) type EpochId = u32;

/// A stretch of a match with one roster, and one ggrs session.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Epoch {
    pub id: EpochId,
    /// By seat. The first is the coordinator, who proposed it.
    pub roster: Vec<Member>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Member {
    pub key: PlayerKey,
    pub seats: Seats,
    pub ticket: u64,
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

/// One point of one history.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Mark {
    pub tick: Tick,
    /// The fingerprint of all inputs so far.
    pub chain: Hash,
    /// The fingerprint of the state.
    pub hash: Hash,
}

/// How far a peer has confirmed. Heartbeats carry it, and so check for a desync.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Progress {
    pub(super) home: EpochId,
    pub(super) mark: Mark,
}

/// The epochs that a history went through, each with its first tick. The first entry stands for
/// the match itself, and the last is the history's *home*.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Lineage(Vec<(EpochId, Tick)>);

impl Lineage {
    /// How many more ticks of one epoch a peer can have confirmed than another.
    pub const SPREAD_TICKS: u32 = WINDOW_TICKS + INPUT_DELAY_TICKS as u32;

    pub fn new(plan: u64) -> Lineage {
        Lineage(vec![(plan as EpochId, Tick(0))])
    }

    pub fn is_sound(&self) -> bool {
        (1..=LINEAGE_EPOCHS).contains(&self.0.len())
    }

    pub fn home(&self) -> EpochId {
        self.0[self.0.len() - 1].0
    }

    pub fn newest_first(&self) -> impl Iterator<Item = EpochId> {
        self.0.iter().rev().map(|&(id, _)| id)
    }

    pub fn home_start(&self) -> Tick {
        self.0[self.0.len() - 1].1
    }

    pub fn has_begun(&self) -> bool {
        self.0.len() > 1
    }

    pub fn has(&self, epoch: EpochId) -> bool {
        self.0.iter().any(|&(id, _)| id == epoch)
    }

    pub fn enter(&mut self, epoch: EpochId, start: Tick) {
        self.0.push((epoch, start));
        if self.0.len() > LINEAGE_EPOCHS {
            self.0.remove(1);
        }
    }

    /// Whether this history carries on one that stands at `tick` of `home`. It does not if that
    /// one went on well past the point where this one left it.
    pub fn continues(&self, home: EpochId, tick: Tick) -> bool {
        let Some(at) = self.0.iter().position(|&(id, _)| id == home) else { return false };
        self.0.get(at + 1).is_none_or(|&(_, left_at)| tick <= left_at + Lineage::SPREAD_TICKS)
    }
}
