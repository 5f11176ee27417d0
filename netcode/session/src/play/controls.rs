//! Turns what the players at this screen do into one input a tick.

use std::collections::VecDeque;

use peercade_sim::{Command, Input, Level, MAX_SEATS, Match, Seat, Tick};

use super::Seats;
use super::log::Log;
use crate::limits::QUEUED_COMMANDS;

#[derive(Default)]
pub(crate) struct Controls {
    pub suspended: bool,
    pub away: bool,
    pub autopilot: Option<Level>,
    pads: [Pad; MAX_SEATS as usize],
}

#[derive(Default)]
struct Pad {
    held: u8,
    /// What went down since the last tick, even if it is up again.
    tapped: u8,
    queue: VecDeque<Order>,
    /// Commands that were sent and are not confirmed yet, with their ticks.
    sent: VecDeque<(Tick, Order)>,
}

#[derive(Clone, Copy)]
struct Order {
    command: Command,
    /// The earliest tick for which it has been sent.
    first_sent: Option<Tick>,
}

impl Controls {
    pub fn hold(&mut self, seat: Seat, buttons: u8) {
        if let Some(pad) = self.pads.get_mut(seat.index()) {
            pad.tapped |= buttons & !pad.held;
            pad.held = buttons;
        }
    }

    pub fn queue(&mut self, seat: Seat, command: Command) {
        let pad = self.pads.get_mut(seat.index());
        if let Some(pad) = pad.filter(|pad| pad.queue.len() < QUEUED_COMMANDS) {
            pad.queue.push_back(Order { command, first_sent: None });
        }
    }

    /// Whether a command for one of `seats` waits for its tick.
    pub(super) fn has_queued(&self, seats: Seats) -> bool {
        seats.iter().any(|seat| !self.pads[seat.index()].queue.is_empty())
    }

    /// Whether the seat has sent `command` for a tick that is not confirmed yet.
    pub(super) fn has_sent(&self, seat: Seat, command: Command) -> bool {
        self.pads[seat.index()].sent.iter().any(|(_, order)| order.command == command)
    }

    /// Forgets all that was meant for the last match.
    pub fn reset(&mut self) {
        self.pads = Default::default();
        self.suspended = false;
    }

    /// The seat's input for `tick`. A bot that steers goes by `seen`.
    pub(super) fn sample(&mut self, seat: Seat, tick: Tick, seen: &Match) -> Input {
        let pad = &mut self.pads[seat.index()];
        let buttons = pad.held | std::mem::take(&mut pad.tapped);
        let steered = match self.autopilot {
            Some(level) => seen.bot(seat, level),
            None if self.away => seen.stand_in(seat),
            None => Input::held(buttons),
        };
        let Some(Order { command, first_sent }) = pad.queue.pop_front() else { return steered };
        let first_sent = Some(first_sent.map_or(tick, |first| first.min(tick)));
        pad.sent.push_back((tick, Order { command, first_sent }));
        Input { command: Some(command), ..steered }
    }

    /// Notes that all ticks before `tick` are settled.
    pub(super) fn confirm(&mut self, tick: Tick) {
        self.pads.iter_mut().for_each(|pad| pad.sent.retain(|&(sent_for, _)| sent_for >= tick));
    }

    /// Queues again what earlier epochs have not confirmed, as a new one begins at the end of `log`.
    pub(super) fn requeue(&mut self, log: &Log) {
        self.confirm(log.end());
        for (seat, pad) in self.pads.iter_mut().enumerate() {
            pad.sent.drain(..).rev().for_each(|(_, order)| pad.queue.push_front(order));
            // After a split, the history that won may hold an earlier attempt.
            pad.queue.retain(|&Order { command, first_sent }| {
                let holds = |input: &Input| input.command == Some(command);
                first_sent.is_none_or(|first| {
                    first >= log.start()
                        && !log.rows(first).any(|row| row.inputs.get(seat).is_some_and(holds))
                })
            });
        }
    }
}
