//! Play at one screen, which takes the same path as play online.

use peercade_session::*;
use peercade_sim::{Input, Level, Seat, Tick};

use crate::party::{Party, commands, reported, route};
use crate::toy::{TICKS, numbered};

fn offline(people: u8) -> Party {
    let mut party = Party::empty(2, route(0, 0.0), 1);
    party.start(0, Entry::Offline);
    party.host(HostAction::LocalPlayers(people));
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

#[test]
fn a_match_that_was_cut_short_is_recorded_and_can_be_taken_over() {
    let mut party = offline(1);
    party.run(2000);
    party.host(HostAction::EndMatch);
    party.run(10);
    let cut_short = reported!(party, 0, Event::Recorded(timeline, _) => timeline.clone()).remove(0);
    party.act(0, Action::TakeOver(cut_short.clone(), vec![Seat(1)]));
    let controls: Vec<_> = party.play(0).seats.iter().map(|seat| seat.control).collect();
    assert_eq!(controls, [Control::Bot(Level::Medium), Control::Local(0)]);
    let whole = party.agreed_record(8000, &[0]);
    assert_eq!((whole.end(), &whole.checkpoints[..2]), (Tick(300), &cut_short.checkpoints[..]));
    assert!(!party.play(0).result.unwrap().counts);
}
