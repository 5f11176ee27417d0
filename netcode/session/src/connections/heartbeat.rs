//! One link's heartbeats: when one is due, whether the link works both ways, and how well.

use std::collections::VecDeque;
use std::time::Duration;

use super::loss::LossStats;
use super::pacing::Pacing;
use crate::LinkQuality;
use crate::limits::{
    FIRST_HEARTBEATS, FIRST_HEARTBEATS_EVERY, HEARTBEAT_EVERY, IDLE_HEARTBEAT_EVERY,
    LATE_HEARTBEAT, LOSSY_PERCENT, PATH_TIMEOUT, PEER_TIMEOUT, WITNESSED_TIMEOUT,
};
use crate::protocol::Ping;

/// How many heartbeats back an echo may refer.
const MEMORY: usize = 128;
/// The ping is the median of this many round trips, because one stalled frame on either side
/// looks like a very slow one.
const TRIPS: usize = 9;
/// The ping is left as it is within this, or a twentieth.
const STEADY_MS: u32 = 4;
/// How often the figures on screen change.
const SHOW_EVERY: Duration = Duration::from_secs(1);

/// What a link's silence says about its peer, before it is long enough to make them unreachable.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Silence {
    /// The link is in doubt.
    Short,
    /// It is longer than chance explains on a link this good.
    Long,
    /// It began as the introducer lost them too, so their program has ended.
    HungUp,
}

#[derive(Default)]
pub(super) struct HeartbeatMonitor {
    /// Whether anything waits on this link. If not, heartbeats are slow.
    pub busy: bool,
    /// Whether the peer has asked for a prompt heartbeat.
    owed: bool,
    serial: u32,
    /// When the latest heartbeats left, newest first.
    sent_at: VecDeque<Duration>,
    /// The newest heartbeat received, and when.
    latest: Option<(u32, Duration)>,
    loss: LossStats,
    pacing: Pacing,
    /// The latest round trips, newest first.
    trips: VecDeque<Duration>,
    /// When the silence begins that may cost the peer its place.
    silent_from: Option<Duration>,
    /// When the introducer lost the peer, if the link was working then.
    hung_up_at: Option<Duration>,
    show_at: Duration,
    pub quality: LinkQuality,
    /// The ping for this peer's status, which follows only large changes.
    pub rough_ping_ms: u32,
}

impl HeartbeatMonitor {
    /// Whether the link can take another packet.
    pub fn has_room(&self, now: Duration) -> bool {
        self.has_paused(now, self.pacing.interval(now))
    }

    /// Whether a heartbeat must go, even with nothing else in its packet.
    pub fn is_due(&self, now: Duration) -> bool {
        let every = match self.serial {
            ..FIRST_HEARTBEATS => FIRST_HEARTBEATS_EVERY,
            _ if self.owed || self.is_urgent(now) => HEARTBEAT_EVERY,
            _ => IDLE_HEARTBEAT_EVERY,
        };
        self.has_room(now) && self.has_paused(now, every)
    }

    fn has_paused(&self, now: Duration, time: Duration) -> bool {
        self.sent_at.front().is_none_or(|&last| now >= last + time)
    }

    /// An idle link whose heartbeat is late is tested as often as a busy one.
    fn is_urgent(&self, now: Duration) -> bool {
        self.busy || self.silent_from.is_none_or(|from| now >= from + LATE_HEARTBEAT)
    }

    pub fn next_ping(&mut self, now: Duration) -> Ping {
        self.serial = self.serial.saturating_add(1);
        self.sent_at.push_front(now);
        self.sent_at.truncate(MEMORY);
        self.owed = false;
        let held_ms = |at| u32::try_from(now.saturating_sub(at).as_millis()).unwrap_or(u32::MAX);
        Ping {
            serial: self.serial,
            echo: self.latest.map(|(serial, at)| (serial, held_ms(at))),
            gaps: self.loss.gaps,
            urgent: self.is_urgent(now),
        }
    }

    /// Takes a heartbeat, and says whether it is the newest so far.
    pub fn receive(&mut self, now: Duration, ping: &Ping) -> bool {
        if !self.loss.receive(ping.serial) {
            return false;
        }
        self.latest = Some((ping.serial, now));
        self.owed |= ping.urgent;
        if let Some((echoed, held_ms)) = ping.echo {
            let held = Duration::from_millis(held_ms.into());
            // On an idle link neither the wait for their next heartbeat is silence, nor theirs for ours.
            let pause = if self.busy { Duration::ZERO } else { IDLE_HEARTBEAT_EVERY };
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
        self.pacing.report(now, ping.gaps, self.round_trip());
        true
    }

    fn show(&mut self, now: Duration) {
        self.show_at = now + SHOW_EVERY;
        let mut trips = Vec::from(self.trips.clone());
        trips.sort();
        let ping_ms = trips.get(trips.len() / 2).map_or(0, |trip| trip.as_millis() as u32);
        // A figure that flickers would have a screen at rest drawn again every second.
        let shown = self.quality.ping_ms;
        let is_steady =
            trips.len() == TRIPS && ping_ms.abs_diff(shown) <= STEADY_MS.max(shown / 20);
        let ping_ms = if is_steady { shown } else { ping_ms };
        let [loss_percent, reordered_percent] = self.loss.read();
        self.quality = LinkQuality { ping_ms, loss_percent, reordered_percent, ..self.quality };
        if differs_much(ping_ms, self.rough_ping_ms) {
            self.rough_ping_ms = ping_ms;
        }
    }

    pub fn round_trip(&self) -> Duration {
        Duration::from_millis(self.quality.ping_ms.into())
    }

    pub fn is_alive(&self, now: Duration) -> bool {
        self.silent_from.is_some_and(|from| now < from + PEER_TIMEOUT)
    }

    /// Whether it is alive, and there is no reason yet to look for another path.
    pub fn is_healthy(&self, now: Duration) -> bool {
        self.silent_from.is_some_and(|from| now < from + PATH_TIMEOUT)
    }

    /// Whether no heartbeat has made the round trip yet.
    pub fn is_new(&self) -> bool {
        self.silent_from.is_none()
    }

    pub fn note_hang_up(&mut self, now: Duration) {
        self.hung_up_at = self.is_healthy(now).then_some(now);
    }

    /// None while the link is healthy.
    pub fn silence(&self, now: Duration) -> Option<Silence> {
        let from = self.silent_from.filter(|_| !self.is_healthy(now))?;
        Some(if self.hung_up_at.is_some_and(|at| from < at + PATH_TIMEOUT) {
            Silence::HungUp
        } else if now >= from + WITNESSED_TIMEOUT && self.quality.loss_percent < LOSSY_PERCENT {
            Silence::Long
        } else {
            Silence::Short
        })
    }

    /// Does not count time in which this peer itself stood still.
    pub fn skip_freeze(&mut self, frozen_for: Duration) {
        self.silent_from = self.silent_from.map(|from| from + frozen_for);
    }
}

/// Whether two pings differ by enough for a player to feel, and by more than jitter would.
pub(super) fn differs_much(one_ms: u32, other_ms: u32) -> bool {
    one_ms.abs_diff(other_ms) > 30.max(one_ms.max(other_ms) / 3)
}
