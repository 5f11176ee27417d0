//! Carrying out orders, passing the turn, and ending the match.

use std::sync::Arc;

use peercade_sim::{Input, Seat};

use super::combat::ROLLS;
use super::{Conquest, Ending, Event, EventKind, Land, Order, PowerUp, Refusal, Rolls};
use super::{HILL_TURNS, MAX_TROOPS, MOVES_PER_TURN, RECRUITS, TerritoryId, Turn, bots};

impl Conquest {
    /// Carries out the seat's command, or says why not. A stale one is passed over in silence.
    pub(super) fn receive(&mut self, seat: Seat, input: Input, events: &mut Vec<Event>) {
        let fresh = input.command.filter(|command| command.counter == self.player(seat).counter);
        let Some(command) = fresh else { return };
        let order = Order::decode(command).ok_or(Refusal::Nonsense);
        match order.and_then(|order| self.allows(seat, order).map(|()| order)) {
            Ok(order) => {
                self.players[seat.index()].away = input.buttons == bots::STAND_IN_BUTTON;
                self.obey(order, events);
            }
            Err(refusal) => events.push(self.event(seat, EventKind::Refused(refusal))),
        }
    }

    /// Carries out an order that [`Conquest::allows`].
    pub(super) fn obey(&mut self, order: Order, events: &mut Vec<Event>) {
        let seat = self.turn.seat;
        self.count_action();
        self.turn.orders = self.turn.orders.saturating_add(1);
        self.turn.idle_ticks = 0;
        match order {
            Order::Attack { from, to } => return self.attack(from, to, events),
            Order::EndTurn => return self.pass_turn(events),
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

    pub(super) fn run_clock(&mut self, events: &mut Vec<Event>) {
        self.turn.idle_ticks = self.turn.idle_ticks.saturating_add(1);
        self.turn.ticks_left -= 1;
        if self.turn.ticks_left == 0 {
            events.push(self.event(self.turn.seat, EventKind::TimedOut));
            // An order that is still on its way must not land in the seat's next turn.
            self.count_action();
            self.pass_turn(events);
        }
    }

    /// The land of a player who gives up turns neutral, and its troops stay.
    pub(super) fn give_up(&mut self, seat: Seat, events: &mut Vec<Event>) {
        if self.ending.is_none() && self.is_in(seat) {
            self.knock_out(seat, None, Ending::Surrender, events);
            if self.ending.is_none() && self.turn.seat == seat {
                self.pass_turn(events);
            }
        }
    }

    pub(super) fn begin_turn(&mut self, round: u16, seat: Seat, events: &mut Vec<Event>) {
        let (ticks_left, moves_left) = (self.rules.turn_ticks, MOVES_PER_TURN);
        self.turn = Turn { round, seat, ticks_left, moves_left, orders: 0, idle_ticks: 0 };
        let mut gained = 0;
        for id in self.map.ids() {
            if self.land(id).owner == Some(seat) {
                self.lands[id.index()].shielded = false;
                self.reinforce(id, self.growth(id));
                gained += u32::from(self.growth(id));
            }
        }
        events.push(self.event(seat, EventKind::TurnBegan(gained)));
        if self.map.hill().is_some_and(|hill| self.land(hill).owner == Some(seat)) {
            self.players[seat.index()].hill_turns += 1;
            events.push(self.event(seat, EventKind::HeldHill));
            if self.player(seat).hill_turns == HILL_TURNS {
                self.finish(Ending::Hill);
            }
        }
    }

    fn attack(&mut self, from: TerritoryId, to: TerritoryId, events: &mut Vec<Event>) {
        let seat = self.turn.seat;
        let (battle, target) = (self.battle(from, to), self.land(to));
        let mut roll = || self.dice.between(*ROLLS.start() as i32, *ROLLS.end() as i32) as u8;
        let rolls = Rolls { attack: roll(), defence: roll() };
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
        match defender {
            Some(loser) if self.player(loser).capital == Some(to) => {
                self.knock_out(loser, Some(seat), Ending::Capitals, events);
            }
            Some(loser) if !self.is_in(loser) => {
                self.knock_out(loser, Some(seat), Ending::Conquest, events);
            }
            _ => {}
        }
    }

    /// Hands what the loser still has to the heir, and ends the match if only one player is left.
    fn knock_out(&mut self, loser: Seat, heir: Option<Seat>, how: Ending, events: &mut Vec<Event>) {
        for land in self.lands.iter_mut().filter(|land| land.owner == Some(loser)) {
            *land = Land::held(heir, land.troops);
        }
        self.players[loser.index()].capital = None;
        events.push(self.event(loser, EventKind::Out(heir)));
        if self.seated().filter(|&seat| self.is_in(seat)).count() <= 1 {
            self.finish(how);
        }
    }

    fn pass_turn(&mut self, events: &mut Vec<Event>) {
        let Turn { round, seat, .. } = self.turn;
        let order: Vec<_> = self.turn_order().collect();
        let later = order.iter().skip_while(|&&other| other != seat).skip(1);
        if let Some(next) = later.copied().find(|&next| self.is_in(next)) {
            self.begin_turn(round, next, events);
        } else if round >= self.rules.round_limit {
            self.finish(Ending::RoundLimit);
        } else if let Some(first) = order.into_iter().find(|&first| self.is_in(first)) {
            self.chronicle();
            self.begin_turn(round + 1, first, events);
        }
    }

    fn finish(&mut self, ending: Ending) {
        self.ending = Some(ending);
        self.chronicle();
    }

    pub(super) fn chronicle(&mut self) {
        let holdings = self.holdings();
        Arc::make_mut(&mut self.history).push(holdings);
    }

    fn reinforce(&mut self, id: TerritoryId, troops: u16) {
        let land = &mut self.lands[id.index()];
        land.troops = (land.troops + troops).min(MAX_TROOPS);
    }

    fn count_action(&mut self) {
        let counter = &mut self.players[self.turn.seat.index()].counter;
        *counter = counter.wrapping_add(1);
    }

    fn event(&self, seat: Seat, what: EventKind) -> Event {
        Event { seat, counter: self.player(seat).counter, what }
    }
}
