use std::collections::VecDeque;

use super::*;

/// Plays until `done`, with each bot's buttons landing `delay` ticks late.
fn play(setup: &Setup, levels: &[Level], delay: usize, done: impl Fn(&Maze) -> bool) -> Maze {
    let mut maze = Maze::new(setup);
    let mut on_the_way = VecDeque::from(vec![vec![Input::NONE; levels.len()]; delay]);
    while maze.winners().is_none() && !done(&maze) {
        let bots = maze.seats().zip(levels);
        on_the_way.push_back(bots.map(|(seat, &level)| maze.bot(seat, level)).collect());
        maze.step(&on_the_way.pop_front().unwrap(), &mut Vec::new());
    }
    maze
}

fn clears_of_ten(delay: usize) -> usize {
    let alone = |seed| play(&setup(COOP, 1, 1, seed), &[Level::Hard], delay, |maze| maze.level > 1);
    (0..10).filter(|&seed| alone(seed).level > 1).count()
}

#[test]
fn a_hard_bot_clears_the_first_level() {
    assert!(clears_of_ten(0) >= 9);
}

#[test]
fn a_hard_bot_whose_buttons_land_late_still_clears_it() {
    assert!(clears_of_ten(4) >= 9);
}

#[test]
fn better_bots_score_more() {
    let [novice, medium, expert] = [Level::Novice, Level::Medium, Level::Expert].map(|level| {
        let score = |seed| play(&setup(COOP, 1, 1, seed), &[level], 0, |_| false).scores()[0];
        (0..5).map(score).sum::<i64>()
    });
    assert!(novice < medium && medium < expert, "{novice} {medium} {expert}");
}

#[test]
fn better_ghosts_catch_her_sooner() {
    let [easy, medium, hard] = [Level::Easy, Level::Medium, Level::Hard].map(|level| {
        let chase = |seed| {
            let setup = setup(HUNT, 4, 1, seed);
            let mut levels = [level; 4];
            levels[Maze::new(&setup).next_heroine.index()] = Level::Medium;
            play(&setup, &levels, 0, |maze| matches!(maze.phase, Phase::Lost(_))).age
        };
        (0..40).map(chase).sum::<u32>()
    });
    assert!(easy > medium && medium > hard, "{easy} {medium} {hard}");
}
