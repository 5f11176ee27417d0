//! What every state of a match satisfies, so that one from a peer can be trusted not to panic.

use peercade_sim::Setup;

use super::{Cell, GhostState, LAST_LEVEL, LIVES, Maze, Mode};

pub(super) fn check(maze: &Maze, setup: &Setup) -> Result<(), &'static str> {
    let require = |holds: bool, otherwise| if holds { Ok(()) } else { Err(otherwise) };
    let same_match = maze.mode == Mode::of(&setup.settings)
        && maze.seed == setup.seed
        && maze.players.len() == usize::from(setup.seats)
        && maze.ghosts.len() == maze.players.len().max(4);
    require(same_match, "it belongs to another match")?;
    require((1..=LAST_LEVEL).contains(&maze.level), "there is no such level")?;
    require(maze.next_heroine.0 < setup.seats, "the next heroine has no seat")?;
    require(maze.players.iter().all(|player| player.lives <= LIVES), "too many lives")?;

    let board = maze.board();
    require(maze.dots.is_within(&board.dots), "a dot is out of place")?;
    let heroines = maze.players.iter().map(|player| player.body);
    let mut walkers = heroines.chain(maze.fruits.iter().flatten().map(|fruit| fruit.body));
    let walk = walkers.all(|body| board.holds(body, Cell::is_walkable));
    require(walk, "a heroine or a fruit is outside the corridors")?;
    let placed = maze.ghosts.iter().all(|ghost| match ghost.state {
        GhostState::Roaming => board.holds(ghost.body, Cell::is_walkable),
        _ => board.holds(ghost.body, |cell| cell != Cell::Wall),
    });
    require(placed, "a ghost is in a wall")
}
