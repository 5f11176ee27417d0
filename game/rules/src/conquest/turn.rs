//! Ordinary turns: one player after another.

use peercade_sim::{Command, Input, Seat};

use super::{Conquest, Ending, Event, EventKind, MOVES_PER_TURN, Order, Refusal, Turn, bots};

impl Conquest {
    pub(super) fn step_turn(&mut self, inputs: &[Input], events: &mut Vec<Event>) {
        // The seat that is playing goes last, so that one tick never holds orders of two turns.
        let playing = self.turn.seat;
        let waiting = self.seated().filter(|&seat| seat != playing);
        for seat in waiting.chain([playing]) {
            self.receive(seat, inputs.get(seat.index()).copied().unwrap_or_default(), events);
        }
        if self.ending.is_none() && self.turn.seat == playing {
            self.run_clock(events);
        }
    }

    /// Carries out the seat's command, or says why not. A stale one is passed over in silence.
    fn receive(&mut self, seat: Seat, input: Input, events: &mut Vec<Event>) {
        let is_fresh =
            |it: &Command| *it != Conquest::AGREE && it.counter == self.player(seat).counter;
        let Some(command) = input.command.filter(is_fresh) else { return };
        let order = Order::decode(command).ok_or(Refusal::Nonsense);
        match order.and_then(|order| self.allows(seat, order).map(|()| order)) {
            Ok(order) => {
                self.note_presence(seat, input);
                self.turn.orders = self.turn.orders.saturating_add(1);
                self.turn.idle_ticks = 0;
                self.obey(seat, order, Conquest::roll, events);
                if order == Order::EndTurn {
                    self.pass_turn(events);
                }
            }
            Err(refusal) => events.push(self.event(seat, EventKind::Refused(refusal))),
        }
    }

    /// Notes whether a command came from the seat's player, or from a stand-in.
    pub(super) fn note_presence(&mut self, seat: Seat, input: Input) {
        let is_away = input.buttons == bots::AWAY_BUTTONS;
        self.players[seat.index()].away = is_away;
        if is_away != self.absences.is_away(seat) {
            self.absences.set(seat, is_away.then(|| self.lead(seat)));
        }
    }

    fn run_clock(&mut self, events: &mut Vec<Event>) {
        self.turn.idle_ticks = self.turn.idle_ticks.saturating_add(1);
        self.turn.ticks_left -= 1;
        if self.turn.ticks_left == 0 {
            events.push(self.event(self.turn.seat, EventKind::TimedOut));
            // An order that is still on its way must not land in the seat's next turn.
            self.count_action(self.turn.seat);
            self.pass_turn(events);
        }
    }

    pub(super) fn begin_turn(&mut self, round: u16, seat: Seat, events: &mut Vec<Event>) {
        self.set_clock(round, seat);
        self.start_seat(seat, events);
    }

    pub(super) fn set_clock(&mut self, round: u16, seat: Seat) {
        let (ticks_left, moves_left) = (self.rules.turn_ticks, MOVES_PER_TURN);
        self.turn = Turn { round, seat, ticks_left, moves_left, orders: 0, idle_ticks: 0 };
    }

    pub(super) fn pass_turn(&mut self, events: &mut Vec<Event>) {
        let Turn { round, seat, .. } = self.turn;
        let order = self.order_of_play();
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
}
