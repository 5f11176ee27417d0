use super::*;

/// The matches of `0..matches` that `policy` wins against `other`, in either seat.
fn wins(
    matches: u64,
    policy: impl Fn(&Conquest, Seat) -> Input,
    other: impl Fn(&Conquest, Seat) -> Input,
) -> usize {
    let won = |&seed: &u64| {
        let (mut state, own) = (Conquest::new(&setup(seed, 2, "")), Seat(seed as u8 % 2));
        let either = |state: &Conquest, seat| {
            if seat == own { policy(state, seat) } else { other(state, seat) }
        };
        state.play_out(either, |_, _| {});
        state.winners() == Some(vec![own])
    };
    (0..matches).filter(won).count()
}

#[test]
fn each_level_beats_the_one_below_mostly_but_not_always() {
    for &[lower, upper] in Level::ALL.array_windows() {
        let wins = wins(100, at_level(upper), at_level(lower));
        assert!((65..=88).contains(&wins), "{upper}: {wins}");
    }
}

#[test]
fn the_expert_beats_the_hard_bot_of_version_1_and_the_novice_the_greedy_one() {
    assert!(wins(400, at_level(Level::Expert), super::super::bots::hard_of_version_1) >= 260);
    assert!(wins(20, at_level(Level::Novice), super::super::bots::greedy) >= 15);
}

#[test]
fn two_novices_seldom_reach_the_round_limit() {
    let is_slow = |&seed: &u64| {
        let mut state = Conquest::new(&setup(seed, 2, "bot_pace=fast"));
        state.play_out(at_level(Level::Novice), |_, _| {});
        state.ending() == Some(Ending::RoundLimit)
    };
    assert!((0..100).filter(is_slow).count() < 5);
}

#[test]
fn a_stand_in_stops_attacking_before_it_has_won() {
    let mut state = start(2, "bot_pace=fast round_limit=25");
    let (away, idle) = (state.opener, Seat(1 - state.opener.0));
    let either = |state: &Conquest, seat| match seat == away {
        true => state.stand_in(seat),
        false => state.command(seat, Order::EndTurn).into(),
    };
    state.play_out(either, |_, _| {});
    assert!(state.is_in(idle) && (1..=21).contains(&state.lead(away)), "{:?}", state.holdings());
}

#[test]
fn hard_bots_fight_it_out_long_before_the_round_limit() {
    for seats in [2, 4, 8] {
        let decisive = |&seed: &u64| {
            let mut state = Conquest::new(&setup(seed, seats, ""));
            state.play_out(at_level(Level::Hard), |_, _| {});
            state.ending() == Some(Ending::Conquest) && state.turn.round <= 35
        };
        assert!((0..10).filter(decisive).count() >= 8, "{seats} seats");
    }
}

#[test]
fn under_any_option_bots_give_legal_orders_in_time_and_make_no_hopeless_attack() {
    let others =
        ["", EVERY_OPTION, "teams=on fog=on", "turn_time=10 territories=120 round_limit=10"];
    for (seed, settings) in (0..).zip(EVERY_OPTION.split(' ').chain(others)) {
        let setup = setup(seed, 6, settings);
        let mixed = |state: &Conquest, seat: Seat| state.bot(seat, Level::ALL[seat.index() % 5]);
        Conquest::new(&setup).play_out(mixed, |state, what| {
            assert_eq!(state.check(&setup), Ok(()));
            match what {
                EventKind::Refused(_) | EventKind::TimedOut => panic!("{what:?} with {settings}"),
                EventKind::Attacked { battle, .. } => assert!(battle.odds().percent() >= 25),
                _ => {}
            }
        });
    }
}

#[test]
fn bots_use_every_kind_of_power_up() {
    let mut used = Vec::new();
    for seed in 0..3 {
        Conquest::new(&setup(seed, 4, "power_ups=on")).play_out(
            at_level(Level::Hard),
            |_, what| {
                if let EventKind::Did(Order::Use(power_up, _)) = what {
                    used.push(power_up);
                }
            },
        );
    }
    assert!(PowerUp::ALL.iter().all(|kind| used.contains(kind)), "{used:?}");
}

#[test]
fn a_bot_goes_for_the_hill_and_for_capitals() {
    for (settings, ending) in
        [("king_of_the_hill=on", Ending::Hill), ("capture_the_flag=on", Ending::Capitals)]
    {
        for &level in Level::ALL {
            let mut state = start(2, settings);
            let alone = |state: &Conquest, seat| match seat {
                Seat(0) => state.bot(seat, level),
                _ => state.command(seat, Order::EndTurn).into(),
            };
            state.play_out(alone, |_, _| {});
            let won_outright = [Some(ending), Some(Ending::Conquest)].contains(&state.ending());
            assert!(won_outright, "{level} with {settings}");
        }
    }
}

/// Strong ones seldom let each other stay on it.
#[test]
fn easy_bots_win_many_matches_on_the_hill() {
    let is_so = |&seed: &u64| {
        let mut state = Conquest::new(&setup(seed, 4, "king_of_the_hill=on bot_pace=fast"));
        state.play_out(|state, seat| state.bot(seat, Level::Easy), |_, _| {});
        state.ending() == Some(Ending::Hill)
    };
    let times = (0..60).filter(is_so).count();
    assert!(times >= 10, "{times}");
}

#[test]
fn a_bot_reads_neither_the_dice_nor_what_fog_hides() {
    let compare = |state: &Conquest, seat| {
        let mut other = state.clone();
        other.dice = Dice::new(99, 99);
        for id in state.map.ids().filter(|&id| !state.sees(seat, id)) {
            other.lands[id.index()].troops = 500;
            other.lands[id.index()].power_up = None;
        }
        let input = state.bot(seat, Level::Hard);
        assert_eq!(input, other.bot(seat, Level::Hard));
        input
    };
    start(4, EVERY_OPTION).play_out(compare, |_, _| {});
}

#[test]
fn a_bot_pauses_before_each_order_and_less_when_set_to_fast() {
    let pause = |settings| {
        let mut state = start(2, settings);
        while state.bot(state.opener, Level::Hard) == Input::NONE {
            state.wait(1);
        }
        state.turn.idle_ticks
    };
    assert_eq!([pause(""), pause("bot_pace=fast")], [12, 3]);
}

#[test]
fn a_stand_in_waits_fifteen_seconds_for_a_reload_but_only_once() {
    let Skirmish { mut state, me, home, .. } = Skirmish::new("");
    state.put(home, me, 18);
    let ticks_to_act = |state: &mut Conquest| {
        (0..).find(|_| !state.send(me, state.stand_in(me)).is_empty()).unwrap()
    };
    assert_eq!(ticks_to_act(&mut state), 15 * TICKS_PER_SECOND);
    assert!(ticks_to_act(&mut state) < TICKS_PER_SECOND);

    while !state.awaits(me) {
        state.end_turns(1);
    }
    state.end_turns(2);
    assert_eq!(ticks_to_act(&mut state), 15 * TICKS_PER_SECOND, "the player had come back");
}

#[test]
fn bots_do_not_all_sit_still_while_there_is_neutral_land() {
    for (seed, level) in (0..4).flat_map(|seed| [(seed, Level::Novice), (seed, Level::Medium)]) {
        let mut state = Conquest::new(&Setup { seed, seats: 4, settings: Settings::default() });
        let neutral = |it: &Conquest| it.lands.iter().filter(|land| land.owner.is_none()).count();
        let dealt = neutral(&state);
        while state.turn().round < 5 {
            let inputs = Vec::from_iter(state.seated().map(|seat| state.bot(seat, level)));
            state.step(&inputs, &mut Vec::new());
        }
        assert!(neutral(&state) + 4 <= dealt, "{level}, seed {seed}");
    }
}
