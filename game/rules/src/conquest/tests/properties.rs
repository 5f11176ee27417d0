use peercade_sim::{Command, codec};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

fn config() -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(3);
    ProptestConfig { cases: 48, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn no_run_of_commands_and_surrenders_breaks_an_invariant(
        seed: u64,
        seats in 2..=8_u8,
        (simultaneous, teams) in any::<(bool, bool)>(),
        noise in prop::collection::vec((0..8_u8, 0..14_u8, 0..22_u8, 0..22_u8, 0..9_u8, 0..200_u8), 600),
    ) {
        let modes = format!("simultaneous={simultaneous} teams={}", teams && seats > 3);
        let setup = setup(seed, seats, &format!("territories=20 turn_time=10 {modes} {EVERY_OPTION}"));
        let mut state = Conquest::new(&setup);
        for (sender, verb, first, second, troops, fate) in noise {
            let sender = if fate % 2 == 0 { state.turn.seat } else { Seat(sender % seats) };
            let counter = if simultaneous { state.turn.round as u8 } else { state.player(sender).counter };
            match fate {
                _ if state.ending.is_some() => break,
                1 => state.surrender(sender, &mut Vec::new()),
                100.. => drop(state.send(sender, state.bot(sender, Level::Hard))),
                _ => drop(state.send(sender, Command::new(counter, verb, [first, second, troops]).into())),
            }
            prop_assert_eq!(state.check(&setup), Ok(()));
        }
    }

    #[test]
    fn a_damaged_snapshot_is_refused_or_plays_on_safely(
        simultaneous: bool,
        ticks in 0..60,
        damage in prop::collection::vec(any::<(u16, u8)>(), 40),
    ) {
        let settings = format!("territories=20 round_limit=5 simultaneous={simultaneous} {EVERY_OPTION}");
        let setup = setup(1, 3, &settings);
        let mut sound = Conquest::new(&setup);
        for _ in 0..ticks {
            sound.step(&[0, 1, 2].map(|seat| sound.bot(Seat(seat), Level::Hard)), &mut Vec::new());
        }
        for (at, byte) in damage {
            let mut bytes = codec::encode(&sound);
            let at = usize::from(at) % bytes.len();
            bytes[at] = byte >> (byte % 8);
            let Ok(mut state) = codec::decode::<Conquest, 100_000>(&bytes) else { continue };
            state.relink(&sound);
            if state.check(&setup).is_ok() {
                state.play_out(at_level(Level::Hard), |_, _| {});
                prop_assert_eq!(state.check(&setup), Ok(()));
            }
        }
    }
}

#[test]
fn a_snapshot_restores_the_whole_match() {
    let mut state = start(4, EVERY_OPTION);
    state.end_turns(9);
    let mut restored = codec::decode::<Conquest, 100_000>(&codec::encode(&state)).unwrap();
    restored.relink(&start(4, EVERY_OPTION));
    assert_eq!(restored, state);
}
