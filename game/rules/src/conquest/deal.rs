//! The opening position.

use peercade_sim::Seat;

use super::{Conquest, Land, PowerUp, TerritoryId};

const NEUTRAL_TROOPS: u16 = 5;
/// A capital starts with this many times the usual troops.
const GARRISON_FACTOR: u16 = 3;
const TERRITORIES_PER_POWER_UP: usize = 7;
/// The extra troops of the second of two players.
const SECOND_OF_TWO_TROOPS: usize = 8;
/// Those of the first of more. They fall evenly to none for the last.
const FIRST_OF_MORE_TROOPS: usize = 2;

impl Conquest {
    /// Gives each seat a homeland, with neutral land between them. With scattered territories
    /// every stack would start beside a rival's, and the first turn would decide the match.
    pub(super) fn deal(&mut self) {
        let map = self.map.clone();
        let troops = self.rules.starting_troops;
        self.lands = map.ids().map(|_| Land::held(None, NEUTRAL_TROOPS)).collect();
        if let Some(hill) = map.hill() {
            self.lands[hill.index()].troops = troops;
        }
        let mut free: Vec<_> = map.ids().filter(|&id| Some(id) != map.hill()).collect();
        self.dice.shuffle(&mut free);

        let homes = self.pick_homes(&free);
        let shares = Vec::from_iter(self.seated().map(|seat| self.share(seat)));
        // Version 1 always dealt to the first seat first.
        let seats = match self.rules.version {
            1 => Vec::from_iter(self.seated()),
            _ => self.order_of_play(),
        };
        let picks = (0..self.lands.len())
            .flat_map(|nth| seats.iter().map(move |&seat| (nth, seat)))
            .filter(|&(nth, seat)| nth < shares[seat.index()]);
        for (seat, home) in picks.map(|(_, seat)| (seat, homes[seat.index()])) {
            let nearness = |&id: &TerritoryId| {
                let joined = id == home || self.borders_on(seat, id);
                let is_rival =
                    |&other: &TerritoryId| self.land(other).owner.is_some_and(|it| it != seat);
                let exposed = id != home && map[id].neighbours.iter().any(is_rival);
                (!joined, exposed, map[id].centre.distance_squared(map[home].centre))
            };
            let Some(id) = free.iter().copied().min_by_key(nearness) else { break };
            free.retain(|&other| other != id);
            self.lands[id.index()] = Land::held(Some(seat), troops);
            if self.rules.capitals && id == home {
                self.lands[id.index()].troops *= GARRISON_FACTOR;
                self.players[seat.index()].capital = Some(id);
            }
        }

        if self.rules.version > 1 && !self.rules.simultaneous && self.team(self.opener).is_none() {
            self.compensate(&homes);
        }

        if self.rules.power_ups {
            let count = (self.lands.len() / TERRITORIES_PER_POWER_UP).max(PowerUp::ALL.len());
            for (id, power_up) in free.iter().zip(PowerUp::ALL.into_iter().cycle()).take(count) {
                self.lands[id.index()].power_up = Some(power_up);
            }
        }
    }

    /// Evens the places in the order of play out, with a troop more on the territories nearest home.
    /// Of two, the first is a step ahead. Of more, the early ones are the first to spread thin.
    fn compensate(&mut self, homes: &[TerritoryId]) {
        let (map, last) = (self.map.clone(), homes.len() - 1);
        for (place, seat) in self.order_of_play().into_iter().enumerate() {
            let troops = match last {
                1 => SECOND_OF_TWO_TROOPS * place,
                _ => (FIRST_OF_MORE_TROOPS * (last - place) + last / 2) / last,
            };
            let mut own = Vec::from_iter(map.ids().filter(|&id| self.land(id).owner == Some(seat)));
            own.sort_by_key(|&id| map[id].centre.distance_squared(map[homes[seat.index()]].centre));
            own.iter().take(troops).for_each(|id| self.lands[id.index()].troops += 1);
        }
    }

    /// How many territories a seat is dealt. A team that is a player short gets one fewer than the other.
    fn share(&self, seat: Seat) -> usize {
        let (seats, half) = (self.players.len(), self.lands.len() / 2);
        if self.team(seat).is_none() || seats.is_multiple_of(2) {
            return half / seats;
        }
        let mates =
            |up_to| self.seated().take(up_to).filter(|&it| self.is_friend(seat, Some(it))).count();
        let is_short = 2 * mates(seats) < seats;
        (half / 2 - usize::from(is_short) + mates(seat.index())) / mates(seats)
    }

    /// By seat, territories that lie far from each other. Two teams face each other across the
    /// island's length, so that everyone is near the front.
    fn pick_homes(&mut self, free: &[TerritoryId]) -> Vec<TerritoryId> {
        let gap = |a: TerritoryId, b: TerritoryId| {
            self.map[a].centre.distance_squared(self.map[b].centre)
        };
        let mut homes = free[..self.players.len()].to_vec();
        // Each in turn moves as far from the others as it can. A few passes settle them.
        for at in (0..homes.len()).cycle().take(3 * homes.len()) {
            let others = || homes.iter().enumerate().filter(|&(other, _)| other != at);
            let clearance = |&id: &TerritoryId| others().map(|(_, &home)| gap(id, home)).min();
            homes[at] = free.iter().copied().max_by_key(clearance).unwrap_or(homes[at]);
        }
        self.dice.shuffle(&mut homes);
        if self.team(self.opener).is_some() {
            let (size, way) = (self.map.size(), 2 * self.dice.between(0, 1) - 1);
            homes.sort_by_key(|&id| {
                let centre = self.map[id].centre;
                way * if size.x >= size.y { centre.y } else { centre.x }
            });
            let mut seats = Vec::from_iter(self.seated());
            self.dice.shuffle(&mut seats);
            seats.sort_by_key(|&seat| self.is_friend(self.opener, Some(seat)));
            let mut placed = Vec::from_iter(seats.into_iter().zip(homes));
            placed.sort_unstable();
            return placed.into_iter().map(|(_, home)| home).collect();
        }
        homes
    }
}
