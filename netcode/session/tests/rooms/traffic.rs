//! How much is sent: little where nothing is at stake, and never at the cost of a place.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

use peercade_session::*;

use crate::party::{Party, ms, route};

/// The packets that `peer` sends in a second, over the next ten.
fn packets_per_second(party: &mut Party, peer: usize) -> f32 {
    let count = Rc::new(Cell::new(0_u16));
    let counter = count.clone();
    let tap = move |sent| {
        counter.set(counter.get() + 1);
        vec![sent]
    };
    party.tap(peer, Box::new(tap));
    party.run(10_000);
    party.tap(peer, Box::new(|sent| vec![sent]));
    f32::from(count.get()) / 10.0
}

#[test]
fn an_idle_lobby_beats_slowly_and_still_notices_a_crash() {
    let mut party = Party::lobby(3, 3, route(40, 0.0), 1);
    party.run(2000);
    let per_link = packets_per_second(&mut party, 0) / 2.0;
    assert!((0.9..1.2).contains(&per_link), "{per_link}");
    party.crash(2);
    party.within(3200, "it is missed", |party| party.lobby_of(0).members.len() == 2);
}

#[test]
fn slow_beats_cost_nobody_their_place_on_a_bad_network() {
    let mut party = Party::lobby(6, 6, route(300, 0.2), 1);
    party.step = ms(20);
    party.run(5000);
    for _ in 0..3000 {
        party.run(100);
        for peer in 0..6 {
            let members = party.lobby_of(peer).members;
            assert_eq!(members.iter().filter(|member| member.link.is_some()).count(), 5);
        }
    }
}

#[test]
fn an_unchanged_input_goes_with_every_second_tick_and_a_changed_one_at_once() {
    let mut party = Party::lobby(2, 2, route(0, 0.0), 1);
    party.host(HostAction::Mode(peercade_sim::SyncMode::Rollback));
    party.begin(0..2);
    party.act(0, Action::Autopilot(None));
    party.run(1000);
    let steady = packets_per_second(&mut party, 0);
    assert!((29.0..31.0).contains(&steady), "{steady}");

    party.step = ms(1);
    for number in 0..10 {
        let tick = party.play(0).drawn.tick();
        party.act(0, Action::Command(peercade_sim::Seat(0), crate::toy::numbered(number)));
        let sent = loop {
            let before = party.sent_bytes(0, 1);
            party.tick();
            if party.play(0).drawn.tick() > tick {
                break party.sent_bytes(0, 1) > before;
            }
        };
        assert!(sent, "command {number} waited for a later tick");
        party.run(200 + 17 * u64::from(number % 2));
    }
}

#[test]
fn spectators_share_out_the_players_that_they_follow() {
    let mut party = Party::playing(3, 6);
    (3..6).for_each(|peer| party.join(peer));
    party.run(3000);
    let sent = |party: &Party, player| [3, 4, 5].map(|watcher| party.sent_bytes(player, watcher));
    let before = [0, 1, 2].map(|player| sent(&party, player));
    party.run(10_000);
    for (player, before) in before.into_iter().enumerate() {
        let after = sent(&party, player).into_iter().zip(before);
        assert_eq!(after.filter(|(after, before)| after - before > 3000).count(), 1, "{player}");
    }
    assert!(party.play(0).confirmed.tick() - party.play(5).confirmed.tick() < 30);
}

#[test]
fn a_restarted_player_gets_the_seat_back_though_the_reliable_channel_stalls() {
    let mut party = Party::playing(3, 3);
    party.crash(2);
    party.expect_players(6000, &[0, 1]);
    party.start(2, Entry::Join);
    for peer in 0..3 {
        let tap =
            |sent: Transmit| Vec::from_iter((sent.channel != Channel::Reliable).then_some(sent));
        party.tap(peer, Box::new(tap));
    }
    party.expect_players(5000, &[0, 1, 2]);
}

#[test]
fn all_that_it_takes_to_begin_a_match_of_eight_fits_the_smallest_congestion_window() {
    let mut party = Party::lobby(8, 8, route(10, 0.0), 1);
    party.run(3000);
    let reliable = Rc::new(RefCell::new(BTreeMap::<LinkId, usize>::new()));
    let counter = reliable.clone();
    let tap = move |sent: Transmit| {
        if sent.channel == Channel::Reliable {
            *counter.borrow_mut().entry(sent.link).or_default() += sent.bytes.len();
        }
        vec![sent]
    };
    party.tap(0, Box::new(tap));
    party.begin(0..8);
    let bytes = Vec::from_iter(reliable.take().into_values());
    assert!(bytes.len() == 7 && bytes.iter().all(|&bytes| bytes < 1100), "{bytes:?}");
}
