//! A room of the real games on a simulated network.

use std::time::Duration;

use peercade_rules::GAMES;
use peercade_session::netsim::{Network, Route};
use peercade_session::{
    Action, Control, Entry, Event, HostAction, PlayView, Recording, Status, View,
};
use peercade_sim::{Game, Level, Setup, SyncMode};

const STEP: Duration = Duration::from_millis(20);
/// The longest from the last fault's end until all play again: a freeze, then the longest backoff.
pub const RECOVERY: Duration = Duration::from_secs(50);

/// Peers whose seats bots steer, and all that each has reported.
pub struct SimRoom {
    pub network: Network,
    pub events: Vec<Vec<Event>>,
}

impl SimRoom {
    pub fn playing(game: &Game, setup: Setup, mode: SyncMode, route: Route) -> SimRoom {
        let (players, seed) = (usize::from(setup.seats), setup.seed);
        let network = Network::new(GAMES, players, route, seed);
        let mut room = SimRoom { network, events: vec![Vec::new(); players] };
        room.network.start(0, Entry::Create);
        room.network.act(0, Action::Host(HostAction::Game(game.info.id.into())));
        room.network.act(0, Action::Host(HostAction::Settings(setup.settings)));
        room.network.act(0, Action::Host(HostAction::Mode(mode)));
        for peer in 1..players {
            room.restart(peer);
            room.until(RECOVERY, "it is in", |room| {
                room.network.view(peer).unwrap().status == Status::Open
            });
        }
        (0..players).for_each(|peer| room.network.act(peer, Action::Ready(true)));
        room.until(RECOVERY, "all play", |room| room.is_played_by(&Vec::from_iter(0..players)));
        room
    }

    pub fn restart(&mut self, peer: usize) {
        self.network.start(peer, Entry::Join);
    }

    pub fn step(&mut self) {
        self.network.step(STEP, |_| {});
        for (peer, events) in self.events.iter_mut().enumerate() {
            let new = self.network.events(peer);
            if new.iter().any(|event| matches!(event, Event::Joined)) {
                self.network.act(peer, Action::Autopilot(Some(Level::Medium)));
            }
            events.extend(new);
        }
    }

    #[track_caller]
    pub fn until(
        &mut self,
        limit: Duration,
        what: &str,
        mut done: impl FnMut(&mut SimRoom) -> bool,
    ) {
        let deadline = self.network.now() + limit;
        while !done(self) {
            assert!(self.network.now() < deadline, "too late: {what}\n{}", self.describe());
            (0..5).for_each(|_| self.step());
        }
    }

    /// A line for each running peer.
    fn describe(&self) -> String {
        let line = |view: View| {
            let play = view.play.map(|it| {
                let controls = Vec::from_iter(it.seats.into_iter().map(|seat| seat.control));
                (it.confirmed.tick(), it.hold, controls, it.result)
            });
            format!("{:?}, hosting: {}, {play:?}\n", view.status, view.lobby.hosting)
        };
        (0..self.events.len()).filter_map(|peer| self.network.view(peer)).map(line).collect()
    }

    /// Whether exactly these peers hold their seats and play on.
    pub fn is_played_by(&self, peers: &[usize]) -> bool {
        let is_on = |play: PlayView| {
            let is_played =
                |&at: &usize| matches!(play.seats[at].control, Control::Local(_) | Control::Remote);
            play.hold.is_none() && (0..play.seats.len()).filter(is_played).eq(peers.iter().copied())
        };
        peers.iter().all(|&peer| self.network.view(peer).and_then(|it| it.play).is_some_and(is_on))
    }

    /// The recording of the result that a peer shows.
    pub fn last_record(&self, peer: usize) -> Option<&Recording> {
        let result = self.network.view(peer)?.play?.result?;
        self.events[peer].iter().rev().find_map(|event| match event {
            Event::Recorded(recording) if recording.result == result => Some(&**recording),
            _ => None,
        })
    }
}
