//! Turns what the players at this screen do into one input a tick.

use std::collections::VecDeque;

use peercade_sim::{Command, Input, Level, MAX_SEATS, Match, Seat, Tick};

use super::input_log::InputLog;
use crate::limits::QUEUED_COMMANDS;
use crate::protocol::Seats;

#[derive(Default)]
pub(crate) struct LocalInput {
    pub suspended: bool,
    pub away: bool,
    pub autopilot: Option<Level>,
    seats: [SeatInput; MAX_SEATS as usize],
}

#[derive(Default)]
struct SeatInput {
    held: u8,
    /// What went down since the last tick, even if it is up again.
    tapped: u8,
    stands_in: bool,
    secret: Vec<u8>,
    queue: VecDeque<PendingCommand>,
    /// Commands that were sent and are not confirmed yet, with their ticks.
    sent: VecDeque<(Tick, PendingCommand)>,
}

#[derive(Clone, Copy)]
struct PendingCommand {
    command: Command,
    /// The earliest tick for which it has been sent.
    first_sent: Option<Tick>,
}

impl LocalInput {
    pub fn hold(&mut self, seat: Seat, buttons: u8) {
        if let Some(own) = self.seats.get_mut(seat.index()) {
            own.tapped |= buttons & !own.held;
            own.held = buttons;
        }
    }

    pub fn queue(&mut self, seat: Seat, command: Command) {
        let own = self.seats.get_mut(seat.index());
        if let Some(own) = own.filter(|own| own.queue.len() < QUEUED_COMMANDS) {
            own.queue.push_back(PendingCommand { command, first_sent: None });
        }
    }

    pub fn keep_secret(&mut self, seat: Seat, secret: Vec<u8>) {
        if let Some(own) = self.seats.get_mut(seat.index()) {
            own.secret = secret;
        }
    }

    pub fn stand_in(&mut self, seat: Seat, stands_in: bool) {
        if let Some(own) = self.seats.get_mut(seat.index()) {
            own.stands_in = stands_in;
        }
    }

    /// Whether a command for one of `seats` waits for its tick.
    pub(super) fn has_queued(&self, seats: Seats) -> bool {
        seats.iter().any(|seat| !self.seats[seat.index()].queue.is_empty())
    }

    /// Whether the seat has sent `command` for a tick that is not confirmed yet.
    pub(super) fn has_sent(&self, seat: Seat, command: Command) -> bool {
        self.seats[seat.index()].sent.iter().any(|(_, pending)| pending.command == command)
    }

    /// Forgets all that was meant for the last match.
    pub fn reset(&mut self) {
        self.seats = Default::default();
        self.suspended = false;
    }

    /// The seat's input for `tick`. A bot that steers goes by `seen`. A secret goes by `confirmed`,
    /// so that none is given away while a slow peer can still act on it.
    pub(super) fn sample(
        &mut self,
        seat: Seat,
        tick: Tick,
        [seen, confirmed]: [&Match; 2],
    ) -> Input {
        let own = &mut self.seats[seat.index()];
        let buttons = own.held | std::mem::take(&mut own.tapped);
        let steered = match self.autopilot {
            Some(level) => seen.bot(seat, level),
            None if self.away || own.stands_in => seen.stand_in(seat),
            None => Input::held(buttons),
        };
        let Some(PendingCommand { command, first_sent }) = own.queue.pop_front() else {
            let disclosed = confirmed.disclose(seat, &own.secret);
            return Input { command: disclosed.or(steered.command), ..steered };
        };
        let first_sent = Some(first_sent.map_or(tick, |first| first.min(tick)));
        own.sent.push_back((tick, PendingCommand { command, first_sent }));
        Input { command: Some(command), ..steered }
    }

    /// Notes that all ticks before `tick` are settled.
    pub(super) fn confirm(&mut self, tick: Tick) {
        self.seats.iter_mut().for_each(|own| own.sent.retain(|&(sent_for, _)| sent_for >= tick));
    }

    /// Queues again what earlier epochs have not confirmed, as a new one begins at the end of `log`.
    pub(super) fn requeue(&mut self, log: &InputLog) {
        for (seat, own) in self.seats.iter_mut().enumerate() {
            own.sent.drain(..).rev().for_each(|(_, pending)| own.queue.push_front(pending));
            // The log may hold it: the others confirmed it, or a history that won a split has it.
            own.queue.retain(|&PendingCommand { command, first_sent }| {
                let holds = |input: &Input| input.command == Some(command);
                first_sent.is_none_or(|first| {
                    first >= log.start()
                        && !log.rows(first).any(|row| row.inputs.get(seat).is_some_and(holds))
                })
            });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::play::fixtures::confirmed;

    #[test]
    fn a_command_for_a_tick_that_a_bot_played_is_sent_again() {
        let (mut input, later) = (LocalInput::default(), confirmed(9));
        input.queue(Seat(0), Command::SURRENDER);
        input.sample(Seat(0), Tick(3), [later.state(); 2]);
        input.requeue(&later.log);
        assert_eq!(
            input.sample(Seat(0), Tick(9), [later.state(); 2]).command,
            Some(Command::SURRENDER)
        );
    }
}
