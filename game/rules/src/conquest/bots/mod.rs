//! Bots. Each decision is one order, chosen afresh from what the seat can see.

mod evaluation;
mod greedy;
mod plan;
mod style;

use peercade_sim::{Input, Level, Seat, Simulation};

use super::{Conquest, Order, TICKS_PER_SECOND};
use evaluation::Evaluation;
use style::Style;

/// Held with a stand-in's commands, so that the state can tell a long absence from a reload.
pub(super) const STAND_IN_BUTTON: u8 = 1;
/// How long a stand-in waits for a player who has only just gone.
const GRACE_TICKS: u16 = 15 * TICKS_PER_SECOND;
const STEADY_PAUSE_TICKS: u16 = 12;
const FAST_PAUSE_TICKS: u16 = 3;
/// A bot speeds up as its clock runs down, so that there is always time for this many more orders.
const ORDERS_IN_HAND: u16 = 30;

pub(super) fn play(state: &Conquest, seat: Seat, level: Level) -> Input {
    paced(state, seat, || plan::choose(&Evaluation::new(state, seat, Style::of(level))))
}

pub(super) fn greedy(state: &Conquest, seat: Seat) -> Input {
    paced(state, seat, || greedy::choose(state, seat))
}

pub(super) fn stand_in(state: &Conquest, seat: Seat) -> Input {
    let turn = state.turn;
    let waited = turn.idle_ticks >= GRACE_TICKS || turn.ticks_left <= state.rules.turn_ticks / 3;
    let command = (waited || state.player(seat).away)
        .then(|| play(state, seat, Level::Medium).command)
        .flatten();
    command.map_or(Input::NONE, |it| Input { buttons: STAND_IN_BUTTON, command: Some(it) })
}

/// Gives an order once onlookers have had time to follow the one before.
fn paced(state: &Conquest, seat: Seat, choose: impl FnOnce() -> Order) -> Input {
    let turn = state.turn;
    let pause = if state.rules.fast_bots { FAST_PAUSE_TICKS } else { STEADY_PAUSE_TICKS };
    // A long turn gathers speed, since the others are waiting.
    let pause = pause.saturating_sub(turn.orders / 2).max(pause.div_ceil(2));
    if !state.awaits(seat) || turn.idle_ticks < pause.min(turn.ticks_left / ORDERS_IN_HAND) {
        return Input::NONE;
    }
    state.command(seat, choose()).into()
}
