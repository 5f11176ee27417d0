//! A pause that lasts for as long as all agree.

use peercade_session::*;
use peercade_sim::{Command, PAUSE_SECONDS, Seat};

use crate::party::{Party, reported};

const PAUSE_MS: u64 = 1000 * PAUSE_SECONDS as u64;

/// Three have paused, and a fourth watches.
fn paused() -> Party {
    let mut party = Party::playing(3, 4);
    party.join(3);
    party.act(0, Action::Command(Seat(0), Command::PAUSE));
    party.act(0, Action::KeepPause(true));
    party.run(2000);
    party
}

fn is_paused(party: &Party) -> bool {
    party.play(0).confirmed.pause().is_some()
}

#[test]
fn it_stands_while_all_agree_and_runs_out_once_one_does_not() {
    let mut party = paused();
    party.act(1, Action::KeepPause(true));
    party.act(2, Action::Away(true));
    party.run(1000);
    let tick = party.play(0).confirmed.tick();
    party.run(4 * PAUSE_MS);
    assert!(
        (0..4).all(|peer| party.play(peer).hold == Some(Hold::KeptPause)),
        "{}",
        party.describe()
    );
    assert_eq!(party.play(0).confirmed.tick(), tick);

    party.act(1, Action::KeepPause(false));
    party.within(PAUSE_MS, "it is over", |party| !is_paused(party));
    party.finish(&[0, 1, 2, 3]);
    assert!(reported!(party, 0, Event::Left(..) => ()).is_empty());
}

#[test]
fn one_who_does_not_agree_keeps_it_to_its_time_and_no_wish_outlasts_it() {
    let mut party = paused();
    party.act(1, Action::KeepPause(true));
    party.run(500);
    let wishes =
        |party: &Party| Vec::from_iter(party.play(3).seats.iter().map(|it| it.keeps_pause));
    assert_eq!(wishes(&party), [true, true, false]);
    party.within(PAUSE_MS, "it is over", |party| !is_paused(party));
    party.run(500);
    party.act(2, Action::Command(Seat(2), Command::PAUSE));
    party.act(2, Action::KeepPause(true));
    party.run(1000);
    assert_eq!(wishes(&party), [false, false, true]);
}

#[test]
fn it_outlasts_a_players_crash() {
    let mut party = paused();
    [1, 2].into_iter().for_each(|peer| party.act(peer, Action::KeepPause(true)));
    party.run(1000);
    party.crash(2);
    party.run(2 * PAUSE_MS);
    assert!(is_paused(&party));
    party.act(0, Action::KeepPause(false));
    party.act(0, Action::Command(Seat(0), Command::RESUME));
    party.within(8000, "it is over", |party| !is_paused(party));
    party.finish(&[0, 1, 3]);
}
