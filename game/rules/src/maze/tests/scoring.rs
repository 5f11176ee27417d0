use super::*;

fn gain(maze: &mut Maze, deed: impl FnOnce(&mut Maze) -> Vec<Event>) -> u32 {
    let before = maze.players[0].score;
    deed(maze);
    maze.players[0].score - before
}

#[test]
fn a_dot_scores_10_once_and_a_large_dot_50() {
    let mut maze = quiet(1);
    assert_eq!(gain(&mut maze, |maze| maze.eat(tile(1, 1))), 10);
    assert_eq!(gain(&mut maze, |maze| maze.eat(tile(1, 1))), 0);
    assert_eq!(gain(&mut maze, Maze::eat_large_dot), 50);
}

#[test]
fn ghosts_score_200_400_800_1600_on_each_large_dot() {
    let mut maze = playing(COOP, 1);
    for _ in 0..2 {
        maze.ghosts.iter_mut().for_each(|ghost| ghost.state = GhostState::Waiting(99));
        maze.eat_large_dot();
        maze.place(tile(12, 17), Dir::Left);
        let points = [0, 1, 2, 3].map(|ghost| gain(&mut maze, |maze| maze.touch(ghost, FIRST)));
        assert_eq!(points, [200, 400, 800, 1600]);
    }
}

#[test]
fn fruit_comes_twice_a_level() {
    let events = quiet(1).clear_level();
    assert_eq!(events.iter().filter(|&&event| event == Event::FruitServed).count(), 2);
}

#[test]
fn fruit_wanders_and_is_gone_after_14_s() {
    let mut maze = quiet(1);
    maze.place(tile(1, 1), Dir::Up);
    maze.fruits[0] = Fruit::enter(maze.board(), Dice::new(1, 1));
    let mouth = maze.fruits[0].clone().unwrap().body;
    maze.wait(3 * SECOND);
    assert!(maze.fruits[0].clone().unwrap().body.gap(mouth) > 3 * TILE);
    assert_eq!(maze.wait_until(|maze| maze.fruits[0].is_none()), 11 * SECOND);
}

#[test]
fn fruit_scores_100_up_to_5000_by_level() {
    let points = [1, 2, 3, 4, 5, 6, 7, 8, 12].map(|level| {
        let mut maze = Maze::new(&setup(COOP, 1, level, 0));
        maze.phase = Phase::Playing;
        maze.fruits[0] = Fruit::enter(maze.board(), Dice::new(1, 1));
        maze.players[0].body = maze.fruits[0].clone().unwrap().body;
        gain(&mut maze, |maze| maze.wait(2))
    });
    assert_eq!(points, [100, 300, 500, 700, 1000, 2000, 3000, 5000, 5000]);
}

#[test]
fn a_lost_life_is_won_back_once_at_10000_and_she_never_holds_more_than_three() {
    for (score, lives, after) in [(9990, 1, 2), (9990, 3, 3), (9980, 1, 1), (19_990, 1, 1)] {
        let mut maze = quiet(1);
        (maze.players[0].score, maze.players[0].lives) = (score, lives);
        maze.eat(tile(1, 1));
        assert_eq!(maze.players[0].lives, after, "from {score} with {lives}");
    }
}

#[test]
fn eating_every_dot_moves_on_to_the_next_level_and_the_score_carries_over() {
    let mut maze = quiet(1);
    assert!(maze.clear_level().contains(&Event::Cleared));
    assert_eq!((maze.level, maze.dots), (2, Board::of_level(2, 1).dots));
    assert!(maze.players[0].score >= 208 * 10 + 4 * 50);
}

#[test]
fn a_touch_costs_a_life_and_the_third_ends_the_game() {
    let mut maze = quiet(1);
    maze.eat(tile(1, 1));
    for lives in [2, 1, 0] {
        assert_eq!(maze.winners(), None);
        assert!(maze.touch(0, FIRST).contains(&Event::Caught(FIRST)));
        maze.wait_until(|maze| matches!(maze.phase, Phase::Playing | Phase::Over(_)));
        assert_eq!((maze.players[0].lives, maze.dots.contains(tile(1, 1))), (lives, false));
    }
    assert_eq!((maze.phase, maze.winners()), (Phase::Over(Ending::NoLives), Some(vec![])));
}

#[test]
fn meeting_head_on_costs_a_life_from_every_distance_at_top_speed() {
    for gap in (TILE..2 * TILE).step_by(7) {
        let mut maze = quiet(1);
        maze.level = 13;
        maze.place(tile(12, 23), Dir::Right);
        maze.loose(0, Body { x: 12 * TILE + gap, y: 23 * TILE, dir: Dir::Left });
        assert!(maze.wait(8).contains(&Event::Caught(FIRST)), "from {gap}");
    }
}

#[test]
fn clearing_the_last_level_wins() {
    let mut maze = quiet(1);
    maze.begin_level(LAST_LEVEL);
    maze.phase = Phase::Playing;
    maze.clear_level();
    assert_eq!((maze.phase, maze.winners()), (Phase::Over(Ending::LastLevel), Some(vec![FIRST])));
}

#[test]
fn a_heroine_whom_no_ghost_catches_loses_to_the_clock() {
    let mut maze = quiet(1);
    for (seconds, lives) in [(240, 2), (60, 1), (60, 0)] {
        maze.banish_ghosts();
        assert_eq!(maze.wait_until(|maze| maze.players[0].lives == lives), seconds * SECOND);
        maze.wait_until(|maze| matches!(maze.phase, Phase::Playing | Phase::Over(_)));
    }
    assert!(maze.winners().is_some());
}
