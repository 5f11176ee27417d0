//! What is drawn: the two latest states, a buffer against jitter, and each event only once.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use peercade_sim::{GameEvent, MAX_SEATS, Match, Seat, Tick};

use crate::Event;
use crate::limits::WINDOW_TICKS;

/// The buffer shrinks by whatever it never needed for this long.
const TRIM_EVERY: Duration = Duration::from_secs(2);
/// More than this much is skipped rather than played.
const MOST_BUFFERED_SECONDS: usize = 2;
/// How much later a corrected event may come, and still be the same one.
const SHIFT_TICKS: u32 = 10;

pub(super) struct Presentation {
    pub drawn: Arc<Match>,
    pub previous: Arc<Match>,
    pub drawn_at: Duration,
    /// How many corrections there have been, in all and by the seat that caused them.
    pub rollbacks: u32,
    pub rollbacks_by: [u32; MAX_SEATS as usize],
    /// Confirmed states that wait their turn, each with its events and time of arrival.
    buffer: VecDeque<(Arc<Match>, Vec<GameEvent>, Duration)>,
    /// The shortest that a state has waited since the last trim.
    least_wait: Option<Duration>,
    trim_at: Duration,
    /// How much time is being made up, a little on each tick.
    excess: Duration,
    /// Recent events, with the ticks that they led to.
    reported: VecDeque<(Tick, GameEvent)>,
    /// Those that a rollback took back, with the tick until which they may come again.
    undone: Vec<(Tick, GameEvent)>,
}

impl Presentation {
    pub fn new(now: Duration, state: &Arc<Match>) -> Presentation {
        Presentation {
            drawn: state.clone(),
            previous: state.clone(),
            drawn_at: now,
            rollbacks: 0,
            rollbacks_by: Default::default(),
            buffer: VecDeque::new(),
            least_wait: None,
            trim_at: now,
            excess: Duration::ZERO,
            reported: VecDeque::new(),
            undone: Vec::new(),
        }
    }

    /// Draws the state that follows the drawn one.
    pub fn show(
        &mut self,
        state: Arc<Match>,
        happened: Vec<GameEvent>,
        events: &mut VecDeque<Event>,
    ) {
        let tick = state.tick();
        self.previous = std::mem::replace(&mut self.drawn, state);
        self.undone.retain(|&(until, _)| tick <= until);
        self.reported.retain(|&(at, _)| tick - at <= 2 * WINDOW_TICKS);
        for event in happened {
            match self.undone.iter().position(|(_, undone)| *undone == event) {
                Some(at) => drop(self.undone.remove(at)),
                None => events.push_back(Event::Drawn(event.clone())),
            }
            self.reported.push_back((tick, event));
        }
    }

    /// Jumps to `state`, back for a rollback or anywhere for another history.
    pub fn jump_to(&mut self, state: &Arc<Match>) {
        let until = self.drawn.tick().min(state.tick() + 2 * WINDOW_TICKS) + SHIFT_TICKS;
        let kept = self.reported.partition_point(|&(tick, _)| tick <= state.tick());
        self.undone.extend(self.reported.drain(kept..).map(|(_, event)| (until, event)));
        (self.previous, self.drawn) = (state.clone(), state.clone());
        self.buffer.clear();
    }

    pub fn count_rollback(&mut self, causes: impl Iterator<Item = Seat>) {
        self.rollbacks += 1;
        causes.for_each(|seat| self.rollbacks_by[seat.index()] += 1);
    }

    /// Buffers a confirmed state, unless a prediction has been drawn that far already.
    pub fn enqueue(&mut self, now: Duration, state: &Arc<Match>, happened: Vec<GameEvent>) {
        if state.tick() > self.drawn.tick() {
            self.buffer.push_back((state.clone(), happened, now));
        }
        if self.buffer.len() > MOST_BUFFERED_SECONDS * state.game().info.ticks_per_second as usize {
            self.buffer.pop_front();
        }
    }

    pub fn is_idle(&self) -> bool {
        self.buffer.is_empty()
    }

    /// Draws the buffered states that are due. One that comes late delays all after it, which is
    /// how the buffer grows to fit the jitter.
    pub fn advance(&mut self, now: Duration, events: &mut VecDeque<Event>) {
        let period = Duration::from_secs(1) / self.drawn.game().info.ticks_per_second;
        loop {
            let saved = (self.excess / 16).clamp(period / 16, period / 2).min(self.excess);
            let due = self.drawn_at + period - saved;
            let Some((state, happened, arrived)) = self.buffer.pop_front_if(|_| due <= now) else {
                break;
            };
            let wait = due.saturating_sub(arrived);
            self.least_wait = Some(self.least_wait.map_or(wait, |least| least.min(wait)));
            self.excess = if wait.is_zero() { Duration::ZERO } else { self.excess - saved };
            self.drawn_at = due.max(arrived);
            self.show(state, happened, events);
        }
        if now >= self.trim_at {
            self.trim_at = now + TRIM_EVERY;
            self.excess = self.least_wait.take().unwrap_or_default();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::play::fixtures::confirmed;

    #[test]
    fn states_that_arrive_together_are_drawn_a_tick_apart() {
        let mut presentation = Presentation::new(Duration::ZERO, confirmed(0).state());
        (1..=3)
            .for_each(|tick| presentation.enqueue(Duration::ZERO, confirmed(tick).state(), vec![]));
        let period = Duration::from_secs(1) / presentation.drawn.game().info.ticks_per_second;
        let drawn = [0, 1, 2, 9].map(|periods| {
            presentation.advance(period * periods, &mut VecDeque::new());
            presentation.drawn.tick().0
        });
        assert_eq!(drawn, [0, 1, 2, 3]);
    }
}
