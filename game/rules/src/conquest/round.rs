//! Simultaneous turns: all commit to their orders, reveal them, and see them carried out in steps.

use peercade_sim::{Input, Seat};
use serde::{Deserialize, Serialize};

use super::order::verb;
use super::sealed::{self, Submission};
use super::{Conquest, Ending, Event, EventKind, MOVES_PER_TURN, Order, TICKS_PER_SECOND};
use crate::dice::Dice;

/// Ample for all parts of a reveal, as no peer runs more than a second and a half ahead of another.
const REVEAL_TICKS: u16 = 3 * TICKS_PER_SECOND;
/// All steps of a round share this time, so that a round of 30 s is over in under 45.
const RESOLVE_TICKS: u16 = 11 * TICKS_PER_SECOND;
/// The longest that one step shows.
const STEP_TICKS: u16 = TICKS_PER_SECOND * 6 / 5;

/// How far a round of simultaneous turns has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Phase {
    /// Orders are given, and only their hashes are sent.
    Ordering,
    /// The orders behind those hashes are sent.
    Revealing,
    /// Everyone's first order is carried out, then everyone's second, and so on.
    Resolving {
        /// How many steps are done.
        steps_done: u8,
    },
}

/// A round of simultaneous turns.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Round {
    /// How far it has come.
    pub phase: Phase,
    /// By seat.
    pub(super) submissions: Vec<Submission>,
    /// By seat, once they are revealed.
    pub(super) orders: Vec<Vec<Order>>,
}

impl Round {
    /// Whether the seat has said that it has given all its orders.
    pub fn is_done(&self, seat: Seat) -> bool {
        self.submissions[seat.index()].done
    }

    /// How many steps its orders take.
    pub fn steps(&self) -> u8 {
        self.orders.iter().map(Vec::len).max().unwrap_or(0) as u8
    }

    /// The orders of the next step.
    pub fn next_orders(&self) -> Vec<(Seat, Order)> {
        let Phase::Resolving { steps_done } = self.phase else { return Vec::new() };
        let next =
            |(seat, own): (_, &Vec<_>)| Some((Seat(seat), *own.get(usize::from(steps_done))?));
        (0..).zip(&self.orders).filter_map(next).collect()
    }

    fn step_ticks(&self) -> u16 {
        STEP_TICKS.min(RESOLVE_TICKS / (u16::from(self.steps()) + 1))
    }
}

impl Conquest {
    pub(super) fn begin_round(&mut self, number: u16, events: &mut Vec<Event>) {
        self.set_clock(number, self.opener);
        let (submissions, orders) = self.seated().map(|_| Default::default()).unzip();
        self.round = Some(Round { phase: Phase::Ordering, submissions, orders });
        for seat in self.seated() {
            if self.ending.is_none() && self.is_in(seat) {
                // So that the events of this round differ from those of the last.
                self.count_action(seat);
                self.start_seat(seat, events);
            }
        }
    }

    pub(super) fn step_round(&mut self, inputs: &[Input], events: &mut Vec<Event>) {
        for (seat, &input) in self.seated().zip(inputs) {
            self.take_submission(seat, input);
        }
        self.turn.idle_ticks = self.turn.idle_ticks.saturating_add(1);
        self.turn.ticks_left -= 1;
        let Some(round) = &self.round else { return };
        let is_awaited = |seat: Seat| {
            let sent = &round.submissions[seat.index()];
            let is_late = match round.phase {
                Phase::Ordering => !sent.done,
                Phase::Revealing => sent.commitment.is_some() && sent.whole().is_none(),
                Phase::Resolving { .. } => true,
            };
            is_late && self.is_playing(seat)
        };
        if self.turn.ticks_left > 0 && self.seated().any(is_awaited) {
            return;
        }
        match round.phase {
            Phase::Ordering => self.enter(Phase::Revealing),
            Phase::Revealing => self.open_orders(events),
            Phase::Resolving { steps_done } if steps_done < round.steps() => {
                self.take_step(round.next_orders(), events);
                self.enter(Phase::Resolving { steps_done: steps_done + 1 });
            }
            Phase::Resolving { .. } if self.turn.round >= self.rules.round_limit => {
                self.finish(Ending::RoundLimit);
            }
            Phase::Resolving { .. } => {
                self.chronicle();
                self.begin_round(self.turn.round + 1, events);
            }
        }
    }

    fn enter(&mut self, phase: Phase) {
        let Some(round) = &mut self.round else { return };
        round.phase = phase;
        self.turn.ticks_left =
            if phase == Phase::Revealing { REVEAL_TICKS } else { round.step_ticks() };
    }

    /// A command names its round. The last commitment counts, and the first copy of each part.
    fn take_submission(&mut self, seat: Seat, input: Input) {
        let fresh = input.command.filter(|command| command.counter == self.turn.round as u8);
        let (Some(command), Some(round)) = (fresh, &mut self.round) else { return };
        let sent = &mut round.submissions[seat.index()];
        match (round.phase, command.verb) {
            (Phase::Ordering, verb::COMMIT | verb::COMMIT_AND_FINISH) => {
                sent.commitment = Some(command.args);
                sent.done = command.verb == verb::COMMIT_AND_FINISH;
                self.note_presence(seat, input);
            }
            (Phase::Revealing, verb::REVEAL..) => {
                if let Some(part) = sent.parts.get_mut(usize::from(command.verb - verb::REVEAL)) {
                    part.get_or_insert(command.args);
                }
            }
            _ => {}
        }
    }

    /// Takes the orders of each reveal that fits its hash, and seeds the dice from those reveals.
    fn open_orders(&mut self, events: &mut Vec<Event>) {
        let Some(mut round) = self.round.take() else { return };
        let mut reveals = Vec::new();
        for (seat, sent) in self.seated().zip(&round.submissions) {
            let Some(hash) = sent.commitment.filter(|_| self.is_playing(seat)) else { continue };
            let Some(parts) = sent.whole().filter(|it| self.commitment(seat, it) == hash) else {
                events.push(self.event(seat, EventKind::Withheld));
                continue;
            };
            let mut moves = 0;
            let is_allowed = |order: &Order| {
                let is_move = matches!(order, Order::Move { .. });
                moves += u8::from(is_move);
                self.is_on_the_map(*order) && (!is_move || moves <= MOVES_PER_TURN)
            };
            round.orders[seat.index()] = sealed::unpack(&parts).filter(is_allowed).collect();
            reveals.push(parts);
        }
        let digest = self.digest(&reveals);
        let [seed, stream] = [0, 1].map(|half| u64::from_le_bytes(digest.as_chunks().0[half]));
        (self.dice, self.round) = (Dice::new(seed, stream), Some(round));
        self.enter(Phase::Resolving { steps_done: 0 });
        self.clear_surrendered(events);
    }

    /// Moves and power-ups come first and then attacks, each in an order that is drawn for this step.
    fn take_step(&mut self, mut orders: Vec<(Seat, Order)>, events: &mut Vec<Event>) {
        self.dice.shuffle(&mut orders);
        orders.sort_by_key(|(_, order)| matches!(order, Order::Attack { .. }));
        for (seat, mut order) in orders {
            if self.ending.is_some() || !self.is_in(seat) {
                continue;
            }
            if let Order::Move { from, troops, .. } = &mut order {
                *troops = (self.land(*from).troops - 1).min(*troops);
            }
            self.turn.moves_left = MOVES_PER_TURN;
            if self.is_possible(seat, order).is_ok() {
                self.obey(seat, order, Conquest::roll, events);
            } else {
                self.count_action(seat);
                events.push(self.event(seat, EventKind::Lapsed(order)));
            }
        }
    }
}
