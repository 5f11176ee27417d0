use peercade_sim::codec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

const MINUTE: u32 = 60 * SECOND as u32;

fn play_out(setup: &Setup, policy: impl Fn(&Atoms, Seat) -> Input) -> Atoms {
    let mut state = Atoms::new(setup);
    while state.winners().is_none() {
        assert!(state.clock < 20 * MINUTE, "{setup:?} does not end");
        let inputs: Vec<_> = Seat::all(setup.seats).map(|seat| policy(&state, seat)).collect();
        state.step(&inputs, &mut Vec::new());
    }
    state
}

fn any_setup() -> impl Strategy<Value = Setup> {
    (any::<bool>(), 1..=8u8, 1..=25u8, any::<u64>()).prop_map(|(versus, seats, level, seed)| {
        setup(if versus && seats > 1 { Mode::Versus } else { Mode::Coop }, seats, level, seed)
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 48,
        rng_seed: RngSeed::Fixed(5),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_buttons_keep_every_bound_and_invariant(
        setup in any_setup(),
        presses in prop::collection::vec((any::<[u8; 8]>(), 1..40u8), 100),
    ) {
        let mut state = Atoms::new(&setup);
        for (buttons, ticks) in presses {
            for _ in 0..ticks {
                if state.winners().is_none() {
                    state.step(&buttons.map(Input::held), &mut Vec::new());
                    prop_assert_eq!(state.check(&setup), Ok(()));
                }
            }
        }
    }

    #[test]
    fn a_damaged_snapshot_is_refused_or_plays_on_safely(
        setup in any_setup(),
        damage in prop::collection::vec(any::<(prop::sample::Index, u8)>(), 40),
    ) {
        let advance = |state: &mut Atoms, ticks| for _ in 0..ticks {
            let inputs = [0, 1, 2, 3, 4, 5, 6, 7].map(|seat| state.bot(Seat(seat), Level::Hard));
            state.step(&inputs, &mut Vec::new());
        };
        let mut state = Atoms::new(&setup);
        advance(&mut state, 600);
        let sound = codec::encode(&state);
        prop_assert_eq!(codec::decode::<Atoms, 65536>(&sound).unwrap(), state);
        for (at, byte) in damage {
            let mut bytes = sound.clone();
            *at.get_mut(&mut bytes) = byte;
            if let Ok(mut state) = codec::decode::<Atoms, 65536>(&bytes)
                && state.check(&setup).is_ok()
            {
                advance(&mut state, 100);
            }
        }
    }
}

#[test]
fn a_field_fills_up_to_its_bound_and_no_further() {
    let setup = setup(Mode::Coop, 4, 1, 0);
    let mut state = Atoms { clock: u32::from(MAX_LEVEL) * LEVEL_TICKS, ..Atoms::new(&setup) };
    let mut most = 0;
    for _ in 0..20 * SECOND {
        state.fields[0].ships.iter_mut().for_each(|ship| ship.health = MAX_HEALTH);
        state.step(&[Input::held(IONISER); 4], &mut Vec::new());
        assert_eq!(state.check(&setup), Ok(()));
        most = most.max(state.fields[0].atoms.len());
    }
    assert_eq!(most, MAX_ATOMS);
}

#[test]
fn an_idle_player_lasts_under_two_minutes() {
    for seed in 0..200 {
        let end = play_out(&setup(Mode::Coop, 1, 1, seed), |_, _| Input::NONE);
        assert!(end.clock < 2 * MINUTE, "seed {seed}");
    }
}

#[test]
fn better_bots_score_more_and_a_hard_one_lasts_four_to_fifteen_minutes() {
    let ends = [Level::Easy, Level::Medium, Level::Hard].map(|level| {
        let play = |seed| play_out(&setup(Mode::Coop, 1, 1, seed), |it, seat| it.bot(seat, level));
        let mut ends: Vec<_> = (0..9).map(play).collect();
        ends.sort_by_key(Atoms::scores);
        ends
    });
    assert!(ends.is_sorted_by(|worse, better| worse[4].scores() < better[4].scores()));
    assert!(ends[2].iter().all(|end| (4 * MINUTE..15 * MINUTE).contains(&end.clock)));
}

#[test]
fn eight_hard_bots_come_to_an_end_in_both_modes() {
    for (mode, winners) in [(Mode::Coop, 0), (Mode::Versus, 1)] {
        let end = play_out(&setup(mode, 8, 1, 1), |state, seat| state.bot(seat, Level::Hard));
        assert_eq!(end.winners().unwrap().len(), winners);
    }
}
