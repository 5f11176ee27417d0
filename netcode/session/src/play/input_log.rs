//! Confirmed inputs, tick by tick, linked by a chain of hashes so that any part can be checked.

use peercade_sim::{Hash, Input, MAX_SEATS, Tick};

use crate::protocol::{Row, Seats, Segment};

fn extend_chain(chain: Hash, row: Row) -> Hash {
    let mut words = [[0; Input::BYTES]; MAX_SEATS as usize + 1];
    words[0][..8].copy_from_slice(&chain.0.to_le_bytes());
    words[0][8] = row.present.0;
    words[1..].iter_mut().zip(row.inputs).for_each(|(word, input)| *word = input.to_bytes());
    Hash::of(words.as_flattened())
}

/// The rows from some tick on. A late joiner's log begins late and is completed backwards.
pub(super) struct InputLog {
    width: usize,
    start: Tick,
    inputs: Vec<Input>,
    present: Vec<Seats>,
    /// The chain at each tick from the start to the end, both included.
    chains: Vec<Hash>,
}

impl InputLog {
    pub fn new(seats: u8, start: Tick, chain: Hash) -> InputLog {
        InputLog {
            width: seats.into(),
            start,
            inputs: Vec::new(),
            present: Vec::new(),
            chains: vec![chain],
        }
    }

    pub fn start(&self) -> Tick {
        self.start
    }

    pub fn end(&self) -> Tick {
        self.start + self.present.len() as u32
    }

    /// The hash chain of every row before `tick`.
    pub fn chain_at(&self, tick: Tick) -> Option<Hash> {
        self.chains.get(tick.0.checked_sub(self.start.0)? as usize).copied()
    }

    pub fn chain(&self) -> Hash {
        self.chains[self.present.len()]
    }

    pub fn push(&mut self, row: Row) {
        self.chains.push(extend_chain(self.chain(), row));
        self.inputs.extend_from_slice(row.inputs);
        self.present.push(row.present);
    }

    pub fn rows(&self, from: Tick) -> impl Iterator<Item = Row<'_>> {
        ((from - self.start) as usize..self.present.len()).map(|at| Row {
            present: self.present[at],
            inputs: &self.inputs[at * self.width..][..self.width],
        })
    }

    /// Whether a person played any of `seats` after `tick`.
    pub fn is_played_after(&self, seats: Seats, tick: Tick) -> bool {
        self.present.iter().skip((tick - self.start) as usize).any(|it| it.overlaps(seats))
    }

    /// The rows from `start` up to `end`, if the log has them.
    pub fn segment(&self, start: Tick, end: Tick) -> Option<Segment> {
        let chain = self.chain_at(end).and(self.chain_at(start))?;
        Some(Segment::new(start, chain, self.rows(start).take((end - start) as usize)))
    }

    /// Puts a valid segment in front, if it leads to where the log starts.
    pub fn prepend(&mut self, segment: &Segment) -> bool {
        let mut earlier = InputLog::new(self.width as u8, segment.start, segment.chain);
        segment.rows().for_each(|row| earlier.push(row));
        let fits = (earlier.end(), earlier.chain()) == (self.start, self.chains[0]);
        if fits {
            self.start = earlier.start;
            self.inputs.splice(..0, earlier.inputs);
            self.present.splice(..0, earlier.present);
            self.chains.splice(..1, earlier.chains);
        }
        fits
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn log(buttons: impl Fn(u32) -> u8) -> InputLog {
        let mut log = InputLog::new(1, Tick(0), Hash(0));
        (0..900).for_each(|tick| {
            log.push(Row { present: Seats(1), inputs: &[Input::held(buttons(tick))] })
        });
        log
    }

    #[test]
    fn only_the_true_past_can_be_put_in_front() {
        let (truth, forgery) = (log(|tick| (tick / 400) as u8), log(|tick| (tick / 401) as u8));
        let mut late = InputLog::new(1, Tick(900), truth.chain());
        assert!(!late.prepend(&forgery.segment(Tick(300), Tick(900)).unwrap()));
        assert!(late.prepend(&truth.segment(Tick(300), Tick(900)).unwrap()));
        assert!(late.prepend(&truth.segment(Tick(0), Tick(300)).unwrap()));
        assert!(late.rows(Tick(0)).eq(truth.rows(Tick(0))));
    }
}
