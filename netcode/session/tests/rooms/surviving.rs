//! Matches in which people vanish, return, watch, and disagree.

use peercade_session::netsim::Network;
use peercade_session::*;
use peercade_sim::{Level, Seat, SyncMode, Tick};

use crate::party::{Party, commands, ms, reported, route};
use crate::toy::{BALLAST, numbered};

fn changes(timeline: &Timeline) -> Vec<(u8, bool)> {
    timeline.changes.iter().map(|change| (change.seat.0, change.present)).collect()
}

#[test]
fn survivors_with_different_amounts_of_a_leavers_input_agree_and_lose_no_command() {
    for &mode in SyncMode::ALL {
        let mut party = Party::lobby(3, 3, route(80, 0.02), 1);
        party.host(HostAction::Mode(mode));
        party.begin(0..3);
        party.route(0, 2).blocked = true;
        party.run(100);
        party.crash(0);
        (0..5).for_each(|number| party.act(2, Action::Command(Seat(2), numbered(number))));
        party.expect_players(5000, &[1, 2]);
        party.run(500);
        let timeline = party.finish(&[1, 2]);
        assert_eq!(
            (changes(&timeline), commands(&timeline, 2)),
            (vec![(0, false)], vec![0, 1, 2, 3, 4])
        );
    }
}

#[test]
fn the_others_go_on_when_somebody_leaves_before_the_first_tick() {
    let mut party = Party::lobby(2, 2, route(80, 0.0), 1);
    (0..2).for_each(|peer| party.act(peer, Action::Ready(true)));
    party.run(1000);
    party.set_signaling(1, false);
    party.act(0, Action::Leave);
    party.expect_players(2000, &[1]);
    party.run(100);
    assert_eq!(
        reported!(party, 1, Event::Left(seat, tick) => (*seat, *tick)),
        [(Seat(0), Tick(0))]
    );
}

#[test]
fn a_crashed_host_has_its_seat_back_within_five_seconds_however_soon_it_returns() {
    for gone_ms in [0, 500, 2100, 2500, 9000] {
        let mut party = Party::playing(4, 4);
        party.crash(0);
        party.run(gone_ms);
        party.start(0, Entry::Create);
        party.expect_players(5000, &[0, 1, 2, 3]);
        party.run(300);
        assert!(party.lobby_of(1).hosting);
        party.finish(&[0, 1, 2, 3]);
    }
}

#[test]
fn rejoining_costs_the_same_at_minute_thirty_as_at_minute_three() {
    let mut party = Party::lobby(2, 2, route(80, 0.0), 1);
    party.host(HostAction::Game("slow".into()));
    party.begin(0..2);
    let [early, late] = [3, 27].map(|minutes| {
        party.step = ms(50);
        party.run(minutes * 60_000);
        party.step = ms(8);
        party.start(1, Entry::Join);
        party.expect_players(5000, &[0, 1])
    });
    assert!(late <= early + ms(200), "{early:?}, then {late:?}");
    assert!(party.finish(&[0, 1]).end() > Tick(30 * 60 * 20));
}

#[test]
fn a_late_spectator_gets_a_large_match_outlives_its_source_and_never_stalls_the_players() {
    let mut party = Party::lobby(3, 4, route(80, 0.02), 1);
    party.host(HostAction::Game("slow".into()));
    party.set(&BALLAST, 200);
    party.begin(0..3);
    party.run(31_000);
    let (start, since) = (party.play(0).confirmed.tick(), party.now());
    party.join(3);
    party.within(3000, "it watches", |party| {
        party.view(3).unwrap().play.is_some_and(|play| play.drawn.tick() > start)
    });
    party.freeze(3, ms(10_000));
    party.run(11_000);
    let due = (party.now() - since).as_millis() as u32 / 50;
    assert!(party.play(0).confirmed.tick() - start >= due - 3);

    let source = (0..3).max_by_key(|&peer| party.sent_bytes(peer, 3)).unwrap();
    party.crash(source);
    party.run(6000);
    let mut left = Vec::from_iter(0..4);
    left.remove(source);
    assert!(party.play(left[0]).drawn.tick() - party.play(3).drawn.tick() < 40);
    assert_eq!(reported!(party, 3, Event::Started { seat, .. } => *seat), [None]);
    party.finish(&left);
}

#[test]
fn only_the_host_can_give_an_absent_players_seat_to_somebody_else() {
    let mut party = Party::lobby(2, 3, route(80, 0.0), 1);
    party.host(HostAction::AddBot(Level::Easy));
    party.begin(0..2);
    party.crash(1);
    party.join(2);
    party.expect_players(5000, &[0]);
    party.host(HostAction::GiveSeat(Seat(0), Network::key(2).into()));
    party.host(HostAction::GiveSeat(Seat(2), Network::key(2).into()));
    party.expect_players(3000, &[0, 2]);
    party.run(300);
    assert_eq!(reported!(party, 0, Event::Refused(_) => ()).len(), 1);
    assert_eq!(changes(&party.finish(&[0, 2])), [(1, false), (2, true)]);
}

#[test]
fn a_frozen_player_holds_nobody_up_and_has_its_seat_on_thawing() {
    for peers in [2, 3] {
        let mut party = Party::playing(peers, peers);
        party.freeze(0, ms(60_000));
        party.run(100);
        party.expect_players(4900, &Vec::from_iter(1..peers));
        party.run(56_000);
        // It thaws 3 s from now, and its links, closed after 30 s, are dialed anew.
        party.expect_players(8000, &Vec::from_iter(0..peers));
        party.run(300);
        assert_eq!(changes(&party.finish(&Vec::from_iter(0..peers))), [(0, false), (0, true)]);
    }
}

#[test]
fn a_player_who_is_cut_off_waits_and_a_win_against_bots_does_not_count() {
    let mut party = Party::playing(2, 2);
    party.crash(0);
    party.set_signaling(1, false);
    party.run(20_000);
    assert!(matches!(party.play(1).hold, Some(Hold::CutOff(time)) if time > ms(17_000)));
    party.act(1, Action::GoOnWithBots);
    party.expect_players(2000, &[1]);
    party.finish(&[1]);
    assert!(!party.play(1).result.unwrap().counts);
}

#[test]
fn a_healed_split_keeps_the_history_of_the_side_with_more_people() {
    let mut party = Party::playing(5, 5);
    party.cut(&[0, 1], &[2, 3, 4], true);
    party.expect_players(6000, &[0, 1]);
    party.run(5000);
    party.cut(&[0, 1], &[2, 3, 4], false);
    party.expect_players(5000, &[0, 1, 2, 3, 4]);
    party.run(300);
    assert_eq!(
        changes(&party.finish(&[0, 1, 2, 3, 4])),
        [(0, false), (1, false), (0, true), (1, true)]
    );
}

#[test]
fn of_two_who_cannot_reach_each_other_one_watches_and_nobody_keeps_outbidding() {
    let mut party = Party::playing(4, 4);
    party.cut(&[0], &[1], true);
    let useless = netsim::Tampering { dropped: 1.0, ..Default::default() };
    (2..4).for_each(|forwarder| party.tamper(forwarder, useless, None));
    party.expect_players(6000, &[0, 2, 3]);
    party.run(30_000);
    assert!(party.play(2).confirmed.tick() - party.play(1).confirmed.tick() < 30);
    assert_eq!(reported!(party, 2, Event::Started { .. } => ()).len(), 2);
    party.finish(&[0, 1, 2, 3]);
}

#[test]
fn play_goes_on_without_signaling_and_rejoining_works_once_it_is_back() {
    let mut party = Party::playing(3, 3);
    (0..3).for_each(|peer| party.set_signaling(peer, false));
    party.crash(2);
    party.expect_players(5000, &[0, 1]);
    assert!(party.view(0).unwrap().signaling_down.is_some());
    (0..2).for_each(|peer| party.set_signaling(peer, true));
    party.start(2, Entry::Join);
    party.expect_players(5000, &[0, 1, 2]);
}

#[test]
fn a_tampered_state_is_caught_within_two_seconds_named_and_restored() {
    for (peers, cheat, believed) in [(3, 0, 1), (4, 2, 0), (2, 1, 0)] {
        let mut party = Party::playing(peers, peers);
        party.cheat = Some((cheat, (200, 200)));
        party.within(5000, "it cheats", |party| party.play(cheat).confirmed.tick() >= Tick(200));
        party.within(2000, "all know", |party| {
            (0..peers).all(|peer| !reported!(party, peer, Event::Desync(_) => ()).is_empty())
        });
        party.cheat = None;
        let report = reported!(party, cheat, Event::Desync(report) => report.clone()).remove(0);
        assert_eq!((report.tick, report.believed), (Tick(200), Seat(believed)));
        assert_eq!((&report.seats[..], report.fields.len()), (&[Seat(cheat as u8)][..], 1));
        assert!(report.fields[0].starts_with("state.points[1]: "), "{report:?}");
        party.run(3000);
        assert_eq!(party.finish(&Vec::from_iter(0..peers)).changes, []);
    }
}

#[test]
fn a_peer_that_keeps_desyncing_is_left_out_for_longer_and_longer() {
    let mut party = Party::playing(3, 3);
    party.cheat = Some((2, (200, u32::MAX)));
    party.run(60_000);
    assert!(party.play(0).confirmed.tick() > Tick(40 * 60), "{:?}", party.play(0));
    party.finish(&[0, 1]);
}
