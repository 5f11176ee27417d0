//! Drivers in this process, with a game whose state is many times the largest WebRTC message.

use std::ops::RangeInclusive;
use std::sync::Arc;

use peercade_session::HostAction;
use peercade_session::{Action, Closed, Config, Control, Entry, Event, Identity, PlayView, Status};
use peercade_sim::{Game, Info, Input, Level, Seat, Settings, Setup, Simulation, Stat, SyncMode};
use peercade_tests::{Server, isolated, wait_for};
use peercade_transport::{Change, Driver, Invite, Network, entropy};
use serde::{Deserialize, Serialize};

use crate::party::{ROOM, timed};

const BALLAST_BYTES: usize = 400 << 10;
/// Further on than this, a newcomer gets a snapshot and not the inputs so far.
const LATE_TICK: u32 = 650;

/// The buttons on which the game panics.
const FAULTY_BUTTONS: u8 = 0xff;

static GAMES: &[Game] = &[Game::of::<Heavy>()];

/// A game that only counts, with ballast.
#[derive(Clone, Serialize, Deserialize)]
struct Heavy {
    steps: u32,
    ballast: Arc<String>,
}

impl Simulation for Heavy {
    const INFO: Info = Info {
        id: "heavy",
        name: "Heavy",
        version: 1,
        bots_version: 1,
        ticks_per_second: 60,
        default_mode: SyncMode::Lockstep,
        real_time: false,
        high_scores: false,
        settings: &[],
        presets: &[],
    };
    type Event = ();

    fn seats(_: &Settings) -> RangeInclusive<u8> {
        2..=2
    }

    fn new(_: &Setup) -> Heavy {
        Heavy {
            steps: 0,
            ballast: Arc::new("0123456789".chars().cycle().take(BALLAST_BYTES).collect()),
        }
    }

    fn step(&mut self, inputs: &[Input], _: &mut Vec<()>) {
        assert!(inputs[0].buttons != FAULTY_BUTTONS, "a fault in the rules");
        self.steps += 1;
    }

    fn surrender(&mut self, _: Seat, _: &mut Vec<()>) {}

    fn bot(&self, _: Seat, _: Level) -> Input {
        Input::NONE
    }

    fn winners(&self) -> Option<Vec<Seat>> {
        None
    }

    fn scores(&self) -> Vec<i64> {
        vec![0; 2]
    }

    fn stats(&self) -> Vec<(&'static str, Stat)> {
        Vec::new()
    }

    fn check(&self, _: &Setup) -> Result<(), &'static str> {
        Ok(())
    }
}

/// A driver in the lobby.
pub fn enter(server: &Server, games: &'static [Game], entry: Entry) -> Driver {
    let (identity, name) = (Identity::from_secret(entropy()), "Player".to_owned());
    let config = Config { games, identity, name, entry, spectate: false, entropy: entropy() };
    let invite = Invite::parse(&server.link(ROOM), None).unwrap();
    let network = Network::from(invite);
    let driver = Driver::start(config, Some(network), |_, _| {});
    wait_for("the lobby", || (driver.view().status == Status::Open).then_some(()));
    driver
}

fn start(server: &Server) -> [Driver; 2] {
    let players = [Entry::Create, Entry::Join].map(|entry| enter(server, GAMES, entry));
    players.iter().for_each(|player| player.act(Action::Ready(true)));
    players
}

/// Waits until `driver` has confirmed `tick`.
pub fn reach(driver: &Driver, tick: u32) -> PlayView {
    wait_for("a tick", || driver.view().play.clone().filter(|play| play.confirmed.tick().0 >= tick))
}

#[test]
fn a_large_snapshot_arrives_whole_while_play_goes_on() {
    isolated(|host| {
        let server = host.server(&[]);
        let players = start(&server);
        reach(&players[0], LATE_TICK);

        let late = timed("joining and fetching 400 KiB", || {
            let late = enter(&server, GAMES, Entry::Join);
            reach(&late, LATE_TICK);
            late
        });
        let seen = reach(&late, LATE_TICK).confirmed;
        let played = reach(&players[0], seen.tick().0);
        let ballast = |of: &peercade_sim::Match| of.state::<Heavy>().unwrap().ballast.clone();
        assert!(ballast(&seen) == ballast(&played.confirmed));
        assert_eq!(played.seats[1].control, Control::Remote);
    });
}

#[test]
fn a_player_who_says_goodbye_is_not_waited_for() {
    isolated(|host| {
        let server = host.server(&[]);
        let [ann, bob] = start(&server);
        reach(&ann, 30);
        // Without the server and without a goodbye, Ann would take it that she is cut off.
        drop(server);
        wait_for("the server's loss", || ann.view().signaling_down.clone());
        assert!(bob.leave().iter().any(|event| matches!(event, Event::Closed(Closed::Left))));
        let later = reach(&ann, 0).confirmed.tick().0 + 60;
        assert_eq!(reach(&ann, later).seats[1].control, Control::Absent);
    });
}

#[test]
fn a_panic_in_a_room_closes_it_with_the_cause_once_the_match_is_saved() {
    let (identity, name) = (Identity::from_secret(entropy()), "Player".to_owned());
    let (entry, entropy) = (Entry::Offline, entropy());
    let config = Config { games: GAMES, identity, name, entry, spectate: false, entropy };
    let (save, saved) = std::sync::mpsc::channel();
    let ann = Driver::start(config, None, move |_, change| {
        if let Change::Recorded(recording) = change {
            save.send(recording).unwrap();
        }
    });
    ann.act(Action::Host(HostAction::AddBot(Level::Easy)));
    ann.act(Action::Ready(true));
    let tick = reach(&ann, 10).confirmed.tick();
    ann.act(Action::Buttons(Seat(0), FAULTY_BUTTONS));
    let closed = Status::Closed(Closed::Fault("a fault in the rules".into()));
    wait_for("the fault", || (ann.view().status == closed).then_some(()));
    assert!(saved.try_iter().last().unwrap().timeline.end() >= tick);
    assert!(ann.leave().iter().any(|event| matches!(event, Event::Closed(_))));
}
