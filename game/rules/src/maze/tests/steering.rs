use super::*;

/// Heading right along row 4, this many ticks before the opening down column 6.
fn before_opening(ticks: i32) -> Maze {
    let mut maze = quiet(1);
    maze.place(tile(6, 4), Dir::Right);
    maze.players[0].body.x -= 100 * ticks;
    maze
}

#[test]
fn she_starts_at_one_pixel_a_tick_on_eight_pixel_tiles() {
    let mut maze = quiet(1);
    maze.wait(8);
    assert!(maze.her().is_at(maze.board().start.next(Dir::Left)));
}

#[test]
fn a_wall_holds_her() {
    let mut maze = quiet(1);
    maze.hold(UP | LEFT, 1);
    maze.place(tile(2, 1), Dir::Left);
    maze.hold(UP, 60);
    assert!(maze.her().is_at(tile(1, 1)));
}

#[test]
fn a_side_tunnel_wraps() {
    let mut maze = quiet(1);
    maze.place(tile(0, 12), Dir::Left);
    maze.wait(8);
    assert!(maze.her().is_at(tile(COLUMNS - 1, 12)));
    maze.hold(RIGHT, 8);
    assert!(maze.her().is_at(tile(0, 12)));
}

#[test]
fn a_turn_tapped_200_ms_early_is_taken_and_a_staler_one_expires() {
    for (early, heading) in [(9, Dir::Down), (12, Dir::Down), (13, Dir::Right)] {
        let mut maze = before_opening(early);
        maze.hold(DOWN, 1);
        maze.wait(16);
        assert_eq!(maze.her().dir, heading, "{early} ticks early");
    }
}

#[test]
fn a_held_turn_never_expires() {
    let mut maze = before_opening(19);
    maze.hold(DOWN, 21);
    assert_eq!(maze.her().dir, Dir::Down);
}

#[test]
fn a_turn_pressed_50_ms_late_is_still_taken() {
    for (late, heading) in [(3, Dir::Down), (4, Dir::Right)] {
        let mut maze = before_opening(0);
        maze.wait(late);
        maze.hold(DOWN, 1);
        assert_eq!(maze.her().dir, heading, "{late} ticks late");
    }
}

#[test]
fn a_turn_that_was_taken_is_not_undone_by_a_late_one() {
    let mut maze = before_opening(0);
    maze.hold(DOWN, 1);
    maze.hold(RIGHT, 1);
    assert_eq!(maze.her().dir, Dir::Down);
}

#[test]
fn reversing_is_instant() {
    let mut maze = before_opening(4);
    let x = maze.her().x;
    maze.hold(LEFT, 1);
    assert_eq!((maze.her().x, maze.her().dir), (x - 100, Dir::Left));
}

#[test]
fn of_two_opposite_buttons_the_newer_wins_until_it_is_let_go() {
    let mut maze = before_opening(0);
    let x = maze.her().x;
    maze.hold(RIGHT, 1);
    maze.hold(RIGHT | LEFT, 10);
    assert_eq!(maze.her().x, x - 900);
    maze.hold(RIGHT, 1);
    assert_eq!(maze.her().dir, Dir::Right);
}

#[test]
fn a_held_diagonal_takes_each_corner_in_turn() {
    let mut maze = before_opening(4);
    maze.hold(RIGHT | DOWN, 4 + 8 * 8);
    assert!(maze.her().is_at(tile(8, 10)));
}
