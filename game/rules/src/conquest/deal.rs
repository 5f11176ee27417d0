//! The opening position.

use super::{Conquest, Land, PowerUp, TerritoryId};

const NEUTRAL_TROOPS: u16 = 5;
/// The hill, and each capital, starts with this many times the usual troops.
const GARRISON_FACTOR: u16 = 3;
const TERRITORIES_PER_POWER_UP: usize = 7;

impl Conquest {
    pub(super) fn deal(&mut self) {
        let map = self.map.clone();
        self.lands = map.ids().map(|_| Land::held(None, NEUTRAL_TROOPS)).collect();
        let mut deck: Vec<_> = map.ids().filter(|&id| Some(id) != map.hill()).collect();
        self.dice.shuffle(&mut deck);
        let troops = self.rules.starting_troops;
        if let Some(hill) = map.hill() {
            self.lands[hill.index()].troops = troops * GARRISON_FACTOR;
        }

        let seats = self.players.len();
        let (dealt, neutral) = deck.split_at_mut(self.lands.len() / 2 / seats * seats);
        if self.rules.capitals {
            self.found_capitals(dealt);
        }
        for (&id, seat) in dealt.iter().zip(self.seats().cycle()) {
            let factor = if self.is_capital(id) { GARRISON_FACTOR } else { 1 };
            self.lands[id.index()] = Land::held(Some(seat), troops * factor);
        }
        if self.rules.power_ups {
            let count = (self.lands.len() / TERRITORIES_PER_POWER_UP).max(PowerUp::ALL.len());
            for (id, power_up) in neutral.iter().zip(PowerUp::ALL.into_iter().cycle()).take(count) {
                self.lands[id.index()].power_up = Some(power_up);
            }
        }
    }

    /// Brings territories far from each other to the top of the deck, as each seat's capital.
    fn found_capitals(&mut self, deck: &mut [TerritoryId]) {
        let seats = self.players.len();
        for next in 1..seats {
            let distances = self.map.distances(deck[..next].iter().copied(), |_| true);
            let furthest = (next..deck.len()).max_by_key(|&at| distances[deck[at].index()]);
            deck.swap(next, furthest.unwrap_or(next));
        }
        // Those picked early lie further out, which no seat should be able to count on.
        self.dice.shuffle(&mut deck[..seats]);
        for seat in self.seats() {
            self.players[seat.index()].capital = Some(deck[seat.index()]);
        }
    }
}
