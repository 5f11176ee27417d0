//! The real games under random faults, in virtual time.

use std::time::Duration;

use peercade_rules::GAMES;
use peercade_session::View;
use peercade_session::netsim::{Fault, Network, Route, for_seeds};
use peercade_session::replay::{self, Playback, Replay};
use peercade_session::{Action, Control, Entry, Event, HostAction, PlayView, Recording, Status};
use peercade_sim::{Command, Game, Level, Seat, Settings, SyncMode};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

const STEP: Duration = Duration::from_millis(20);
/// The longest from the last fault's end until all play again: a freeze, then the longest backoff.
const RECOVERY: Duration = Duration::from_secs(50);

#[test]
fn every_game_ends_on_one_record_whatever_happens() {
    for_seeds(0..24, trial);
}

mod full {
    #[test]
    fn every_game_ends_on_one_record_whatever_happens() {
        super::for_seeds(24..600, super::trial);
    }
}

#[test]
fn in_every_game_the_others_go_on_within_five_seconds_and_a_restart_has_its_seat_within_five() {
    let route = Route { delay: Duration::from_millis(75), ..Route::default() };
    for game in GAMES {
        let mut room = SimRoom::playing(game, 2, game.info.default_mode, route, 1);
        room.network.crash(1);
        room.until(Duration::from_secs(5), "a bot has the seat", |room| room.is_played_by(&[0]));
        room.restart(1);
        room.until(Duration::from_secs(5), "the seat is back", |room| room.is_played_by(&[0, 1]));
    }
}

fn trial(seed: u64) {
    let mut rng = Pcg64::seed_from_u64(seed);
    let game = Game::newest(GAMES, GAMES[seed as usize % GAMES.len()].info.id).unwrap();
    let players =
        usize::from(rng.random_range(2..=*game.seats(&Settings::default()).end().min(&5)));
    let delay = Duration::from_millis(rng.random_range(5..125));
    let (jitter, loss) = (delay / 2, rng.random_range(0.0..0.15));
    let route = Route { delay, jitter, loss, duplicates: 0.05, blocked: false };
    let mode = SyncMode::ALL[rng.random_range(..2_usize)];
    let mut room = SimRoom::playing(game, players, mode, route, seed);

    // One keeps running, since somebody has to remember the match.
    let everyone = Vec::from_iter(0..players);
    let mut frail = everyone.clone();
    frail.remove(rng.random_range(..players));
    for _ in 0..rng.random_range(2..6) {
        let fault = Fault::random(&mut rng, &frail, players);
        println!("seed {seed}, {game:?} at {:?}: {fault:?}", room.network.now());
        room.network.inflict(&fault);
        (0..rng.random_range(0..200)).for_each(|_| room.step());
    }
    room.network.inflict(&Fault::Heal);
    // A peer that was told to leave takes a moment over it.
    (0..200).for_each(|_| room.step());
    room.until(RECOVERY, "all play again, or it is over", |room| {
        for &peer in &everyone {
            if room.network.view(peer).is_none_or(|it| matches!(it.status, Status::Closed(_))) {
                room.restart(peer);
            }
        }
        room.is_played_by(&everyone) || everyone.iter().all(|&it| room.last_record(it).is_some())
    });

    for &peer in &everyone {
        room.network.act(peer, Action::Command(Seat(peer as u8), Command::SURRENDER));
    }
    room.until(RECOVERY, "all have one record", |room| {
        let record = |peer| room.last_record(peer).map(|it| (&it.timeline, it.result.hash));
        record(0).is_some() && everyone.iter().all(|&peer| record(peer) == record(0))
    });
    assert!(!room.events.iter().flatten().any(|event| matches!(event, Event::Desync(_))));
    let Recording { timeline, result, .. } = room.last_record(0).unwrap();
    let file = Replay::read(&replay::write(timeline, result.hash)).unwrap();
    assert!(Playback::new(GAMES, file).unwrap().check(u32::MAX).unwrap());
}

/// Peers whose seats bots steer, and all that each has reported.
struct SimRoom {
    network: Network,
    events: Vec<Vec<Event>>,
}

impl SimRoom {
    fn playing(game: &Game, players: usize, mode: SyncMode, route: Route, seed: u64) -> SimRoom {
        let network = Network::new(GAMES, players, route, seed);
        let mut room = SimRoom { network, events: vec![Vec::new(); players] };
        room.network.start(0, Entry::Create);
        room.network.act(0, Action::Host(HostAction::Game(game.info.id.into())));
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

    fn restart(&mut self, peer: usize) {
        self.network.start(peer, Entry::Join);
    }

    fn step(&mut self) {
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
    fn until(&mut self, limit: Duration, what: &str, mut done: impl FnMut(&mut SimRoom) -> bool) {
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
    fn is_played_by(&self, peers: &[usize]) -> bool {
        let is_on = |play: PlayView| {
            let is_played =
                |&at: &usize| matches!(play.seats[at].control, Control::Local(_) | Control::Remote);
            play.hold.is_none() && (0..play.seats.len()).filter(is_played).eq(peers.iter().copied())
        };
        peers.iter().all(|&peer| self.network.view(peer).and_then(|it| it.play).is_some_and(is_on))
    }

    /// The recording of the result that a peer shows.
    fn last_record(&self, peer: usize) -> Option<&Recording> {
        let result = self.network.view(peer)?.play?.result?;
        self.events[peer].iter().rev().find_map(|event| match event {
            Event::Recorded(recording) if recording.result == result => Some(&**recording),
            _ => None,
        })
    }
}
