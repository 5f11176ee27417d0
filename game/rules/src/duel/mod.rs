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
mod series;
mod settings;
#[cfg(test)]
mod tests;

use std::ops::RangeInclusive;

use peercade_sim::{Command, Info, Input, Level, Policy, Seat, Settings, Setup, Simulation};
use peercade_sim::{Stat, SyncMode, Versioned, codec};
use serde::{Deserialize, Serialize};

pub use act::{Act, Event};
pub use board::{Board, MAX_STRIDE, Tile};
pub use cast::{Character, Weapon};
pub use fight::{Duellist, FULL_LIFE, MAX_CHARGES, Variant, WARD_ROUNDS};
pub use position::{FALL_DAMAGE, Phase, Pickup, Position, TURNS_PER_RING, rival_of};
pub use series::{GAMES_TO_WIN, Series};

use crate::dice::Dice;
use settings::Options;

const TICKS_PER_SECOND: u16 = 20;
/// How long a bot waits, so that a person can follow it. A forced pass takes as long.
const THINK_TICKS: u16 = 18;
/// How long the end of a game of three stays in view.
const BREAK_TICKS: u16 = 4 * TICKS_PER_SECOND;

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
    series: Option<Series>,
    /// For the bots' form and mistakes.
    seed: u64,
    version: u16,
}

impl Duel {
    pub(crate) const INFO_1: Info =
        Info { version: 1, settings: settings::SETTINGS_1, ..Duel::INFO };

    /// How it stands, if it is a best of three.
    pub fn series(&self) -> Option<&Series> {
        self.series.as_ref()
    }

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
        if let (Phase::Won(seat), Some(series)) = (self.position.phase, &mut self.series) {
            series.wins[seat.index()] += 1;
        }
    }

    /// Waits out the break after a game, and opens the next.
    fn rest(&mut self) {
        self.waited_ticks += 1;
        if self.waited_ticks >= BREAK_TICKS
            && let Some(next) = self.series.as_mut().and_then(|series| series.openings.pop())
        {
            (self.position, self.waited_ticks) = (next, 0);
        }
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

impl Versioned for Duel {
    fn with_version(setup: &Setup, version: u16) -> Duel {
        let (chosen, mut dice) = (Options::from(&setup.settings), Dice::new(setup.seed, 0));
        let position = layout::opening(&chosen, &mut dice, version);
        let series = chosen.best_of_three.then(|| {
            let mut decider = layout::opening(&chosen, &mut dice, version);
            for (own, before) in decider.duellists.iter_mut().zip(position.duellists) {
                own.character = before.character;
            }
            Series::new(position, decider)
        });
        Duel {
            position,
            opener: position.actor,
            counter: 0,
            waited_ticks: 0,
            turn_ticks: chosen.turn_seconds * TICKS_PER_SECOND,
            series,
            seed: setup.seed,
            version,
        }
    }
}

impl Simulation for Duel {
    const INFO: Info = Info {
        id: "duel",
        name: "Duel",
        version: 2,
        bots_version: 2,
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
        Duel::with_version(setup, Duel::INFO.version)
    }

    fn step(&mut self, inputs: &[Input], events: &mut Vec<Event>) {
        let legal = self.position.legal_acts();
        if legal.is_empty() {
            if self.winners().is_none() {
                self.rest();
            }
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
            self.series.iter_mut().for_each(|it| it.wins[rival_of(seat).index()] = GAMES_TO_WIN);
        }
    }

    fn bot(&self, seat: Seat, level: Level) -> Input {
        self.decide(seat, THINK_TICKS, |position| bots::choose(position, self.seed, level))
    }

    fn stand_in(&self, seat: Seat) -> Input {
        let delay_ticks = (self.turn_ticks / 2).min(15 * TICKS_PER_SECOND);
        self.decide(seat, delay_ticks, bots::stand_in)
    }

    fn turn_order(&self) -> Vec<Seat> {
        vec![self.opener, rival_of(self.opener)]
    }

    fn awaits(&self, seat: Seat) -> bool {
        self.position.actor == seat && !matches!(self.position.phase, Phase::Won(_))
    }

    fn winners(&self) -> Option<Vec<Seat>> {
        let Phase::Won(seat) = self.position.phase else { return None };
        self.series.as_ref().map_or(Some(seat), Series::winner).map(|seat| vec![seat])
    }

    fn scores(&self) -> Vec<i64> {
        let lives = self.position.duellists.map(|duellist| duellist.life);
        self.series.as_ref().map_or(lives, |series| series.wins).map(i64::from).into()
    }

    fn stats(&self) -> Vec<(&'static str, Stat)> {
        let mut stats = vec![("rounds", Stat::Number(self.position.round().into()))];
        if let Some(&[seat]) = self.winners().as_deref() {
            let felled = self.position.duellists[rival_of(seat).index()].life == 0;
            stats.push(("ended_by", Stat::Word(if felled { "knockout" } else { "surrender" })));
            let mover = if seat == self.opener { "first_mover" } else { "second_mover" };
            stats.push(("won_by", Stat::Word(mover)));
        }
        stats
    }

    fn hashed(&self) -> Vec<u8> {
        let Duel { position, opener, counter, waited_ticks, turn_ticks, .. } = self;
        match self.version {
            1 => codec::encode(&(position, opener, counter, waited_ticks, turn_ticks)),
            _ => codec::encode(self),
        }
    }

    fn relink(&mut self, other: &Duel) {
        self.version = other.version;
    }

    fn check(&self, setup: &Setup) -> Result<(), &'static str> {
        let chosen = Options::from(&setup.settings);
        if self.turn_ticks != chosen.turn_seconds * TICKS_PER_SECOND
            || self.waited_ticks >= self.turn_ticks
        {
            return Err("an impossible clock");
        }
        if self.series.is_some() != chosen.best_of_three || self.opener.0 > 1 {
            return Err("another match than the host chose");
        }
        let later = self.series.iter().flat_map(|series| &series.openings);
        if later.clone().any(|opening| opening.phase != Phase::Moving) {
            return Err("a game that has begun before its time");
        }
        for position in later.chain([&self.position]) {
            let latest =
                (chosen.shrink_round * 2).max(position.turns.saturating_add(TURNS_PER_RING));
            if position.variant != chosen.variant || position.next_fall_turn > latest {
                return Err("other rules than the host chose");
            }
            position.check(chosen.size)?;
        }
        let is_won = matches!(self.position.phase, Phase::Won(_));
        self.series.as_ref().map_or(Ok(()), |series| series.check(is_won))
    }
}
