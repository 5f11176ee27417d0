//! The faults of plain ggrs. When one of these tests fails, its workaround can go.

use std::cell::RefCell;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;

use ggrs::InputStatus;

use super::*;

/// A plain session with local handle 0. The test plays its remotes, each at its handle's address.
struct Plain {
    session: P2PSession<GgrsConfig>,
    socket: TestSocket,
}

#[derive(Clone, Default)]
struct TestSocket {
    incoming: Rc<RefCell<Vec<(usize, ggrs::Message)>>>,
    sent: Rc<RefCell<Vec<(usize, Body)>>>,
}

impl ggrs::NonBlockingSocket<usize> for TestSocket {
    fn send_to(&mut self, message: &ggrs::Message, &to: &usize) {
        let body = Body::of(message).expect("the copy of ggrs's layout is right");
        self.sent.borrow_mut().push((to, body));
    }

    fn receive_all_messages(&mut self) -> Vec<(usize, ggrs::Message)> {
        self.incoming.take()
    }
}

impl Plain {
    /// A running session, and how many round trips that took.
    fn start(players: usize) -> (Plain, usize) {
        let mut builder = SessionBuilder::new().with_num_players(players).unwrap();
        for handle in 0..players {
            let kind = if handle == 0 { PlayerType::Local } else { PlayerType::Remote(handle) };
            builder = builder.add_player(kind, handle).unwrap();
        }
        let socket = TestSocket::default();
        let mut plain =
            Plain { session: builder.start_p2p_session(socket.clone()).unwrap(), socket };
        plain.session.poll_remote_clients();
        let mut trips = 0;
        while plain.session.current_state() != SessionState::Running {
            trips += 1;
            for (to, body) in plain.socket.sent.take() {
                if let Body::SyncRequest(number) = body {
                    plain.receive(to, Body::SyncReply(number));
                }
            }
        }
        (plain, trips)
    }

    fn receive(&mut self, from: usize, body: Body) {
        self.socket.incoming.borrow_mut().push((from, body.into_message().unwrap()));
        self.session.poll_remote_clients();
    }

    /// Receives this many empty inputs.
    fn receive_inputs(&mut self, from: usize, start: u32, frames: u8) {
        let inputs = InputRuns(vec![(frames, vec![0])]);
        self.receive(from, Body::input(self.session.num_players(), start, &inputs, -1));
    }

    /// Takes a frame, and gives the status of the last handle's input in each frame that was run.
    fn advance(&mut self) -> Vec<InputStatus> {
        self.session.add_local_input(0, [0; Input::BYTES]).unwrap();
        let mut statuses = Vec::new();
        for request in self.session.advance_frame().unwrap() {
            match request {
                GgrsRequest::SaveGameState { cell, frame } => cell.save(frame, None, None),
                GgrsRequest::LoadGameState { .. } => {}
                GgrsRequest::AdvanceFrame { inputs } => {
                    statuses.extend(inputs.last().map(|it| it.1))
                }
            }
        }
        statuses
    }
}

#[test]
fn ggrs_panics_when_a_third_peer_has_less_of_a_leavers_input() {
    let (mut plain, _) = Plain::start(3);
    for frame in 0..20 {
        [1, 2].into_iter().for_each(|from| plain.receive_inputs(from, frame, 1));
        plain.advance();
    }
    let statuses = vec![(false, 19), (false, 19), (true, 5)];
    plain
        .receive(1, Body::Input { statuses, disconnect: false, start: 20, ack: 19, bytes: vec![] });
    assert!(catch_unwind(AssertUnwindSafe(|| plain.advance())).is_err());
}

#[test]
fn ggrs_panics_on_inputs_from_the_future() {
    let (mut plain, _) = Plain::start(2);
    assert!(catch_unwind(AssertUnwindSafe(|| plain.receive_inputs(1, 0, 200))).is_err());
}

#[test]
fn ggrs_takes_five_round_trips_to_start() {
    assert_eq!(Plain::start(2).1, 5);
}

#[test]
fn ggrs_sends_messages_by_the_real_clock() {
    let (mut plain, _) = Plain::start(2);
    plain.socket.sent.take();
    std::thread::sleep(Duration::from_millis(250));
    plain.session.poll_remote_clients();
    assert!(plain.socket.sent.take().iter().any(|(_, it)| matches!(it, Body::QualityReport(..))));
}

#[test]
fn ggrs_does_not_repeat_a_right_prediction_as_confirmed() {
    let (mut plain, _) = Plain::start(2);
    assert_eq!(plain.advance(), [InputStatus::Predicted]);
    plain.receive_inputs(1, 0, 1);
    assert_eq!(plain.advance(), [InputStatus::Predicted]);
    assert_eq!(plain.session.confirmed_frame(), 0);
}

#[test]
fn ggrs_drops_a_repeated_first_packet_from_a_peer_with_input_delay() {
    let (mut plain, _) = Plain::start(2);
    plain.receive_inputs(1, 2, 1);
    plain.receive_inputs(1, 2, 2);
    let acks = plain.socket.sent.take().into_iter().filter_map(|(_, body)| match body {
        Body::InputAck(frame) => Some(frame),
        _ => None,
    });
    assert_eq!(acks.max(), Some(2));
}

#[test]
fn ggrs_packs_three_bytes_or_more_for_every_frame() {
    let (mut plain, _) = Plain::start(2);
    (0..6).for_each(|_| drop(plain.advance()));
    let mut packed = plain.socket.sent.take().into_iter().filter_map(|(_, body)| match body {
        Body::Input { bytes, .. } => Some(bytes),
        _ => None,
    });
    let packed = packed.next_back().unwrap();
    assert_eq!(message::unpack(&packed), Some(InputRuns(vec![(6, vec![0])])));
    assert!(packed.len() >= 3 * 6);
}
