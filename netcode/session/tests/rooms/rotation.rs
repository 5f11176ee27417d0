//! Who plays when more want to than there are seats, and what they vote for.

use peercade_session::netsim::Network;
use peercade_session::*;

use crate::party::{Party, reported, route};
use crate::toy::TICKS;

/// A room whose short matches seat two.
fn crowded(here: usize, peers: usize) -> Party {
    let mut party = Party::lobby(here, peers, route(40, 0.0), 1);
    party.set(&TICKS, 90);
    party.host(HostAction::MaxPlayers(2));
    party
}

/// The numbers in names such as `Peer 3`.
fn numbers<'a>(names: impl IntoIterator<Item = &'a String>) -> String {
    names.into_iter().map(|name| name.trim_start_matches("Peer ")).collect()
}

fn queue(party: &Party, peer: usize) -> String {
    numbers(party.lobby_of(peer).queue().into_iter().map(|player| &player.name))
}

#[test]
fn those_who_waited_longest_play_next_and_everyone_sees_the_queue() {
    let mut party = crowded(5, 5);
    let matches = [(); 5].map(|()| numbers(&party.play_out(0..5)));
    assert_eq!(matches, ["01", "23", "04", "12", "34"]);
    assert!((0..5).all(|peer| queue(&party, peer) == "234"));
}

#[test]
fn a_newcomer_waits_behind_those_who_sat_out_and_ahead_of_those_who_played() {
    let mut party = crowded(4, 5);
    party.play_out(0..4);
    party.join(4);
    party.run(500);
    assert_eq!(queue(&party, 0), "401");
}

#[test]
fn a_restart_keeps_the_players_and_a_new_host_the_queue() {
    let mut party = Party::lobby(5, 5, route(40, 0.0), 1);
    party.host(HostAction::MaxPlayers(2));
    party.begin(0..5);
    party.host(HostAction::Restart);
    party.run(500);
    assert_eq!(numbers(party.play(4).seats.iter().map(|seat| &seat.name)), "01");
    party.act(0, Action::Leave);
    party.run(2000);
    assert_eq!(queue(&party, 3), "41");
}

#[test]
fn the_winner_stays_and_the_others_take_turns() {
    let mut party = crowded(4, 4);
    party.host(HostAction::Rotation(Rotation::WinnerStays));
    let mut last = party.play_out(0..4);
    for challenger in ["Peer 2", "Peer 3"] {
        let winner = last.remove(party.play(0).result.unwrap().winners[0].index());
        last = party.play_out(0..4);
        assert!(last.contains(&winner) && last.contains(&challenger.into()), "{last:?}");
    }
}

#[test]
fn the_host_seats_people_by_hand_up_to_the_games_seats() {
    let mut party = crowded(4, 4);
    let pick = |peer, picked| HostAction::Pick(Network::key(peer).into(), picked);
    party.host(HostAction::Rotation(Rotation::ByHand));
    [pick(3, true), pick(0, false), pick(3, true)].into_iter().for_each(|it| party.host(it));
    assert_eq!([(); 2].map(|()| numbers(&party.play_out(0..4))), ["13", "13"]);
    assert_eq!(reported!(party, 0, Event::Refused(why) => why), ["every seat is taken"]);
}

#[test]
fn everyone_sees_the_votes_until_a_match_begins() {
    let mut party = crowded(3, 3);
    party.act(1, Action::Vote(LocalId::OWNER, Some("Slow".into())));
    party.act(2, Action::Vote(LocalId::OWNER, Some("chess".into())));
    party.run(500);
    let votes = |party: &Party| Vec::from_iter(party.lobby_of(2).players().map(|it| it.vote));
    assert_eq!(votes(&party), [None, Some("slow"), None]);
    assert_eq!(reported!(party, 2, Event::Refused(why) => why), ["there is no game \"chess\""]);
    party.play_out(0..3);
    assert_eq!(votes(&party), [None; 3]);
}
