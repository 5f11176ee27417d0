//! A pause that lasts for as long as all players agree. Their clocks stand still meanwhile, so it
//! takes no ticks and is no part of the match's state.

use super::participants::Participants;
use crate::protocol::Epoch;

#[derive(Default)]
pub(super) struct KeptPause {
    /// Whether this screen has asked for it. That may be just before its own pause is confirmed.
    asked: bool,
    is_paused: bool,
    away: bool,
    agreed: bool,
}

impl KeptPause {
    pub fn ask(&mut self, asked: bool) {
        self.asked = asked;
    }

    /// Notes whether the confirmed match is paused, and whether nobody is looking at this screen.
    pub fn follow(&mut self, is_paused: bool, away: bool) {
        self.asked &= is_paused || !self.is_paused;
        (self.is_paused, self.away) = (is_paused, away);
    }

    /// What this peer tells the others. One who is not looking cannot answer, and is glad of a pause.
    pub fn is_wanted(&self) -> bool {
        self.is_paused && (self.asked || self.away)
    }

    /// Decides whether all who play in the leading epoch want it.
    pub fn review(&mut self, own: Option<&Epoch>, peers: &Participants) {
        let epoch = own.or(peers.leader().status.ack().map(|ack| &ack.epoch));
        let wants = |key| peers.get(key).is_some_and(|peer| peer.status.keeps_pause);
        self.agreed = epoch.is_some_and(|epoch| epoch.keys().all(wants));
    }

    pub fn is_agreed(&self) -> bool {
        self.agreed
    }
}
