//! Orders on their way. A command is valid only once the one before it has landed, so a quick
//! player on a slow link would otherwise lose every second click.

use std::collections::VecDeque;

use peercade_rules::conquest::{Conquest, Event, EventKind, Order};
use peercade_sim::{Command, Seat};

use super::Frame;

const MOST_WAITING: usize = 4;
/// After this long a command is taken to be lost, as one sent into a pause is.
const LOST_SECONDS: f32 = 3.0;

#[derive(Default)]
pub struct Outbox {
    waiting: VecDeque<Order>,
    sent: Option<(Order, Command, f32)>,
}

impl Outbox {
    /// Queues an order, unless the same one is already on its way.
    pub fn post(&mut self, order: Order) {
        let repeats = self.waiting.contains(&order) || self.sent.is_some_and(|it| it.0 == order);
        if !repeats && self.waiting.len() < MOST_WAITING {
            self.waiting.push_back(order);
        }
    }

    pub fn is_idle(&self) -> bool {
        self.waiting.is_empty() && self.sent.is_none()
    }

    /// The order that has been sent and does not show yet.
    pub fn in_flight(&self) -> Option<Order> {
        self.sent.map(|(order, ..)| order)
    }

    /// Sends the next order, if the one before has been answered.
    pub fn flush(&mut self, frame: &Frame, seat: Seat, now: f32) {
        let refused =
            |event: &Event| event.seat == seat && matches!(event.what, EventKind::Refused(_));
        if let Some(command) = self.next(frame.state, seat, frame.events.iter().any(refused), now) {
            frame.send(seat, command);
        }
    }

    fn next(&mut self, state: &Conquest, seat: Seat, refused: bool, now: f32) -> Option<Command> {
        self.sent.take_if(|&mut (order, command, at)| {
            refused || state.command(seat, order) != command || now - at > LOST_SECONDS
        });
        let order = self.sent.is_none().then(|| self.waiting.pop_front())??;
        let command = state.command(seat, order);
        self.sent = Some((order, command, now));
        Some(command)
    }
}

#[cfg(test)]
mod tests {
    use peercade_sim::Simulation;

    use super::super::selection::{likeliest_attacker, targets};
    use super::super::tests::start;
    use super::*;

    #[test]
    fn under_lag_each_order_waits_for_the_one_before_and_a_repeat_is_dropped() {
        let (mut state, mut outbox) = (start(&[]), Outbox::default());
        let (seat, (_, from)) = (state.turn().seat, likeliest_attacker(&state).unwrap());
        let attack = Order::Attack { from, to: targets(&state, from).next().unwrap() };
        [attack, attack, Order::EndTurn].into_iter().for_each(|order| outbox.post(order));

        let first = outbox.next(&state, seat, false, 0.0).unwrap();
        assert_eq!(outbox.next(&state, seat, false, 1.0), None);
        let mut inputs = [peercade_sim::Input::NONE; 2];
        inputs[seat.index()] = first.into();
        state.step(&inputs, &mut Vec::new());
        assert_eq!(
            outbox.next(&state, seat, false, 1.1),
            Some(state.command(seat, Order::EndTurn))
        );
    }
}
