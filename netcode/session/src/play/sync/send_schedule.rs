//! When inputs go to one other player. A packet's headers are several times its inputs, and an
//! input that stays the same is predicted right anyway, so only a change is sent at once.

use std::time::Duration;

use crate::limits::{INPUT_PACKETS_PER_LINK, INPUT_PACKETS_PER_PLAYER};

#[derive(Clone, Copy)]
pub(super) struct SendSchedule {
    ticks_per_packet: u32,
    /// For when no tick is taken. The half tick keeps it from just beating a tick's own packet.
    resend_after: Duration,
    unsent_ticks: u32,
    send_at: Duration,
}

impl SendSchedule {
    /// For each of a player's `links`.
    pub fn new(ticks_per_second: u32, links: u32) -> SendSchedule {
        let per_second = INPUT_PACKETS_PER_LINK.min(INPUT_PACKETS_PER_PLAYER / links.max(1));
        let ticks_per_packet = ticks_per_second.div_ceil(per_second);
        let half_tick = Duration::from_secs(1) / (2 * ticks_per_second);
        let resend_after = half_tick * (2 * ticks_per_packet + 1);
        SendSchedule { ticks_per_packet, resend_after, unsent_ticks: 0, send_at: Duration::ZERO }
    }

    /// Notes a tick, and whether its input is one that the others cannot predict.
    pub fn tick(&mut self, changed: bool) {
        self.unsent_ticks += 1;
        if changed || self.unsent_ticks >= self.ticks_per_packet {
            self.send_at = Duration::ZERO;
        }
    }

    /// Whether a packet is due, which then counts as sent.
    pub fn take(&mut self, now: Duration) -> bool {
        let due = now >= self.send_at;
        if due {
            (self.unsent_ticks, self.send_at) = (0, now + self.resend_after);
        }
        due
    }
}
