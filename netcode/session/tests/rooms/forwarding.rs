//! Two who cannot reach each other play through a third.

use peercade_session::netsim::{Network, Route, Tampering};
use peercade_session::*;
use peercade_sim::Seat;

use crate::party::{Party, commands, ms, reported, route};
use crate::toy::numbered;

const DROP_ALL: Tampering = Tampering { dropped: 1.0, repeated: 0.0, altered: 0.0 };

/// Waits until peers 0 and 1 reach each other through `forwarder`, or without one directly.
#[track_caller]
fn expect_path(party: &mut Party, milliseconds: u64, forwarder: Option<usize>) {
    let path = Some(forwarder.map_or(Path::Direct, |it| Path::Player(Network::key(it))));
    party.within(milliseconds, &format!("the path is through {forwarder:?}"), |party| {
        party.path(0, 1) == path && party.path(1, 0) == path
    });
}

/// Peers 0 and 1 play, with no link between them. Peers 2 and 3 watch, and 2 is nearer to both.
fn watched_pair() -> Party {
    let mut party = Party::lobby(4, 4, route(40, 0.02), 1);
    for (from, to) in [(0, 3), (3, 0), (1, 3), (3, 1)] {
        party.route(from, to).delay = ms(70);
    }
    (2..4).for_each(|peer| party.act(peer, Action::Spectate(true)));
    party.run(12_000);
    party.cut(&[0], &[1], true);
    expect_path(&mut party, 3000, Some(2));
    party.begin(0..2);
    party
}

/// Checks that the match has had one epoch, with nobody's seat taken over.
#[track_caller]
fn finish_unbroken(party: &mut Party) {
    (0..5).for_each(|number| party.act(1, Action::Command(Seat(1), numbered(number))));
    let unbroken = |party: &Party| (0..2).all(|peer| party.play(peer).hold.is_none());
    party.within(1000, "play goes on", unbroken);
    party.run(2000);
    let timeline = party.finish(&[0, 1]);
    assert_eq!((timeline.changes.len(), commands(&timeline, 1)), (0, vec![0, 1, 2, 3, 4]));
    assert!(party.play(0).result.unwrap().counts);
}

#[test]
fn whichever_two_of_three_have_no_link_all_join_and_finish_a_match() {
    for (one, other, order) in [(0, 1, [2, 1]), (0, 1, [1, 2]), (1, 2, [1, 2]), (0, 2, [1, 2])] {
        let mut party = Party::empty(3, route(150, 0.05), 1);
        party.cut(&[one], &[other], true);
        party.start(0, Entry::Create);
        for peer in order {
            party.run(3000);
            party.start(peer, Entry::Join);
        }
        party.within(10_000, "all are in", |party| party.lobby_of(1).members.len() == 3);
        party.begin(0..3);
        party.run(5000);
        let third = Network::key(3 - one - other);
        assert_eq!(party.path(one, other), Some(Path::Player(third)));
        assert_eq!(party.finish(&[0, 1, 2]).changes, []);
    }
}

#[test]
fn a_link_that_fails_in_a_match_and_comes_back_costs_nobody_their_seat() {
    let mut party = Party::playing(3, 3);
    party.cut(&[0], &[1], true);
    expect_path(&mut party, 1500, Some(2));
    party.run(60_000);
    party.cut(&[0], &[1], false);
    expect_path(&mut party, 20_000, None);

    // The tunnel closes, so the forwarder carries nothing more.
    party.run(6000);
    let before = [party.sent_bytes(0, 1), party.sent_bytes(0, 2)];
    party.run(5000);
    let [own, forwarders] =
        [party.sent_bytes(0, 1) - before[0], party.sent_bytes(0, 2) - before[1]];
    assert!(forwarders < own * 11 / 10, "{forwarders} and {own} bytes");
    finish_unbroken(&mut party);
}

#[test]
fn when_the_forwarder_leaves_crashes_or_drops_all_another_takes_over_within_3_s() {
    let faults: [fn(&mut Party); 3] = [
        |party| party.act(2, Action::Leave),
        |party| party.crash(2),
        |party| party.tamper(2, DROP_ALL, None),
    ];
    for fault in faults {
        let mut party = watched_pair();
        fault(&mut party);
        expect_path(&mut party, 3000, Some(3));
        finish_unbroken(&mut party);
    }
}

#[test]
fn a_forwarder_that_passes_only_heartbeats_is_replaced_and_no_message_is_lost() {
    for speaker in 0..2 {
        let mut party = watched_pair();
        party.finish(&[0, 1]);
        party.run(3000);
        party.tamper(2, DROP_ALL, Some(Channel::Reliable));
        party.act(speaker, Action::Say("hello".into()));
        expect_path(&mut party, 6000, Some(3));
        party.run(2000);
        let lines = reported!(party, 1 - speaker, Event::Chat(line) => line.text.clone());
        assert_eq!(lines.iter().filter(|line| *line == "hello").count(), 1);
    }
}

#[test]
fn what_a_forwarder_alters_or_repeats_does_no_harm() {
    let mut party = watched_pair();
    party.crash(3);
    party.tamper(2, Tampering { dropped: 0.0, repeated: 1.0, altered: 1.0 }, None);
    party.run(20_000);
    finish_unbroken(&mut party);
}

#[test]
fn with_no_other_forwarder_a_bot_steps_in_and_the_seat_is_had_back_with_the_path() {
    let mut party = watched_pair();
    (2..4).for_each(|peer| party.crash(peer));
    party.expect_players(5000, &[0]);
    party.start(2, Entry::Join);
    party.expect_players(15_000, &[0, 1]);
}

#[test]
fn either_end_can_restart_into_its_seat_and_leave_with_a_goodbye() {
    for (peer, entry) in [(0, Entry::Create), (1, Entry::Join)] {
        let mut party = watched_pair();
        // More than is caught up on by inputs.
        party.run(15_000);
        party.start(peer, entry);
        party.run(2500);
        party.expect_players(6000, &[0, 1]);
        party.act(peer, Action::Leave);
        party.within(1000, "it has left", |party| party.status(peer) != Status::Open);
        party.expect_players(2500, &[1 - peer]);
        assert!(party.give_up(1 - peer).counts, "the goodbye did not arrive");
    }
}

#[test]
fn a_guest_whom_only_a_member_reaches_hears_why_the_host_keeps_them_out() {
    let mut party = Party::lobby(2, 3, route(80, 0.0), 1);
    party.host(HostAction::Lock(true));
    party.cut(&[0], &[2], true);
    party.join(2);
    assert_eq!(party.status(2), Status::Closed(Closed::Locked));
}

#[test]
fn with_no_path_the_guest_and_the_host_are_told_what_would_help() {
    let mut party = Party::lobby(1, 2, Route { blocked: true, ..route(80, 0.0) }, 1);
    party.join(1);
    let Status::Closed(reason @ Closed::Unreachable) = party.status(1) else { panic!() };
    let notices = reported!(party, 0, Event::Chat(line) => line.text.clone());
    assert_eq!(notices.len(), 1);
    for text in [&reason.to_string(), &notices[0]] {
        assert!(text.contains("another network would help, or a friend"), "{text}");
    }
}
