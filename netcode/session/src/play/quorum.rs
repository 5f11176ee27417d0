//! Whether a result counts: most of the players who have not said goodbye must sign the same end.
//!
//! Peers pass the signatures on, so one who reloads or only watches comes to the same answer.

use std::collections::BTreeMap;

use peercade_sim::{Tick, codec};
use serde::{Deserialize, Serialize};

use super::Plan;
use super::log::Log;
use super::standing::{Lineage, Mark, Standing};
use crate::limits::KNOWN_PEOPLE;
use crate::wire::{Offence, require};
use crate::{Identity, PlayerKey};

/// What a player signs, together with the match's id.
#[derive(Serialize)]
enum Statement {
    /// They played the match to this end.
    End(Mark),
    /// They left it at this tick.
    Goodbye(Tick),
}

impl Statement {
    fn bytes(&self, plan: u64) -> Vec<u8> {
        codec::encode(&("peercade match", plan, self))
    }
}

/// Signatures of one end.
pub(super) type Signatures = BTreeMap<PlayerKey, Vec<u8>>;

/// A player's signed word that they left a match.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Goodbye {
    pub(super) plan: u64,
    pub(super) tick: Tick,
    pub(super) signature: Vec<u8>,
}

impl Goodbye {
    pub(super) fn new(identity: &Identity, plan: u64, tick: Tick) -> Goodbye {
        Goodbye { plan, tick, signature: identity.sign(&Statement::Goodbye(tick).bytes(plan)) }
    }
}

/// The signatures that this peer has checked.
#[derive(Default)]
pub(super) struct Quorum {
    /// Where this peer's match ended.
    end: Option<Mark>,
    /// Of that end.
    pub signatures: Signatures,
    /// Each player's latest.
    pub goodbyes: BTreeMap<PlayerKey, Goodbye>,
    /// What each peer last showed, which may be for another end.
    shown: BTreeMap<PlayerKey, (Mark, Signatures)>,
}

impl Quorum {
    /// Notes where this peer's match ended, and forgets whoever has no part in the match any more.
    pub fn follow(&mut self, plan: &Plan, end: Option<Mark>) {
        if std::mem::replace(&mut self.end, end) != end {
            self.signatures.clear();
        }
        let players = plan.players();
        self.signatures.retain(|key, _| players.contains(key));
        self.goodbyes.retain(|key, _| players.contains(key));
    }

    /// The signatures to show beside `end`.
    pub fn signatures_of(&self, end: Option<Mark>) -> Signatures {
        if self.end == end { self.signatures.clone() } else { Signatures::new() }
    }

    pub fn sign(&mut self, plan: &Plan, identity: &Identity) {
        if let Some(end) = self.end {
            let sign = || identity.sign(&Statement::End(end).bytes(plan.id));
            self.signatures.entry(identity.key()).or_insert_with(sign);
        }
    }

    /// Checks and takes in what `from` shows, and says how many players signed its end.
    pub fn hear(
        &mut self,
        plan: &Plan,
        from: PlayerKey,
        standing: &Standing,
    ) -> Result<usize, Offence> {
        for (&key, goodbye) in &standing.goodbyes {
            self.hear_goodbye(plan, key, goodbye)?;
        }
        let before = self.shown.remove(&from);
        let Some(end) = standing.end else { return Ok(0) };
        let before = before.filter(|(mark, _)| *mark == end).unwrap_or((end, Signatures::new())).1;
        let (players, own) = (plan.players(), self.end == Some(end));
        let mut checked = standing.signatures.clone();
        checked.retain(|key, _| players.contains(key));
        for (key, signature) in &checked {
            let known = before.get(key) == Some(signature)
                || own && self.signatures.get(key) == Some(signature);
            let genuine = known || key.signed(&Statement::End(end).bytes(plan.id), signature);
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

    pub fn hear_goodbye(
        &mut self,
        plan: &Plan,
        key: PlayerKey,
        goodbye: &Goodbye,
    ) -> Result<(), Offence> {
        let is_news = self.goodbyes.get(&key).is_none_or(|known| known.tick < goodbye.tick);
        if is_news && goodbye.plan == plan.id && plan.players().contains(&key) {
            let statement = Statement::Goodbye(goodbye.tick).bytes(plan.id);
            require(key.signed(&statement, &goodbye.signature), "a forged goodbye")?;
            self.goodbyes.insert(key, goodbye.clone());
        }
        Ok(())
    }

    /// Whether the players for whom `agrees` holds are most of those who have not said goodbye.
    pub fn is_majority(&self, plan: &Plan, log: &Log, agrees: impl Fn(PlayerKey) -> bool) -> bool {
        // Playing again takes a goodbye back.
        let has_left = |key: &PlayerKey| {
            self.goodbyes.get(key).is_some_and(|goodbye| {
                !log.is_played_after(plan.seats_of(*key), goodbye.tick + Lineage::SPREAD_TICKS)
            })
        };
        let (with, without): (Vec<_>, Vec<_>) =
            plan.players().into_iter().partition(|&key| agrees(key));
        with.len() > without.len() || with.len() > without.iter().filter(|it| !has_left(it)).count()
    }

    /// Whether this peer's end counts.
    pub fn is_reached(&self, plan: &Plan, log: &Log) -> bool {
        !self.signatures.is_empty()
            && self.is_majority(plan, log, |key| self.signatures.contains_key(&key))
    }
}
