use super::*;

const SECOND_SEAT: Seat = Seat(1);

/// A hunt in which the last seat has the heroine.
fn hunt(seats: u8) -> Maze {
    let mut maze = playing(HUNT, seats);
    maze.next_heroine = Seat(seats - 1);
    maze.begin_level(1);
    maze.phase = Phase::Playing;
    maze
}

fn roles(maze: &Maze) -> Vec<Role> {
    maze.players.iter().map(|player| player.role).collect()
}

fn next_round(maze: &mut Maze) {
    maze.wait_until(|maze| matches!(maze.phase, Phase::Ready(_)));
}

#[test]
fn friends_have_their_own_scores_and_lives() {
    let mut maze = quiet(2);
    maze.eat(tile(1, 1));
    maze.touch(0, SECOND_SEAT);
    assert_eq!(maze.scores(), [10, 0]);
    assert_eq!((maze.players[0].lives, maze.players[1].lives), (3, 2));
    assert_eq!(maze.phase, Phase::Playing);
}

#[test]
fn a_caught_friend_returns_once_no_ghost_is_near_the_start() {
    let mut maze = quiet(2);
    maze.place(tile(1, 1), Dir::Up);
    maze.touch(0, SECOND_SEAT);
    for _ in 0..5 * SECOND {
        maze.loose(0, Body::at(maze.board().start, Dir::Left));
        maze.wait(1);
    }
    assert_eq!((maze.players[1].role, maze.players[1].lives), (Role::Returning(0), 2));
    maze.banish_ghosts();
    maze.wait(1);
    assert_eq!(maze.players[1].role, Role::Running);
}

#[test]
fn a_friend_who_is_out_returns_on_the_next_level() {
    let mut maze = quiet(2);
    maze.players[1].lives = 1;
    maze.touch(0, SECOND_SEAT);
    maze.banish_ghosts();
    maze.wait(10 * SECOND);
    assert_eq!(maze.players[1].role, Role::Out);
    maze.clear_level();
    assert_eq!((maze.players[1].role, maze.players[1].lives), (Role::Running, 1));
}

#[test]
fn a_dead_heat_for_a_dot_goes_to_each_seat_in_turn() {
    let mut maze = quiet(2);
    for dot in [tile(1, 1), tile(23, 1)] {
        maze.players[1].body = Body::at(dot, Dir::Up);
        maze.eat(dot);
    }
    assert_eq!(maze.scores(), [10, 10]);
}

#[test]
fn friends_play_on_after_a_surrender_and_the_best_who_stayed_wins() {
    let mut maze = quiet(2);
    maze.players[1].score = 9000;
    maze.surrender(SECOND_SEAT, &mut Vec::new());
    maze.clear_level();
    assert_eq!(roles(&maze), [Role::Running, Role::Resigned]);
    maze.wait_until(|maze| maze.winners().is_some());
    assert_eq!(maze.winners(), Some(vec![FIRST]));
}

#[test]
fn a_hunter_steers_the_ghost_of_its_own_number() {
    let mut maze = hunt(2);
    maze.wait_until(|maze| maze.ghosts[0].state == GhostState::Roaming);
    for (button, dir) in [(LEFT, Dir::Left), (RIGHT, Dir::Right)] {
        maze.hold(button, 3);
        assert_eq!(maze.ghosts[0].body.dir, dir);
    }
    assert_eq!(maze.ghosts[1].state, GhostState::Away);
}

#[test]
fn whoever_catches_her_takes_her_place() {
    let mut maze = hunt(3);
    assert!(maze.touch(1, Seat(2)).contains(&Event::Catch(SECOND_SEAT)));
    next_round(&mut maze);
    assert_eq!(roles(&maze), [Role::Haunting, Role::Running, Role::Haunting]);
    assert_eq!(maze.scores(), [0, 300, 0]);
}

#[test]
fn when_an_unsteered_ghost_catches_her_the_nearest_hunter_takes_her_place_for_no_points() {
    let mut maze = hunt(3);
    maze.loose(1, Body::at(tile(15, 17), Dir::Left));
    maze.touch(3, Seat(2));
    next_round(&mut maze);
    assert_eq!((maze.players[1].role, maze.scores()), (Role::Running, vec![0, 0, 0]));
}

#[test]
fn the_first_to_the_target_wins_a_hunt() {
    let mut maze = hunt(2);
    maze.players[0].score = 6700;
    maze.touch(0, SECOND_SEAT);
    assert_eq!((maze.phase, maze.winners()), (Phase::Over(Ending::Target), Some(vec![FIRST])));
}

#[test]
fn the_best_when_the_clock_ends_wins_a_hunt() {
    let mut maze = hunt(2);
    maze.banish_ghosts();
    assert_eq!(maze.wait_until(|maze| maze.winners().is_some()), 5 * 60 * SECOND);
    assert_eq!((maze.phase, maze.winners()), (Phase::Over(Ending::Clock), Some(vec![Seat(1)])));
}

#[test]
fn a_heroine_who_surrenders_hands_on_and_the_last_hunter_left_wins() {
    let mut maze = hunt(3);
    maze.surrender(Seat(2), &mut Vec::new());
    next_round(&mut maze);
    assert_eq!(roles(&maze), [Role::Running, Role::Haunting, Role::Resigned]);
    maze.surrender(FIRST, &mut Vec::new());
    assert_eq!(maze.winners(), Some(vec![SECOND_SEAT]));
}
