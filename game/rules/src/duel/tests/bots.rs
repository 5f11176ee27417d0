//! How well the bots play. `peercade-cli arena` gives the same figures from more matches.

use super::*;

const EASY: Policy<Duel> = |duel, seat| duel.bot(seat, Level::Easy);
const MEDIUM: Policy<Duel> = |duel, seat| duel.bot(seat, Level::Medium);
const HARD: Policy<Duel> = |duel, seat| duel.bot(seat, Level::Hard);

/// How many of 100 matches `first` wins, changing seats each time.
fn wins(first: Policy<Duel>, second: Policy<Duel>, choices: &[(&str, &str)]) -> usize {
    let won = |&seed: &u64| {
        let seat = Seat(seed as u8 % 2);
        let mut policies = [second; 2];
        policies[seat.index()] = first;
        Duel::new(&setup(seed, choices)).play_out(policies) == seat
    };
    (0..100).filter(won).count()
}

#[test]
fn each_level_beats_the_one_below() {
    assert!(wins(EASY, yardstick("random"), &[]) >= 85);
    assert!(wins(MEDIUM, EASY, &[]) >= 60);
    assert!(wins(HARD, MEDIUM, &[]) >= 60);
}

#[test]
fn hard_beats_easy_three_times_in_four() {
    assert!(wins(HARD, EASY, &[]) >= 75);
}

#[test]
fn between_equal_bots_neither_seat_wins_more_than_58_percent() {
    let winners = (0..500).map(|seed| Duel::new(&setup(seed, &[])).play_out([MEDIUM; 2]));
    assert!((210..=290).contains(&winners.filter(|&seat| seat == FAIRY).count()));
}

#[test]
fn under_tactics_always_attacking_is_not_the_best_policy() {
    let wins = wins(HARD, yardstick("always-attack"), &[("variant", "tactics")]);
    assert!(wins >= 65, "{wins}");
}

#[test]
fn a_bot_waits_for_its_turn_and_then_repeats_its_command_until_it_lands() {
    let mut duel = drawn(&["F......W"]);
    assert_eq!(duel.bot(FAIRY, Level::Hard), Input::NONE);
    duel.idle(THINK_TICKS);
    let first = duel.bot(FAIRY, Level::Hard);
    duel.idle(7);
    assert!(first.command.is_some() && duel.bot(FAIRY, Level::Hard) == first);
    assert_eq!(duel.bot(WITCH, Level::Hard), Input::NONE);
}
