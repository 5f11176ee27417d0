//! A ggrs session, with every workaround that it needs.
//!
//! Each has a test in `tests.rs` that runs plain ggrs, and fails once ggrs no longer has the fault.
//!
//! | ggrs | so |
//! | --- | --- |
//! | panics when one of three leaves while the others hold different amounts of its input | it never sees anyone leave, and each roster gets a new session |
//! | panics on a wrong frame number | only checked packets reach it |
//! | takes five round trips to start | its handshake is answered on the spot |
//! | sends messages of its own by the real clock | only its inputs travel |
//! | does not repeat a right prediction as confirmed | inputs are noted as it uses them |
//! | drops a repeated first packet from a peer with input delay | it is given the empty frames before |
//! | packs three bytes or more for every frame | inputs travel as runs |

mod message;
mod socket;
#[cfg(test)]
mod tests;

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use ggrs::{GgrsError, GgrsRequest, P2PSession, PlayerType, SessionBuilder, SessionState};
use peercade_sim::{Input, MAX_SEATS, Match};

use self::message::Body;
use self::socket::Socket;
use crate::limits::{INPUT_DELAY_TICKS, LEAD_TICKS};
use crate::protocol::{InputPacket, InputRuns, ProtocolViolation, require};

/// How far a peer's inputs can be ahead of those that it has received.
const REACH_FRAMES: u32 = LEAD_TICKS + 1;

pub(super) struct GgrsConfig;

impl ggrs::Config for GgrsConfig {
    type Input = [u8; Input::BYTES];
    type InputPredictor = ButtonsStayHeld;
    type State = Arc<Match>;
    type Address = usize;
}

pub(super) struct ButtonsStayHeld;

impl ggrs::InputPredictor<[u8; Input::BYTES]> for ButtonsStayHeld {
    fn predict(previous: [u8; Input::BYTES]) -> [u8; Input::BYTES] {
        Input::held(Input::from_bytes(previous).buttons).to_bytes()
    }
}

/// People's inputs, by seat.
pub(super) type SeatInputs = [Input; MAX_SEATS as usize];

pub(super) struct GgrsSession {
    session: P2PSession<GgrsConfig>,
    socket: Socket,
    delay: u8,
    /// The inputs last used for each frame from the first unconfirmed one.
    used: VecDeque<SeatInputs>,
    confirmed_frames: u32,
}

impl GgrsSession {
    /// A running session, given the remote that has each handle, if one does. They are numbered from 0.
    pub fn start(
        remotes: impl Iterator<Item = Option<usize>>,
        delay: u8,
    ) -> Result<GgrsSession, GgrsError> {
        let mut remotes = Vec::from_iter(remotes);
        // Where only bots play, ggrs still wants one handle.
        remotes.resize(remotes.len().max(1), None);
        let never = Duration::from_secs(30 * 24 * 60 * 60);
        let mut builder = SessionBuilder::<GgrsConfig>::new()
            .with_num_players(remotes.len())?
            // Wider than our own window: ggrs keeps twice this many inputs to unpack against.
            .with_max_prediction_window(REACH_FRAMES as usize + 1)
            .with_input_delay(delay.into())
            .with_disconnect_timeout(never)
            .with_disconnect_notify_delay(never);
        for (handle, remote) in remotes.into_iter().enumerate() {
            builder =
                builder.add_player(remote.map_or(PlayerType::Local, PlayerType::Remote), handle)?;
        }
        let socket = Socket::default();
        let mut session = builder.start_p2p_session(socket.clone())?;
        // Each poll is one round trip of the handshake.
        (0..8).for_each(|_| session.poll_remote_clients());
        if session.current_state() != SessionState::Running {
            return Err(GgrsError::NotSynchronized);
        }
        Ok(GgrsSession { session, socket, delay, used: VecDeque::new(), confirmed_frames: 0 })
    }

    pub fn frame(&self) -> u32 {
        self.session.current_frame() as u32
    }

    pub fn delay(&self) -> u8 {
        self.delay
    }

    pub fn local_handles(&self) -> Vec<usize> {
        self.session.local_player_handles()
    }

    pub fn add_local_input(&mut self, handle: usize, input: Input) -> Result<(), GgrsError> {
        self.session.add_local_input(handle, input.to_bytes())
    }

    pub fn advance_frame(&mut self) -> Result<Vec<GgrsRequest<GgrsConfig>>, GgrsError> {
        self.session.advance_frame()
    }

    /// The first frame and the inputs that `remote` has not acknowledged, once after each frame.
    pub fn take_outgoing(&self, remote: usize) -> Option<(u32, InputRuns)> {
        self.socket.take_outgoing(remote)
    }

    /// Checks and takes a packet from `remote`, whose inputs are `needed` from that frame on.
    /// Gives the frame that the packet reaches up to.
    pub fn receive(
        &mut self,
        remote: usize,
        packet: &InputPacket,
        needed: u32,
    ) -> Result<u32, ProtocolViolation> {
        let &InputPacket { needs, start, ref inputs, delay, .. } = packet;
        let made = if self.frame() == 0 { 0 } else { self.frame() + u32::from(self.delay) };
        let count = inputs.frames();
        require(count <= 2 * REACH_FRAMES, "too many inputs")?;
        let seats = self.session.handles_by_address(remote).len();
        let is_whole = |(count, run): &(u8, Vec<u128>)| *count > 0 && run.len() == seats;
        require(inputs.0.iter().all(is_whole), "inputs for other seats")?;
        let end = start.saturating_add(count);
        require(needs <= made && delay <= INPUT_DELAY_TICKS, "a false acknowledgement")?;
        require(count > 0 && end <= needs + REACH_FRAMES, "inputs from the future")?;
        // The frames before a peer's first input are empty, and are not sent.
        let first = if needed == 0 { delay.into() } else { needed };
        require(start <= first, "a gap in its inputs")?;

        let (ack, handles) = (needs as i32 - 1, self.session.num_players());
        if end <= needed {
            self.socket.deliver(remote, Body::InputAck(ack));
        } else {
            if start > needed {
                let empty = InputRuns(vec![(start as u8, vec![0; seats])]);
                self.socket.deliver(remote, Body::input(handles, 0, &empty, ack));
            }
            self.socket.deliver(remote, Body::input(handles, start, inputs, ack));
        }
        self.session.poll_remote_clients();
        Ok(end)
    }

    /// Notes the inputs that ggrs uses for `frame`, and gives those that it used for it before.
    pub fn note_used(&mut self, frame: u32, inputs: SeatInputs) -> SeatInputs {
        match self.used.get_mut((frame - self.confirmed_frames) as usize) {
            Some(used) => std::mem::replace(used, inputs),
            None => *self.used.push_back_mut(inputs),
        }
    }

    /// The next frame's inputs, if they are final. Call it right after a frame, when ggrs has
    /// corrected all that it has inputs for.
    pub fn take_confirmed(&mut self) -> Option<SeatInputs> {
        let is_final = self.confirmed_frames as i32 <= self.session.confirmed_frame();
        self.used.pop_front_if(|_| is_final).inspect(|_| self.confirmed_frames += 1)
    }
}
