//! Who has the host's controls: following the best claim, and claiming them when nobody does.

use std::cmp::Reverse;
use std::time::Duration;

use super::{Authority, Charter, Lobby};
use crate::limits::SUCCESSION_STEP;
use crate::mesh::{Mesh, Peer};
use crate::wire::Offence;

impl Lobby {
    /// Follows the best claim that is heard. `fresh_claim` is used if this peer has to take over.
    pub fn find_host(&mut self, now: Duration, mesh: &mut Mesh, fresh_claim: u64) {
        let floor = self.charter.allegiance().maturity;
        let rank = |charter: &Charter| {
            let following =
                |peer: &Peer| peer.status.follows.is_some_and(|f| f.claim == charter.claim);
            let mine = self.allegiance().is_some_and(|own| own.claim == charter.claim);
            let followers = mesh.peers().filter(following).count() + usize::from(mine);
            let maturity = charter.allegiance().maturity;
            (maturity, followers, charter.matches, Reverse(charter.term), charter.claim)
        };
        let claims = mesh.peers().filter_map(|peer| {
            let charter = peer.charter?;
            (peer.status.follows?.claim == charter.claim).then_some(charter)
        });
        let best = claims
            .filter(|charter| charter.allegiance().maturity >= floor)
            .filter(|charter| !self.charter.kicked.contains(&charter.host))
            .max_by_key(|charter| rank(charter))
            .filter(|charter| !self.is_hosting() || rank(charter) > rank(&self.charter))
            .cloned();

        match (best, self.authority) {
            (Some(charter), _) if *charter == self.charter => self.authority = Authority::Followed,
            (Some(charter), _) => match charter.checked_game(self.games) {
                Some(game) => {
                    (self.game, self.authority) = (game, Authority::Followed);
                    self.charter.clone_from(&charter);
                }
                None => mesh.ignore(charter.host, Offence("a lobby that cannot be played")),
            },
            (None, Authority::Followed) => self.authority = Authority::Vacant(now),
            (None, Authority::Vacant(since)) => {
                // Somebody else may still hear the host.
                let ruled = |peer: Peer| peer.status.follows.is_some_and(|f| f.maturity >= floor);
                if mesh.peers().any(|peer| self.charter.person(peer.key).is_some() && ruled(peer)) {
                    self.authority = Authority::Vacant(now);
                } else if self
                    .place_in_line(mesh)
                    .is_some_and(|place| now >= since + SUCCESSION_STEP * place)
                {
                    self.authority = Authority::Mine;
                    // A guest's Ready is not a host's Start.
                    self.ready = None;
                    (self.charter.host, self.charter.claim) = (self.me, fresh_claim);
                    self.charter.term = self.charter.term.saturating_add(1);
                }
            }
            (None, Authority::Mine | Authority::Unknown) => {}
        }
    }

    /// How many are ahead of this peer, by order of arrival.
    fn place_in_line(&self, mesh: &Mesh) -> Option<u32> {
        let in_line = self.charter.people.iter().filter(|person| {
            let hostless = |peer: Peer| peer.status.follows.is_none();
            person.key == self.me || mesh.peer(person.key).is_some_and(hostless)
        });
        (0..).zip(in_line).find(|(_, person)| person.key == self.me).map(|(place, _)| place)
    }
}
