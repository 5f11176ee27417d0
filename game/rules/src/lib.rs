//! The rules and bots of Peercade's games. Nothing here draws, reads a file or uses a float.
//!
//! ```
//! use peercade_sim::{Game, Level, Seat, Setup};
//!
//! let duel = Game::newest(peercade_rules::GAMES, "duel").unwrap();
//! let mut state = duel.start(&Setup { seed: 1, seats: 2, settings: Default::default() })?;
//! while !state.is_over() {
//!     state.step(&[state.bot(Seat(0), Level::Hard), state.bot(Seat(1), Level::Easy)]);
//! }
//! assert_eq!(state.winners(), Some(vec![Seat(0)]));
//! # Ok::<(), peercade_sim::SetupError>(())
//! ```

#![deny(clippy::float_arithmetic)]

pub mod atoms;
pub mod conquest;
mod dice;
pub mod duel;
pub mod maze;
pub mod sticks;

use peercade_sim::Game;

/// Every version of every game, in the order that players see them.
pub static GAMES: &[Game] = &[
    Game::of::<duel::Duel>(),
    Game::of::<maze::Maze>(),
    Game::of::<atoms::Atoms>(),
    Game::of::<conquest::Conquest>(),
];
