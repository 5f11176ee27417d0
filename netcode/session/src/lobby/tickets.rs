//! A player's place passes to the key that shows the ticket which they issued.

use std::sync::Arc;

use sha2::{Digest, Sha256};

use super::Lobby;
use crate::connections::Connections;
use crate::cup::Contestant;
use crate::{Player, PlayerId, PlayerKey, Ticket};

impl Lobby {
    pub fn issue_ticket(&mut self, ticket: Ticket) {
        self.issued = Some(hash(ticket));
    }

    /// Whose place `key` may have for `shown`. Somebody who has a place gets no other.
    pub(super) fn issuer(&self, key: PlayerKey, shown: Option<Ticket>) -> Option<PlayerKey> {
        let (state, issued) = (&self.state, Some(hash(shown?)));
        let has_place = state.person(key).is_some()
            || state.kicked.contains(&key)
            || state.current.as_ref().is_some_and(|config| !config.seats_of(key).is_empty());
        let issuer = state.people.iter().find(|person| person.issued == issued)?;
        (!has_place).then_some(issuer.key)
    }

    /// As the host, gives the place of `issuer` to `key`, unless the issuer is still in it.
    pub(super) fn redeem(&mut self, issuer: PlayerKey, key: PlayerKey, connections: &Connections) {
        if issuer == self.me || connections.peer(issuer).is_some() {
            return;
        }
        for person in self.state.people.iter_mut().filter(|person| person.key == issuer) {
            (person.key, person.here, person.issued) = (key, true, None);
        }
        let rekey = |id: PlayerId| if id.key == issuer { PlayerId { key, ..id } } else { id };
        let wins = std::mem::take(&mut self.state.wins);
        self.state.wins = wins.into_iter().map(|(id, wins)| (rekey(id), wins)).collect();
        for entrant in self.state.cup.iter_mut().flat_map(|cup| &mut Arc::make_mut(cup).entrants) {
            if let Contestant::Person(id) = &mut entrant.who {
                *id = rekey(*id);
            }
        }
        let running = self.state.current.iter_mut().filter(|config| !config.over);
        for owner in running.flat_map(|config| &mut config.owners) {
            match owner {
                Player::Person { key: owner, .. } if *owner == issuer => *owner = key,
                _ => {}
            }
        }
    }
}

fn hash(ticket: Ticket) -> Ticket {
    let hash = Sha256::new_with_prefix("peercade ticket").chain_update(ticket).finalize();
    std::array::from_fn(|at| hash[at])
}
