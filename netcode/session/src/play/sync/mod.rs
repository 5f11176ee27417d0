//! One epoch's ggrs session: exchanging inputs, guessing the missing ones, and confirming ticks.

mod cadence;
mod clock;
mod layout;
mod remote;
mod socket;

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use ggrs::{GgrsError, GgrsRequest, P2PSession, PlayerType, SessionBuilder, SessionState};
use peercade_sim::{Input, MAX_SEATS, Match, Seat, SyncMode, Tick};

use self::cadence::Cadence;
use self::clock::Clock;
pub(crate) use self::remote::InputPacket;
use self::remote::{REACH_FRAMES, Remote};
use self::socket::Socket;
use super::ledger::Ledger;
use super::log::Row;
use super::stage::Stage;
use super::standing::{Epoch, EpochId};
use super::{Env, Seats};
use crate::PlayerKey;
use crate::limits::WINDOW_TICKS;
use crate::wire::Offence;

struct Ggrs;

impl ggrs::Config for Ggrs {
    type Input = [u8; 8];
    type InputPredictor = ButtonsStayHeld;
    type State = Arc<Match>;
    type Address = usize;
}

struct ButtonsStayHeld;

impl ggrs::InputPredictor<[u8; 8]> for ButtonsStayHeld {
    fn predict(previous: [u8; 8]) -> [u8; 8] {
        Input::held(Input::from_bytes(previous).buttons).to_bytes()
    }
}

/// People's inputs, by seat.
type People = [Input; MAX_SEATS as usize];

/// How an epoch is run at this screen. Peers need not agree on it.
pub(super) struct Pace {
    pub mode: SyncMode,
    pub delay: u8,
    pub countdown: Duration,
}

pub(super) struct Sync {
    epoch: EpochId,
    session: P2PSession<Ggrs>,
    socket: Socket,
    remotes: Vec<Remote>,
    /// The seats of ggrs's handles, in order.
    present: Seats,
    start: Tick,
    pub delay: u8,
    /// Whether the drawn state runs ahead of the confirmed one.
    guesses: bool,
    clock: Clock,
    /// The inputs last used for each frame from the first unconfirmed one. ggrs does not tell
    /// confirmed inputs, nor repeat a right guess, so they are noted as it uses them.
    noted: VecDeque<People>,
    confirmed_frames: u32,
    /// What the others will guess of this screen's next inputs, by handle.
    expected: People,
    /// Since when it waits for inputs.
    pub stalled_at: Option<Duration>,
}

impl Sync {
    pub fn new(
        now: Duration,
        me: PlayerKey,
        epoch: &Epoch,
        ledger: &Ledger,
        pace: &Pace,
    ) -> Result<Sync, GgrsError> {
        let never = Duration::from_secs(30 * 24 * 60 * 60);
        // Where only bots play, ggrs still wants one handle.
        let handles = epoch.seats().iter().count().max(1);
        let mut builder = SessionBuilder::<Ggrs>::new()
            .with_num_players(handles)?
            // Wider than our own window: ggrs keeps twice this many inputs to unpack against.
            .with_max_prediction_window(REACH_FRAMES as usize + 1)
            .with_input_delay(pace.delay.into())
            // It panics if peers hold different amounts of a leaver's input, so it never sees one.
            .with_disconnect_timeout(never)
            .with_disconnect_notify_delay(never);
        let mut remotes = Vec::new();
        let cadence = Cadence::new(ledger.ticks_per_second(), epoch.roster.len() as u32 - 1);
        for handle in 0..handles {
            let remote = epoch.seats().iter().nth(handle).and_then(|seat| {
                let member = epoch.roster.iter().find(|member| member.seats.contains(seat))?;
                (member.key != me).then(|| Remote::new(member.key, seat, cadence))
            });
            let kind =
                remote.as_ref().map_or(PlayerType::Local, |_| PlayerType::Remote(remotes.len()));
            builder = builder.add_player(kind, handle)?;
            remotes.extend(remote);
        }
        let socket = Socket::default();
        let mut session = builder.start_p2p_session(socket.clone())?;
        // Its handshake takes five round trips.
        (0..8).for_each(|_| session.poll_remote_clients());
        if session.current_state() != SessionState::Running {
            return Err(GgrsError::NotSynchronized);
        }
        Ok(Sync {
            epoch: epoch.id,
            session,
            socket,
            guesses: pace.mode == SyncMode::Rollback && !remotes.is_empty(),
            remotes,
            present: epoch.seats(),
            start: ledger.tick(),
            delay: pace.delay,
            clock: Clock::new(now, ledger.ticks_per_second(), pace.countdown),
            noted: VecDeque::new(),
            confirmed_frames: 0,
            expected: People::default(),
            stalled_at: None,
        })
    }

    /// When the countdown ends.
    pub fn starts_at(&self) -> Duration {
        self.clock.starts_at
    }

    /// The players whose inputs are furthest behind.
    pub fn slowest(&self) -> impl Iterator<Item = (PlayerKey, Seat)> {
        let least = self.remotes.iter().map(|remote| remote.needs).min();
        let slowest = self.remotes.iter().filter(move |remote| Some(remote.needs) == least);
        slowest.map(|remote| (remote.key, remote.seat))
    }

    fn frame(&self) -> u32 {
        self.session.current_frame() as u32
    }

    pub fn receive(&mut self, key: PlayerKey, packet: InputPacket) -> Result<(), Offence> {
        let sender = self.remotes.iter().position(|remote| remote.key == key);
        let Some(at) = sender.filter(|_| packet.epoch == self.epoch) else { return Ok(()) };
        let frame = self.frame();
        let made = if frame == 0 { 0 } else { frame + u32::from(self.delay) };
        let bodies = self.remotes[at].receive(packet, self.session.num_players(), (frame, made))?;
        bodies.into_iter().for_each(|body| self.socket.deliver(at, body));
        self.session.poll_remote_clients();
        Ok(())
    }

    /// Takes the ticks that are due, and sends this screen's inputs.
    pub fn advance(
        &mut self,
        env: &mut Env,
        ledger: &mut Ledger,
        stage: &mut Stage,
        stopped: bool,
    ) -> Result<(), GgrsError> {
        let now = env.now;
        self.clock.update(now, stopped);
        // A page that is hidden may be closed next, so the orders that only it knows cannot wait.
        let hurries = self.remotes.is_empty() && (stopped || env.controls.away);
        while (!stopped && self.clock.is_due(now)
            || hurries && env.controls.has_queued(self.present))
            && ledger.end().is_none()
        {
            if self.remotes.iter().any(|remote| self.frame() >= remote.needs + WINDOW_TICKS) {
                self.clock.stall(now);
                self.stalled_at.get_or_insert(now);
                break;
            }
            self.stalled_at = None;
            let ahead: f32 = self.remotes.iter().map(Remote::ticks_ahead).sum();
            let due = self.clock.tick(ahead / self.remotes.len().max(1) as f32);
            self.tick(env, ledger, stage)?;
            self.confirm(env, ledger, stage);
            if self.guesses || self.remotes.is_empty() {
                stage.drawn_at = due;
            }
        }
        for remote in &mut self.remotes {
            env.mesh.send_inputs(now, remote.key, || remote.packet(now, self.epoch, self.delay));
        }
        Ok(())
    }

    fn tick(&mut self, env: &mut Env, ledger: &Ledger, stage: &mut Stage) -> Result<(), GgrsError> {
        let mut frame = self.frame();
        let seen = if self.guesses { &stage.drawn } else { ledger.state() };
        let mut changed = false;
        for handle in self.session.local_player_handles() {
            let (seat, tick) =
                (self.present.iter().nth(handle), self.start + frame + self.delay.into());
            let input = seat.map_or(Input::NONE, |seat| env.controls.sample(seat, tick, seen));
            self.session.add_local_input(handle, input.to_bytes())?;
            changed |= input != self.expected[handle];
            self.expected[handle] = Input::held(input.buttons);
        }
        let mut corrected = false;
        for request in self.session.advance_frame()? {
            match request {
                GgrsRequest::SaveGameState { cell, frame } => {
                    cell.save(frame, self.guesses.then(|| stage.drawn.clone()), None);
                }
                GgrsRequest::LoadGameState { cell, frame: back_to } => {
                    frame = back_to as u32;
                    corrected = self.guesses;
                    cell.load().iter().for_each(|state| stage.cut(state));
                }
                GgrsRequest::AdvanceFrame { inputs } => {
                    let mut people = People::default();
                    for (seat, (bytes, _)) in self.present.iter().zip(inputs) {
                        people[seat.index()] = Input::from_bytes(bytes);
                    }
                    let guessed = self.note(frame, people);
                    frame += 1;
                    if std::mem::take(&mut corrected) {
                        let wrong = |seat: &Seat| guessed[seat.index()] != people[seat.index()];
                        stage.count_rollback(self.present.iter().filter(wrong));
                    }
                    if self.guesses && !ledger.ends_with(&stage.drawn) {
                        let mut state = Match::clone(&stage.drawn);
                        let happened = state.step(&ledger.with_bots(&state, self.present, &people));
                        stage.show(Arc::new(state), happened, env.events);
                    }
                }
            }
        }
        for (at, remote) in self.remotes.iter_mut().enumerate() {
            if let Some((start, inputs)) = self.socket.collect(at) {
                remote.set_outgoing(start, inputs, changed);
            }
        }
        Ok(())
    }

    /// Notes the inputs used for `frame`, and gives those used for it before.
    fn note(&mut self, frame: u32, people: People) -> People {
        match self.noted.get_mut((frame - self.confirmed_frames) as usize) {
            Some(noted) => std::mem::replace(noted, people),
            None => *self.noted.push_back_mut(people),
        }
    }

    /// Right after a tick, every noted frame for which ggrs has all inputs is final.
    fn confirm(&mut self, env: &mut Env, ledger: &mut Ledger, stage: &mut Stage) {
        while self.confirmed_frames as i32 <= self.session.confirmed_frame()
            && ledger.end().is_none()
            && let Some(people) = self.noted.pop_front()
        {
            self.confirmed_frames += 1;
            let inputs = ledger.with_bots(ledger.state(), self.present, &people);
            let happened =
                ledger.append(Row { present: self.present, inputs: &inputs }, env.events);
            if self.remotes.is_empty() {
                stage.show(ledger.state().clone(), happened, env.events);
            } else if !self.guesses {
                stage.enqueue(env.now, ledger.state(), happened);
            }
        }
        env.controls.confirm(ledger.tick());
    }
}
