//! The game of the unit tests.

use std::ops::RangeInclusive;

use peercade_sim::{Game, Hash, Info, Input, Level, Seat, Settings, Setup, Simulation};
use peercade_sim::{Stat, SyncMode, codec};
use serde::{Deserialize, Serialize};

use crate::{Header, Identity, Player};

pub static GAMES: &[Game] = &[Game::of::<Mixer>()];

/// A match between a person of this name and a bot.
pub fn header(name: &str) -> Header {
    let person = Player::Person { key: Identity::from_secret([1; 32]).key(), name: name.into() };
    Header {
        game: "mixer".into(),
        version: 1,
        setup: Setup { seed: 9, seats: 2, settings: Settings::default() },
        players: vec![person, Player::Bot(Level::Hard)],
    }
}

/// A state that depends on every input so far.
#[derive(Clone, Serialize, Deserialize)]
pub struct Mixer(u64);

impl Simulation for Mixer {
    const INFO: Info = Info {
        id: "mixer",
        name: "Mixer",
        version: 1,
        bots_version: 1,
        ticks_per_second: 60,
        default_mode: SyncMode::Rollback,
        real_time: true,
        high_scores: false,
        settings: &[],
        presets: &[],
    };
    type Event = u64;

    fn seats(_: &Settings) -> RangeInclusive<u8> {
        1..=2
    }
    fn new(setup: &Setup) -> Mixer {
        Mixer(setup.seed)
    }
    fn step(&mut self, inputs: &[Input], events: &mut Vec<u64>) {
        self.0 = Hash::of(&codec::encode(&(self.0, inputs))).0;
        events.push(self.0);
    }
    fn surrender(&mut self, _: Seat, _: &mut Vec<u64>) {}
    fn bot(&self, _: Seat, _: Level) -> Input {
        Input::NONE
    }
    fn winners(&self) -> Option<Vec<Seat>> {
        None
    }
    fn scores(&self) -> Vec<i64> {
        Vec::new()
    }
    fn stats(&self) -> Vec<(&'static str, Stat)> {
        Vec::new()
    }
    fn check(&self, _: &Setup) -> Result<(), &'static str> {
        Ok(())
    }
}
