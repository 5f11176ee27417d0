//! One epoch's input sync: exchanging inputs, predicting the missing ones, and confirming ticks.

mod clock;
mod ggrs_workarounds;
mod options;
mod remote;
mod send_schedule;

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use ggrs::{GgrsError, GgrsRequest};
use peercade_sim::{Input, Match, Seat, SyncMode, Tick};

use self::clock::Clock;
use self::ggrs_workarounds::{GgrsSession, SeatInputs};
pub(super) use self::options::SyncOptions;
use self::remote::Remote;
use self::send_schedule::SendSchedule;
use super::confirmed::ConfirmedState;
use super::local_input::LocalInput;
use super::presentation::Presentation;
use crate::connections::Connections;
use crate::limits::WINDOW_TICKS;
use crate::protocol::{Epoch, EpochId, InputPacket, ProtocolViolation, Row, Seats};
use crate::{Event, PlayerKey};

pub(super) struct InputSync {
    epoch: EpochId,
    session: GgrsSession,
    /// In the order of ggrs's addresses.
    remotes: Vec<Remote>,
    /// The seats of ggrs's handles, in order.
    present: Seats,
    start: Tick,
    /// Whether the drawn state runs ahead of the confirmed one.
    predicts: bool,
    clock: Clock,
    /// What the others will predict of this screen's next inputs, by handle.
    expected: SeatInputs,
    stalled_at: Option<Duration>,
}

impl InputSync {
    pub fn new(
        now: Duration,
        me: PlayerKey,
        epoch: &Epoch,
        confirmed: &ConfirmedState,
        options: &SyncOptions,
    ) -> Result<InputSync, GgrsError> {
        let (present, rate) = (epoch.seats(), confirmed.ticks_per_second());
        let schedule = SendSchedule::new(rate, epoch.roster.len() as u32 - 1);
        let others = epoch.roster.iter().filter(|member| member.key != me);
        let remotes = Vec::from_iter(others.map(|it| Remote::new(it.key, it.seats, schedule)));
        let remote_at = |seat| remotes.iter().position(|remote| remote.seats.contains(seat));
        let session = GgrsSession::start(present.iter().map(remote_at), options.delay)?;
        Ok(InputSync {
            epoch: epoch.id,
            session,
            predicts: options.mode == SyncMode::Rollback && !remotes.is_empty(),
            remotes,
            present,
            start: confirmed.tick(),
            clock: Clock::new(now, rate, options.countdown),
            expected: SeatInputs::default(),
            stalled_at: None,
        })
    }

    pub fn epoch(&self) -> EpochId {
        self.epoch
    }

    /// The input delay in ticks.
    pub fn delay(&self) -> u8 {
        self.session.delay()
    }

    /// When the countdown ends.
    pub fn starts_at(&self) -> Duration {
        self.clock.starts_at
    }

    /// Since when it waits for inputs.
    pub fn stalled_at(&self) -> Option<Duration> {
        self.stalled_at
    }

    /// The peers whose inputs are furthest behind.
    pub fn slowest(&self) -> impl Iterator<Item = (PlayerKey, Seats)> {
        let least = self.remotes.iter().map(|remote| remote.needs).min();
        let slowest = self.remotes.iter().filter(move |remote| Some(remote.needs) == least);
        slowest.map(|remote| (remote.key, remote.seats))
    }

    pub fn receive(
        &mut self,
        key: PlayerKey,
        packet: &InputPacket,
    ) -> Result<(), ProtocolViolation> {
        let sender = self.remotes.iter().position(|remote| remote.key == key);
        let Some(at) = sender.filter(|_| packet.epoch == self.epoch) else { return Ok(()) };
        let end = self.session.receive(at, packet, self.remotes[at].needs)?;
        self.remotes[at].note_received(packet, end, self.session.frame());
        Ok(())
    }

    /// Sends this screen's inputs to those for whom a packet is due.
    pub fn send(&mut self, now: Duration, connections: &mut Connections) {
        let (epoch, delay) = (self.epoch, self.delay());
        for remote in &mut self.remotes {
            connections.send_inputs(now, remote.key, || remote.packet(now, epoch, delay));
        }
    }

    /// Takes the ticks that are due.
    pub fn advance(
        &mut self,
        now: Duration,
        stopped: bool,
        input: &mut LocalInput,
        confirmed: &mut ConfirmedState,
        presentation: &mut Presentation,
        events: &mut VecDeque<Event>,
    ) -> Result<(), GgrsError> {
        self.clock.update(now, stopped);
        // A page that is hidden may be closed next, so the commands that only it knows cannot wait.
        let flushes = self.remotes.is_empty() && (stopped || input.away);
        while (!stopped && self.clock.is_due(now) || flushes && input.has_queued(self.present))
            && confirmed.end().is_none()
        {
            if self.remotes.iter().any(|it| self.session.frame() >= it.needs + WINDOW_TICKS) {
                self.clock.stall(now);
                self.stalled_at.get_or_insert(now);
                break;
            }
            self.stalled_at = None;
            let ahead: f32 = self.remotes.iter().map(Remote::ticks_ahead).sum();
            let due = self.clock.tick(ahead / self.remotes.len().max(1) as f32);
            let seen = if self.predicts { &presentation.drawn } else { confirmed.state() };
            let changed = self.add_local_inputs(input, [seen, confirmed.state()])?;
            self.advance_frame(confirmed, presentation, events)?;
            for (at, remote) in self.remotes.iter_mut().enumerate() {
                if let Some((start, inputs)) = self.session.take_outgoing(at) {
                    remote.set_outgoing(start, inputs, changed);
                }
            }
            self.confirm(now, confirmed, presentation, events);
            input.confirm(confirmed.tick());
            if self.predicts || self.remotes.is_empty() {
                presentation.drawn_at = due;
            }
        }
        Ok(())
    }

    /// Samples this screen's inputs, and says whether the others could not predict them.
    fn add_local_inputs(
        &mut self,
        local: &mut LocalInput,
        states: [&Match; 2],
    ) -> Result<bool, GgrsError> {
        let tick = self.start + self.session.frame() + self.delay().into();
        let mut changed = false;
        for handle in self.session.local_handles() {
            let seat = self.present.iter().nth(handle);
            let input = seat.map_or(Input::NONE, |seat| local.sample(seat, tick, states));
            self.session.add_local_input(handle, input)?;
            changed |= input != self.expected[handle];
            self.expected[handle] = Input::held(input.buttons);
        }
        Ok(changed)
    }

    /// Has ggrs take a frame, with a rollback if one is due, and draws the prediction.
    fn advance_frame(
        &mut self,
        confirmed: &ConfirmedState,
        presentation: &mut Presentation,
        events: &mut VecDeque<Event>,
    ) -> Result<(), GgrsError> {
        let (mut frame, mut corrected) = (self.session.frame(), false);
        for request in self.session.advance_frame()? {
            match request {
                GgrsRequest::SaveGameState { cell, frame } => {
                    cell.save(frame, self.predicts.then(|| presentation.drawn.clone()), None);
                }
                GgrsRequest::LoadGameState { cell, frame: back_to } => {
                    frame = back_to as u32;
                    corrected = self.predicts;
                    cell.load().iter().for_each(|state| presentation.jump_to(state));
                }
                GgrsRequest::AdvanceFrame { inputs } => {
                    let mut people = SeatInputs::default();
                    for (seat, (bytes, _)) in self.present.iter().zip(inputs) {
                        people[seat.index()] = Input::from_bytes(bytes);
                    }
                    let predicted = self.session.note_used(frame, people);
                    frame += 1;
                    if std::mem::take(&mut corrected) {
                        let wrong = |seat: &Seat| predicted[seat.index()] != people[seat.index()];
                        presentation.count_rollback(self.present.iter().filter(wrong));
                    }
                    if self.predicts && !confirmed.ends_with(&presentation.drawn) {
                        let mut state = Match::clone(&presentation.drawn);
                        let happened =
                            state.step(&confirmed.with_bots(&state, self.present, &people));
                        presentation.show(Arc::new(state), happened, events);
                    }
                }
            }
        }
        Ok(())
    }

    /// Confirms the frames for which all inputs have arrived.
    fn confirm(
        &mut self,
        now: Duration,
        confirmed: &mut ConfirmedState,
        presentation: &mut Presentation,
        events: &mut VecDeque<Event>,
    ) {
        while confirmed.end().is_none()
            && let Some(people) = self.session.take_confirmed()
        {
            let inputs = confirmed.with_bots(confirmed.state(), self.present, &people);
            let happened = confirmed.append(Row { present: self.present, inputs: &inputs }, events);
            if self.remotes.is_empty() {
                presentation.show(confirmed.state().clone(), happened, events);
            } else if !self.predicts {
                presentation.enqueue(now, confirmed.state(), happened);
            }
        }
    }
}
