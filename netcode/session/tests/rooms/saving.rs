//! When a running match is handed out to be saved, and how a lone host gets it back.

use std::sync::Arc;

use peercade_session::*;
use peercade_sim::{Level, Seat};

use crate::party::{Party, commands, reported, route};
use crate::toy::numbered;

/// One person and a bot, a moment into a match.
fn alone(entry: Entry, game: &str) -> Party {
    let mut party = Party::empty(2, route(80, 0.0), 1);
    party.start(0, entry);
    party.run(100);
    party.host(HostAction::Game(game.into()));
    party.host(HostAction::AddBot(Level::Easy));
    party.begin(0..1);
    party.run(1000);
    party
}

fn saved(party: &Party) -> Arc<Recording> {
    party.recordings(0).pop().expect("it was saved")
}

#[test]
fn in_a_game_of_turns_each_order_is_saved_on_its_tick() {
    for entry in [Entry::Offline, Entry::Create] {
        let mut party = alone(entry, "slow");
        for number in 0..3 {
            party.act(0, Action::Command(Seat(0), numbered(number)));
            party.run(60);
            assert_eq!(commands(&saved(&party).timeline, 0), Vec::from_iter(0..=number));
        }
    }
}

#[test]
fn a_page_that_is_hidden_saves_at_once_with_the_orders_that_were_waiting() {
    for (entry, game) in
        [(Entry::Offline, "fast"), (Entry::Offline, "slow"), (Entry::Create, "slow")]
    {
        let mut party = alone(entry, game);
        (0..3).for_each(|number| party.act(0, Action::Command(Seat(0), numbered(number))));
        party.act(0, Action::Away(true));
        party.tick();
        let timeline = &saved(&party).timeline;
        assert_eq!(timeline.end(), party.play(0).confirmed.tick());
        assert_eq!(commands(timeline, 0), [0, 1, 2]);
    }
}

#[test]
fn a_match_in_real_time_is_saved_every_ten_seconds() {
    let mut party = alone(Entry::Offline, "fast");
    party.run(25_000);
    let ticks: Vec<_> = party.recordings(0).iter().map(|it| it.timeline.end().0).collect();
    assert_eq!(ticks, [600, 1200]);
}

#[test]
fn a_lone_host_plays_the_same_match_on_after_a_reload_and_a_friend_can_watch() {
    let mut party = alone(Entry::Create, "slow");
    party.act(0, Action::Command(Seat(0), numbered(7)));
    party.run(60);
    let before = saved(&party);
    let (timeline, seats) = (Arc::new(before.timeline.clone()), before.seats.clone());
    let resume = Action::Resume(Resume { timeline, seats, id: Some(before.id), practice: false });
    party.start(0, Entry::Create);
    party.run(100);
    party.act(0, resume.clone());
    party.expect_players(3000, &[0]);
    party.join(1);
    party.run(1000);
    party.act(0, resume);
    assert_eq!(commands(&party.finish(&[0, 1]), 0), [7]);
    assert_eq!((saved(&party).id, saved(&party).result.counts), (before.id, true));
    assert_eq!(reported!(party, 0, Event::Refused(_) => ()).len(), 1);
}
