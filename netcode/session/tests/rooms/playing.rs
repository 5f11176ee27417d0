//! Matches in which nobody leaves.

use peercade_session::netsim::Route;
use peercade_session::*;
use peercade_sim::{Level, Seat, SyncMode, Tick};

use crate::party::{Party, commands, ms, reported, route};
use crate::toy::{TICKS, Toy, numbered};

#[test]
fn two_to_eight_peers_keep_full_speed_and_one_record_in_both_modes() {
    for (peers, &mode) in
        [2, 3, 8].into_iter().flat_map(|peers| SyncMode::ALL.iter().map(move |mode| (peers, mode)))
    {
        let mut party = Party::lobby(peers, peers, route(150, 0.05), peers as u64);
        party.host(HostAction::Mode(mode));
        party.begin(0..peers);
        party.run(3000);
        let start = party.play(0).drawn.tick();
        party.run(10_000);
        let play = party.play(0);
        assert!(play.drawn.tick() - start >= 594, "{peers} in {mode}: {play:?} from {start}");
        assert_eq!(play.drawn.tick() > play.confirmed.tick(), mode == SyncMode::Rollback);
        assert_eq!(play.rollbacks > 0, mode == SyncMode::Rollback);
        assert_eq!(party.finish(&Vec::from_iter(0..peers)).changes, []);
    }
}

#[test]
fn every_input_delay_works() {
    for delay in 0..=limits::INPUT_DELAY_TICKS {
        let mut party = Party::lobby(2, 2, route(500, 0.2), delay.into());
        party.host(HostAction::InputDelay(Some(delay)));
        party.begin(0..2);
        party.run(3000);
        assert_eq!(party.play(1).input_delay, delay);
        assert_eq!(party.finish(&[0, 1]).changes, []);
    }
}

#[test]
fn an_event_is_drawn_once_however_often_it_is_rolled_back() {
    let mut party = Party::lobby(3, 3, route(250, 0.1), 1);
    party.begin(0..3);
    for number in 0..30 {
        party.act(number % 3, Action::Command(Seat(number as u8 % 3), numbered(number as u32)));
        party.run(100);
    }
    party.run(1000);
    let mut drawn = reported!(party, 0, Event::Drawn(event) => event.read::<Toy<60>>().unwrap().1);
    drawn.sort();
    assert_eq!(drawn, Vec::from_iter(0..30));
    assert!(party.play(0).rollbacks > 20);
}

#[test]
fn a_bad_network_and_a_late_start_even_out_and_the_slow_link_is_named() {
    let bad = |rtt_ms| Route { duplicates: 0.1, jitter: ms(rtt_ms / 5), ..route(rtt_ms, 0.25) };
    let mut party = Party::lobby(4, 4, bad(60), 1);
    for peer in 0..3 {
        (*party.route(peer, 3), *party.route(3, peer)) = (bad(280), bad(280));
    }
    party.begin(0..4);
    party.freeze(1, ms(200));
    party.run(15_000);
    let ticks = [0, 1, 2, 3].map(|peer| party.play(peer).drawn.tick());
    assert!(*ticks.iter().max().unwrap() - *ticks.iter().min().unwrap() <= 6, "{ticks:?}");
    assert!(party.play(0).seats[3].lagging);
    assert_eq!(party.finish(&[0, 1, 2, 3]).changes, []);
}

#[test]
fn twenty_matches_in_one_room_each_start_clean_and_end_alike() {
    let mut party = Party::lobby(4, 4, Route { jitter: ms(40), ..route(100, 0.25) }, 1);
    party.host(HostAction::AddBot(Level::Easy));
    for round in 0..20 {
        party.act(3, Action::Spectate(round % 3 == 0));
        party.host(HostAction::Game(["fast", "slow"][round % 2].into()));
        party.set(&TICKS, 40 + round as i32);
        party.within(9000, "the host knows", |party| {
            (party.lobby_of(0).members[3].players[0].place == Place::Watching) == (round % 3 == 0)
        });
        party.begin(0..4);
        let timeline = party.agreed_record(20_000, &[0, 1, 2, 3]);
        assert_eq!(
            (timeline.end(), timeline.header.setup.seats),
            (Tick(40 + round as u32), 5 - u8::from(round % 3 == 0))
        );
        party.run(100);
    }
    let results = reported!(party, 0, Event::Finished(result) => result.winners[0].index() + 1 < result.scores.len());
    let tally: u32 = party.lobby_of(0).players().map(|player| player.wins).sum();
    assert_eq!(
        (results.len(), tally as usize),
        (20, results.iter().filter(|&&person| person).count())
    );
}

#[test]
fn a_hidden_tab_keeps_its_seat_while_a_bot_steers() {
    let mut party = Party::playing(2, 2);
    party.act(1, Action::Autopilot(None));
    party.act(1, Action::Away(true));
    let before = party.play(0).confirmed.scores()[1];
    party.run(60_000);
    party.act(1, Action::Away(false));
    party.act(1, Action::Command(Seat(1), numbered(1)));
    party.run(500);
    assert!(party.play(0).confirmed.scores()[1] > before + 3600);
    let timeline = party.finish(&[0, 1]);
    assert_eq!((commands(&timeline, 1), timeline.changes.len()), (vec![1], 0));
}
