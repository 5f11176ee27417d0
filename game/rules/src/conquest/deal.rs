//! The opening position.

use super::{Conquest, Land, PowerUp, TerritoryId};

const NEUTRAL_TROOPS: u16 = 5;
/// A capital starts with this many times the usual troops.
const GARRISON_FACTOR: u16 = 3;
const TERRITORIES_PER_POWER_UP: usize = 7;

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
        let each = self.lands.len() / 2 / homes.len();
        for (seat, &home) in self.seated().zip(&homes).cycle().take(each * homes.len()) {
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

        if self.rules.power_ups {
            let count = (self.lands.len() / TERRITORIES_PER_POWER_UP).max(PowerUp::ALL.len());
            for (id, power_up) in free.iter().zip(PowerUp::ALL.into_iter().cycle()).take(count) {
                self.lands[id.index()].power_up = Some(power_up);
            }
        }
    }

    /// By seat, territories that lie far from each other.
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
        homes
    }
}
