use peercade_sim::codec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

/// Matches of either mode, with any number of seats, from any level.
fn setups() -> impl Strategy<Value = Setup> {
    (COOP..=HUNT, 1..=8u8, 1..=HARDEST_LEVEL, any::<u64>())
        .prop_map(|(mode, seats, level, seed)| setup(mode, seats.max(1 + mode as u8), level, seed))
}

/// Mashes any buttons for up to `ticks`, and shows `watch` the states before and after each step.
fn mash(maze: &mut Maze, ticks: u32, mut watch: impl FnMut(&Maze, &Maze)) {
    let mut dice = Dice::new(maze.seed, 99);
    let mut inputs = vec![Input::NONE; maze.players.len()];
    for _ in 0..ticks {
        for input in &mut inputs {
            if dice.below(10) == 0 {
                input.buttons = dice.below(256) as u8;
            }
        }
        let before = maze.clone();
        maze.step(&inputs, &mut Vec::new());
        watch(&before, maze);
    }
}

/// Whether two bodies in one corridor met or changed places between two ticks.
fn crossed([a, b]: [Body; 2], [next_a, next_b]: [Body; 2]) -> bool {
    let width = i32::from(COLUMNS) * TILE;
    let across = |a: Body, b: Body| (a.x - b.x + width / 2).rem_euclid(width) - width / 2;
    let (from, to) = ((across(a, b), a.y - b.y), (across(next_a, next_b), next_a.y - next_b.y));
    a.gap(b) < 2 * TILE && from.0 * to.0 <= 0 && from.1 * to.1 <= 0
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 48,
        rng_seed: RngSeed::Fixed(4),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn nobody_ever_enters_a_wall(setup in setups()) {
        mash(&mut Maze::new(&setup), 6000, |_, maze| {
            assert_eq!(maze.check(&setup), Ok(()));
            let heroines = maze.players.iter().map(|player| player.body);
            for body in heroines.chain(maze.ghosts.iter().map(|ghost| ghost.body)) {
                assert_ne!(maze.board().cell(body.tile()), Cell::Wall);
            }
        });
    }

    #[test]
    fn nobody_passes_through_a_ghost_unharmed(setup in setups()) {
        mash(&mut Maze::new(&setup), 6000, |before, after| {
            for (was, is) in before.players.iter().zip(&after.players) {
                for (ghost_was, ghost) in before.ghosts.iter().zip(&after.ghosts) {
                    let unharmed = was.is_running() && is.is_running();
                    if unharmed && ghost_was.is_solid() && ghost.is_solid() {
                        assert!(!crossed([was.body, ghost_was.body], [is.body, ghost.body]));
                    }
                }
            }
        });
    }

    #[test]
    fn every_match_of_idle_players_ends(setup in setups()) {
        let mut maze = Maze::new(&setup);
        maze.wait(15 * 60 * SECOND);
        prop_assert!(maze.winners().is_some());
    }

    #[test]
    fn a_damaged_snapshot_is_refused_or_plays_on(setup in setups()) {
        let mut maze = Maze::new(&setup);
        mash(&mut maze, 600, |_, _| {});
        let (bytes, mut dice) = (codec::encode(&maze), Dice::new(setup.seed, 98));
        prop_assert_eq!(&codec::decode::<Maze, 4096>(&bytes).unwrap(), &maze);
        for _ in 0..100 {
            let mut damaged = bytes.clone();
            damaged[dice.below(bytes.len() as u32) as usize] = dice.below(256) as u8;
            let decoded = codec::decode::<Maze, 4096>(&damaged).ok();
            if let Some(mut maze) = decoded.filter(|maze| maze.check(&setup).is_ok()) {
                mash(&mut maze, 20, |_, maze| {
                    maze.bot(FIRST, Level::Hard);
                    assert_eq!(maze.check(&setup), Ok(()));
                });
            }
        }
    }
}
