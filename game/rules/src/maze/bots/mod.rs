//! Bots for the heroine and for a steered ghost.
//!
//! Each holds the button for its next turn all the way to that turn. So its buttons seldom change,
//! and it turns in time even when they land a few ticks late.

mod common;
mod danger;
mod forecast;
mod ghost;
mod heroine;

use peercade_sim::{Level, Seat};

use self::common::{Way, is_distracted, ways};
use super::{Dir, GhostState, Maze, Phase, Role};

pub(super) fn choose(maze: &Maze, seat: Seat, level: Level) -> Option<Dir> {
    if maze.phase != Phase::Playing {
        return None;
    }
    match maze.players.get(seat.index())?.role {
        Role::Running => heroine::choose(maze, seat, level),
        Role::Haunting if maze.ghosts[seat.index()].state == GhostState::Roaming => {
            ghost::choose(maze, seat, level)
        }
        _ => None,
    }
}
