//! A peer's part in a match as it tells the others, and who still depends on it.

use std::sync::Arc;

use peercade_sim::Tick;

use super::Play;
use super::participants::PeerSummary;
use crate::PlayerKey;
use crate::connections::Connections;
use crate::protocol::MatchStatus;

impl Play {
    pub fn status(&self) -> Arc<MatchStatus> {
        Arc::new(MatchStatus {
            match_id: self.id(),
            history: self.confirmed.history.clone(),
            log_start: self.confirmed.log.start(),
            vote: self.roster.vote().clone(),
            epoch: self.epoch.status(),
            end: self.confirmed.end(),
            signatures: self.quorum.signatures_of(self.confirmed.end()),
            goodbyes: self.quorum.goodbyes.clone(),
            keeps_pause: self.kept_pause.is_wanted(),
            unheard: self.presence.unheard.clone(),
            is_closing: self.presence.is_closing,
        })
    }

    /// Whether both this peer and `key` have a seat, and the match is not over for both. The first
    /// to finish holds a signature that the other still waits for.
    pub fn plays_with(&self, key: PlayerKey, theirs: Option<&MatchStatus>) -> bool {
        let waits = theirs.is_some_and(|it| it.match_id == self.id() && !it.is_finished());
        (waits || !self.epoch.is_finished())
            && self.me.has_seat()
            && !self.config.seats_of(key).is_empty()
    }

    /// Whether the match is over here, and somebody still lacks its end or its beginning.
    pub fn is_needed(&self, connections: &Connections) -> bool {
        let lacks = |it: &MatchStatus| {
            it.match_id == self.id() && !(it.log_start == Tick(0) && it.is_finished())
        };
        self.confirmed.end().is_some()
            && connections.peers().filter_map(|peer| peer.status.match_status.as_deref()).any(lacks)
    }

    pub(super) fn summary(&self) -> PeerSummary {
        PeerSummary {
            key: self.me.key,
            seats: self.me.seats,
            status: self.status(),
            progress: Some(self.progress()),
            signers: self.quorum.signatures.len(),
        }
    }
}
