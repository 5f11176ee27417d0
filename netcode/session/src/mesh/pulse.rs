//! One link's heartbeats: whether it works both ways, and how well.

use std::collections::VecDeque;
use std::time::Duration;

use crate::LinkQuality;
use crate::limits::{BEAT_EVERY, SILENCE};

/// How many beats back an echo may refer, and loss is counted.
const MEMORY: usize = 64;
/// The figures on screen change once in this many beats.
const SHOW_EVERY: u32 = 10;

#[derive(Default)]
pub(super) struct Pulse {
    serial: u32,
    /// When the latest beats left, newest first.
    sent_at: VecDeque<Duration>,
    /// The newest beat received, and when.
    latest: Option<(u32, Duration)>,
    /// One bit for each recent beat that was lost.
    lost: u64,
    /// The latest round trips, newest first.
    trips: VecDeque<Duration>,
    /// When the link last worked both ways.
    heard_at: Option<Duration>,
    pub quality: LinkQuality,
}

impl Pulse {
    /// The serial and echo of a beat, if one is due.
    pub fn beat(&mut self, now: Duration) -> Option<(u32, Option<(u32, u32)>)> {
        if self.sent_at.front().is_some_and(|&last| now < last + BEAT_EVERY) {
            return None;
        }
        self.serial += 1;
        self.sent_at.push_front(now);
        self.sent_at.truncate(MEMORY);
        let held_ms = |at| u32::try_from(now.saturating_sub(at).as_millis()).unwrap_or(u32::MAX);
        Some((self.serial, self.latest.map(|(serial, at)| (serial, held_ms(at)))))
    }

    /// Takes a beat, and says whether it is the newest so far.
    pub fn receive(&mut self, now: Duration, serial: u32, echo: Option<(u32, u32)>) -> bool {
        let step = self.latest.map_or(1, |(last, _)| serial.saturating_sub(last));
        if step == 0 {
            return false;
        }
        self.lost = self.lost.unbounded_shl(step) | !u64::MAX.unbounded_shl(step) & !1;
        self.latest = Some((serial, now));
        if let Some((echoed, held_ms)) = echo {
            let held = Duration::from_millis(held_ms.into());
            self.heard_at = self.heard_at.max(now.checked_sub(held));
            let age = self.serial.checked_sub(echoed);
            if let Some(&sent) = age.and_then(|age| self.sent_at.get(age as usize)) {
                self.trips.push_front(now.saturating_sub(sent + held));
                self.trips.truncate(9);
            }
        }
        if serial.is_multiple_of(SHOW_EVERY) || self.trips.len() == 1 {
            self.measure();
        }
        true
    }

    fn measure(&mut self) {
        // The median, because one stalled frame on either side looks like a very slow trip.
        let mut trips = Vec::from(self.trips.clone());
        trips.sort();
        let ping_ms = trips.get(trips.len() / 2).map_or(0, |trip| trip.as_millis() as u32);
        let loss_percent = (self.lost.count_ones() * 100 / u64::BITS) as u8;
        self.quality = LinkQuality { ping_ms, loss_percent };
    }

    pub fn is_heard(&self, now: Duration) -> bool {
        self.heard_at.is_some_and(|at| now < at + SILENCE)
    }

    /// Does not count time in which this peer itself stood still.
    pub fn excuse(&mut self, frozen_for: Duration) {
        self.heard_at = self.heard_at.map(|at| at + frozen_for);
    }
}
