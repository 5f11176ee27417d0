//! No seat is better than another, however many play.

use super::*;

/// The same match, with every seat's part moved on by one seat.
fn turned(maze: &Maze) -> Maze {
    let (mut turned, seats) = (maze.clone(), maze.players.len());
    turned.players.rotate_right(1);
    turned.next_heroine = Seat((maze.next_heroine.0 + 1) % seats as u8);
    if maze.mode != Mode::Coop {
        turned.ghosts[..seats].rotate_right(1);
    }
    turned
}

#[test]
fn players_who_change_seats_and_press_the_same_buttons_get_the_same_scores() {
    for (mode, seats) in [COOP, HUNT].into_iter().flat_map(|mode| (2..=8).map(move |n| (mode, n))) {
        let mut maze = Maze::new(&setup(mode, seats, 1, seats.into()));
        let mut other = turned(&maze);
        while maze.winners().is_none() && maze.age < 6000 {
            let mut inputs = Vec::from_iter(maze.seats().map(|seat| maze.bot(seat, Level::Easy)));
            maze.step(&inputs, &mut Vec::new());
            inputs.rotate_right(1);
            other.step(&inputs, &mut Vec::new());
        }
        assert_eq!(turned(&maze).scores(), other.scores(), "mode {mode}, {seats} seats");
    }
}

#[test]
fn the_first_heroine_of_a_hunt_gets_only_so_far_ahead_in_her_first_run() {
    for (seats, lead) in [(2, 800), (4, 400), (8, 80)] {
        let mut maze = playing(HUNT, seats);
        let her = maze.next_heroine;
        maze.banish_ghosts();
        for tile in maze.dots_left().into_iter().take(100) {
            maze.players[her.index()].body = Body::at(tile, Dir::Up);
            maze.wait(1);
        }
        assert_eq!(maze.lead(her), lead);
        maze.touch((her.index() + 1) % usize::from(seats), her);
        assert!(!maze.is_first_run);
    }
}

#[test]
fn the_first_run_in_a_large_maze_scores_only_so_much() {
    let mut maze = playing(HUNT, 8);
    let her = maze.next_heroine;
    maze.banish_ghosts();
    for tile in maze.dots_left().into_iter().take(230) {
        maze.players[her.index()].body = Body::at(tile, Dir::Up);
        maze.wait(1);
    }
    assert_eq!((maze.players[her.index()].score, maze.lead(her)), (2000, 80));
}

#[test]
fn eight_start_in_places_of_their_own_and_all_ghosts_are_soon_out() {
    for mode in [COOP, HUNT] {
        let mut maze = Maze::new(&setup(mode, 8, 1, 3));
        let mut places = Vec::from_iter(maze.seats().map(|seat| maze.body_of(seat).tile().index()));
        places.sort_unstable();
        places.dedup();
        assert_eq!((places.len(), maze.ghosts.len(), maze.board().rows), (8, 8, 32));
        maze.wait(rounds::READY_TICKS);
        let waits =
            |it: &Ghost| matches!(it.state, GhostState::Waiting(ticks) if ticks > 10 * SECOND);
        assert!(!maze.ghosts.iter().any(waits));
    }
}

#[test]
fn a_stand_in_notes_the_lead_that_its_player_left_until_they_are_back() {
    let mut maze = playing(HUNT, 2);
    maze.players[0].score = 500;
    maze.step(&[maze.stand_in(FIRST), Input::NONE], &mut Vec::new());
    assert!(maze.absences.has_gained(FIRST, 510) && !maze.absences.has_gained(FIRST, 500));
    maze.wait(1);
    assert!(!maze.absences.is_away(FIRST));
}
