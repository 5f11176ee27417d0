//! Bots for the heroine and for a steered ghost.
//!
//! Each holds the button for its next turn all the way to that turn. So its buttons seldom change,
//! and it turns in time even when they land a few ticks late.

mod danger;
mod forecast;
mod ghost;
mod heroine;

use peercade_sim::{Level, Seat};

use super::{Board, Body, Dir, Haunt, Maze, Phase, Role, SECOND, Tile};
use crate::dice::Dice;

pub(super) fn choose(maze: &Maze, seat: Seat, level: Level) -> Option<Dir> {
    if maze.phase != Phase::Playing {
        return None;
    }
    match maze.players.get(seat.index())?.role {
        Role::Running => heroine::choose(maze, seat, level),
        Role::Haunting if maze.ghosts[seat.index()].haunt == Haunt::Roaming => {
            ghost::choose(maze, seat, level)
        }
        _ => None,
    }
}

/// A button that a bot may hold, and where it leads first.
#[derive(Clone, Copy)]
struct Way {
    button: Dir,
    tile: Tile,
    /// How far off `tile` is.
    distance: i32,
    turns_round: bool,
}

/// Each way on from the centre ahead, and then the way back.
fn ways(board: &Board, body: Body) -> impl Iterator<Item = Way> {
    let (centre, rest) = body.ahead();
    let onward = board.onward(centre, body.dir).map(move |button| Way {
        button,
        tile: centre.next(button),
        distance: rest + super::TILE,
        turns_round: false,
    });
    let button = body.dir.opposite();
    let back =
        Way { button, tile: centre.next(button), distance: super::TILE - rest, turns_round: true };
    onward.chain(board.is_open(centre, button).then_some(back))
}

/// Whether a bot's mind is elsewhere, as it is in `percent` of all half seconds.
fn is_distracted(maze: &Maze, seat: Seat, percent: u32) -> bool {
    let moment = maze.age / u32::from(SECOND / 2);
    Dice::new(moment.into(), seat.0.into()).below(100) < percent
}
