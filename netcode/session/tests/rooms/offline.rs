//! Play at one screen, which takes the same path as play online.

use std::sync::Arc;

use peercade_session::*;
use peercade_sim::{Input, Level, Seat, Tick};

use crate::party::{Party, commands, route};
use crate::toy::{DROP_OUT, TICKS, numbered};

fn offline(people: u8) -> Party {
    let mut party = Party::empty(2, route(0, 0.0), 1);
    party.start(0, Entry::Offline);
    party.act(0, Action::LocalPlayers(people));
    party.host(HostAction::AddBot(Level::Easy));
    party.set(&TICKS, 300);
    party.begin(0..1);
    party.act(0, Action::Autopilot(None));
    party
}

#[test]
fn two_at_one_screen_play_and_a_tap_shorter_than_a_tick_counts_once() {
    let mut party = offline(2);
    party.run(100);
    party.act(0, Action::Buttons(Seat(1), 0b1001_0110));
    party.act(0, Action::Buttons(Seat(1), 0));
    party.act(0, Action::Command(Seat(0), numbered(7)));
    let from = party.play(0).confirmed.tick().0;
    let timeline = party.agreed_record(6000, &[0]);
    let pressed = (from..300)
        .filter_map(|tick| Some(timeline.inputs(Tick(tick))?[1]))
        .filter(|&input| input != Input::NONE);
    assert_eq!(pressed.collect::<Vec<_>>(), [Input::held(0b1001_0110)]);
    assert_eq!((commands(&timeline, 0), party.sent_bytes(0, 1)), (vec![7], 0));
}

#[test]
fn bots_play_alone_and_the_clock_stops_while_suspended() {
    let mut party = offline(0);
    party.act(0, Action::Suspend(true));
    let tick = party.play(0).drawn.tick();
    party.run(5000);
    assert_eq!((party.play(0).drawn.tick(), party.play(0).hold), (tick, Some(Hold::Suspended)));
    party.act(0, Action::Suspend(false));
    party.run(1000);
    assert!((59..=61).contains(&(party.play(0).drawn.tick() - tick)));
}

/// A match of one person and a bot, ended after two seconds.
fn cut_short() -> (Party, Arc<Recording>) {
    let mut party = offline(1);
    party.run(2000);
    party.host(HostAction::EndMatch);
    party.run(10);
    let recording = party.recordings(0).pop().unwrap();
    party.start(0, Entry::Offline);
    (party, recording)
}

fn controls(party: &Party) -> Vec<Control> {
    party.play(0).seats.iter().map(|seat| seat.control).collect()
}

#[test]
fn a_match_that_is_taken_over_is_practice_and_a_match_of_its_own() {
    let (mut party, saved) = cut_short();
    let timeline = Arc::new(saved.timeline.clone());
    party.act(
        0,
        Action::Resume(Resume { timeline, seats: vec![Seat(1)], id: None, practice: true }),
    );
    assert_eq!(controls(&party), [Control::Bot(Level::Medium), Control::Local(0)]);
    let whole = party.agreed_record(8000, &[0]);
    assert_eq!(
        (whole.end(), &whole.checkpoints[..2]),
        (Tick(300), &saved.timeline.checkpoints[..])
    );
    let later = &party.recordings(0)[1..];
    assert!(later.iter().all(|it| it.id != saved.id && !it.result.counts), "{later:?}");
}

#[test]
fn a_continued_match_is_the_same_match_and_the_next_has_its_players_and_options() {
    for next in [Action::Ready(true), Action::Host(HostAction::Restart)] {
        let (mut party, saved) = cut_short();
        party.host(HostAction::Game("slow".into()));
        party.act(0, Action::LocalPlayers(3));
        let (timeline, seats) = (Arc::new(saved.timeline.clone()), saved.seats.clone());
        let id = Some(saved.id);
        party.act(0, Action::Resume(Resume { timeline, seats, id, practice: false }));
        party.agreed_record(8000, &[0]);
        let last = party.recordings(0).pop().unwrap();
        assert_eq!((last.id, last.result.counts), (saved.id, true));

        party.act(0, next);
        let play = party.play(0);
        assert_ne!(play.id, saved.id);
        assert_eq!(controls(&party), [Control::Local(0), Control::Bot(Level::Easy)]);
        assert_eq!(play.drawn.setup().settings, saved.timeline.header.setup.settings);
        assert_eq!(play.drawn.game().info.id, "fast");
    }
}

#[test]
fn a_match_has_its_result_once_everyone_at_the_screen_is_out() {
    let mut party = offline(2);
    party.act(0, Action::Command(Seat(0), DROP_OUT));
    party.run(500);
    assert_eq!(party.play(0).result, None);
    party.act(0, Action::Command(Seat(1), DROP_OUT));
    party.agreed_record(100, &[0]);
    let result = party.play(0).result.unwrap();
    assert!(result.people_out && result.counts && result.winners.is_empty(), "{result:?}");
}

#[test]
fn a_continued_match_gives_a_seat_to_the_player_of_its_name() {
    let mut party = offline(2);
    party.act(0, Action::Suspend(true));
    party.run(100);
    let saved = party.recordings(0).pop().unwrap();
    party.start(0, Entry::Offline);
    party.act(0, Action::AddPlayer(LocalId(900), "Player 2".into()));
    let (timeline, seats) = (Arc::new(saved.timeline.clone()), saved.seats.clone());
    party.act(0, Action::Resume(Resume { timeline, seats, id: None, practice: false }));
    let players = party.play(0).seats.into_iter().map(|seat| Some(seat.player?.local.0));
    assert_eq!(Vec::from_iter(players), [Some(0), Some(900), None]);
}
