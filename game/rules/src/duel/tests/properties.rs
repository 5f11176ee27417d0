//! No input and no snapshot panics the rules or breaks their invariants.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use super::*;

/// Random bytes alone would almost never name the counter, and so never reach the rules.
#[derive(Clone, Debug)]
enum Deed {
    Noise([[u8; Input::BYTES]; 2]),
    Timely { verb: u8, x: u8, y: u8 },
    Legal(Index),
}

fn deeds(most: usize) -> impl Strategy<Value = Vec<Deed>> {
    let deed = prop_oneof![
        any::<[[u8; Input::BYTES]; 2]>().prop_map(Deed::Noise),
        (0..8u8, 0..17u8, 0..17u8).prop_map(|(verb, x, y)| Deed::Timely { verb, x, y }),
        any::<Index>().prop_map(Deed::Legal),
    ];
    vec(deed, 0..most)
}

fn setups() -> impl Strategy<Value = Setup> {
    let boards = select(&["10x10", "15x15"]);
    (any::<u64>(), boards, select(&["classic", "tactics"]), 2..=30u8, select(&["off", "on"]))
        .prop_map(|(seed, board, variant, round, series)| {
            let round = round.to_string();
            setup(
                seed,
                &[
                    ("board", board),
                    ("variant", variant),
                    ("shrink_round", &round),
                    ("best_of_three", series),
                ],
            )
        })
}

fn perform(game: &mut Match, deed: &Deed) {
    let duel = game.state::<Duel>().unwrap();
    let legal = duel.position.legal_acts();
    let inputs = match *deed {
        Deed::Noise(bytes) => bytes.map(Input::from_bytes),
        Deed::Timely { verb, x, y } => [Command::new(duel.counter, verb, [x, y, x, y]).into(); 2],
        Deed::Legal(_) if legal.is_empty() => return,
        Deed::Legal(index) => [duel.command(*index.get(&legal)).into(); 2],
    };
    game.step(&inputs);
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_inputs_keep_the_invariants(setup in setups(), deeds in deeds(500)) {
        let mut game = GAME.start(&setup).unwrap();
        for deed in &deeds {
            let before = game.scores();
            perform(&mut game, deed);
            let duel = game.state::<Duel>().unwrap();
            prop_assert_eq!(duel.check(&setup), Ok(()));
            if duel.series.is_none() {
                prop_assert_eq!(duel.position.legal_acts().is_empty(), game.is_over());
                prop_assert!(game.scores().iter().zip(before).all(|(&now, then)| now <= then));
            }
        }
        prop_assert_eq!(game.restore(&game.snapshot()).unwrap().hash(), game.hash());
    }

    #[test]
    fn a_damaged_snapshot_is_refused_or_plays_to_an_end(
        setup in setups(),
        deeds in deeds(200),
        flips in vec((any::<Index>(), 0..8u8), 16),
    ) {
        let mut game = GAME.start(&setup).unwrap();
        deeds.iter().for_each(|deed| perform(&mut game, deed));
        for (at, bit) in flips {
            let mut snapshot = game.snapshot();
            *at.get_mut(&mut snapshot) ^= 1 << bit;
            if let Ok(restored) = game.restore(&snapshot) {
                let mut duel = restored.state::<Duel>().unwrap().clone();
                duel.play_out([
                    |duel, _| duel.command(duel.position.default_act().unwrap_or(Act::Pass)).into(),
                    |duel, _| duel.command(crate::duel::bots::random(&duel.position)).into(),
                ]);
                prop_assert_eq!(duel.check(&setup), Ok(()));
            }
        }
    }
}
