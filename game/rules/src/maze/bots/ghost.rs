//! The bot that steers a ghost in a hunt.

use peercade_sim::{Level, Seat};

use super::{is_distracted, ways};
use crate::maze::ghost::{Personality, turn_toward};
use crate::maze::grid::TILES;
use crate::maze::{Dir, Maze, TILE, Tile};

/// How much shorter a path must be to be worth turning round for.
const TURN_ROUND_COST: i32 = 3 * TILE;
/// How many tiles of her room the bot gives up to come one tile nearer.
const ROOM_PER_TILE: i32 = 4;

pub(super) fn choose(maze: &Maze, seat: Seat, level: Level) -> Option<Dir> {
    let (board, ghost) = (maze.board(), &maze.ghosts[seat.index()]);
    let her = maze.heroines().next()?;
    let lapses = match level {
        Level::Easy => 80,
        Level::Medium => 50,
        Level::Hard => 0,
    };
    if is_distracted(maze, seat, lapses) {
        // It drifts along as an unsteered ghost would.
        let (centre, personality) = (ghost.body.ahead().0, Personality::ALL[seat.index()]);
        let idle = ghost.blue || maze.is_scattering();
        let aim =
            if idle { personality.corner() } else { Personality::Chaser.aim(centre, her, centre) };
        return turn_toward(board, centre, ghost.body.dir, aim);
    }
    let others = nearest_other_ghost(maze, seat);
    let best = ways(board, ghost.body).min_by_key(|way| {
        let path = i32::from(board.distance(way.tile, her.tile())) * TILE;
        let reluctance = if way.turns_round { TURN_ROUND_COST } else { 0 };
        if ghost.blue {
            return reluctance / 2 - path;
        }
        let room = room(maze, her.ahead().0, way.tile, &others);
        way.distance + path + reluctance + room * TILE / ROOM_PER_TILE
    });
    best.map(|way| way.button)
}

/// For each tile, the steps from the nearest dangerous ghost but the seat's own.
fn nearest_other_ghost(maze: &Maze, seat: Seat) -> [u8; TILES] {
    let mut nearest = [u8::MAX; TILES];
    for (index, ghost) in maze.ghosts.iter().enumerate() {
        if index != seat.index() && ghost.is_dangerous() {
            let steps = maze.board().distances(ghost.body.ahead().0);
            nearest.iter_mut().zip(steps).for_each(|(least, &steps)| *least = steps.min(*least));
        }
    }
    nearest
}

/// The tiles that she can reach before any ghost. Shrinking them closes a pincer.
fn room(maze: &Maze, her: Tile, own: Tile, others: &[u8; TILES]) -> i32 {
    let board = maze.board();
    let steps = board.distances(her).iter().zip(board.distances(own)).zip(others);
    steps.map(|((her, own), other)| i32::from(her < own.min(other))).sum()
}
