//! A game for up to eight in which every input changes the state for good.

use std::cell::Cell;
use std::ops::RangeInclusive;

use peercade_sim::*;
use serde::{Deserialize, Serialize};

/// A real-time game, and a slow one.
pub static GAMES: [Game; 2] = [Game::of::<Toy<60>>(), Game::of::<Toy<20>>()];

pub const TICKS: Setting = number("ticks", 1_000_000);
/// Kibibytes of state that never change, to make snapshots large.
pub const BALLAST: Setting = number("ballast", 0);

const SEATS: Setting = number("seats", MAX_SEATS as i32);

const fn number(key: &'static str, default: i32) -> Setting {
    let kind = SettingKind::Number { min: 0, max: 1_000_000, step: 1, unit: "" };
    Setting { key, label: key, help: "", kind, default, default_with: None }
}

thread_local! {
    /// The ticks on which the peer that is running just now gives seat 1 a point too many.
    pub static CHEAT: Cell<Option<(u32, u32)>> = const { Cell::new(None) };
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Toy<const RATE: u32> {
    tick: u32,
    last_tick: u32,
    mix: u64,
    points: Vec<u32>,
    out: Vec<Seat>,
    ballast: Vec<u8>,
}

/// A command that says nothing but its number.
pub fn numbered(number: u32) -> Command {
    Command::new(0, 0, number.to_le_bytes())
}

/// The reverse of [`numbered`].
pub fn number_of(command: Command) -> u32 {
    u32::from_le_bytes(command.args.as_chunks().0[0])
}

/// Puts its seat out of the match, which goes on.
pub const DROP_OUT: Command = Command::new(0, 1, []);

impl<const RATE: u32> Simulation for Toy<RATE> {
    const INFO: Info = Info {
        id: if RATE == 60 { "fast" } else { "slow" },
        name: "Toy",
        version: 1,
        bots_version: 1,
        ticks_per_second: RATE,
        default_mode: if RATE == 60 { SyncMode::Rollback } else { SyncMode::Lockstep },
        real_time: RATE == 60,
        high_scores: false,
        settings: &[TICKS, BALLAST, SEATS],
        // In a cup the slow game seats only two.
        presets: &[Preset {
            name: "cup",
            values: &[(&TICKS, 2 * RATE as i32), (&SEATS, if RATE == 60 { 8 } else { 2 })],
        }],
    };

    /// A seat's numbered command.
    type Event = (Seat, u32);

    fn seats(settings: &Settings) -> RangeInclusive<u8> {
        1..=settings.get(&SEATS).clamp(1, MAX_SEATS.into()) as u8
    }

    fn new(setup: &Setup) -> Self {
        Toy {
            tick: 0,
            last_tick: setup.settings.get(&TICKS) as u32,
            mix: setup.seed,
            points: vec![0; setup.seats.into()],
            out: Vec::new(),
            ballast: vec![7; setup.settings.get(&BALLAST).min(512) as usize * 1024],
        }
    }

    fn step(&mut self, inputs: &[Input], events: &mut Vec<(Seat, u32)>) {
        self.tick += 1;
        for ((seat, input), points) in Seat::all(MAX_SEATS).zip(inputs).zip(&mut self.points) {
            self.mix = (self.mix ^ Hash::of(&input.to_bytes()).0)
                .wrapping_mul(0x100_0000_01b3)
                .rotate_left(9);
            let cheats = seat == Seat(1)
                && CHEAT.get().is_some_and(|(from, to)| (from..=to).contains(&self.tick));
            *points = points.wrapping_add(input.buttons.count_ones() + u32::from(cheats));
            self.out.extend((input.command == Some(DROP_OUT)).then_some(seat));
            events.extend(input.command.map(|command| (seat, number_of(command))));
        }
    }

    fn surrender(&mut self, _: Seat, _: &mut Vec<(Seat, u32)>) {
        self.last_tick = self.tick;
    }

    /// It depends on the points, so that a cheat's bots play differently too.
    fn bot(&self, seat: Seat, _: Level) -> Input {
        let lead = self.points.iter().fold(0, |mix: u32, points| mix.wrapping_add(*points)) / 97;
        Input::held(Hash::of(&codec::encode(&(self.tick / 9, lead, seat))).0 as u8)
    }

    fn is_out(&self, seat: Seat) -> bool {
        self.out.contains(&seat)
    }

    fn winners(&self) -> Option<Vec<Seat>> {
        let best = Seat::all(self.points.len() as u8).max_by_key(|seat| self.points[seat.index()]);
        (self.tick >= self.last_tick).then(|| best.into_iter().collect())
    }

    fn scores(&self) -> Vec<i64> {
        self.points.iter().map(|&points| points.into()).collect()
    }

    fn stats(&self) -> Vec<(&'static str, Stat)> {
        Vec::new()
    }

    fn check(&self, setup: &Setup) -> Result<(), &'static str> {
        let sound = self.points.len() == usize::from(setup.seats) && self.tick <= 1_000_000;
        sound.then_some(()).ok_or("not a state of this match")
    }
}
