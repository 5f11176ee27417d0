//! What a peer tells the others about its part in a match.

use std::collections::BTreeMap;
use std::sync::Arc;

use peercade_sim::{MAX_SEATS, Tick};
use serde::{Deserialize, Serialize};

use super::epoch::{Epoch, EpochAck, EpochHistory, SyncPoint};
use super::match_config::MatchId;
use crate::PlayerKey;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct MatchStatus {
    pub match_id: MatchId,
    pub history: EpochHistory,
    /// The tick from which it can hand out the input log.
    pub log_start: Tick,
    pub vote: RosterVote,
    pub epoch: EpochStatus,
    /// Where its match ended, once it has.
    pub end: Option<SyncPoint>,
    /// The players' signatures of that end.
    pub signatures: Signatures,
    /// The goodbyes that it has received, from their signers or from others.
    pub goodbyes: BTreeMap<PlayerKey, Goodbye>,
    /// Whether the match is paused there, and its players want it to stay so.
    pub keeps_pause: bool,
    /// The players whose links to it are in doubt, unless those may use TCP.
    pub unheard: Vec<PlayerKey>,
    /// Whether its page is closing, so that it plays no more.
    pub is_closing: bool,
}

impl MatchStatus {
    pub fn is_valid(&self) -> bool {
        let seats = usize::from(MAX_SEATS);
        self.history.is_valid()
            && self.vote.reachable.len().max(self.unheard.len()) <= seats
            && self.vote.roster.len() <= seats
            // A seat that changed hands has had two players.
            && self.signatures.len().max(self.goodbyes.len()) <= 2 * seats
            && self.ack().is_none_or(EpochAck::is_valid)
    }

    pub fn is_finished(&self) -> bool {
        self.epoch == EpochStatus::Finished
    }

    pub fn ack(&self) -> Option<&EpochAck> {
        match &self.epoch {
            EpochStatus::Acked(ack) => Some(ack),
            EpochStatus::Idle | EpochStatus::Finished => None,
        }
    }

    pub fn ack_of(&self, epoch: &Epoch) -> Option<&EpochAck> {
        self.ack().filter(|ack| ack.epoch.id == epoch.id)
    }
}

/// A peer's vote on the next epoch's roster.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct RosterVote {
    /// The players that it reaches and would play with.
    pub reachable: Vec<PlayerKey>,
    /// Whether it has a seat and is caught up.
    pub eligible: bool,
    /// By seat.
    pub roster: Vec<PlayerKey>,
    /// Whether it would go on without most of the players: it still reaches signaling, so it is
    /// the others who are gone, or its player said so.
    pub quorum_override: bool,
    /// A proposal must name this. It starts anywhere and counts acks, so no proposal is taken
    /// twice, or by a peer that has restarted since it was made.
    pub nonce: u64,
}

impl RosterVote {
    /// Whether it is from before the ack that uses `nonce`, with no restart between.
    pub fn has_yet_to_use(&self, nonce: u64) -> bool {
        nonce.wrapping_sub(self.nonce) < 1 << 16
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum EpochStatus {
    /// In no epoch: watching, catching up or waiting for one.
    Idle,
    /// In an epoch, or about to be.
    Acked(Arc<EpochAck>),
    /// At the end of the match, and waiting for nobody.
    Finished,
}

/// Signatures of one end of a match.
pub(crate) type Signatures = BTreeMap<PlayerKey, Vec<u8>>;

/// A player's signed statement that they left a match.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Goodbye {
    pub match_id: MatchId,
    pub tick: Tick,
    pub signature: Vec<u8>,
}
