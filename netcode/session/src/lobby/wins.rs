//! What a room counts of its matches.

use std::sync::Arc;

use super::Lobby;
use crate::connections::Connections;
use crate::limits::KNOWN_WINNERS;
use crate::{MatchResult, PlayerId, Wins};

impl Lobby {
    /// As the host, counts the running match's result, once.
    pub fn tally(&mut self, result: &MatchResult) {
        let Some(config) = self.state.current.as_mut().filter(|config| !config.over) else {
            return;
        };
        config.over = true;
        let earned = result.earned_wins().filter(|_| result.counts);
        let winners = Vec::from_iter(earned.filter_map(|seat| config.player(seat)));
        if let Some(cup) = &mut self.state.cup {
            Arc::make_mut(cup).score(config.id, result);
        }
        self.state.players_mut().for_each(|(id, player)| player.won_last = winners.contains(&id));
        for winner in winners {
            self.set_wins(winner, self.wins_of(winner).saturating_add(1));
        }
    }

    pub(super) fn wins_of(&self, player: PlayerId) -> u32 {
        self.state.wins.get(&player).copied().unwrap_or(0)
    }

    /// Past the limit, it forgets whoever has fewest among those whom the room no longer knows.
    fn set_wins(&mut self, player: PlayerId, wins: u32) {
        self.state.wins.insert(player, wins);
        if self.state.wins.len() > KNOWN_WINNERS {
            let known = self
                .state
                .wins
                .iter()
                .map(|(&id, &wins)| (self.state.player(id).is_some(), wins, id));
            known.min().into_iter().for_each(|(.., id)| _ = self.state.wins.remove(&id));
        }
    }

    pub fn recall_wins(&mut self, wins: Wins) {
        self.recalled = wins.into_iter().take(KNOWN_WINNERS).collect();
    }

    /// Those of the wins that this peer remembers which a kept room lacks.
    pub fn missing_wins(&self) -> Wins {
        let recalled = self.recalled.iter().filter(|_| self.state.kept);
        recalled
            .map(|(&id, &wins)| (id, wins))
            .filter(|&(id, wins)| wins > self.wins_of(id))
            .collect()
    }

    /// As the host of a kept room, takes in the wins that its members remember.
    pub fn merge_wins(&mut self, connections: &Connections) {
        let members = connections.peers().filter(|peer| self.state.person(peer.key).is_some());
        let theirs = members.flat_map(|peer| peer.status.recalled.clone());
        for (player, wins) in Vec::from_iter(theirs.chain(self.missing_wins())) {
            if self.state.kept && wins > self.wins_of(player) {
                self.set_wins(player, wins);
            }
        }
    }
}
