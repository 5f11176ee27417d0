//! The cost of a tick, a save, a rollback and a bot's decision.

use std::fmt;
use std::hint::black_box;

use anyhow::{Context, Result};
use peercade_rules::GAMES;
use peercade_sim::{Game, Input, Match, Seat};
use serde::Serialize;

use super::{Case, time, time_on};
use crate::bots::BotMatch;

/// As far back as a rollback ever goes.
const ROLLBACK_TICKS: usize = 16;

pub const HEADINGS: &str = "| case | tick | × real time | save | hash | state | bot | slowest bot \
                            | rollback | slowest rollback |";

/// Means, unless named otherwise.
#[derive(Default, Serialize)]
pub struct Costs {
    case: &'static str,
    tick_us: f64,
    times_real_time: f64,
    save_us: f64,
    hash_us: f64,
    largest_state_bytes: usize,
    bot_us: f64,
    slowest_bot_us: f64,
    rollback_us: f64,
    slowest_rollback_us: f64,
}

/// Plays match after match, and times every stretch of [`ROLLBACK_TICKS`] in them.
pub fn measure(case: &Case, minutes: u32) -> Result<Costs> {
    let game = Game::newest(GAMES, case.endless[0].info.id).context("the game is not listed")?;
    let mut bot_match = case.bot_match(game, minutes)?;
    let stretches = bot_match.max_ticks.unwrap_or_default().0 as usize / ROLLBACK_TICKS;
    let (mut sums, mut state) = (Costs { case: case.name, ..Costs::default() }, bot_match.start()?);
    let mut ticks = 0;
    for _ in 0..stretches {
        ticks += sums.add_stretch(&bot_match, &mut state);
        if state.is_over() {
            bot_match.setup.seed += 1;
            state = bot_match.start()?;
        }
    }
    let (ticks, stretches) = (ticks as f64, stretches as f64);
    Ok(Costs {
        tick_us: sums.tick_us / ticks,
        times_real_time: ticks / f64::from(game.info.ticks_per_second) / (sums.tick_us / 1e6),
        save_us: sums.save_us / stretches,
        hash_us: sums.hash_us / stretches,
        bot_us: sums.bot_us / ticks / f64::from(case.seats),
        rollback_us: sums.rollback_us / stretches,
        ..sums
    })
}

impl Costs {
    /// Moves `state` on by one stretch, and says how many ticks that was.
    fn add_stretch(&mut self, bot_match: &BotMatch, state: &mut Match) -> usize {
        let start = state.clone();
        let mut played: Vec<Vec<Input>> = Vec::new();
        while played.len() < ROLLBACK_TICKS && !state.is_over() {
            for (seat, bot) in (0..).map(Seat).zip(&bot_match.bots) {
                let decision = time(|| bot.input(state, seat));
                self.bot_us += decision;
                self.slowest_bot_us = self.slowest_bot_us.max(decision);
            }
            let inputs = bot_match.inputs(state);
            state.step(&inputs);
            played.push(inputs);
        }
        self.tick_us += time_on(
            || start.clone(),
            |mut state| {
                played.iter().for_each(|inputs| drop(state.step(inputs)));
                state
            },
        );
        self.save_us += time(|| start.clone());
        self.hash_us += time(|| start.hash());
        self.largest_state_bytes = self.largest_state_bytes.max(start.snapshot().len());
        let rollback = time(|| {
            let mut state = start.clone();
            for _ in 0..ROLLBACK_TICKS {
                state.step(&bot_match.inputs(&state));
                black_box(state.clone());
            }
        });
        self.rollback_us += rollback;
        self.slowest_rollback_us = self.slowest_rollback_us.max(rollback);
        played.len()
    }
}

impl fmt::Display for Costs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Costs { case, tick_us, times_real_time, save_us, hash_us, bot_us, .. } = self;
        let Costs { largest_state_bytes, slowest_bot_us, rollback_us, slowest_rollback_us, .. } =
            self;
        write!(
            f,
            "| {case} | {tick_us:.2} µs | {times_real_time:.0} | {save_us:.2} µs | {hash_us:.1} µs \
             | {largest_state_bytes} B | {bot_us:.1} µs | {slowest_bot_us:.0} µs \
             | {rollback_us:.0} µs | {slowest_rollback_us:.0} µs |"
        )
    }
}
