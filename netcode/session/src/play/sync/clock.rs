//! When the next tick is due, and how peers' clocks are kept level.

use std::time::Duration;

/// The most that is made up after this peer itself was slow.
const MOST_OWED: Duration = Duration::from_millis(500);
/// The most that is made up after waiting for another.
const MOST_OWED_AFTER_STALL: Duration = Duration::from_millis(100);
/// How much a tick stretches for each tick that this peer is ahead, and at most.
const STRETCH_PER_TICK: f32 = 0.015;
const MOST_STRETCH: f32 = 0.1;

pub(super) struct Clock {
    period: Duration,
    /// When the countdown ends.
    pub starts_at: Duration,
    due: Duration,
    called_at: Duration,
}

impl Clock {
    pub fn new(now: Duration, ticks_per_second: u32, countdown: Duration) -> Clock {
        let starts_at = now + countdown;
        let period = Duration::from_secs(1) / ticks_per_second;
        Clock { period, starts_at, due: starts_at, called_at: now }
    }

    /// Notes the time, of which that since the last call does not count if `stopped`.
    pub fn update(&mut self, now: Duration, stopped: bool) {
        let gap = now.saturating_sub(std::mem::replace(&mut self.called_at, now));
        if stopped {
            self.starts_at += gap;
            self.due += gap;
        }
        self.due = self.due.max(now.saturating_sub(MOST_OWED));
    }

    pub fn is_due(&self, now: Duration) -> bool {
        self.due <= now
    }

    pub fn stall(&mut self, now: Duration) {
        self.due = self.due.max(now.saturating_sub(MOST_OWED_AFTER_STALL));
    }

    /// Takes the due tick and gives its time. Those ahead slow down as much as those behind speed
    /// up, so that levelling costs the match no speed.
    pub fn tick(&mut self, ticks_ahead: f32) -> Duration {
        let stretch = (ticks_ahead * STRETCH_PER_TICK).clamp(-MOST_STRETCH, MOST_STRETCH);
        let due = self.due;
        self.due += self.period.mul_f32(1.0 + stretch);
        due
    }
}
