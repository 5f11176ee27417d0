//! Where the ghosts that follow their personalities will be, if she takes a given path.
//!
//! It uses only what a practised player knows. Nothing here rolls a ghost's dice.

use crate::maze::ghost::{Personality, speed_on, turn_toward};
use crate::maze::{Body, GhostState, Maze};

/// The ghosts after she has gone some way.
#[derive(Clone, Copy)]
pub(super) struct Forecast {
    /// `None` for those that cannot be foreseen.
    ghosts: [Option<Body>; 4],
    her: Body,
    /// How far she has gone.
    distance: i32,
}

impl Forecast {
    /// The present, with no ghost in it unless she has `foresight`.
    pub fn new(maze: &Maze, her: Body, foresight: bool) -> Forecast {
        let ghosts = std::array::from_fn(|index| {
            let ghost = &maze.ghosts[index];
            let regular =
                ghost.state == GhostState::Roaming && !ghost.blue && !maze.is_steered(index);
            (foresight && regular).then_some(ghost.body)
        });
        Forecast { ghosts, her, distance: 0 }
    }

    pub fn covers(&self, ghost: usize) -> bool {
        self.ghosts.get(ghost).is_some_and(Option::is_some)
    }

    /// Stops following the ghosts that cannot come within `margin` before she has gone `distance`.
    /// Most of a search is near its horizon, where that is most of them.
    pub fn forget_distant(&mut self, maze: &Maze, distance: i32, margin: i32) {
        let (pace, rest) = (maze.pace(), distance - self.distance);
        let reach = rest + rest * pace.ghost_speed / pace.heroine_speed + margin;
        // The flanker aims by the chaser, who is therefore settled last.
        for personality in Personality::ALL.into_iter().rev() {
            let needed =
                personality == Personality::Chaser && self.covers(Personality::Flanker as usize);
            self.ghosts[personality as usize]
                .take_if(|ghost| !needed && ghost.gap(self.her) > reach);
        }
    }

    /// Moves on until she has gone `distance` and is at `her`. Gives the nearest that a ghost came.
    pub fn advance(&mut self, maze: &Maze, her: Body, distance: i32) -> i32 {
        let (board, pace) = (maze.board(), maze.pace());
        let stride = distance - self.distance;
        let turn_at = i32::from(maze.ticks_to_turn()) * pace.heroine_speed;
        let turns = (self.distance..distance).contains(&turn_at);
        let scattering = maze.is_scattering() != (turn_at < distance);
        let chaser = self.ghosts.get(maze.chaser()).copied().flatten();
        let chaser = chaser.unwrap_or(maze.ghosts[maze.chaser()].body).tile();
        let mut nearest = i32::MAX;
        for (ghost, personality) in self.ghosts.iter_mut().zip(Personality::ALL) {
            let Some(ghost) = ghost else { continue };
            let before = ghost.gap(self.her);
            let speed = speed_on(board, ghost.tile(), pace.ghost_speed);
            let travel = stride * speed / pace.heroine_speed;
            if turns {
                *ghost = ghost.reversed();
            }
            ghost.advance(travel, |tile, heading| {
                let aim = if scattering {
                    personality.corner(board)
                } else {
                    personality.aim(board, tile, her, chaser)
                };
                turn_toward(board, tile, heading, aim)
            });
            let after = ghost.gap(her);
            let crossed = before + after <= stride + travel && ghost.dir != her.dir;
            nearest = nearest.min(if crossed { 0 } else { after });
        }
        (self.her, self.distance) = (her, distance);
        nearest
    }
}
