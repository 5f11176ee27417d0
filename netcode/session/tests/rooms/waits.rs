//! How long the others wait when somebody crashes, vanishes, leaves or returns.

use std::time::Duration;

use peercade_session::*;

use crate::party::{Party, ms, reported, route};

fn playing(peers: usize, loss: f64) -> Party {
    let mut party = Party::lobby(peers, peers, route(150, loss), 1);
    party.step = ms(4);
    party.begin(0..peers);
    party.run(3000);
    party
}

/// How far the match at `peer` falls behind the clock through `change`.
fn wait(party: &mut Party, peer: usize, change: impl FnOnce(&mut Party)) -> Duration {
    let behind = |party: &Party| party.now() - ms(1000) * party.play(peer).drawn.tick().0 / 60;
    let before = behind(party);
    change(party);
    party.run(7000);
    behind(party).saturating_sub(before)
}

#[test]
fn a_crash_costs_the_others_little_more_than_a_second_and_the_return_a_quarter() {
    for (peers, gone) in [(2, 0), (3, 2), (4, 0), (4, 2)] {
        let (mut party, stays) = (playing(peers, 0.0), 1);
        let crash = wait(&mut party, stays, |party| party.crash(gone));
        let back = wait(&mut party, stays, |party| party.start(gone, Entry::Join));
        assert!(crash < ms(1250) && back < ms(280), "{peers}, {gone}: {crash:?}, {back:?}");
        assert!(party.is_played_by(&Vec::from_iter(0..peers)));
        party.finish(&Vec::from_iter(0..peers));
    }
}

#[test]
fn one_whom_nobody_hears_costs_the_others_under_a_second_and_a_half() {
    for gone in [0, 2] {
        let mut party = playing(4, 0.0);
        let vanishing = wait(&mut party, 1, |party| party.freeze(gone, ms(60_000)));
        assert!((ms(1000)..ms(1500)).contains(&vanishing), "{gone}: {vanishing:?}");
    }
}

#[test]
fn a_goodbye_or_a_closing_page_costs_the_others_two_round_trips_at_most() {
    for (peers, gone) in [(2, 0), (3, 0), (4, 0), (4, 2)] {
        let leaving = wait(&mut playing(peers, 0.0), 1, |party| party.act(gone, Action::Leave));
        let closing = wait(&mut playing(peers, 0.0), 1, |party| {
            party.act(gone, Action::Closing);
            party.tick();
            party.freeze(gone, ms(60_000));
        });
        assert!(leaving.max(closing) <= ms(310), "{peers}, {gone}: {leaving:?}, {closing:?}");
    }
}

#[test]
fn a_lossy_link_and_a_lost_introducer_alone_are_given_their_two_seconds() {
    let mut lossy = playing(3, 0.2);
    lossy.freeze(2, ms(1300));
    let mut unlisted = playing(2, 0.0);
    unlisted.set_signaling(1, false);
    unlisted.run(2000);
    unlisted.freeze(1, ms(1300));
    for mut party in [lossy, unlisted] {
        party.run(5000);
        assert_eq!(reported!(party, 0, Event::Started { .. } => ()).len(), 1);
    }
}

#[test]
fn a_match_that_has_stood_still_for_long_counts_down_again() {
    let mut party = playing(2, 0.0);
    party.set_signaling(1, false);
    party.crash(0);
    party.run(10_000);
    party.act(1, Action::GoOnWithBots);
    party.run(300);
    assert!(matches!(party.play(1).hold, Some(Hold::Countdown(_))));
}
