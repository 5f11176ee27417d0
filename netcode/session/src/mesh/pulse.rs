//! One link's heartbeats: when one is due, whether the link works both ways, and how well.

use std::collections::VecDeque;
use std::time::Duration;

use super::pacing::Pacing;
use super::reception::Reception;
use crate::LinkQuality;
use crate::limits::{
    BEAT_EVERY, FIRST_BEATS, FIRST_BEATS_EVERY, IDLE_BEAT_EVERY, LATE_BEAT, SILENCE,
};
use crate::wire::Heartbeat;

/// How many beats back an echo may refer.
const MEMORY: usize = 128;
/// The ping is the median of this many round trips, because one stalled frame on either side
/// looks like a very slow one.
const TRIPS: usize = 9;
/// How often the figures on screen change.
const SHOW_EVERY: Duration = Duration::from_secs(1);

#[derive(Default)]
pub(super) struct Pulse {
    /// Whether anything waits on this link. If not, it beats slowly.
    pub busy: bool,
    /// Whether the peer has asked for a prompt beat.
    owed: bool,
    serial: u32,
    /// When the latest beats left, newest first.
    sent_at: VecDeque<Duration>,
    /// The newest beat received, and when.
    latest: Option<(u32, Duration)>,
    reception: Reception,
    pacing: Pacing,
    /// The latest round trips, newest first.
    trips: VecDeque<Duration>,
    /// When the silence begins that may cost the peer its place.
    silent_from: Option<Duration>,
    show_at: Duration,
    pub quality: LinkQuality,
}

impl Pulse {
    /// Whether the link can take another packet.
    pub fn has_room(&self, now: Duration) -> bool {
        self.has_paused(now, self.pacing.interval(now))
    }

    /// Whether a beat must go, even with nothing else in its packet.
    pub fn is_due(&self, now: Duration) -> bool {
        let every = match self.serial {
            ..FIRST_BEATS => FIRST_BEATS_EVERY,
            _ if self.owed || self.is_urgent(now) => BEAT_EVERY,
            _ => IDLE_BEAT_EVERY,
        };
        self.has_room(now) && self.has_paused(now, every)
    }

    fn has_paused(&self, now: Duration, time: Duration) -> bool {
        self.sent_at.front().is_none_or(|&last| now >= last + time)
    }

    /// An idle link whose beat is late is tested as often as a busy one.
    fn is_urgent(&self, now: Duration) -> bool {
        self.busy || self.silent_from.is_none_or(|from| now >= from + LATE_BEAT)
    }

    pub fn beat(&mut self, now: Duration) -> Heartbeat {
        self.serial = self.serial.saturating_add(1);
        self.sent_at.push_front(now);
        self.sent_at.truncate(MEMORY);
        self.owed = false;
        let held_ms = |at| u32::try_from(now.saturating_sub(at).as_millis()).unwrap_or(u32::MAX);
        Heartbeat {
            serial: self.serial,
            echo: self.latest.map(|(serial, at)| (serial, held_ms(at))),
            gaps: self.reception.gaps,
            urgent: self.is_urgent(now),
        }
    }

    /// Takes a beat, and says whether it is the newest so far.
    pub fn receive(&mut self, now: Duration, beat: &Heartbeat) -> bool {
        if !self.reception.receive(beat.serial) {
            return false;
        }
        self.latest = Some((beat.serial, now));
        self.owed |= beat.urgent;
        if let Some((echoed, held_ms)) = beat.echo {
            let held = Duration::from_millis(held_ms.into());
            // On an idle link neither the wait for their next beat is silence, nor theirs for ours.
            let pause = if self.busy { Duration::ZERO } else { IDLE_BEAT_EVERY };
            let from = (now + pause).checked_sub(held.saturating_sub(pause));
            self.silent_from = self.silent_from.max(from);
            let age = self.serial.checked_sub(echoed);
            if let Some(&sent) = age.and_then(|age| self.sent_at.get(age as usize)) {
                self.trips.push_front(now.saturating_sub(sent + held));
                self.trips.truncate(TRIPS);
            }
        }
        if now >= self.show_at || self.trips.len() < TRIPS {
            self.show(now);
        }
        self.pacing.report(now, beat.gaps, self.round_trip());
        true
    }

    fn show(&mut self, now: Duration) {
        self.show_at = now + SHOW_EVERY;
        let mut trips = Vec::from(self.trips.clone());
        trips.sort();
        let ping_ms = trips.get(trips.len() / 2).map_or(0, |trip| trip.as_millis() as u32);
        let [loss_percent, reordered_percent] = self.reception.read();
        self.quality = LinkQuality { ping_ms, loss_percent, reordered_percent };
    }

    pub fn round_trip(&self) -> Duration {
        Duration::from_millis(self.quality.ping_ms.into())
    }

    pub fn is_heard(&self, now: Duration) -> bool {
        self.silent_from.is_some_and(|from| now < from + SILENCE)
    }

    /// Does not count time in which this peer itself stood still.
    pub fn excuse(&mut self, frozen_for: Duration) {
        self.silent_from = self.silent_from.map(|from| from + frozen_for);
    }
}
