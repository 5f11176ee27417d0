//! The exchange of inputs with one other player. ggrs trusts every number in a packet and panics
//! on a wrong one, so each is checked here first.

use std::time::Duration;

use peercade_sim::Seat;
use serde::{Deserialize, Serialize};

use super::cadence::Cadence;
use super::layout::{Body, Runs};
use crate::PlayerKey;
use crate::limits::{INPUT_DELAY_TICKS, WINDOW_TICKS};
use crate::play::standing::EpochId;
use crate::wire::{Offence, require};

/// How far a peer's inputs can be ahead of those that it has received.
pub(super) const REACH_FRAMES: u32 = WINDOW_TICKS + INPUT_DELAY_TICKS as u32 + 1;
/// Leads are sent in this fraction of a tick.
const LEAD_UNIT: f32 = 8.0;
/// A lead is the mean over about this many ticks.
const LEAD_TICKS: f32 = 8.0;

/// All of a peer's inputs that the receiver has not acknowledged.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct InputPacket {
    pub(super) epoch: EpochId,
    /// The next frame that the sender needs from the receiver.
    needs: u32,
    start: u32,
    inputs: Runs,
    /// The sender's input delay, from which its clock follows.
    delay: u8,
    /// How far the sender finds itself ahead of the receiver's packets.
    lead: i16,
}

pub(super) struct Remote {
    pub key: PlayerKey,
    pub seat: Seat,
    /// The next frame needed from them.
    pub needs: u32,
    my_lead: f32,
    their_lead: f32,
    /// The start and inputs of the latest packet for them.
    outgoing: Option<(u32, Runs)>,
    cadence: Cadence,
}

impl Remote {
    pub fn new(key: PlayerKey, seat: Seat, cadence: Cadence) -> Remote {
        Remote { key, seat, needs: 0, my_lead: 0.0, their_lead: 0.0, outgoing: None, cadence }
    }

    /// By how many ticks this peer's clock is ahead of theirs. The trip's time cancels out.
    pub fn ticks_ahead(&self) -> f32 {
        (self.my_lead - self.their_lead) / 2.0
    }

    /// Checks a packet, given this peer's frame and how many inputs it has made, and gives what
    /// ggrs is to read.
    pub fn receive(
        &mut self,
        packet: InputPacket,
        handles: usize,
        (frame, made): (u32, u32),
    ) -> Result<Vec<Body>, Offence> {
        let InputPacket { needs, start, inputs, delay, lead, .. } = packet;
        let count = inputs.frames();
        require(count <= 2 * REACH_FRAMES, "too many inputs")?;
        let end = start.saturating_add(count);
        require(needs <= made && delay <= INPUT_DELAY_TICKS, "a false acknowledgement")?;
        require(count > 0 && end <= needs + REACH_FRAMES, "inputs from the future")?;
        // The frames before a peer's first input are empty, and are not sent.
        let first = if self.needs == 0 { delay.into() } else { self.needs };
        require(start <= first, "a gap in its inputs")?;

        let ack = needs as i32 - 1;
        if end <= self.needs {
            return Ok(vec![Body::InputAck(ack)]);
        }
        let input = |start: u32, runs: Runs| {
            let statuses = vec![(false, -1); handles];
            Body::Input {
                statuses,
                disconnect: false,
                start: start as i32,
                ack,
                bytes: runs.pack(),
            }
        };
        // ggrs unpacks against the frame before, so it has to be given the empty ones.
        let blanks = (start > self.needs).then(|| input(0, Runs::blank(start as u8)));
        let lead_now = frame as f32 - (end as f32 - f32::from(delay));
        let weight = ((end - self.needs) as f32 / LEAD_TICKS).min(0.5);
        self.my_lead += (lead_now - self.my_lead) * weight;
        self.needs = end;
        self.their_lead = f32::from(lead) / LEAD_UNIT;
        Ok(blanks.into_iter().chain([input(start, inputs)]).collect())
    }

    /// Takes the inputs after a tick, and whether that tick's is one that they cannot guess.
    pub fn set_outgoing(&mut self, start: u32, inputs: Runs, changed: bool) {
        self.outgoing = Some((start, inputs));
        self.cadence.tick(changed);
    }

    /// The latest inputs, if a packet is due.
    pub fn packet(&mut self, now: Duration, epoch: EpochId, delay: u8) -> Option<InputPacket> {
        let (start, inputs) = self.outgoing.as_ref().filter(|_| self.cadence.take(now))?.clone();
        let lead = (self.my_lead * LEAD_UNIT).round() as i16;
        Some(InputPacket { epoch, needs: self.needs, start, inputs, delay, lead })
    }
}
