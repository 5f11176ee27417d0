//! Orders that are given ahead: secret ones under simultaneous turns, and otherwise a queue for the
//! player's next turn.

use std::collections::BTreeMap;

use peercade_rules::conquest::{Conquest, Order, Phase, Plan, Refusal, Secret};
use peercade_sim::Seat;

use super::Frame;

/// A queued attack is dropped if its odds have fallen by more than this since it was queued.
const ODDS_SLACK_PERCENT: u32 = 10;

#[derive(Default)]
pub struct Planner {
    /// Each with the odds that the player saw.
    queue: Vec<(Order, u32)>,
    secrets: BTreeMap<Seat, Secret>,
}

impl Planner {
    /// The local seat that may give orders ahead now. At a shared screen they take it in turns.
    pub fn seat(&self, frame: &Frame) -> Option<Seat> {
        let state = frame.state;
        let mut locals = frame.local_seats();
        locals.retain(|&seat| state.ending().is_none() && state.is_playing(seat));
        match (state.round(), &locals[..]) {
            (None, &[only]) if state.turn().seat != only => Some(only),
            (Some(round), _) if round.phase == Phase::Ordering => {
                locals.into_iter().find(|&seat| !self.is_done(state, seat))
            }
            _ => None,
        }
    }

    pub fn is_done(&self, state: &Conquest, seat: Seat) -> bool {
        self.secret(state, seat).is_some_and(|secret| secret.done)
    }

    fn secret(&self, state: &Conquest, seat: Seat) -> Option<&Secret> {
        self.secrets.get(&seat).filter(|secret| secret.round == state.turn().round)
    }

    /// The seat's orders so far, less any that the others' turns have made impossible.
    pub fn plan(&mut self, state: &Conquest, seat: Seat) -> Plan {
        let mut plan = Plan::new(state, seat);
        self.queue.retain(|&(order, _)| plan.add(order).is_ok());
        let secret = self.secret(state, seat).map_or(&[][..], Secret::orders);
        secret.iter().for_each(|&order| _ = plan.add(order));
        plan
    }

    /// Adds an order to the seat's plan. [`Order::EndTurn`] finishes it.
    pub fn add(&mut self, frame: &Frame, seat: Seat, order: Order) -> Result<(), Refusal> {
        let mut plan = self.plan(frame.state, seat);
        let odds = odds(plan.outlook(), order);
        if order != Order::EndTurn {
            plan.add(order)?;
        }
        if frame.state.round().is_some() {
            self.revise(frame, seat, plan.orders(), order == Order::EndTurn);
        } else {
            self.queue.push((order, odds));
        }
        Ok(())
    }

    /// Takes the seat's last step back: that it was done, or else its last order.
    pub fn undo(&mut self, frame: &Frame, seat: Seat) {
        if let Some(secret) = self.secret(frame.state, seat) {
            let kept = secret.orders().len().saturating_sub(usize::from(!secret.done));
            let orders = secret.orders()[..kept].to_vec();
            self.revise(frame, seat, &orders, false);
        }
        self.queue.pop();
    }

    fn revise(&mut self, frame: &Frame, seat: Seat, orders: &[Order], done: bool) {
        let mut secret = self.secret(frame.state, seat).cloned().unwrap_or_else(|| {
            let entropy = peercade_transport::entropy();
            Secret::new(frame.state.turn().round, std::array::from_fn(|at| entropy[at]))
        });
        secret.revise(orders);
        secret.done = done;
        frame.keep_secret(seat, secret.to_bytes());
        self.secrets.insert(seat, secret);
    }

    /// In the seat's own turn, takes the next queued order that is still as good as it was.
    pub fn next_queued(&mut self, state: &Conquest, seat: Seat) -> Option<Order> {
        let holds = |&(order, seen): &(Order, u32)| {
            state.allows(seat, order).is_ok() && odds(state, order) + ODDS_SLACK_PERCENT >= seen
        };
        let first = self.queue.iter().position(holds);
        let taken = first.map_or(self.queue.len(), |at| at + 1);
        self.queue.drain(..taken).next_back().filter(holds).map(|(order, _)| order)
    }
}

fn odds(state: &Conquest, order: Order) -> u32 {
    match order {
        Order::Attack { from, to } => state.battle(from, to).odds().percent(),
        _ => 100,
    }
}
