//! Several players at one screen, online.

use peercade_session::netsim::{Fault, Network, for_seeds};
use peercade_session::*;
use peercade_sim::{Command, Seat, SyncMode, Tick};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use crate::party::{Party, commands, reported, route};
use crate::toy::numbered;

/// A match in which each peer has so many players.
fn playing(players: &[u8], mode: SyncMode) -> Party {
    let mut party = Party::lobby(players.len(), players.len(), route(120, 0.1), 3);
    party.host(HostAction::Mode(mode));
    players
        .iter()
        .enumerate()
        .for_each(|(peer, &count)| party.act(peer, Action::LocalPlayers(count)));
    let all = usize::from(players.iter().sum::<u8>());
    party.within(5000, "all are seated", |party| party.lobby_of(0).seated().count() == all);
    party.begin(0..players.len());
    party
}

fn controls(party: &Party, peer: usize) -> Vec<Control> {
    party.play(peer).seats.iter().map(|seat| seat.control).collect()
}

fn surrender(party: &mut Party, peer: usize, seat: u8) -> MatchResult {
    party.act(peer, Action::Command(Seat(seat), Command::SURRENDER));
    party.within(30_000, "it ends", |party| party.play(peer).result.is_some());
    party.play(peer).result.unwrap()
}

#[test]
fn every_seat_has_its_own_name_and_inputs_in_either_mode() {
    for mode in [SyncMode::Rollback, SyncMode::Lockstep] {
        let mut party = playing(&[2, 4, 1], mode);
        let names = Vec::from_iter(party.play(2).seats.into_iter().map(|seat| seat.name));
        assert_eq!(names[..4], ["Peer 0", "Peer 0 2", "Peer 1", "Peer 1 2"]);
        for (seat, peer) in (0..).zip([0, 0, 1, 1, 1, 1, 2]) {
            party.act(peer, Action::Command(Seat(seat), numbered(100 + u32::from(seat))));
            // It is not this peer's seat.
            party.act((peer + 1) % 3, Action::Command(Seat(seat), numbered(7)));
        }
        party.run(3000);
        surrender(&mut party, 2, 6);
        let record = party.agreed_record(30_000, &[0, 1, 2]);
        assert!((0..7).all(|seat| commands(&record, seat) == [100 + seat as u32]));
        assert!(
            record.changes.is_empty() && reported!(party, 0, Event::Desync(_) => ()).is_empty()
        );
    }
}

#[test]
fn they_leave_and_return_together_and_are_still_there_for_the_next_match() {
    let mut party = playing(&[1, 3, 1], SyncMode::Rollback);
    party.act(1, Action::AddPlayer(LocalId(2), "Zoë".into()));
    party.run(2000);
    party.crash(1);
    party.within(8000, "bots play", |party| controls(party, 0)[1..4] == [Control::Absent; 3]);
    party.start(1, Entry::Join);
    party.within(15_000, "they are back", |party| controls(party, 0)[1..4] == [Control::Remote; 3]);
    assert_eq!(controls(&party, 1)[1..4], [0, 1, 2].map(Control::Local));
    surrender(&mut party, 1, 3);
    party.agreed_record(30_000, &[0, 1, 2]);
    let ticks = reported!(party, 0, Event::Left(_, tick) | Event::Rejoined(_, tick) => *tick);
    assert!(ticks.len() == 6 && ticks.chunks(3).all(|together| together == [together[0]; 3]));
    let names = Vec::from_iter(party.lobby_of(2).seated().map(|player| player.name.clone()));
    assert_eq!(names, ["Peer 0", "Peer 1", "Peer 1 2", "Zoë", "Peer 2"]);
}

#[test]
fn whatever_happens_shared_screens_end_on_one_record() {
    for_seeds(0..16, |seed| {
        let mut rng = Pcg64::seed_from_u64(seed);
        let players = [2, rng.random_range(1..=4), rng.random_range(1..=2)];
        let mut party = playing(&players, SyncMode::ALL[seed as usize % 2]);
        for _ in 0..5 {
            let fault = Fault::random(&mut rng, &[1, 2], 3);
            println!("seed {seed}, {players:?}: {fault:?}");
            party.inflict(&fault);
            party.run(rng.random_range(0..4000));
        }
        party.inflict(&Fault::Heal);
        party.run(4000);
        for peer in [1, 2] {
            if party.view(peer).is_none_or(|view| matches!(view.status, Status::Closed(_))) {
                party.start(peer, Entry::JoinOrWait);
            }
        }
        party.within(90_000, "every seat has its player", |party| {
            let is_played =
                |seat: &SeatView| matches!(seat.control, Control::Local(_) | Control::Remote);
            let is_whole = |play: PlayView| play.hold.is_none() && play.seats.iter().all(is_played);
            (0..3).all(|peer| party.view(peer).and_then(|view| view.play).is_some_and(is_whole))
        });
        assert!(surrender(&mut party, 0, 1).counts);
        party.agreed_record(30_000, &[0, 1, 2]);
        assert!(reported!(party, 0, Event::Desync(_) => ()).is_empty());
    });
}

#[test]
fn a_screen_has_one_vote_on_a_result_however_many_play_at_it() {
    let mut party = playing(&[4, 1, 1], SyncMode::Rollback);
    party.run(1000);
    party.cut(&[0], &[1, 2], true);
    party.within(20_000, "both sides play on", |party| {
        controls(party, 0)[4] == Control::Absent && controls(party, 1)[0] == Control::Absent
    });
    let counts = [(0, 0), (1, 4)].map(|(peer, seat)| surrender(&mut party, peer, seat).counts);
    assert_eq!(counts, [false, true]);
}

#[test]
fn a_win_goes_to_the_one_who_made_it_and_a_stand_in_steers_only_the_seat_that_asks() {
    let mut party = playing(&[1, 2], SyncMode::Rollback);
    [0, 1].into_iter().for_each(|peer| party.act(peer, Action::Autopilot(None)));
    party.act(1, Action::StandIn(Seat(2), true));
    party.run(20_000);
    assert_eq!(surrender(&mut party, 0, 0).winners, [Seat(2)]);
    let record = party.agreed_record(30_000, &[0, 1]);
    let pressed =
        |seat: usize| (600..700).any(|tick| record.inputs(Tick(tick)).unwrap()[seat].buttons != 0);
    assert_eq!([1, 2].map(pressed), [false, true]);
    party.run(1000);
    assert_eq!(Vec::from_iter(party.lobby_of(1).players().map(|it| it.wins)), [0, 0, 1]);
}

#[test]
fn an_owner_can_watch_while_the_others_at_the_screen_play() {
    let mut party = Party::lobby(2, 2, route(40, 0.0), 1);
    party.act(0, Action::Spectate(true));
    party.act(0, Action::AddPlayer(LocalId(u64::MAX), " Bo\n".into()));
    party.run(500);
    party.begin(0..2);
    let seat = party.play(1).seats.remove(0);
    let id = PlayerId { key: Network::key(0), local: LocalId(u64::MAX) };
    assert_eq!((&*seat.name, seat.player), ("Bo", Some(id)));
}

#[test]
fn a_screen_and_a_room_refuse_players_past_their_limits() {
    let mut party = Party::lobby(3, 3, route(40, 0.0), 1);
    for (peer, count) in [(0, 8), (1, 7), (2, 2)] {
        party.act(peer, Action::LocalPlayers(count));
        party.run(500);
    }
    party.act(0, Action::AddPlayer(LocalId(8), String::new()));
    party.run(500);
    let refusals =
        [0, 2].map(|peer| reported!(party, peer, Event::Refused(why) => why.clone()).concat());
    assert_eq!(
        refusals,
        ["no more than 8 can play at one screen", "no more than 16 can play in one room"]
    );
    assert_eq!(party.lobby_of(1).players().count(), limits::PLAYERS);
}
