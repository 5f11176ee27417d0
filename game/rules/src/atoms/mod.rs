//! Atoms: a shooter in which an element's oxidation state decides the weapon.

mod bot;
mod check;
mod element;
mod event;
mod field;
mod objects;
mod ship;
mod spawner;
mod table;
#[cfg(test)]
mod tests;
pub mod tuning;

use std::ops::RangeInclusive;

use peercade_sim::{Info, Input, Level, Policy, Seat, Setting, SettingKind, Settings, Setup};
use peercade_sim::{Simulation, Stat, SyncMode};
use serde::{Deserialize, Serialize};

pub use element::{Compound, Element, Facts, Shell, Weapon};
pub use event::Event;
pub use field::Field;
pub use objects::{Atom, Id, Neutron, Shot};
pub use ship::Ship;
use tuning::{LEVEL_TICKS, MAX_HEALTH, MAX_INCOMING, MAX_LEVEL, SECOND, SEND_EVERY};

/// A length or a speed, in field units.
pub type Fx = fixed::types::I16F16;

/// The button that moves a ship left.
pub const LEFT: u8 = 1;
/// The button that moves a ship right.
pub const RIGHT: u8 = 2;
/// The button that fires the ioniser.
pub const IONISER: u8 = 4;
/// The button that fires the electron gun.
pub const ELECTRON_GUN: u8 = 8;

/// The setting that chooses the [`Mode`].
pub const MODE: Setting = Setting {
    key: "mode",
    label: "Mode",
    help: "Defend one field together, or have one each and send atoms to your rivals.",
    kind: SettingKind::Choice(&["co-op", "versus"]),
    default: 0,
};

/// The setting that skips the early levels.
pub const FIRST_LEVEL: Setting = Setting {
    key: "level",
    label: "First level",
    help: "Later levels bring larger elements, more of them, and faster.",
    kind: SettingKind::Number { min: 1, max: 25, step: 1, unit: "" },
    default: 1,
};

/// How the players stand to each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Mode {
    /// One to four on one field, until all have fallen.
    Coop,
    /// A field each, until one is left.
    Versus,
}

impl Mode {
    fn of(settings: &Settings) -> Mode {
        if settings.get(&MODE) == 0 { Mode::Coop } else { Mode::Versus }
    }
}

/// A match of Atoms.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Atoms {
    /// How the players stand to each other.
    pub mode: Mode,
    /// The width of each field.
    pub width: i32,
    /// The ticks played, without pauses.
    pub clock: u32,
    /// One field in co-op; one for each seat in versus.
    pub fields: Vec<Field>,
    first_level: u8,
    /// Varies the bots' lapses between matches, so that no seat always has the lucky ones.
    temper: u16,
    winners: Option<Vec<Seat>>,
}

impl Atoms {
    /// The level, which rises with the clock.
    pub fn level(&self) -> u8 {
        (u32::from(self.first_level) + self.clock / LEVEL_TICKS).min(MAX_LEVEL.into()) as u8
    }

    /// Every ship, by seat.
    pub fn ships(&self) -> impl Iterator<Item = &Ship> + Clone {
        self.fields.iter().flat_map(|field| &field.ships)
    }

    /// A seat's field and ship.
    pub fn find(&self, seat: Seat) -> Option<(&Field, &Ship)> {
        self.fields.iter().find_map(|field| {
            field.ships.iter().find(|ship| ship.seat == seat).map(|ship| (field, ship))
        })
    }

    /// Passes some of the atoms just neutralised on, to each standing rival in turn.
    fn send_atoms(&mut self, events: &mut Vec<Event>, first_event: usize) {
        for at in first_event..events.len() {
            let Event::Neutralised { seat: from, atom, element, .. } = events[at] else { continue };
            let later = events[at + 1..]
                .iter()
                .filter(|event| matches!(event, Event::Neutralised { seat, .. } if *seat == from));
            let total = self.fields[from.index()].ships[0].neutralised;
            let nth = total.saturating_sub(later.count() as u32);
            let seats = self.fields.len();
            let rivals = (1..seats)
                .map(|step| (from.index() + step) % seats)
                .filter(|&rival| self.fields[rival].is_live());
            let turn = (nth / u32::from(SEND_EVERY)) as usize % rivals.clone().count().max(1);
            if nth.is_multiple_of(SEND_EVERY.into())
                && let Some(rival) = rivals.clone().nth(turn)
                && self.fields[rival].incoming().len() < MAX_INCOMING
            {
                self.fields[rival].spawner.incoming.push((element, from));
                events.push(Event::Sent { from, to: Seat(rival as u8), atom });
            }
        }
    }

    fn is_decided(&self) -> bool {
        let live = self.fields.iter().filter(|field| field.is_live()).count();
        live <= usize::from(self.mode == Mode::Versus)
    }

    /// Ends the match if it is decided. Of rivals who fall on one tick, the best score wins.
    fn settle(&mut self, events: &[Event]) {
        if !self.is_decided() {
            return;
        }
        let rank =
            |ship: &Ship| (ship.stands(), events.contains(&Event::Fell(ship.seat)), ship.score);
        let best = self.ships().map(rank).max().filter(|_| self.mode == Mode::Versus);
        let winners = self.ships().filter(|ship| Some(rank(ship)) == best);
        self.winners = Some(winners.map(|ship| ship.seat).collect());
    }
}

impl Simulation for Atoms {
    const INFO: Info = Info {
        id: "atoms",
        name: "Atoms",
        version: 1,
        bots_version: 1,
        ticks_per_second: SECOND as u32,
        default_mode: SyncMode::Rollback,
        real_time: true,
        high_scores: true,
        settings: &[MODE, FIRST_LEVEL],
        presets: &[],
    };

    const YARDSTICKS: &'static [(&'static str, Policy<Atoms>)] = &[("idle", |_, _| Input::NONE)];

    type Event = Event;

    fn seats(settings: &Settings) -> RangeInclusive<u8> {
        match Mode::of(settings) {
            Mode::Coop => 1..=4,
            Mode::Versus => 2..=4,
        }
    }

    fn new(setup: &Setup) -> Atoms {
        let mode = Mode::of(&setup.settings);
        let width = tuning::width(mode, setup.seats);
        let seats: Vec<_> = Seat::all(setup.seats).collect();
        let crews = seats.chunks(if mode == Mode::Coop { seats.len() } else { 1 });
        let fields = (0..).zip(crews).map(|(at, crew)| Field::new(setup.seed, at, crew, width));
        let first_level = setup.settings.get(&FIRST_LEVEL) as u8;
        let temper = setup.seed as u16;
        Atoms {
            mode,
            width,
            clock: 0,
            fields: fields.collect(),
            first_level,
            temper,
            winners: None,
        }
    }

    fn step(&mut self, inputs: &[Input], events: &mut Vec<Event>) {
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

    fn check(&self, setup: &Setup) -> Result<(), &'static str> {
        check::check(self, setup)
    }
}
