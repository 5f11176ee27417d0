//! Whether a result counts: most of the players who have not said goodbye must sign the same end.
//!
//! Peers pass the signatures on, so one who reloads or only watches comes to the same answer.

use std::collections::BTreeMap;

use peercade_sim::{Tick, codec};
use serde::Serialize;

use super::input_log::InputLog;
use crate::limits::{KNOWN_PEOPLE, LEAD_TICKS};
use crate::protocol::{
    Goodbye, MatchConfig, MatchId, MatchStatus, ProtocolViolation, Signatures, SyncPoint, require,
};
use crate::{Identity, PlayerKey};

/// What a player signs, together with the match's id.
#[derive(Serialize)]
enum Statement {
    /// They played the match to this end.
    End(SyncPoint),
    /// They left it at this tick.
    Goodbye(Tick),
}

impl Statement {
    fn bytes(&self, match_id: MatchId) -> Vec<u8> {
        codec::encode(&("peercade match", match_id, self))
    }
}

pub(super) fn sign_goodbye(identity: &Identity, match_id: MatchId, tick: Tick) -> Goodbye {
    Goodbye { match_id, tick, signature: identity.sign(&Statement::Goodbye(tick).bytes(match_id)) }
}

/// The signatures that this peer has checked.
#[derive(Default)]
pub(super) struct Quorum {
    /// Where this peer's match ended.
    end: Option<SyncPoint>,
    /// Of that end.
    pub signatures: Signatures,
    /// Each player's latest.
    pub goodbyes: BTreeMap<PlayerKey, Goodbye>,
    /// What each peer last showed, which may be for another end.
    shown: BTreeMap<PlayerKey, (SyncPoint, Signatures)>,
    reached: bool,
}

impl Quorum {
    /// Notes where this peer's match ended, and forgets whoever has no part in the match any more.
    pub fn follow(&mut self, config: &MatchConfig, end: Option<SyncPoint>) {
        if std::mem::replace(&mut self.end, end) != end {
            self.signatures.clear();
        }
        let players = config.players();
        self.signatures.retain(|key, _| players.contains(key));
        self.goodbyes.retain(|key, _| players.contains(key));
    }

    /// The signatures to show beside `end`.
    pub fn signatures_of(&self, end: Option<SyncPoint>) -> Signatures {
        if self.end == end { self.signatures.clone() } else { Signatures::new() }
    }

    pub fn sign(&mut self, config: &MatchConfig, identity: &Identity) {
        if let Some(end) = self.end {
            let sign = || identity.sign(&Statement::End(end).bytes(config.id));
            self.signatures.entry(identity.key()).or_insert_with(sign);
        }
    }

    /// Checks and takes in what `from` shows, and says how many players signed its end.
    pub fn receive(
        &mut self,
        config: &MatchConfig,
        from: PlayerKey,
        status: &MatchStatus,
    ) -> Result<usize, ProtocolViolation> {
        for (&key, goodbye) in &status.goodbyes {
            self.receive_goodbye(config, key, goodbye)?;
        }
        let before = self.shown.remove(&from);
        let Some(end) = status.end else { return Ok(0) };
        let before =
            before.filter(|(point, _)| *point == end).unwrap_or((end, Signatures::new())).1;
        let (players, own) = (config.players(), self.end == Some(end));
        let mut checked = status.signatures.clone();
        checked.retain(|key, _| players.contains(key));
        for (key, signature) in &checked {
            let known = before.get(key) == Some(signature)
                || own && self.signatures.get(key) == Some(signature);
            let genuine = known || key.signed(&Statement::End(end).bytes(config.id), signature);
            require(genuine, "a forged signature")?;
            if own {
                self.signatures.entry(*key).or_insert_with(|| signature.clone());
            }
        }
        let signers = checked.len();
        if self.shown.len() >= KNOWN_PEOPLE {
            self.shown.pop_first();
        }
        self.shown.insert(from, (end, checked));
        Ok(signers)
    }

    pub fn receive_goodbye(
        &mut self,
        config: &MatchConfig,
        key: PlayerKey,
        goodbye: &Goodbye,
    ) -> Result<(), ProtocolViolation> {
        let is_new = self.goodbyes.get(&key).is_none_or(|known| known.tick < goodbye.tick);
        if is_new && goodbye.match_id == config.id && config.players().contains(&key) {
            let statement = Statement::Goodbye(goodbye.tick).bytes(config.id);
            require(key.signed(&statement, &goodbye.signature), "a forged goodbye")?;
            self.goodbyes.insert(key, goodbye.clone());
        }
        Ok(())
    }

    /// Whether the players for whom `agrees` holds are most of those who have not said goodbye.
    pub fn is_majority(
        &self,
        config: &MatchConfig,
        log: &InputLog,
        here: &[PlayerKey],
        agrees: impl Fn(PlayerKey) -> bool,
    ) -> bool {
        // Playing again takes a goodbye back, and so does being among those who are `here`.
        let has_left = |key: &PlayerKey| {
            !here.contains(key)
                && self.goodbyes.get(key).is_some_and(|goodbye| {
                    !log.is_played_after(config.seats_of(*key), goodbye.tick + LEAD_TICKS)
                })
        };
        let (with, without): (Vec<_>, Vec<_>) =
            config.players().into_iter().partition(|&key| agrees(key));
        with.len() > without.len() || with.len() > without.iter().filter(|it| !has_left(it)).count()
    }

    /// Decides whether this peer's end counts.
    pub fn count(&mut self, config: &MatchConfig, log: &InputLog) {
        self.reached = !self.signatures.is_empty()
            && self.is_majority(config, log, &[], |key| self.signatures.contains_key(&key));
    }

    pub fn is_reached(&self) -> bool {
        self.reached
    }
}
