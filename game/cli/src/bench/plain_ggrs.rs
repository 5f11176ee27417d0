//! ggrs as it comes, to compare with. It reads the real clock, so all its sessions run side by
//! side in real time, with no game in them.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use ggrs::{GgrsRequest, Message, P2PSession, PlayerType, SessionBuilder, SessionState};
use peercade_session::netsim::Route;
use peercade_sim::{Hash, codec};
use serde::Serialize;

const TICK: Duration = Duration::from_nanos(1_000_000_000 / 60);
const MOST_HANDSHAKE: Duration = Duration::from_secs(60);

#[derive(Serialize)]
pub struct Figures {
    pub speed: f64,
    pub payload_bytes_per_s: u64,
}

struct Plain;

impl ggrs::Config for Plain {
    type Input = [u8; 8];
    type InputPredictor = ggrs::PredictRepeatLast;
    type State = ();
    type Address = usize;
}

#[derive(Default)]
struct Air {
    /// When each packet arrives, where, and from whom.
    packets: Vec<(Instant, usize, usize, Message)>,
    sent_packets: u64,
    sent_bytes: u64,
}

struct Socket {
    me: usize,
    route: Route,
    air: Rc<RefCell<Air>>,
}

impl ggrs::NonBlockingSocket<usize> for Socket {
    fn send_to(&mut self, message: &Message, &to: &usize) {
        let mut air = self.air.borrow_mut();
        air.sent_packets += 1;
        air.sent_bytes += codec::encode(message).len() as u64;
        let chance = |salt: u8| {
            Hash::of(&codec::encode(&(air.sent_packets, salt))).0 as f64 / u64::MAX as f64
        };
        let Route { delay, jitter, loss, .. } = self.route;
        let arrival = Instant::now() + delay + jitter.mul_f64(2.0 * chance(0)) - jitter;
        if chance(1) >= loss {
            air.packets.push((arrival, to, self.me, message.clone()));
        }
    }

    fn receive_all_messages(&mut self) -> Vec<(usize, Message)> {
        let (now, mut air) = (Instant::now(), self.air.borrow_mut());
        let arrived = air.packets.extract_if(.., |(at, to, ..)| *to == self.me && *at <= now);
        arrived.map(|(_, _, from, message)| (from, message)).collect()
    }
}

struct Group {
    sessions: Vec<P2PSession<Plain>>,
    air: Rc<RefCell<Air>>,
}

impl Group {
    fn new(route: Route, peers: usize, lockstep: bool) -> Result<Group> {
        let air = Rc::new(RefCell::new(Air::default()));
        let sessions = (0..peers).map(|me| {
            let mut builder = SessionBuilder::<Plain>::new().with_num_players(peers)?;
            if lockstep {
                // Its lockstep needs a delay that covers the trip.
                let delay = (route.delay + route.jitter).div_duration_f32(TICK).ceil() as usize + 1;
                builder = builder.with_max_prediction_window(0).with_input_delay(delay);
            }
            for peer in 0..peers {
                let kind = if peer == me { PlayerType::Local } else { PlayerType::Remote(peer) };
                builder = builder.add_player(kind, peer)?;
            }
            Ok(builder.start_p2p_session(Socket { me, route, air: air.clone() })?)
        });
        Ok(Group { sessions: sessions.collect::<Result<_>>()?, air })
    }

    fn tick(&mut self) -> Result<()> {
        for (me, session) in self.sessions.iter_mut().enumerate() {
            let buttons = (session.current_frame() as usize + 7 * me) / 20 % 4;
            session.add_local_input(me, [1 << buttons, 0, 0, 0, 0, 0, 0, 0])?;
            for request in session.advance_frame()? {
                if let GgrsRequest::SaveGameState { cell, frame } = request {
                    cell.save(frame, Some(()), None);
                }
            }
        }
        Ok(())
    }

    fn figures(&self, ticks: u32) -> Figures {
        let frames = self.sessions.iter().map(P2PSession::current_frame).min().unwrap_or_default();
        let links = self.sessions.len() * (self.sessions.len() - 1);
        let bytes = self.air.borrow().sent_bytes as f64 / links as f64;
        Figures {
            speed: f64::from(frames) / f64::from(ticks),
            payload_bytes_per_s: (bytes / (TICK * ticks).as_secs_f64()) as u64,
        }
    }
}

/// For each route, the figures with ggrs's defaults and with its own lockstep.
pub fn measure(routes: &[Route], peers: usize, length: Duration) -> Result<Vec<[Figures; 2]>> {
    let pair =
        |&route: &Route| Ok([Group::new(route, peers, false)?, Group::new(route, peers, true)?]);
    let mut groups: Vec<_> = routes.iter().map(pair).collect::<Result<_>>()?;
    // Gives whether all are past their handshakes.
    let poll = |groups: &mut [[Group; 2]]| {
        std::thread::sleep(Duration::from_millis(2));
        let sessions = groups.as_flattened_mut().iter_mut().flat_map(|group| &mut group.sessions);
        sessions.fold(true, |all, session| {
            session.poll_remote_clients();
            all && session.current_state() == SessionState::Running
        })
    };
    let start = Instant::now();
    while !poll(&mut groups) {
        ensure!(start.elapsed() < MOST_HANDSHAKE, "plain ggrs did not finish its handshakes");
    }
    groups.as_flattened().iter().for_each(|group| group.air.borrow_mut().sent_bytes = 0);

    let (start, ticks) = (Instant::now(), length.div_duration_f64(TICK) as u32);
    for tick in 0..ticks {
        while start.elapsed() < TICK * tick {
            poll(&mut groups);
        }
        groups.as_flattened_mut().iter_mut().try_for_each(Group::tick)?;
    }
    Ok(groups.iter().map(|pair| pair.each_ref().map(|group| group.figures(ticks))).collect())
}
