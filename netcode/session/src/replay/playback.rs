//! Checks a replay against its hashes, and moves about in it.

use std::sync::Arc;

use peercade_sim::{Game, GameEvent, Match, Tick};

use super::{Replay, ReplayError};
use crate::Timeline;

/// The most states kept to seek from, which bounds the memory.
const MAX_KEYFRAMES: u32 = 2048;
/// The fewest ticks between two of them.
const MIN_SPACING_TICKS: u32 = 64;

/// A replay and a place in it. Only the part that has been [checked](Playback::check) can be reached.
pub struct Playback {
    replay: Replay,
    /// How far the check has got.
    frontier: Match,
    /// How many checkpoints lie behind the frontier.
    passed: usize,
    /// The state at every multiple of `spacing_ticks` up to the frontier.
    keyframes: Vec<Match>,
    spacing_ticks: u32,
    current: Arc<Match>,
    previous: Arc<Match>,
}

impl Playback {
    /// At tick 0, with nothing checked yet.
    pub fn new(games: &'static [Game], replay: Replay) -> Result<Playback, ReplayError> {
        let header = &replay.timeline.header;
        let unknown =
            || ReplayError::UnknownRules { game: header.game.clone(), version: header.version };
        let game = Game::find(games, &header.game, header.version).ok_or_else(unknown)?;
        let first = game.start(&header.setup)?;
        let current = Arc::new(first.clone());
        Ok(Playback {
            spacing_ticks: replay.timeline.end().0.div_ceil(MAX_KEYFRAMES).max(MIN_SPACING_TICKS),
            replay,
            keyframes: vec![first.clone()],
            frontier: first,
            passed: 0,
            previous: current.clone(),
            current,
        })
    }

    /// Simulates up to `ticks` more and compares their hashes, so that a window can spread the work
    /// over frames. Says whether the whole replay is now checked.
    pub fn check(&mut self, ticks: u32) -> Result<bool, ReplayError> {
        let until = self.checked() + ticks;
        loop {
            let (tick, timeline) = (self.frontier.tick(), &self.replay.timeline);
            let diverged = Err(ReplayError::Diverged(tick));
            if let Some(due) = timeline.checkpoints.get(self.passed).filter(|at| at.tick == tick) {
                if due.hash != self.frontier.hash() {
                    return diverged;
                }
                self.passed += 1;
            }
            let Some(inputs) = timeline.inputs(tick) else {
                let wrong = self.replay.last_hash.is_some_and(|last| last != self.frontier.hash());
                return if wrong { diverged } else { Ok(true) };
            };
            if self.frontier.is_over() {
                return diverged;
            }
            if tick == until {
                return Ok(false);
            }
            self.frontier.step(inputs);
            if self.frontier.tick().0.is_multiple_of(self.spacing_ticks) {
                self.keyframes.push(self.frontier.clone());
            }
        }
    }

    /// The last tick that can be reached so far.
    pub fn checked(&self) -> Tick {
        self.frontier.tick()
    }

    /// The state at that tick.
    pub fn furthest(&self) -> &Match {
        &self.frontier
    }

    /// What is being played.
    pub fn replay(&self) -> &Replay {
        &self.replay
    }

    /// The state at the current place.
    pub fn current(&self) -> &Arc<Match> {
        &self.current
    }

    /// The state before the last step, to draw between the two. After a seek it is the current one.
    pub fn previous(&self) -> &Arc<Match> {
        &self.previous
    }

    /// Moves on by one tick and reports its events; none at the end.
    pub fn step(&mut self) -> Option<Vec<GameEvent>> {
        let tick = self.current.tick();
        let inputs = self.replay.timeline.inputs(tick).filter(|_| tick < self.frontier.tick())?;
        self.previous = self.current.clone();
        Some(Arc::make_mut(&mut self.current).step(inputs))
    }

    /// Jumps to `tick`, or as near to it as has been checked.
    pub fn seek(&mut self, tick: Tick) {
        let tick = tick.min(self.checked());
        let mut state = self.keyframes[(tick.0 / self.spacing_ticks) as usize].clone();
        let ticks = state.tick().0..tick.0;
        for inputs in ticks.filter_map(|tick| self.replay.timeline.inputs(Tick(tick))) {
            state.step(inputs);
        }
        self.current = Arc::new(state);
        self.previous = self.current.clone();
    }

    /// The record up to the current place, to take the match over from there.
    pub fn timeline_so_far(&self) -> Timeline {
        let mut timeline = self.replay.timeline.clone();
        timeline.truncate(self.current.tick());
        timeline
    }
}
