//! Emotes and pings.

use std::collections::BTreeMap;
use std::time::Duration;

use super::Room;
use crate::limits::{EMOTES, REACTION_BURST, REACTIONS_PER_SECOND};
use crate::protocol::Message;
use crate::rate_limit::RateLimit;
use crate::{Event, LocalId, PlayerId, PlayerKey, Reaction};

/// Each player's limit.
pub(super) type ReactionLimits = BTreeMap<PlayerId, RateLimit>;

impl Room {
    pub(super) fn react(&mut self, now: Duration, local: LocalId, reaction: Reaction) {
        let from = PlayerId { key: self.me, local };
        if !self.take_reaction(now, from, reaction) {
            return;
        }
        for person in self.lobby.state.here() {
            if self.is_shown(reaction, from, person.key) {
                self.connections.send(person.key, &Message::React(local, reaction));
            }
        }
    }

    /// Reports a reaction that is within the limits and meant for this screen, and says whether it was.
    pub(super) fn take_reaction(
        &mut self,
        now: Duration,
        from: PlayerId,
        reaction: Reaction,
    ) -> bool {
        let state = &self.lobby.state;
        self.reaction_limits.retain(|&id, _| state.player(id).is_some());
        if state.player(from).is_none()
            || matches!(reaction, Reaction::Emote(EMOTES..))
            || self.chat.muted.contains(&from.key)
            || !self.is_shown(reaction, from, self.me)
        {
            return false;
        }
        // They may arrive closer together than they were sent.
        let burst = if from.key == self.me { REACTION_BURST } else { 2 * REACTION_BURST };
        let fresh = || RateLimit::new(REACTIONS_PER_SECOND, burst);
        let allowed = self.reaction_limits.entry(from).or_insert_with(fresh).spend(now);
        self.events.extend(allowed.then_some(Event::Reacted(from, reaction)));
        allowed
    }

    /// A ping from a player in a team is for the screens of that team.
    fn is_shown(&self, reaction: Reaction, from: PlayerId, at: PlayerKey) -> bool {
        match (reaction, &self.play) {
            (Reaction::Emote(_), _) => true,
            (Reaction::Ping(_), None) => false,
            (Reaction::Ping(_), Some(play)) => {
                play.team_of(from).is_none_or(|team| play.teams_of(at).any(|it| it == team))
            }
        }
    }
}
