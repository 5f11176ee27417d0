//! The example game, and two versions of one game side by side.

use std::sync::Arc;
use std::time::Duration;

use peercade_rules::sticks::{Sticks, VERSIONS};
use peercade_session::netsim::{Network, Route};
use peercade_session::replay::{self, Playback, Replay};
use peercade_session::{Action, Entry, Event, Header, Player, Resume, Timeline};
use peercade_sim::{Game, Input, Level, Match, Seat, Settings, Setup};

fn start(game: &'static Game) -> Match {
    game.start(&Setup { seed: 0, seats: 2, settings: Settings::default() }).unwrap()
}

fn sticks(state: &Match) -> &Sticks {
    state.state().unwrap()
}

#[test]
fn the_page_quotes_the_example_as_it_is() {
    let page = include_str!("../../../../docs/adding-a-game.md");
    for file in
        [include_str!("../../src/sticks.rs"), include_str!("../../../client/src/games/sticks.rs")]
    {
        assert!(page.contains(&format!("```rust\n{file}```")), "the page lacks:\n{file}");
    }
}

#[test]
fn only_version_2_may_take_three_also_after_a_snapshot() {
    let left = VERSIONS.each_ref().map(|game| {
        let mut state = start(game).restore(&start(game).snapshot()).unwrap();
        state.step(&[sticks(&state).take(3).into(), Input::NONE]);
        sticks(&state).left
    });
    assert_eq!(left, [15, 12]);
}

#[test]
fn a_saved_match_of_version_1_is_played_on_and_replayed_by_version_1() {
    let players = vec![Player::Bot(Level::Easy); 2];
    let setup = start(&VERSIONS[0]).setup().clone();
    let timeline =
        Arc::new(Timeline::new(Header { game: "sticks".into(), version: 1, setup, players }));
    let mut network = Network::new(&VERSIONS, 1, Route::default(), 1);
    network.start(0, Entry::Offline);
    assert_eq!(network.view(0).unwrap().lobby.game.info.version, 2);
    network.act(
        0,
        Action::Resume(Resume { timeline, seats: vec![Seat(0)], id: None, practice: false }),
    );
    network.act(0, Action::Autopilot(Some(Level::Hard)));
    (0..600).for_each(|_| network.step(Duration::from_millis(50), |_| {}));

    let Some(Event::Recorded(recording)) = network.events(0).pop() else {
        panic!("it is not saved")
    };
    assert_eq!((recording.game.info.version, recording.result.finished), (1, true));
    let file = replay::write(&recording.timeline, recording.result.hash);
    let mut playback = Playback::new(&VERSIONS, Replay::read(&file).unwrap()).unwrap();
    assert!(playback.check(u32::MAX).unwrap());
    assert_eq!(playback.furthest().game().info.version, 1);
}
