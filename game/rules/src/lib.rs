//! The rules and bots of Peercade's games. Nothing here draws, reads a file or uses a float.

#![deny(clippy::float_arithmetic)]

pub mod atoms;
pub mod conquest;
mod dice;
pub mod duel;
pub mod maze;

use peercade_sim::Game;

/// Every version of every game, in the order that players see them.
pub static GAMES: &[Game] = &[
    Game::of::<duel::Duel>(),
    Game::of::<maze::Maze>(),
    Game::of::<atoms::Atoms>(),
    Game::of::<conquest::Conquest>(),
];
