//! How well the bots play. `peercade-cli arena` gives the same figures from more matches.

use super::*;

/// By level.
const BOTS: [Policy<Duel>; 5] = [
    |duel, seat| duel.bot(seat, Level::Novice),
    |duel, seat| duel.bot(seat, Level::Easy),
    |duel, seat| duel.bot(seat, Level::Medium),
    |duel, seat| duel.bot(seat, Level::Hard),
    |duel, seat| duel.bot(seat, Level::Expert),
];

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
fn each_level_beats_the_one_below_mostly_but_not_always() {
    assert!(wins(BOTS[0], yardstick("random"), &[]) >= 65);
    for (rank, &[lower, upper]) in BOTS.array_windows().enumerate() {
        let wins = wins(upper, lower, &[]);
        assert!((60..=88).contains(&wins), "above rank {rank}: {wins}");
    }
}

#[test]
fn between_equal_bots_the_first_to_move_wins_half() {
    let opener_wins = |&seed: &u64| {
        let mut duel = Duel::new(&setup(seed, &[]));
        duel.play_out([BOTS[2]; 2]) == duel.opener
    };
    assert!((1880..=2120).contains(&(0..4000).filter(opener_wins).count()));
}

#[test]
fn a_stand_in_leaves_a_fight_that_it_would_win_for_its_player_to_start() {
    let mut duel = drawn(&["F..W"]);
    duel.position.duellists[0].weapon = Weapon::Sickle;
    duel.idle(15 * TICKS_PER_SECOND);
    assert_eq!(duel.bot(FAIRY, Level::Expert), duel.command(to(2, 0)).into());
    duel.send(FAIRY, duel.stand_in(FAIRY));
    assert_eq!((duel.position.actor, duel.position.phase), (WITCH, Phase::Moving));
}

#[test]
fn under_tactics_always_attacking_is_not_the_best_policy() {
    let wins = wins(BOTS[4], yardstick("always-attack"), &[("variant", "tactics")]);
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
