//! Coming in, the host's controls, and chat.

use std::ops::RangeInclusive;

use peercade_session::netsim::Network;
use peercade_session::netsim::Tampering;
use peercade_session::*;
use peercade_sim::{Game, Level};

use crate::party::{Party, reported, route};
use crate::toy::Toy;

/// A dead link in the lobby is noticed after 3 s, and the others are then told.
const NOTICED_MS: u64 = 3300;

fn lobby(here: usize, peers: usize) -> Party {
    Party::lobby(here, peers, route(40, 0.0), 1)
}

fn hosts(party: &Party, peers: RangeInclusive<usize>) -> Vec<usize> {
    peers.filter(|&peer| party.lobby_of(peer).hosting).collect()
}

#[test]
fn an_empty_room_or_a_missing_server_is_named_within_five_seconds() {
    let mut party = Party::empty(2, route(40, 0.0), 1);
    party.start(0, Entry::Join);
    party
        .within(5000, "it gives up", |party| party.status(0) == Status::Closed(Closed::NoSuchRoom));

    let identity = Identity::from_secret([0; 32]);
    let config = Config {
        games: &crate::toy::GAMES,
        identity,
        name: " ".into(),
        entry: Entry::Create,
        spectate: false,
        entropy: [0; 32],
    };
    let mut room = Room::new(crate::party::ms(0), config);
    (0..50).for_each(|step| room.advance(crate::party::ms(100 * step)));
    assert!(matches!(room.poll_event(), Some(Event::Closed(Closed::NoServer))));
}

#[test]
fn guests_wait_for_a_host_whose_phone_has_put_the_game_away_and_then_meet() {
    for (relays, keeps_socket) in [(0, true), (0, false), (2, true), (2, false)] {
        let mut party = Party::with_relays(relays, 3, route(40, 0.0), 1).gather(1);
        party.run(10_000);
        party.set_signaling(0, keeps_socket);
        party.run(100);
        party.freeze(0, crate::party::ms(120_000));
        for guest in [1, 2] {
            party.start(guest, Entry::JoinOrWait);
            party.within(5000, "it says so", |party| party.status(guest) == Status::Waiting);
        }
        party.run(100_000);
        assert_eq!([party.status(1), party.status(2)], [Status::Waiting, Status::Waiting]);
        party.set_signaling(0, true);
        // The phone is back after 120 s, and may have to find out that its socket is dead.
        party.within(30_000, "they meet", |party| {
            (0..3)
                .all(|it| party.status(it) == Status::Open && party.lobby_of(it).members.len() == 3)
        });
        assert_eq!(hosts(&party, 0..=2), [0]);
    }
}

#[test]
fn a_host_who_does_not_answer_is_not_taken_for_a_firewall() {
    let mut party = lobby(1, 2);
    party.run(1000);
    party.freeze(0, crate::party::ms(60_000));
    party.join(1);
    assert_eq!(party.status(1), Status::Closed(Closed::HostAway));
}

#[test]
fn a_waiting_guest_is_still_told_of_a_room_that_it_cannot_reach() {
    let mut party = lobby(1, 2);
    party.cut(&[0], &[1], true);
    party.start(1, Entry::JoinOrWait);
    party.within(15_000, "it gives up", |it| it.status(1) == Status::Closed(Closed::Unreachable));
}

#[test]
fn a_bot_has_the_name_in_the_match_that_the_lobby_gave_it() {
    use peercade_sim::Level::{Easy, Hard};
    let mut party = lobby(1, 1);
    [Easy, Hard, Easy].into_iter().for_each(|level| party.host(HostAction::AddBot(level)));
    party.begin(0..1);
    let names = Vec::from_iter(party.play(0).seats.into_iter().skip(1).map(|seat| seat.name));
    assert_eq!(names, ["Easy bot", "Hard bot", "Easy bot 2"]);
}

#[test]
fn another_build_is_refused_with_the_side_that_must_update() {
    static OLDER: [Game; 1] = [Game::of::<Toy<60>>()];
    static NEWER: [Game; 3] = [Game::of::<Toy<60>>(), Game::of::<Toy<20>>(), Game::of::<Toy<30>>()];
    let mut party = lobby(2, 4);
    party.start_build(2, Entry::Join, &OLDER);
    party.start_build(3, Entry::Join, &NEWER);
    party.run(1000);
    assert_eq!(
        [party.status(2), party.status(3)],
        [Closed::Outdated, Closed::RoomOutdated].map(Status::Closed)
    );
    assert_eq!(party.lobby_of(0).members.len(), 2);
}

#[test]
fn the_only_guest_can_be_kicked() {
    let mut party = lobby(2, 2);
    party.host(HostAction::Kick(Network::key(1)));
    party.run(500);
    assert_eq!(party.status(1), Status::Closed(Closed::Kicked));
}

#[test]
fn a_full_or_locked_room_and_a_kick_keep_people_out() {
    let mut party = lobby(1, 11);
    party.host(HostAction::MaxPlayers(1));
    (1..=9).for_each(|peer| party.join(peer));
    assert_eq!([party.status(8), party.status(9)], [Status::Open, Status::Closed(Closed::Full)]);

    party.host(HostAction::Kick(Network::key(8)));
    party.host(HostAction::Lock(true));
    party.run(500);
    assert_eq!(party.status(8), Status::Closed(Closed::Kicked));
    [7, 8, 10].into_iter().for_each(|peer| party.join(peer));
    let expected = [Status::Open, Status::Closed(Closed::Kicked), Status::Closed(Closed::Locked)];
    assert_eq!([7, 8, 10].map(|peer| party.status(peer)), expected);
}

#[test]
fn only_the_host_has_the_controls_and_they_pass_on_with_the_settings() {
    let mut party = lobby(4, 4);
    party.act(1, Action::Host(HostAction::AddBot(Level::Easy)));
    party.host(HostAction::Game("SLOW".into()));
    party.host(HostAction::AddBot(Level::Hard));
    party.run(300);
    assert_eq!(reported!(party, 1, Event::Refused(why) => why), ["only the host can do that"]);

    party.act(0, Action::Leave);
    party.within(500, "the next in line hosts", |party| hosts(party, 1..=3) == [1]);
    party.crash(1);
    party.run(NOTICED_MS);
    assert_eq!((party.status(0), hosts(&party, 2..=3)), (Status::Closed(Closed::Left), vec![2]));
    let lobby = party.lobby_of(3);
    assert_eq!(
        (lobby.game.info.id, lobby.bots, lobby.members.len()),
        ("slow", vec![Level::Hard], 2)
    );
}

#[test]
fn a_creator_who_restarts_joins_the_room_that_went_on() {
    let mut party = lobby(3, 3);
    party.host(HostAction::AddBot(Level::Hard));
    party.run(300);
    party.start(0, Entry::Create);
    party.run(3000);
    assert_eq!((hosts(&party, 0..=2), party.lobby_of(0).bots), (vec![1], vec![Level::Hard]));
}

#[test]
fn a_lone_creator_who_froze_still_has_the_room() {
    let mut party = lobby(1, 2);
    party.freeze(0, crate::party::ms(10_000));
    party.join(1);
    assert_eq!((party.status(1), hosts(&party, 0..=1)), (Status::Open, vec![0]));
}

#[test]
fn a_match_waits_for_everyone_and_names_a_pair_without_a_path() {
    let mut party = lobby(3, 3);
    party.tamper(0, Tampering { dropped: 1.0, ..Tampering::default() }, None);
    party.act(0, Action::Ready(true));
    party.act(1, Action::Ready(true));
    party.cut(&[1], &[2], true);
    party.run(NOTICED_MS);
    assert!(matches!(party.lobby_of(0).blocker, Some(Blocker::Connecting(..))));
    party.run(6000);
    assert_eq!(
        party.lobby_of(0).blocker,
        Some(Blocker::Unreachable("Peer 1".into(), "Peer 2".into()))
    );
    party.cut(&[1], &[2], false);
    party.run(2000);
    assert_eq!(party.lobby_of(1).blocker, Some(Blocker::NotReady(vec!["Peer 2".into()])));
    party.act(2, Action::Spectate(true));
    party.run(1000);
    assert_eq!(party.play(2).seats.len(), 2);
}

#[test]
fn chat_is_cleaned_limited_and_can_be_muted() {
    let mut party = lobby(3, 3);
    party.act(2, Action::Mute(Network::key(1), true));
    party.act(1, Action::Say(format!("<b>猫\u{1b}\r\n{}", "é".repeat(10_000))));
    (0..20).for_each(|_| party.act(1, Action::Say("again".into())));
    party.run(300);
    let spoken = |party: &Party, peer| -> Vec<_> {
        party
            .view(peer)
            .unwrap()
            .chat
            .iter()
            .filter(|line| line.from.is_some())
            .map(|line| line.text.clone())
            .collect()
    };
    assert_eq!(spoken(&party, 0)[0], format!("<b>猫 {}", "é".repeat(limits::CHAT_CHARS - 5)));
    assert_eq!([0, 1, 2].map(|peer| spoken(&party, peer).len()), [6, 6, 0]);
    assert_eq!(reported!(party, 1, Event::Refused(_) => ()).len(), 15);
}
