//! Bots. Each decision is one order, chosen afresh from what the seat can see.

mod choice;
mod evaluation;
mod greedy;
mod style;

use peercade_sim::{Command, Input, Level, Seat, Simulation};

use super::{Conquest, Order, Phase, Plan, PowerUp, Salt, Secret, TICKS_PER_SECOND};
use crate::skill::Skill;
use evaluation::Evaluation;
use style::Style;

/// How far its form takes a bot from its level.
const FORM_PERCENT: i32 = 100;
/// The buttons that go with a stand-in's commands, so that the state can tell a long absence from a reload.
pub(super) const AWAY_BUTTONS: u8 = 1;
/// How long a stand-in waits for a player who has only just gone.
const GRACE_TICKS: u16 = 15 * TICKS_PER_SECOND;
/// How much a stand-in adds to its seat's lead in territories before it eases off: about what the
/// rivals' next turns take back.
const USUAL_GAIN: i32 = 3;
/// How much it adds at most.
const MOST_GAIN: i32 = 20;
const STEADY_PAUSE_TICKS: u16 = 12;
const FAST_PAUSE_TICKS: u16 = 3;
/// A bot speeds up as its clock runs down, so that there is always time for this many more orders.
const ORDERS_IN_HAND: u16 = 30;

/// What gives the next order of the seat whose turn it is.
type Policy<'a> = &'a dyn Fn(&Conquest, Seat) -> Order;

pub(super) fn play(state: &Conquest, seat: Seat, level: Level) -> Input {
    act(state, seat, &|state, seat| {
        let skill = Skill::in_match(level, state.map.fingerprint(), seat, FORM_PERCENT);
        choose(state, seat, &Style::of(skill, state))
    })
}

pub(super) fn greedy(state: &Conquest, seat: Seat) -> Input {
    act(state, seat, &greedy::choose)
}

pub(super) fn hard_of_version_1(state: &Conquest, seat: Seat) -> Input {
    act(state, seat, &|state, seat| choose(state, seat, &style::HARD_1))
}

/// Keeps the lead in territories that its player left: with more it eases off, and then stops attacking.
pub(super) fn stand_in(state: &Conquest, seat: Seat) -> Input {
    let turn = state.turn;
    let waited = turn.idle_ticks >= GRACE_TICKS || turn.ticks_left <= state.rules.turn_ticks / 3;
    // Orders that the player has committed to are theirs to reveal.
    let is_taken = state.round().is_some_and(|round| {
        round.phase == Phase::Ordering && round.submissions[seat.index()].commitment.is_some()
    });
    let hold = |now: &Conquest, seat| {
        let style = |level| Style::of(Skill::usual(level), now);
        let before = state.absences.lead_left(seat).unwrap_or(state.lead(seat));
        let style = match now.lead(seat) - before {
            ..=USUAL_GAIN => style(Level::Expert),
            gain if gain < MOST_GAIN => style(Level::Novice),
            _ => Style { least_chance: 101, ..style(Level::Medium) },
        };
        choose(now, seat, &style)
    };
    let is_due = (waited || state.player(seat).away) && !is_taken;
    let command =
        agreement(state, seat).or_else(|| is_due.then(|| act(state, seat, &hold).command)?);
    command.map_or(Input::NONE, |it| Input { buttons: AWAY_BUTTONS, command: Some(it) })
}

fn choose(state: &Conquest, seat: Seat, style: &Style) -> Order {
    choice::choose(&Evaluation::new(state, seat, style))
}

/// A bot never asks to stop, and agrees when a person does.
fn agreement(state: &Conquest, seat: Seat) -> Option<Command> {
    let is_asked = state.agrees.contains(&true) && !state.agrees(seat) && state.is_playing(seat);
    is_asked.then_some(Conquest::AGREE)
}

fn act(state: &Conquest, seat: Seat, policy: Policy) -> Input {
    let command = agreement(state, seat).or_else(|| match state.round() {
        None => is_due(state, seat).then(|| state.command(seat, policy(state, seat))),
        Some(round) => {
            let sent = &round.submissions[seat.index()];
            let is_due = match round.phase {
                Phase::Ordering => is_due(state, seat),
                Phase::Revealing => sent.commitment.is_some() && sent.whole().is_none(),
                Phase::Resolving { .. } => false,
            };
            is_due.then(|| state.disclosure(seat, &plan(state, seat, policy)))?
        }
    });
    Input { buttons: 0, command }
}

/// Whether onlookers have had time to follow the order before.
fn is_due(state: &Conquest, seat: Seat) -> bool {
    let turn = state.turn;
    let pause = if state.rules.fast_bots { FAST_PAUSE_TICKS } else { STEADY_PAUSE_TICKS };
    // A long turn gathers speed, since the others are waiting.
    let pause = pause.saturating_sub(turn.orders / 2).max(pause.div_ceil(2));
    state.awaits(seat) && turn.idle_ticks >= pause.min(turn.ticks_left / ORDERS_IN_HAND)
}

/// The orders for a round of simultaneous turns. Every peer computes them, so they need no salt.
fn plan(state: &Conquest, seat: Seat, policy: Policy) -> Secret {
    let mut plan = Plan::new(state, seat);
    loop {
        let order = policy(plan.outlook(), seat);
        if order == Order::EndTurn || plan.add(order).is_err() {
            break;
        }
    }
    let mut orders = plan.orders().to_vec();
    // A shield lasts only to the end of the round.
    orders.sort_by_key(|order| !matches!(order, Order::Use(PowerUp::Shield, _)));
    let mut secret = Secret::new(state.turn.round, Salt::default());
    secret.revise(&orders);
    secret.done = true;
    secret
}
