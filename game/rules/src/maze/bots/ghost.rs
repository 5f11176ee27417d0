//! The bot that steers a ghost in a hunt.

use peercade_sim::Seat;

use super::{moment, ways};
use crate::maze::ghost::{Personality, turn_toward};
use crate::maze::grid::TILES;
use crate::maze::{Dir, Maze, TILE, Tile};
use crate::skill::Skill;

/// How much shorter a path must be to be worth turning round for.
const TURN_ROUND_COST: i32 = 3 * TILE;
/// How many tiles of her room the bot gives up to come one tile nearer.
const ROOM_PER_TILE: i32 = 4;
/// From further off, the bot only takes the shortest way.
const PINCER_STEPS: u8 = 20;
/// The share of the time in which its mind is elsewhere, by level.
const DRIFT_PERCENT: [i32; 5] = [95, 78, 58, 32, 0];

pub(super) fn choose(maze: &Maze, seat: Seat, skill: Skill) -> Option<Dir> {
    let (board, ghost) = (maze.board(), &maze.ghosts[seat.index()]);
    let her = maze.heroines().next()?;
    let mut dice = moment(maze, seat);
    if dice.between(0, 99) < skill.pick(DRIFT_PERCENT) {
        // It drifts along as an unsteered ghost would, and so overlooks a shorter way or a turn round.
        let centre = ghost.body.ahead().0;
        let aim = match ghost.blue || maze.is_scattering() {
            true => dice.pick(&Personality::ALL)?.corner(board),
            false => Personality::Chaser.aim(board, centre, her, centre),
        };
        return turn_toward(board, centre, ghost.body.dir, aim);
    }
    let is_near = board.distance(ghost.body.tile(), her.tile()) <= PINCER_STEPS;
    let others = (is_near && !ghost.blue).then(|| nearest_other_ghost(maze, seat));
    let best = ways(board, ghost.body).min_by_key(|way| {
        let path = i32::from(board.distance(way.tile, her.tile())) * TILE;
        let reluctance = if way.turns_round { TURN_ROUND_COST } else { 0 };
        if ghost.blue {
            return reluctance / 2 - path;
        }
        let room = others.as_ref().map_or(0, |others| room(maze, her.ahead().0, way.tile, others));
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
    steps.map(|((her, own), other)| u16::from(her < own.min(other))).sum::<u16>().into()
}
