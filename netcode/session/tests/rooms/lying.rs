//! Peers whose packets are well formed and untrue. `chaos` tries them amid other faults.

use peercade_session::netsim::Lie;
use peercade_session::*;

use crate::party::{Party, reported, route};

pub const LIES: [Lie; 7] = [
    Lie::GaveUp(0),
    Lie::GaveUp(1000),
    Lie::AllSigned,
    Lie::AllLeft,
    Lie::WentOn(100),
    Lie::WentOn(1000),
    Lie::Crowd,
];

/// The peers in `honest` play on to an end of their own, which counts, with their history whole.
#[track_caller]
fn withstand(mut party: Party, honest: &[usize], liar: usize, lie: Lie) {
    party.lie(liar, lie);
    party.run(20_000);
    party.crash(liar);
    party.expect_players(20_000, honest);
    party.run(300);
    assert!(honest.iter().all(|&peer| party.play(peer).result.is_none()), "{lie:?}");
    let timeline = party.finish(honest);
    for &peer in honest {
        let seen = reported!(party, peer, Event::Checkpoint(point) => *point);
        assert_eq!(seen, timeline.checkpoints, "{lie:?}");
        assert!(party.play(peer).result.unwrap().counts, "{lie:?}");
        let absent = |change: &SeatChange| change.seat.index() == peer;
        assert!(!timeline.changes.iter().any(absent), "{lie:?}");
    }
}

#[test]
fn no_lie_of_one_player_in_three_ends_the_match_or_replaces_its_history() {
    for lie in LIES {
        withstand(Party::playing(3, 3), &[1, 2], 0, lie);
        withstand(Party::playing(3, 3), &[0, 1], 2, lie);
    }
}

#[test]
fn a_forged_surrender_holds_nobody_up_until_a_timeout() {
    let mut party = Party::lobby(3, 3, route(10, 0.0), 1);
    party.host(HostAction::Game("slow".into()));
    party.begin(0..3);
    party.run(1000);
    // Only from a tick that all have do its inputs follow on from theirs.
    party.within(1000, "all are level", |party| {
        (1..3).all(|peer| party.play(peer).confirmed.tick() == party.play(0).confirmed.tick())
    });
    party.lie(0, Lie::GaveUp(0));
    party.expect_players(4000, &[1, 2]);
}

#[test]
fn no_lie_of_a_spectator_does() {
    for (lie, players) in LIES.into_iter().flat_map(|lie| [(lie, 1), (lie, 2)]) {
        let mut party = Party::playing(players, players + 1);
        party.join(players);
        party.run(1000);
        withstand(party, &Vec::from_iter(0..players), players, lie);
    }
}

#[test]
fn no_lie_of_the_only_opponent_gives_a_result_that_counts() {
    for (lie, liar) in LIES.into_iter().flat_map(|lie| [(lie, 0), (lie, 1)]) {
        let mut party = Party::playing(2, 2);
        party.lie(liar, lie);
        party.run(30_000);
        assert!(party.recordings(1 - liar).iter().all(|it| !it.result.counts), "{lie:?}");
    }
}
