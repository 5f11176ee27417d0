//! Which results count, and for whom.

use peercade_session::netsim::Network;
use peercade_session::*;
use peercade_sim::{Level, Seat, Tick};

use crate::party::{Party, ms, route};
use crate::toy::TICKS;

fn counts(party: &Party, peer: usize) -> bool {
    party.play(peer).result.expect("it is over").counts
}

fn wins(party: &Party, peer: usize) -> Vec<u32> {
    party.lobby_of(peer).players().map(|player| player.wins).collect()
}

#[test]
fn two_who_lose_each_other_finish_against_bots_and_neither_end_counts_even_once_they_meet() {
    let mut party = Party::playing(2, 2);
    party.cut(&[0], &[1], true);
    for peer in 0..2 {
        party.expect_players(6000, &[peer]);
        assert!(!party.give_up(peer).counts);
    }
    party.cut(&[0], &[1], false);
    party.run(15_000);
    assert_eq!([counts(&party, 0), counts(&party, 1)], [false; 2]);
    assert_eq!(wins(&party, 0), [0, 0]);
}

#[test]
fn after_a_split_only_the_end_of_most_players_counts_and_the_others_learn_of_it() {
    let mut party = Party::playing(3, 3);
    party.cut(&[0], &[1, 2], true);
    party.expect_players(6000, &[0]);
    party.expect_players(6000, &[1, 2]);
    assert_eq!([party.give_up(0).counts, party.give_up(1).counts], [false, true]);
    party.cut(&[0], &[1, 2], false);
    party.run(10_000);
    party.agreed_record(1000, &[0, 1, 2]);
    let result = party.play(0).result.unwrap();
    assert_eq!((result.counts, result.left), (true, vec![Seat(0)]));
}

#[test]
fn those_who_said_goodbye_need_not_sign_and_a_player_who_reloads_knows_it() {
    let mut party = Party::playing(4, 4);
    (2..4).for_each(|peer| party.act(peer, Action::Leave));
    party.expect_players(3000, &[0, 1]);
    party.start(1, Entry::Join);
    party.expect_players(6000, &[0, 1]);
    party.run(300);
    party.finish(&[0, 1]);
    assert_eq!([counts(&party, 0), counts(&party, 1)], [true; 2]);
}

#[test]
fn closing_the_page_is_a_goodbye() {
    let mut party = Party::lobby(2, 2, route(80, 0.0), 1);
    party.begin(0..2);
    party.act(1, Action::Closing);
    party.run(100);
    party.crash(1);
    party.expect_players(6000, &[0]);
    assert!(party.give_up(0).counts);
}

#[test]
fn a_closed_pages_goodbye_is_taken_even_if_its_link_closes_in_the_same_moment() {
    let mut party = Party::lobby(2, 2, route(20, 0.0), 1);
    party.begin(0..2);
    party.freeze(0, ms(600));
    party.act(1, Action::Closing);
    party.run(100);
    party.start(1, Entry::Join);
    party.run(300);
    party.crash(1);
    party.expect_players(6000, &[0]);
    assert!(party.give_up(0).counts);
}

#[test]
fn a_signature_is_taken_even_if_its_signers_goodbye_comes_in_the_same_moment() {
    let mut party = Party::lobby(2, 2, route(20, 0.0), 1);
    party.route(1, 0).delay = ms(200);
    party.set(&TICKS, 60);
    party.begin(0..2);
    party.within(5000, "one has signed", |party| party.play(1).confirmed.tick() == Tick(60));
    party.run(64);
    party.freeze(1, ms(1900));
    party.within(500, "the other has it", |party| party.play(0).result.is_some());
    assert!(counts(&party, 0) && party.play(1).result.is_none());
    party.act(0, Action::Leave);
    party.within(5000, "both have it", |party| party.play(1).result.is_some());
    assert!(counts(&party, 1));
}

#[test]
fn a_signature_lost_on_the_reliable_channel_is_repeated_at_once() {
    for losing in 0..2 {
        let mut party = Party::lobby(2, 2, route(20, 0.0), 1);
        party.route(1 - losing, losing).delay = ms(100);
        party.set(&TICKS, 60);
        party.begin(0..2);
        party.tap(
            losing,
            Box::new(|sent| Vec::from_iter((sent.channel == Channel::Unreliable).then_some(sent))),
        );
        let has_result = |party: &Party, peer| party.play(peer).result.is_some();
        party.within(5000, "one has it", |party| has_result(party, 0) || has_result(party, 1));
        party.within(500, "both have it", |party| has_result(party, 0) && has_result(party, 1));
    }
}

#[test]
fn playing_again_takes_a_goodbye_back() {
    let mut party = Party::playing(2, 2);
    party.act(1, Action::Leave);
    party.expect_players(3000, &[0]);
    party.start(1, Entry::Join);
    party.expect_players(6000, &[0, 1]);
    party.run(1000);
    party.crash(1);
    party.expect_players(6000, &[0]);
    assert!(!party.give_up(0).counts);
}

#[test]
fn one_who_came_back_after_a_goodbye_and_was_cut_off_at_once_can_join_again() {
    let mut party = Party::playing(2, 2);
    party.act(0, Action::Leave);
    party.expect_players(3000, &[1]);
    party.start(0, Entry::Join);
    party.within(6000, "it has the match", |party| {
        party.view(0).unwrap().play.is_some_and(|play| play.confirmed.tick().0 > 0)
    });
    party.cut(&[0], &[1], true);
    party.expect_players(15_000, &[0]);
    party.run(3000);
    party.cut(&[0], &[1], false);
    party.expect_players(15_000, &[0, 1]);
}

#[test]
fn one_who_quits_has_no_win_from_their_bot_even_on_coming_back() {
    let mut party = Party::playing(2, 2);
    party.act(0, Action::Autopilot(None));
    party.act(1, Action::Leave);
    party.run(10_000);
    let result = party.give_up(0);
    assert_eq!((result.counts, &result.winners[..]), (true, &[Seat(1)][..]));
    party.join(1);
    party.agreed_record(5000, &[0, 1]);
    assert_eq!(wins(&party, 0), [0, 0]);
    assert_eq!(party.recordings(1).pop().unwrap().result.earned_wins().count(), 0);
}

#[test]
fn a_reload_after_the_end_gives_the_same_match_and_a_newcomer_gets_none() {
    let mut party = Party::playing(2, 3);
    party.finish(&[0, 1]);
    let first = party.recordings(1).pop().unwrap();
    party.log[1].clear();
    party.start(1, Entry::Join);
    party.join(2);
    party.agreed_record(5000, &[0, 1]);
    party.run(3000);
    let again: Vec<_> = party.recordings(1).iter().map(|it| (it.id, it.result.clone())).collect();
    assert_eq!(again, [(first.id, first.result.clone())]);
    assert!(first.result.counts);
    assert!(party.view(2).unwrap().play.is_none() && party.recordings(2).is_empty());
}

#[test]
fn a_finished_match_that_nobody_holds_any_more_is_not_played_again() {
    let mut party = Party::playing(2, 3);
    party.finish(&[0, 1]);
    party.join(2);
    (0..2).for_each(|peer| party.crash(peer));
    party.run(6000);
    party.join(1);
    party.run(10_000);
    assert!(party.view(1).unwrap().play.is_none());
}

#[test]
fn a_seat_that_changed_hands_is_its_new_players() {
    let mut party = Party::lobby(2, 3, route(80, 0.0), 1);
    party.begin(0..2);
    party.act(0, Action::Autopilot(None));
    party.crash(1);
    party.join(2);
    party.act(2, Action::Autopilot(Some(Level::Hard)));
    party.expect_players(5000, &[0]);
    party.host(HostAction::GiveSeat(Seat(1), Network::key(2).into()));
    party.run(6000);
    party.give_up(0);
    party.join(1);
    party.agreed_record(5000, &[0, 1, 2]);

    let [host, former, heir] = [0, 1, 2].map(|peer| party.recordings(peer).pop().unwrap());
    assert_eq!(host.players[1].key(), Some(Network::key(2)));
    assert_eq!(
        (&heir.seats[..], heir.result.earned_wins().next()),
        (&[Seat(1)][..], Some(Seat(1)))
    );
    assert_eq!((&former.seats[..], former.result.earned_wins().next()), (&[Seat(1)][..], None));
    assert_eq!(wins(&party, 0), [0, 0, 1]);
}
