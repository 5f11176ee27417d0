//! What orders, and the start of a turn, do to the map.

use peercade_sim::Seat;

use super::combat::ROLLS;
use super::{Conquest, Ending, Event, EventKind, Land, Order, PowerUp, Rolls};
use super::{HILL_TURNS, MAX_TROOPS, RECRUITS, TerritoryId};

impl Conquest {
    /// Carries out an order that is possible. `roll` decides an attack.
    pub(super) fn obey(
        &mut self,
        seat: Seat,
        order: Order,
        roll: fn(&mut Conquest) -> Rolls,
        events: &mut Vec<Event>,
    ) {
        self.count_action(seat);
        match order {
            Order::Attack { from, to } => {
                let rolls = roll(self);
                return self.attack(seat, from, to, rolls, events);
            }
            Order::EndTurn => return,
            Order::Move { from, to, troops } => {
                self.turn.moves_left -= 1;
                self.lands[from.index()].troops -= troops;
                self.reinforce(to, troops);
            }
            Order::Use(power_up, on) => {
                self.players[seat.index()].power_ups[power_up as usize] -= 1;
                let land = &mut self.lands[on.index()];
                match power_up {
                    PowerUp::Recruits => self.reinforce(on, RECRUITS),
                    PowerUp::Catapult => land.troops = land.troops.div_ceil(2),
                    PowerUp::Shield => land.shielded = true,
                }
            }
        }
        events.push(self.event(seat, EventKind::Did(order)));
    }

    /// Throws the match's dice.
    pub(super) fn roll(&mut self) -> Rolls {
        let mut roll = || self.dice.between(*ROLLS.start() as i32, *ROLLS.end() as i32) as u8;
        Rolls { attack: roll(), defence: roll() }
    }

    /// All that happens as the seat's turn begins.
    pub(super) fn start_seat(&mut self, seat: Seat, events: &mut Vec<Event>) {
        let gained = self.grow(seat);
        events.push(self.event(seat, EventKind::TurnBegan(gained)));
        if self.map.hill().is_some_and(|hill| self.land(hill).owner == Some(seat)) {
            self.players[seat.index()].hill_turns += 1;
            events.push(self.event(seat, EventKind::HeldHill));
            if self.player(seat).hill_turns == HILL_TURNS {
                self.finish(Ending::Hill);
            }
        }
    }

    /// Lifts the seat's shields and adds its troops. Gives how many.
    pub(super) fn grow(&mut self, seat: Seat) -> u32 {
        let mut gained = 0;
        for id in self.map.ids() {
            if self.land(id).owner == Some(seat) {
                self.lands[id.index()].shielded = false;
                self.reinforce(id, self.growth(id));
                gained += u32::from(self.growth(id));
            }
        }
        gained
    }

    fn attack(
        &mut self,
        seat: Seat,
        from: TerritoryId,
        to: TerritoryId,
        rolls: Rolls,
        events: &mut Vec<Event>,
    ) {
        let (battle, target) = (self.battle(from, to), self.land(to));
        let defender = target.owner;
        events.push(self.event(seat, EventKind::Attacked { from, to, defender, battle, rolls }));

        let taken = battle.is_won(rolls);
        let (made, won) = self.attacks;
        self.attacks = (made.saturating_add(1), won.saturating_add(taken.into()));
        let left = if taken { battle.won() } else { battle.lost() };
        self.lands[from.index()].troops = left.behind;
        if !taken {
            self.lands[to.index()].troops = left.there;
            return;
        }
        self.lands[to.index()] = Land::held(Some(seat), left.there);
        if let Some(power_up) = target.power_up {
            let held = &mut self.players[seat.index()].power_ups[power_up as usize];
            *held = held.saturating_add(1);
            events.push(self.event(seat, EventKind::Found(power_up, to)));
        }
        let (loser, how) = match defender {
            Some(loser) if self.player(loser).capital == Some(to) => (loser, Ending::Capitals),
            Some(loser) if !self.is_in(loser) => (loser, Ending::Conquest),
            _ => return,
        };
        self.knock_out(loser, Some(seat), events);
        self.finish_if_won(how);
    }

    fn reinforce(&mut self, id: TerritoryId, troops: u16) {
        let land = &mut self.lands[id.index()];
        land.troops = (land.troops + troops).min(MAX_TROOPS);
    }

    pub(super) fn count_action(&mut self, seat: Seat) {
        let counter = &mut self.players[seat.index()].counter;
        *counter = counter.wrapping_add(1);
    }

    pub(super) fn event(&self, seat: Seat, what: EventKind) -> Event {
        Event { seat, counter: self.player(seat).counter, what }
    }
}
