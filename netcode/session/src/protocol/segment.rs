//! Confirmed inputs, as they are sent.

use peercade_sim::{Hash, Input, Tick};
use serde::{Deserialize, Serialize};

use super::match_config::Seats;

/// One tick: which seats people played, and every seat's input.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Row<'a> {
    pub present: Seats,
    pub inputs: &'a [Input],
}

/// Consecutive rows of an input log, as runs of equal ones.
#[derive(Serialize, Deserialize)]
pub(crate) struct Segment {
    pub start: Tick,
    /// The hash chain of all inputs before the start.
    pub chain: Hash,
    runs: Vec<Run>,
}

#[derive(Serialize, Deserialize)]
struct Run {
    ticks: u8,
    present: Seats,
    inputs: Vec<Input>,
}

impl Run {
    fn row(&self) -> Row<'_> {
        Row { present: self.present, inputs: &self.inputs }
    }
}

impl Segment {
    pub fn new<'a>(start: Tick, chain: Hash, rows: impl Iterator<Item = Row<'a>>) -> Segment {
        let mut runs = Vec::<Run>::new();
        for row in rows {
            match runs.last_mut() {
                Some(run) if run.ticks < u8::MAX && run.row() == row => run.ticks += 1,
                _ => runs.push(Run { ticks: 1, present: row.present, inputs: row.inputs.to_vec() }),
            }
        }
        Segment { start, chain, runs }
    }

    pub fn rows(&self) -> impl Iterator<Item = Row<'_>> {
        self.runs.iter().flat_map(|run| std::iter::repeat_n(run.row(), run.ticks.into()))
    }

    pub fn end(&self) -> Tick {
        self.runs.iter().fold(self.start, |end, run| end + run.ticks.into())
    }

    pub fn is_valid(&self, seats: u8, most_ticks: u32) -> bool {
        let fits = |run: &Run| {
            run.inputs.len() == usize::from(seats) && run.present.iter().all(|seat| seat.0 < seats)
        };
        let ticks: u64 = self.runs.iter().map(|run| u64::from(run.ticks)).sum();
        ticks <= most_ticks.into() && self.runs.iter().all(fits)
    }
}
