//! What the bots of the heroine and of a ghost share.

use peercade_sim::Seat;

use crate::dice::Dice;
use crate::maze::{Board, Body, Dir, Maze, SECOND, TILE, Tile};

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

/// Whether a bot's mind is elsewhere, as it is in `percent` of all half seconds.
pub(super) fn is_distracted(maze: &Maze, seat: Seat, percent: u32) -> bool {
    let moment = maze.age / u32::from(SECOND / 2);
    Dice::new(moment.into(), seat.0.into()).below(100) < percent
}
