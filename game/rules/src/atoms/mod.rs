//! Atoms: a shooter in which an element's oxidation state decides the weapon.

mod bot;
mod check;
mod element;
mod event;
mod facts;
mod field;
mod objects;
mod settings;
mod ship;
mod spawner;
mod state;
mod table;
#[cfg(test)]
mod tests;
pub mod tuning;
mod units;

use std::ops::RangeInclusive;

use peercade_sim::{Info, Input, Level, MAX_SEATS, Policy, Seat, Settings, Setup};
use peercade_sim::{Simulation, Stat, SyncMode, Versioned, codec};

pub use self::settings::{FIRST_LEVEL, MODE, Mode};
pub use self::state::Atoms;
pub use self::units::{ELECTRON_GUN, Fx, IONISER, LEFT, RIGHT};
pub use element::{Compound, Element, Weapon};
pub use event::Event;
pub use facts::{Facts, Shell};
pub use field::Field;
pub use objects::{Atom, Id, Neutron, Shot};
pub use ship::Ship;
use tuning::{MAX_HEALTH, SECOND};

use crate::absence::{Absences, STAND_IN_BUTTON};

/// Version 1 differs only in that it seats four.
impl Versioned for Atoms {
    fn with_version(setup: &Setup, version: u16) -> Atoms {
        Atoms { version, ..Atoms::new(setup) }
    }

    fn seats_in_version(settings: &Settings, _: u16) -> RangeInclusive<u8> {
        *Atoms::seats(settings).start()..=4
    }
}

impl Simulation for Atoms {
    const INFO: Info = Info {
        id: "atoms",
        name: "Atoms",
        version: 2,
        bots_version: 2,
        ticks_per_second: SECOND as u32,
        default_mode: SyncMode::Rollback,
        real_time: true,
        high_scores: true,
        settings: &[MODE, FIRST_LEVEL],
        presets: settings::PRESETS,
    };

    const YARDSTICKS: &'static [(&'static str, Policy<Atoms>)] = &[("idle", |_, _| Input::NONE)];

    type Event = Event;

    fn seats(settings: &Settings) -> RangeInclusive<u8> {
        match Mode::of(settings) {
            Mode::Coop => 1..=MAX_SEATS,
            Mode::Versus => 2..=MAX_SEATS,
        }
    }

    fn new(setup: &Setup) -> Atoms {
        let mode = Mode::of(&setup.settings);
        let width = tuning::width(mode, setup.seats);
        let seats: Vec<_> = Seat::all(setup.seats).collect();
        let crews = seats.chunks(if mode == Mode::Coop { seats.len() } else { 1 });
        let fields = (0..).zip(crews).map(|(at, crew)| Field::new(setup.seed, at, crew, width));
        let first_level = setup.settings.get(&FIRST_LEVEL) as u8;
        let bot_seed = setup.seed as u16;
        Atoms {
            mode,
            width,
            clock: 0,
            fields: fields.collect(),
            first_level,
            bot_seed,
            winners: None,
            absences: Absences::default(),
            version: Atoms::INFO.version,
        }
    }

    fn step(&mut self, inputs: &[Input], events: &mut Vec<Event>) {
        for (seat, input) in Seat::all(self.ships().count() as u8).zip(inputs) {
            let is_away = input.buttons & STAND_IN_BUTTON != 0;
            if is_away != self.absences.is_away(seat) {
                self.absences.set(seat, is_away.then(|| self.lead(seat)));
            }
        }
        let (level, first_event) = (self.level(), events.len());
        for field in self.fields.iter_mut().filter(|field| field.is_live()) {
            field.step(inputs, level, self.width, events);
        }
        if self.mode == Mode::Versus {
            self.send_atoms(events, first_event);
        }
        self.clock = self.clock.saturating_add(1);
        if self.level() > level {
            events.push(Event::Level(self.level()));
        }
        self.settle(&events[first_event..]);
    }

    fn surrender(&mut self, seat: Seat, events: &mut Vec<Event>) {
        let mut ships = self.fields.iter_mut().flat_map(|field| &mut field.ships);
        if let Some(ship) = ships.find(|ship| ship.seat == seat) {
            ship.harm(MAX_HEALTH, events);
            (ship.surrendered, ship.reviving) = (true, 0);
        }
        self.settle(&[]);
    }

    fn bot(&self, seat: Seat, level: Level) -> Input {
        bot::play(self, seat, level)
    }

    fn stand_in(&self, seat: Seat) -> Input {
        bot::stand_in(self, seat)
    }

    fn is_out(&self, seat: Seat) -> bool {
        // In co-op a friend can revive a fallen ship.
        let versus = self.mode == Mode::Versus;
        self.find(seat).is_some_and(|(_, ship)| ship.surrendered || versus && !ship.stands())
    }

    fn winners(&self) -> Option<Vec<Seat>> {
        self.winners.clone()
    }

    fn scores(&self) -> Vec<i64> {
        self.ships().map(|ship| ship.score.into()).collect()
    }

    fn stats(&self) -> Vec<(&'static str, Stat)> {
        let neutralised = self.ships().map(|ship| i64::from(ship.neutralised)).sum();
        vec![
            ("level", Stat::Number(self.level().into())),
            ("seconds", Stat::Number((self.clock / u32::from(SECOND)).into())),
            ("neutralised", Stat::Number(neutralised)),
        ]
    }

    fn hashed(&self) -> Vec<u8> {
        let Atoms { mode, width, clock, fields, first_level, bot_seed, winners, .. } = self;
        match self.version {
            1 => codec::encode(&(mode, width, clock, fields, first_level, bot_seed, winners)),
            _ => codec::encode(self),
        }
    }

    fn relink(&mut self, other: &Atoms) {
        self.version = other.version;
    }

    fn check(&self, setup: &Setup) -> Result<(), &'static str> {
        check::check(self, setup)
    }
}
