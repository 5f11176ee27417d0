//! A cup of the fast game, which seats eight, and the slow one, which there seats two.

use std::sync::Arc;

use peercade_session::cup::Cup;
use peercade_session::*;
use peercade_sim::Level;

use crate::party::{Party, reported, route};

fn start(party: &mut Party, games: &str) {
    party.host(HostAction::StartCup(games.split(' ').map(String::from).collect()));
}

fn in_cup(here: usize, peers: usize, games: &str) -> Party {
    let mut party = Party::lobby(here, peers, route(60, 0.02), 1);
    start(&mut party, games);
    party
}

fn offline() -> Party {
    let mut party = Party::empty(1, route(0, 0.0), 1);
    party.start(0, Entry::Offline);
    party
}

fn cup(party: &Party, peer: usize) -> Arc<Cup> {
    party.lobby_of(peer).cup.unwrap().cup
}

/// Each entrant's name, and a letter for each round: `x` if they got points in it.
fn attendance(cup: &Cup) -> Vec<String> {
    let line = |it: cup::Standing| {
        let rounds = it.rounds.iter().map(|points| if *points > Some(0) { 'x' } else { '-' });
        format!("{} {}", it.entrant.name, String::from_iter(rounds))
    };
    let mut lines = Vec::from_iter(cup.standings().into_iter().map(line));
    lines.sort();
    lines
}

#[test]
fn everyone_plays_every_round_and_nobody_sits_out_two_matches_running() {
    for people in [2, 3, 4] {
        let mut party = in_cup(people, people, "slow slow fast slow");
        let mut matches = Vec::new();
        while !cup(&party, 0).is_over() {
            matches.push(party.play_out(0..people));
        }
        assert_eq!(matches.len(), if people == 2 { 4 } else { 7 });
        for name in (0..people).map(|peer| format!("Peer {peer}")) {
            assert!(matches.windows(2).all(|two| two.concat().contains(&name)), "{matches:?}");
        }
        party.run(500);
        assert!((0..people).all(|peer| cup(&party, peer) == cup(&party, 0)));
        let expected = Vec::from_iter((0..people).map(|peer| format!("Peer {peer} xxxx")));
        assert_eq!(attendance(&cup(&party, 0)), expected);
    }
}

#[test]
fn a_game_that_would_take_three_heats_is_left_out() {
    let mut party = in_cup(5, 5, "slow");
    party.run(500);
    let lobby = party.lobby_of(4);
    assert_eq!((lobby.game.info.id, lobby.cup.unwrap().left_out), ("fast", Some("slow")));
    assert_eq!(party.play_out(0..5).len(), 5);
    assert!(cup(&party, 0).is_over() && cup(&party, 0).games == ["fast"]);
}

#[test]
fn a_latecomer_joins_the_next_round_and_not_the_next_heat() {
    let mut party = in_cup(3, 4, "slow fast");
    party.play_out(0..3);
    party.join(3);
    assert_eq!(party.lobby_of(3).cup.unwrap().heat, (2, 2));
    assert_eq!(party.play_out(0..4), ["Peer 2", "Medium bot"]);
    party.play_out(0..4);
    assert_eq!(attendance(&cup(&party, 3)), ["Peer 0 xx", "Peer 1 xx", "Peer 2 xx", "Peer 3 -x"]);
}

#[test]
fn the_standings_survive_a_reload_and_the_hosts_leaving_in_the_middle_of_a_match() {
    let mut party = in_cup(3, 3, "fast fast fast");
    party.play_out(0..3);
    let first = cup(&party, 0).heats[0].clone();
    party.start(2, Entry::Join);
    party.within(10_000, "it has them", |it| {
        it.lobby_of(2).cup.is_some_and(|it| it.cup.heats == [first.clone()])
    });
    party.run(1000);
    party.begin(0..3);
    party.act(0, Action::Leave);
    party.within(20_000, "round 2 is scored", |party| cup(party, 2).round == 2);
    party.play_out(1..3);
    party.run(500);
    assert_eq!((cup(&party, 1), &cup(&party, 2).heats[0]), (cup(&party, 2), &first));
    assert_eq!(attendance(&cup(&party, 2)), ["Peer 0 x--", "Peer 1 xxx", "Peer 2 xxx"]);
}

#[test]
fn a_heat_that_is_ended_is_played_again_and_one_whose_players_have_gone_is_not_waited_for() {
    let mut party = in_cup(4, 4, "slow fast");
    party.run(500);
    party.begin(0..4);
    party.host(HostAction::EndMatch);
    assert_eq!(party.play_out(0..4), ["Peer 0", "Peer 1"]);
    [2, 3].into_iter().for_each(|peer| party.act(peer, Action::Leave));
    party.within(5000, "the cup goes on", |party| party.lobby_of(1).game.info.id == "fast");
    assert_eq!(cup(&party, 1).round, 1);
}

#[test]
fn offline_it_is_played_against_bots_and_never_has_a_heat_of_bots_alone() {
    let mut party = offline();
    start(&mut party, "fast slow");
    assert_eq!(party.lobby_of(0).blocker, Some(Blocker::TooFew(1)));
    [Level::Easy; 2].into_iter().for_each(|level| party.host(HostAction::AddBot(level)));
    assert_eq!([(); 2].map(|()| party.play_out(0..1).len()), [3, 3]);
    assert_eq!(attendance(&cup(&party, 0)), ["Easy bot 2 xx", "Easy bot xx", "Peer 0 xx"]);
}

#[test]
fn a_cup_that_was_cut_short_goes_on_with_its_players_and_its_match() {
    let mut party = offline();
    party.act(0, Action::AddPlayer(LocalId(900), "Bo".into()));
    party.host(HostAction::AddBot(Level::Hard));
    start(&mut party, "fast fast fast");
    party.play_out(0..1);
    party.begin(0..1);
    party.act(0, Action::Suspend(true));
    party.run(100);
    let (saved, running) = (cup(&party, 0), party.recordings(0).pop().unwrap());

    let mut party = offline();
    let (timeline, seats) = (Arc::new(running.timeline.clone()), running.seats.clone());
    party.act(0, Action::Resume(Resume { timeline, seats, id: Some(running.id), practice: false }));
    party.host(HostAction::ResumeCup(saved));
    assert_eq!(party.play(0).seats[1].player.unwrap().local, LocalId(900));
    party.within(10_000, "round 2 is scored", |party| cup(party, 0).round == 2);
    party.play_out(0..1);
    assert_eq!(attendance(&cup(&party, 0)), ["Bo xxx", "Hard bot xxx", "Peer 0 xxx"]);
}

#[test]
fn the_cup_picks_the_games_until_it_is_over() {
    let mut party = in_cup(2, 2, "fast");
    party.host(HostAction::Game("slow".into()));
    start(&mut party, &["fast"; 8].join(" "));
    party.play_out(0..2);
    let refusals = reported!(party, 0, Event::Refused(why) => &why[..20]);
    assert_eq!(refusals, ["the cup decides that", "a cup has from 1 to "]);
    party.host(HostAction::Game("slow".into()));
    assert!(party.lobby_of(0).cup.is_none());
}
