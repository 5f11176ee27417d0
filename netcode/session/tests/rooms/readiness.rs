//! No match begins that its players did not ask for.

use peercade_session::*;
use peercade_sim::Level;

use crate::party::{Party, ms, route};

/// Three in a lobby with a bot, of whom these have said Ready.
fn lobby(ready: &[usize]) -> Party {
    let mut party = Party::lobby(3, 3, route(80, 0.0), 1);
    party.host(HostAction::AddBot(Level::Easy));
    ready.iter().for_each(|&peer| party.act(peer, Action::Ready(true)));
    party.run(500);
    party
}

#[track_caller]
fn expect_no_match(mut party: Party) {
    party.run(20_000);
    assert!((0..3).filter_map(|peer| party.view(peer)).all(|view| view.play.is_none()));
}

#[test]
fn a_ready_guest_who_comes_to_host_has_not_pressed_start() {
    let mut party = lobby(&[1, 2]);
    party.crash(0);
    party.within(8000, "another hosts", |party| party.lobby_of(1).hosting);
    expect_no_match(party);
}

#[test]
fn a_ready_guest_whose_device_sleeps_begins_no_match_alone() {
    let mut party = lobby(&[1]);
    party.freeze(1, ms(10_000));
    party.cut(&[1], &[0, 2], true);
    party.run(20_000);
    party.cut(&[1], &[0, 2], false);
    expect_no_match(party);
}

#[test]
fn a_host_who_waits_for_a_guest_does_not_begin_because_that_guest_drops() {
    let mut party = lobby(&[0, 1]);
    party.crash(2);
    expect_no_match(party);
}

#[test]
fn those_who_are_ready_begin_once_the_last_one_says_goodbye() {
    let mut party = lobby(&[0, 1]);
    party.act(2, Action::Leave);
    party.expect_players(8000, &[0, 1]);
}

#[test]
fn ready_lapses_when_the_host_picks_another_game() {
    let mut party = lobby(&[1, 2]);
    party.host(HostAction::Game("slow".into()));
    party.act(0, Action::Ready(true));
    party.run(500);
    let ready: Vec<_> = party.lobby_of(1).members.iter().map(|member| member.ready).collect();
    assert_eq!(ready, [true, false, false]);
    expect_no_match(party);
}
