//! Rooms that meet through relays, with no server.

use peercade_session::netsim::{Fault, Network, RelayState, Tampering};
use peercade_session::*;

use crate::party::{Party, ms, route};

const RELAYS: usize = 4;

fn lobby(here: usize, peers: usize) -> Party {
    Party::with_relays(RELAYS, peers, route(80, 0.0), 1).gather(here)
}

fn set_all(party: &mut Party, state: RelayState) {
    (0..RELAYS).for_each(|relay| *party.relay(relay) = state);
}

fn bad_states() -> [RelayState; 4] {
    let well = RelayState::default();
    [
        RelayState { down: true, ..well },
        RelayState { delay: ms(4000), ..well },
        RelayState { rate_limiting: true, ..well },
        RelayState { tampering: Tampering { dropped: 1.0, repeated: 0.0, altered: 1.0 }, ..well },
    ]
}

#[test]
fn with_all_relays_but_one_dead_slow_limiting_or_lying_a_guest_is_in_within_5_s() {
    for (state, good) in bad_states().into_iter().flat_map(|it| [(it, 0), (it, RELAYS - 1)]) {
        let mut party = Party::with_relays(RELAYS, 3, route(150, 0.0), 1);
        set_all(&mut party, state);
        *party.relay(good) = RelayState::default();
        party.start(0, Entry::Create);
        for guest in 1..3 {
            party.run(10_000);
            party.start(guest, Entry::Join);
            party.within(5000, "it is in", |party| party.status(guest) == Status::Open);
        }
    }
}

#[test]
fn with_no_relay_or_nobody_there_the_cause_is_named_within_5_s() {
    let [down, slow, limiting, _] = bad_states();
    for (state, cause) in [
        (down, "another network (0, 1, 2, 3: connection refused)"),
        (RelayState { delay: ms(60_000), ..slow }, "another network (0, 1, 2, 3: no answer)"),
        (limiting, "another network (0, 1, 2, 3: rate-limited: slow down)"),
        (RelayState::default(), "nobody is in that room"),
    ] {
        let mut party = Party::with_relays(RELAYS, 1, route(80, 0.0), 1);
        set_all(&mut party, state);
        party.start(0, Entry::Join);
        party.run(5000);
        let Status::Closed(reason) = party.status(0) else { panic!("{state:?}") };
        assert!(reason.to_string().contains(cause), "{reason}");
    }
}

#[test]
fn a_match_goes_on_while_all_relays_are_dead_and_can_be_joined_once_one_is_back() {
    let mut party = lobby(2, 3);
    party.begin(0..2);
    set_all(&mut party, bad_states()[0]);
    party.run(120_000);
    assert!(party.view(0).unwrap().signaling_down.unwrap().contains("no relay works"));
    *party.relay(2) = RelayState::default();
    party.within(5000, "it is back", |party| party.view(0).unwrap().signaling_down.is_none());
    party.join(2);
    assert_eq!(party.finish(&[0, 1, 2]).changes, []);
}

#[test]
fn a_room_is_open_again_soon_after_its_relays_stop_refusing_events() {
    let mut party = lobby(1, 2);
    party.run(10_000);
    set_all(&mut party, bad_states()[2]);
    party.within(80_000, "it is told", |party| party.view(0).unwrap().signaling_down.is_some());
    set_all(&mut party, RelayState::default());
    party.within(2000, "it is back", |party| party.view(0).unwrap().signaling_down.is_none());
    party.join(1);
    assert_eq!(party.status(1), Status::Open);
}

#[test]
fn a_player_restarts_into_their_seat_and_a_latecomer_watches_after_the_creator_has_left() {
    let mut party = lobby(3, 4);
    party.begin(0..3);
    party.run(100_000);
    party.start(1, Entry::Join);
    party.run(2500);
    party.expect_players(3000, &[0, 1, 2]);
    party.act(0, Action::Leave);
    party.expect_players(4000, &[1, 2]);
    party.join(3);
    party.start(0, Entry::Create);
    party.expect_players(6000, &[0, 1, 2]);
    party.finish(&[0, 1, 2, 3]);
}

#[test]
fn a_player_whose_network_was_gone_for_minutes_is_back_within_seconds() {
    let mut party = lobby(3, 3);
    party.begin(0..3);
    party.inflict(&Fault::Outage(2));
    party.run(200_000);
    assert!(matches!(party.play(2).hold, Some(Hold::CutOff(_))));
    party.inflict(&Fault::Heal);
    party.expect_players(13_000, &[0, 1, 2]);
}

#[test]
fn reaching_a_relay_does_not_make_a_minority_right() {
    let mut party = lobby(3, 3);
    party.begin(0..3);
    party.cut(&[0], &[1, 2], true);
    (1..3).for_each(|peer| party.set_signaling(peer, false));
    party.run(20_000);
    let kept = party.log[1].iter().filter_map(|event| match event {
        Event::Checkpoint(point) => Some(*point),
        _ => None,
    });
    let kept = Vec::from_iter(kept);
    party.inflict(&Fault::Heal);
    party.expect_players(20_000, &[0, 1, 2]);
    assert!(kept.len() > 15 && party.finish(&[0, 1, 2]).checkpoints.starts_with(&kept));
}

#[test]
fn a_settled_room_sends_at_most_one_event_a_minute_even_while_a_pair_tries_for_a_link() {
    for (here, apart) in [(1, false), (8, false), (3, true)] {
        let mut party = Party::with_relays(RELAYS, 8, route(80, 0.0), 1);
        party.step = ms(25);
        party.cut(&[1], &[2], apart);
        let mut party = party.gather(here);
        if here == 8 {
            party.start(3, Entry::Join);
            party.run(4000);
            party.act(4, Action::Leave);
        }
        party.run(6000);
        let mut counts = Vec::new();
        for _ in 0..300 {
            counts.push(party.relay_events(0).len());
            party.run(1000);
        }
        let most = counts.windows(61).map(|minute| minute[60] - minute[0]).max();
        assert_eq!(most, Some(1), "{here} peers: {counts:?}");

        if apart {
            assert_eq!(party.path(1, 2), Some(Path::Player(Network::key(0))));
            set_all(&mut party, bad_states()[0]);
            party.cut(&[1], &[2], false);
            party.within(25_000, "a link is made", |party| party.path(1, 2) == Some(Path::Direct));
        }
    }
}

#[test]
fn old_events_that_a_relay_plays_again_put_nobody_into_a_room() {
    let mut party = lobby(2, 2);
    party.act(1, Action::Leave);
    party.run(3000);
    party.crash(0);
    let tampering = Tampering { repeated: 1.0, ..Tampering::default() };
    set_all(&mut party, RelayState { tampering, ..RelayState::default() });
    for _ in 0..10 {
        party.join(1);
        assert_eq!(party.status(1), Status::Closed(Closed::NoSuchRoom));
    }
}
