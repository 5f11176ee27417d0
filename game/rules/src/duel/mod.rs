//! Duel: a fairy and a witch hunt for weapons on a shrinking island, and fight when they meet.
//!
//! A [`Position`] holds the rules of a turn. [`Duel`] adds the clock and the commands.

mod act;
mod board;
mod bots;
mod cast;
mod fight;
mod layout;
mod position;
mod settings;
#[cfg(test)]
mod tests;

use std::ops::RangeInclusive;

use peercade_sim::{Command, Info, Input, Level, Policy, Seat, Settings, Setup, Simulation};
use peercade_sim::{Stat, SyncMode};
use serde::{Deserialize, Serialize};

pub use act::{Act, Event};
pub use board::{Board, MAX_STRIDE, Tile};
pub use cast::{Character, Weapon};
pub use fight::{Duellist, FULL_LIFE, MAX_CHARGES, Variant, WARD_ROUNDS};
pub use position::{FALL_DAMAGE, Phase, Pickup, Position, TURNS_PER_RING, rival_of};

use crate::dice::Dice;
use layout::Layout;
use settings::Options;

const TICKS_PER_SECOND: u16 = 20;
/// How long a bot waits, so that a person can follow it. A forced pass takes as long.
const THINK_TICKS: u16 = 18;

/// A match of Duel.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Duel {
    position: Position,
    /// Who won the toss for the first move.
    opener: Seat,
    /// The acts so far, wrapping. A command must name it.
    counter: u8,
    waited_ticks: u16,
    turn_ticks: u16,
}

impl Duel {
    /// The board, and whose turn it is.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The command that asks for `act` now. It does nothing once any act has been played.
    pub fn command(&self, act: Act) -> Command {
        act.to_command(self.counter)
    }

    /// The time for one decision.
    pub fn turn_ticks(&self) -> u16 {
        self.turn_ticks
    }

    /// The time until the clock plays [`Position::default_act`].
    pub fn ticks_left(&self) -> u16 {
        self.turn_ticks - self.waited_ticks
    }

    fn play(&mut self, act: Act, events: &mut Vec<Event>) {
        self.position.play(act, &mut |event| events.push(event));
        self.counter = self.counter.wrapping_add(1);
        self.waited_ticks = 0;
    }

    /// Asks `choose` only once it is this seat's turn and `delay_ticks` of it have passed.
    fn decide(&self, seat: Seat, delay_ticks: u16, choose: impl FnOnce(&Position) -> Act) -> Input {
        if self.awaits(seat) && self.waited_ticks >= delay_ticks {
            self.command(choose(&self.position)).into()
        } else {
            Input::NONE
        }
    }
}

impl Simulation for Duel {
    const INFO: Info = Info {
        id: "duel",
        name: "Duel",
        version: 1,
        bots_version: 1,
        ticks_per_second: TICKS_PER_SECOND as u32,
        default_mode: SyncMode::Lockstep,
        real_time: false,
        high_scores: false,
        settings: settings::SETTINGS,
        presets: settings::PRESETS,
    };

    const YARDSTICKS: &'static [(&'static str, Policy<Duel>)] = &[
        ("always-attack", |duel, seat| duel.decide(seat, THINK_TICKS, bots::always_attack)),
        ("always-defend", |duel, seat| duel.decide(seat, THINK_TICKS, bots::always_defend)),
        ("alternate", |duel, seat| duel.decide(seat, THINK_TICKS, bots::alternate)),
        ("random", |duel, seat| duel.decide(seat, THINK_TICKS, bots::random)),
    ];

    type Event = Event;

    fn seats(_: &Settings) -> RangeInclusive<u8> {
        2..=2
    }

    fn new(setup: &Setup) -> Duel {
        let chosen = Options::from(&setup.settings);
        let mut dice = Dice::new(setup.seed, 0);
        let Layout { board, starts, pickups } = Layout::draw(chosen.size, &mut dice);
        let duellists = [0, 1].map(|seat| {
            Duellist::new(Character::BY_SEAT[seat][dice.below(3) as usize], starts[seat])
        });
        let opener = Seat(dice.below(2) as u8);
        let position = Position {
            board,
            duellists,
            pickups,
            variant: chosen.variant,
            phase: Phase::Moving,
            actor: opener,
            turns: 0,
            next_fall_turn: (chosen.shrink_round - 1) * 2,
        };
        let turn_ticks = chosen.turn_seconds * TICKS_PER_SECOND;
        Duel { position, opener, counter: 0, waited_ticks: 0, turn_ticks }
    }

    fn step(&mut self, inputs: &[Input], events: &mut Vec<Event>) {
        let legal = self.position.legal_acts();
        if legal.is_empty() {
            return;
        }
        self.waited_ticks += 1;
        let asked = inputs
            .get(self.position.actor.index())
            .and_then(|input| input.command)
            .filter(|command| command.counter == self.counter)
            .and_then(Act::from_command)
            .filter(|act| legal.contains(act));
        if let Some(act) = asked {
            self.play(act, events);
        } else if legal == [Act::Pass] && self.waited_ticks >= THINK_TICKS {
            self.play(Act::Pass, events);
        } else if self.ticks_left() == 0
            && let Some(default) = self.position.default_act()
        {
            events.push(Event::TimedOut(self.position.actor));
            self.play(default, events);
        }
    }

    fn surrender(&mut self, seat: Seat, events: &mut Vec<Event>) {
        if self.winners().is_none() {
            self.position.win(rival_of(seat), &mut |event| events.push(event));
        }
    }

    fn bot(&self, seat: Seat, level: Level) -> Input {
        self.decide(seat, THINK_TICKS, |position| bots::choose(position, level))
    }

    fn stand_in(&self, seat: Seat) -> Input {
        let delay_ticks = (self.turn_ticks / 2).min(15 * TICKS_PER_SECOND);
        self.decide(seat, delay_ticks, |position| bots::choose(position, Level::Medium))
    }

    fn awaits(&self, seat: Seat) -> bool {
        self.position.actor == seat && !matches!(self.position.phase, Phase::Won(_))
    }

    fn winners(&self) -> Option<Vec<Seat>> {
        match self.position.phase {
            Phase::Won(seat) => Some(vec![seat]),
            _ => None,
        }
    }

    fn scores(&self) -> Vec<i64> {
        self.position.duellists.iter().map(|duellist| duellist.life.into()).collect()
    }

    fn stats(&self) -> Vec<(&'static str, Stat)> {
        let mut stats = vec![("rounds", Stat::Number(self.position.round().into()))];
        if let Phase::Won(seat) = self.position.phase {
            let felled = self.position.duellists[rival_of(seat).index()].life == 0;
            stats.push(("ended_by", Stat::Word(if felled { "knockout" } else { "surrender" })));
            let mover = if seat == self.opener { "first_mover" } else { "second_mover" };
            stats.push(("won_by", Stat::Word(mover)));
        }
        stats
    }

    fn check(&self, setup: &Setup) -> Result<(), &'static str> {
        let chosen = Options::from(&setup.settings);
        if self.turn_ticks != chosen.turn_seconds * TICKS_PER_SECOND
            || self.waited_ticks >= self.turn_ticks
        {
            return Err("an impossible clock");
        }
        if self.position.variant != chosen.variant
            || self.position.next_fall_turn
                > (chosen.shrink_round * 2).max(self.position.turns.saturating_add(TURNS_PER_RING))
        {
            return Err("other rules than the host chose");
        }
        self.position.check(chosen.size)
    }
}
