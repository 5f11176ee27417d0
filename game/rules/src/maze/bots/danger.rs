//! How soon a ghost could be on a tile, whichever way it turns.

use super::ways;
use crate::maze::ghost::BLUE_SPEED;
use crate::maze::pace::Pace;
use crate::maze::{GhostState, Maze, SECOND, TILE, Tile};

/// One way that a ghost may come.
struct Threat {
    /// The steps to every tile from where it can be after `distance`.
    steps: &'static [u8],
    distance: i32,
    /// The centre that it passes on its way there, and how far off that is.
    via: (Tile, i32),
    /// How far she gets before it can harm her.
    harmless_for: i32,
    /// The distance that it loses by being blue until then.
    handicap: i32,
}

/// Every way that the ghosts may come.
pub(super) struct Danger {
    threats: Vec<Threat>,
    pace: Pace,
}

impl Danger {
    /// That of the ghosts whose numbers are `feared`.
    pub fn of(maze: &Maze, feared: impl Fn(usize) -> bool) -> Danger {
        Danger { threats: threats(maze, feared), pace: maze.pace() }
    }

    /// How far off the nearest ghost can be when she has gone `distance` to `tile`.
    pub fn lead(&self, tile: Tile, distance: i32) -> i32 {
        let roamed = distance * self.pace.ghost_speed / self.pace.heroine_speed;
        let live = self.threats.iter().filter(|threat| distance >= threat.harmless_for);
        let leads = live.map(|threat| {
            let around = threat.distance + i32::from(threat.steps[tile.index()]) * TILE;
            threat.handicap + if threat.via.0 == tile { threat.via.1 } else { around }
        });
        leads.min().map_or(i32::MAX, |path| path - roamed)
    }
}

fn threats(maze: &Maze, feared: impl Fn(usize) -> bool) -> Vec<Threat> {
    let (board, pace) = (maze.board(), maze.pace());
    let mut threats = Vec::with_capacity(16);
    for (index, ghost) in maze.ghosts.iter().enumerate().filter(|&(index, _)| feared(index)) {
        let blue_ticks = if ghost.blue { maze.blue_ticks.saturating_sub(SECOND / 4) } else { 0 };
        let harmless_for = i32::from(blue_ticks) * pace.heroine_speed;
        let handicap = i32::from(blue_ticks) * (pace.ghost_speed - BLUE_SPEED);
        let mut add = |tile, distance, via| {
            threats.push(Threat {
                steps: board.distances(tile),
                distance,
                via,
                harmless_for,
                handicap,
            });
        };
        let via = ghost.body.ahead();
        match ghost.state {
            GhostState::Away | GhostState::Eyes => {}
            GhostState::Waiting(ticks) => add(via.0, i32::from(ticks) * pace.ghost_speed, via),
            GhostState::Leaving => add(via.0, via.1, via),
            GhostState::Roaming => {
                let may_turn_round = maze.is_steered(index) || maze.ticks_to_turn() < SECOND / 2;
                for way in ways(board, ghost.body).filter(|way| may_turn_round || !way.turns_round)
                {
                    add(way.tile, way.distance, via);
                }
            }
        }
    }
    threats
}
