//! Who the host is: following the best claim, and making one when nobody else does.

use std::cmp::Reverse;
use std::time::Duration;

use super::{HostRole, Lobby};
use crate::connections::{Connections, Peer};
use crate::limits::HOST_MIGRATION_STEP;
use crate::protocol::{LobbyState, ProtocolViolation};

impl Lobby {
    /// Follows the best claim of a reachable peer. `fresh_claim` is used if this peer has to take over.
    pub fn find_host(&mut self, now: Duration, connections: &mut Connections, fresh_claim: u64) {
        let floor = self.state.host_claim().stage;
        let rank = |state: &LobbyState| {
            let following =
                |peer: &Peer| peer.status.follows.is_some_and(|f| f.claim == state.claim);
            let mine = self.followed_claim().is_some_and(|own| own.claim == state.claim);
            let followers = connections.peers().filter(following).count() + usize::from(mine);
            let stage = state.host_claim().stage;
            (stage, followers, state.matches, Reverse(state.term), state.claim)
        };
        let claims = connections.peers().filter_map(|peer| {
            let state = peer.lobby?;
            (peer.status.follows?.claim == state.claim).then_some(state)
        });
        let best = claims
            .filter(|state| state.host_claim().stage >= floor)
            .filter(|state| !self.state.kicked.contains(&state.host))
            .max_by_key(|state| rank(state))
            .filter(|state| !self.is_hosting() || rank(state) > rank(&self.state))
            .cloned();

        match (best, self.role) {
            (Some(state), _) if *state == self.state => self.role = HostRole::Followed,
            (Some(state), _) => match state.checked_game(self.games) {
                Some(game) => {
                    (self.game, self.role) = (game, HostRole::Followed);
                    self.state.clone_from(&state);
                }
                None => connections
                    .ignore(state.host, ProtocolViolation("a lobby that cannot be played")),
            },
            (None, HostRole::Followed) => self.role = HostRole::Vacant(now),
            (None, HostRole::Vacant(since)) => {
                // Somebody else may still reach the host.
                let has_host = |peer: Peer| peer.status.follows.is_some_and(|f| f.stage >= floor);
                if connections
                    .peers()
                    .any(|peer| self.state.person(peer.key).is_some() && has_host(peer))
                {
                    self.role = HostRole::Vacant(now);
                } else if self
                    .migration_rank(connections)
                    .is_some_and(|place| now >= since + HOST_MIGRATION_STEP * place)
                {
                    self.role = HostRole::Mine;
                    // A guest's Ready is not a host's Start.
                    self.ready = None;
                    (self.state.host, self.state.claim) = (self.me, fresh_claim);
                    self.state.term = self.state.term.saturating_add(1);
                }
            }
            (None, HostRole::Mine | HostRole::Unknown) => {}
        }
    }

    /// How many are ahead of this peer, by order of arrival.
    fn migration_rank(&self, connections: &Connections) -> Option<u32> {
        let in_line = self.state.people.iter().filter(|person| {
            let hostless = |peer: Peer| peer.status.follows.is_none();
            person.key == self.me || connections.peer(person.key).is_some_and(hostless)
        });
        (0..).zip(in_line).find(|(_, person)| person.key == self.me).map(|(place, _)| place)
    }
}
