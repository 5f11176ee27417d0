//! The exchange of inputs with one other peer, and how far apart the two clocks are.

use std::time::Duration;

use super::send_schedule::SendSchedule;
use crate::PlayerKey;
use crate::protocol::{EpochId, InputPacket, InputRuns, Seats};

/// Leads are sent in this fraction of a tick.
const LEAD_UNIT: f32 = 8.0;
/// A lead is the mean over about this many ticks.
const SMOOTHING_TICKS: f32 = 8.0;

pub(super) struct Remote {
    pub key: PlayerKey,
    pub seats: Seats,
    /// The next frame needed from them.
    pub needs: u32,
    my_lead: f32,
    their_lead: f32,
    /// The start and inputs of the latest packet for them.
    outgoing: Option<(u32, InputRuns)>,
    schedule: SendSchedule,
}

impl Remote {
    pub fn new(key: PlayerKey, seats: Seats, schedule: SendSchedule) -> Remote {
        Remote { key, seats, needs: 0, my_lead: 0.0, their_lead: 0.0, outgoing: None, schedule }
    }

    /// By how many ticks this peer's clock is ahead of theirs. The trip's time cancels out.
    pub fn ticks_ahead(&self) -> f32 {
        (self.my_lead - self.their_lead) / 2.0
    }

    /// Notes, on this peer's `frame`, a valid packet whose inputs reach up to frame `end`.
    pub fn note_received(&mut self, packet: &InputPacket, end: u32, frame: u32) {
        if end > self.needs {
            let lead_now = frame as f32 - (end as f32 - f32::from(packet.delay));
            let weight = ((end - self.needs) as f32 / SMOOTHING_TICKS).min(0.5);
            self.my_lead += (lead_now - self.my_lead) * weight;
            self.needs = end;
            self.their_lead = f32::from(packet.lead) / LEAD_UNIT;
        }
    }

    /// Takes the inputs after a tick, and whether that tick's is one that they cannot predict.
    pub fn set_outgoing(&mut self, start: u32, inputs: InputRuns, changed: bool) {
        self.outgoing = Some((start, inputs));
        self.schedule.tick(changed);
    }

    /// The latest inputs, if a packet is due.
    pub fn packet(&mut self, now: Duration, epoch: EpochId, delay: u8) -> Option<InputPacket> {
        let (start, inputs) = self.outgoing.as_ref().filter(|_| self.schedule.take(now))?.clone();
        let lead = (self.my_lead * LEAD_UNIT).round() as i16;
        Some(InputPacket { epoch, needs: self.needs, start, inputs, delay, lead })
    }
}
