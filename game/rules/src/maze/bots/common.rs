//! What the bots of the heroine and of a ghost share.

use peercade_sim::Seat;

use crate::dice::Dice;
use crate::maze::{Board, Body, Dir, Maze, SECOND, TILE, Tile};
use crate::skill::mistakes;

/// A button that a bot may hold, and where it leads first.
#[derive(Clone, Copy)]
pub(super) struct Way {
    pub(super) button: Dir,
    pub(super) tile: Tile,
    /// How far off `tile` is.
    pub(super) distance: i32,
    pub(super) turns_round: bool,
}

/// Each way on from the centre ahead, and then the way back.
pub(super) fn ways(board: &Board, body: Body) -> impl Iterator<Item = Way> {
    let (centre, rest) = body.ahead();
    let onward = board.onward(centre, body.dir).map(move |button| Way {
        button,
        tile: centre.next(button),
        distance: rest + TILE,
        turns_round: false,
    });
    let button = body.dir.opposite();
    let back = Way { button, tile: centre.next(button), distance: TILE - rest, turns_round: true };
    onward.chain(board.is_open(centre, button).then_some(back))
}

/// The dice for a bot's mistakes in this half second.
pub(super) fn moment(maze: &Maze, seat: Seat) -> Dice {
    mistakes(maze.seed, seat, maze.age / u32::from(SECOND / 2))
}
