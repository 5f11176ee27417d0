//! Real play of any length, since no real match lasts an hour.

use std::ops::RangeInclusive;

use peercade_sim::{Info, Input, Level, Seat, Settings, Setup, Simulation, Stat};
use serde::{Deserialize, Serialize};

/// Matches of `S` one after another, each with the next seed, as one match that never ends.
#[derive(Clone, Serialize, Deserialize)]
pub struct EndlessMatch<S> {
    current: S,
    setup: Setup,
}

impl<S: Simulation> Simulation for EndlessMatch<S> {
    const INFO: Info = S::INFO;
    type Event = S::Event;

    fn seats(settings: &Settings) -> RangeInclusive<u8> {
        S::seats(settings)
    }

    fn new(setup: &Setup) -> Self {
        EndlessMatch { current: S::new(setup), setup: setup.clone() }
    }

    fn step(&mut self, inputs: &[Input], events: &mut Vec<S::Event>) {
        self.current.step(inputs, events);
        if self.current.winners().is_some() {
            self.setup.seed += 1;
            self.current = S::new(&self.setup);
        }
    }

    fn surrender(&mut self, seat: Seat, events: &mut Vec<S::Event>) {
        self.current.surrender(seat, events);
    }

    fn bot(&self, seat: Seat, level: Level) -> Input {
        self.current.bot(seat, level)
    }

    fn winners(&self) -> Option<Vec<Seat>> {
        None
    }

    fn scores(&self) -> Vec<i64> {
        self.current.scores()
    }

    fn stats(&self) -> Vec<(&'static str, Stat)> {
        self.current.stats()
    }

    fn check(&self, _: &Setup) -> Result<(), &'static str> {
        Err("an endless match is never restored from a snapshot")
    }
}
