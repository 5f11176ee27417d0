//! A few seconds of a timeline, as the changes of each seat's input.

use peercade_sim::{Command, Input, Seat, Tick};
use serde::{Deserialize, Serialize};

use super::ReplayError;
use crate::{Checkpoint, SeatChange, Timeline};

/// The most ticks in a chunk, so that a place in it takes one byte. A cut-off file loses at most these.
pub const CHUNK_TICKS: u32 = 240;

/// Hashes and seat changes carry the ticks from the chunk's start to them.
#[derive(Serialize, Deserialize)]
pub struct Chunk<C = Command> {
    ticks: u8,
    seats: Vec<Track<C>>,
    hashes: Vec<(u8, [u8; 8])>,
    changes: Vec<(u8, Seat, bool)>,
}

/// One seat's inputs. Like values sit together, which deflates better than pairs.
#[derive(Serialize, Deserialize)]
struct Track<C> {
    /// For how many ticks each of `buttons` is held.
    runs: Vec<u8>,
    buttons: Vec<u8>,
    commands: Vec<(u8, C)>,
}

/// A command in format 1, which had four bytes of arguments.
#[derive(Clone, Copy, Deserialize)]
pub struct ShortCommand(u8, u8, [u8; 4]);

impl From<ShortCommand> for Command {
    fn from(ShortCommand(counter, verb, args): ShortCommand) -> Command {
        Command::new(counter, verb, args)
    }
}

impl Chunk {
    /// What leads from `start` to `end`, with what is noted of the ticks after `start` up to `end`.
    pub fn cut(timeline: &Timeline, start: Tick, end: Tick) -> Chunk {
        let empty = |_| Track { runs: Vec::new(), buttons: Vec::new(), commands: Vec::new() };
        let mut seats: Vec<_> = Seat::all(timeline.header.setup.seats).map(empty).collect();
        let rows = (start.0..end.0).filter_map(|tick| timeline.inputs(Tick(tick)));
        for (offset, inputs) in (0..).zip(rows) {
            seats.iter_mut().zip(inputs).for_each(|(track, &input)| track.push(offset, input));
        }
        // No chunk leads up to tick 0, so the first one takes its notes too.
        let is_earlier = |tick: Tick| tick <= start && start > Tick(0);
        let offset =
            |tick: Tick| (!is_earlier(tick) && tick <= end).then_some((tick - start) as u8);
        let first = timeline.checkpoints.partition_point(|point| is_earlier(point.tick));
        let hash = |point: &Checkpoint| Some((offset(point.tick)?, point.hash.0.to_le_bytes()));
        let change = |at: &SeatChange| Some((offset(at.tick)?, at.seat, at.present));
        Chunk {
            ticks: (end - start) as u8,
            seats,
            hashes: timeline.checkpoints[first..].iter().map_while(hash).collect(),
            changes: timeline.changes.iter().filter_map(change).collect(),
        }
    }
}

impl<C: Copy + Into<Command>> Chunk<C> {
    /// Adds it to the end of `timeline`.
    pub fn append_to(self, timeline: &mut Timeline) -> Result<(), ReplayError> {
        let (start, seats) = (timeline.end(), timeline.header.setup.seats);
        let columns: Option<Vec<_>> =
            self.seats.iter().map(|track| track.inputs(self.ticks)).collect();
        let columns = columns
            .filter(|columns| columns.len() == usize::from(seats))
            .ok_or(ReplayError::Damaged("its inputs do not fit its seats and ticks"))?;
        let in_order = self.hashes.is_sorted_by(|a, b| a.0 < b.0)
            && self.hashes.iter().all(|&(at, _)| at <= self.ticks && (at > 0 || start == Tick(0)))
            && self.changes.iter().all(|&(at, seat, _)| at <= self.ticks && seat.0 < seats);
        if !in_order {
            return Err(ReplayError::Damaged("a hash or a change of seat is out of place"));
        }
        let mut row = Vec::new();
        for offset in 0..self.ticks.into() {
            row.clear();
            row.extend(columns.iter().map(|column: &Vec<Input>| column[offset]));
            timeline.push(&row);
        }
        timeline.checkpoints.extend(self.hashes.into_iter().map(|(at, hash)| Checkpoint {
            tick: start + at.into(),
            hash: peercade_sim::Hash(u64::from_le_bytes(hash)),
        }));
        timeline.changes.extend(self.changes.into_iter().map(|(at, seat, present)| SeatChange {
            tick: start + at.into(),
            seat,
            present,
        }));
        Ok(())
    }
}

impl Track<Command> {
    fn push(&mut self, offset: u8, input: Input) {
        match self.runs.last_mut() {
            Some(run) if self.buttons.last() == Some(&input.buttons) => *run += 1,
            _ => {
                self.runs.push(1);
                self.buttons.push(input.buttons);
            }
        }
        self.commands.extend(input.command.map(|command| (offset, command)));
    }
}

impl<C: Copy + Into<Command>> Track<C> {
    /// An input for each tick, if it holds exactly that many.
    fn inputs(&self, ticks: u8) -> Option<Vec<Input>> {
        let held = self.runs.iter().zip(&self.buttons);
        let mut inputs: Vec<_> = held
            .flat_map(|(&run, &buttons)| std::iter::repeat_n(Input::held(buttons), run.into()))
            .take(usize::from(ticks) + 1)
            .collect();
        for &(offset, command) in &self.commands {
            inputs.get_mut(usize::from(offset))?.command = Some(command.into());
        }
        (inputs.len() == usize::from(ticks)).then_some(inputs)
    }
}
