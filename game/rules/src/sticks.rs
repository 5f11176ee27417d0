//! Sticks, the example game: whoever takes the last one wins.

use std::ops::RangeInclusive;

use peercade_sim::{Command, Game, Info, Input, Level, Seat, Settings, Setup};
use peercade_sim::{Simulation, Stat, SyncMode, Versioned};
use serde::{Deserialize, Serialize};

const TURN_TICKS: u16 = 200;

/// Both versions of its rules.
pub static VERSIONS: [Game; 2] =
    [Game::earlier::<Sticks>(Info { version: 1, ..Sticks::INFO }), Game::of::<Sticks>()];

/// A match of Sticks.
#[derive(Clone, Serialize, Deserialize)]
pub struct Sticks {
    /// The sticks on the table.
    pub left: u8,
    /// Whose turn it is. With none left, that seat has lost.
    pub turn: Seat,
    waited_ticks: u16,
    /// Not encoded, so that version 1 keeps its hashes.
    #[serde(skip)]
    version: u16,
}

impl Sticks {
    /// The most that a turn may take.
    pub fn most(&self) -> u8 {
        self.left.min(if self.version == 1 { 2 } else { 3 })
    }

    /// Takes `count` sticks. The pile's size is its counter, so a doubled command does nothing.
    pub fn take(&self, count: u8) -> Command {
        Command::new(self.left, count, [])
    }
}

impl Versioned for Sticks {
    fn with_version(setup: &Setup, version: u16) -> Sticks {
        Sticks { left: 15 + (setup.seed % 7) as u8, turn: Seat(0), waited_ticks: 0, version }
    }
}

impl Simulation for Sticks {
    const INFO: Info = Info {
        id: "sticks",
        name: "Sticks",
        version: 2,
        bots_version: 1,
        ticks_per_second: 20,
        default_mode: SyncMode::Lockstep,
        real_time: false,
        high_scores: false,
        settings: &[],
        presets: &[],
    };
    /// How many sticks were taken.
    type Event = u8;

    fn seats(_: &Settings) -> RangeInclusive<u8> {
        2..=2
    }

    fn new(setup: &Setup) -> Sticks {
        Sticks::with_version(setup, Sticks::INFO.version)
    }

    fn step(&mut self, inputs: &[Input], events: &mut Vec<u8>) {
        self.waited_ticks += 1;
        let asked = inputs[self.turn.index()].command.filter(|it| it.counter == self.left);
        let legal = asked.map(|it| it.verb).filter(|count| (1..=self.most()).contains(count));
        if let Some(count) = legal.or((self.waited_ticks == TURN_TICKS).then_some(1)) {
            self.left -= count;
            (self.turn, self.waited_ticks) = (Seat(1 - self.turn.0), 0);
            events.push(count);
        }
    }

    fn surrender(&mut self, seat: Seat, _: &mut Vec<u8>) {
        (self.left, self.turn) = (0, seat);
    }

    fn bot(&self, seat: Seat, level: Level) -> Input {
        let count = if level == Level::Easy { 1 } else { (self.left % (self.most() + 1)).max(1) };
        if self.awaits(seat) && self.waited_ticks > 15 {
            self.take(count).into()
        } else {
            Input::NONE
        }
    }

    fn awaits(&self, seat: Seat) -> bool {
        self.turn == seat
    }

    fn winners(&self) -> Option<Vec<Seat>> {
        (self.left == 0).then(|| vec![Seat(1 - self.turn.0)])
    }

    fn scores(&self) -> Vec<i64> {
        Seat::all(2).map(|seat| (self.left == 0 && seat != self.turn).into()).collect()
    }

    fn stats(&self) -> Vec<(&'static str, Stat)> {
        Vec::new()
    }

    fn relink(&mut self, other: &Sticks) {
        self.version = other.version;
    }

    fn check(&self, _: &Setup) -> Result<(), &'static str> {
        let valid = self.left <= 21 && self.turn.0 < 2 && self.waited_ticks < TURN_TICKS;
        valid.then_some(()).ok_or("an impossible pile, turn or clock")
    }
}
