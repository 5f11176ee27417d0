//! How often a link can take an unreliable packet.
//!
//! SCTP has to tell the receiver of each gap that it will not fill, and gets one such word through
//! per round trip. Gaps that come faster pile up: every acknowledgement lists them all, and the
//! congestion window closes. So packets are spaced out as long as gaps are waiting.

use std::time::Duration;

use crate::limits::LONGEST_PACKET_INTERVAL;

/// The round trips that SCTP takes to give up one gap, when its own packets are lost too.
const TRIPS_PER_GAP: f32 = 1.5;
/// Packets are this part of the backlog apart.
const BACKLOG_PARTS: u32 = 40;

#[derive(Default)]
pub(super) struct Pacing {
    /// The most gaps that the peer has reported.
    gaps: u8,
    /// When SCTP should have cleared them.
    cleared_at: Duration,
}

impl Pacing {
    /// Takes the peer's count of gaps, which falls again when a packet was only late.
    pub fn report(&mut self, now: Duration, gaps: u8, round_trip: Duration) {
        if let new @ 1.. = gaps.wrapping_sub(self.gaps).cast_signed() {
            self.gaps = gaps;
            let work = round_trip.mul_f32(TRIPS_PER_GAP * f32::from(new));
            let latest = now + LONGEST_PACKET_INTERVAL * BACKLOG_PARTS;
            self.cleared_at = latest.min(self.cleared_at.max(now) + work);
        }
    }

    /// The least time between two packets.
    pub fn interval(&self, now: Duration) -> Duration {
        self.cleared_at.saturating_sub(now) / BACKLOG_PARTS
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FASTEST: Duration = Duration::from_millis(33);

    /// The milliseconds between packets after a minute in which every sixth makes a gap.
    fn settled(round_trip_ms: u64) -> u128 {
        let (mut pacing, mut now, mut sent) = (Pacing::default(), Duration::ZERO, 0_u32);
        while now < Duration::from_secs(60) {
            sent += 1;
            pacing.report(now, (sent / 6) as u8, Duration::from_millis(round_trip_ms));
            now += pacing.interval(now).max(FASTEST);
        }
        pacing.interval(now).max(FASTEST).as_millis()
    }

    #[test]
    fn packets_slow_down_only_until_gaps_are_cleared_as_fast_as_they_come() {
        assert_eq!([settled(10), settled(100)], [33, 33]);
        assert!((68..=82).contains(&settled(300)), "{}", settled(300));
        assert!(settled(5000) <= LONGEST_PACKET_INTERVAL.as_millis());
    }
}
