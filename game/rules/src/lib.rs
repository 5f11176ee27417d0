//! The rules and bots of Peercade's games. Nothing here draws, reads a file or uses a float.
//!
//! ```
//! use peercade_sim::{Game, Level, Seat, Setup};
//!
//! let duel = Game::newest(peercade_rules::GAMES, "duel").unwrap();
//! let mut state = duel.start(&Setup { seed: 1, seats: 2, settings: Default::default() })?;
//! while !state.is_over() {
//!     state.step(&[state.bot(Seat(0), Level::Expert), state.bot(Seat(1), Level::Novice)]);
//! }
//! assert_eq!(state.winners(), Some(vec![Seat(0)]));
//! # Ok::<(), peercade_sim::SetupError>(())
//! ```

#![deny(clippy::float_arithmetic)]

mod absence;
pub mod atoms;
pub mod conquest;
mod dice;
pub mod duel;
pub mod maze;
mod skill;
pub mod sticks;

use peercade_sim::{Game, Info, Simulation};

use self::{atoms::Atoms, conquest::Conquest, duel::Duel, maze::Maze};

/// Every version of every game, in the order that players see them.
pub static GAMES: &[Game] = &[
    Game::earlier::<Duel>(Duel::INFO_1),
    Game::of::<Duel>(),
    Game::earlier::<Maze>(Info { version: 1, ..Maze::INFO }),
    Game::of::<Maze>(),
    Game::earlier::<Atoms>(Info { version: 1, ..Atoms::INFO }),
    Game::of::<Atoms>(),
    Game::earlier::<Conquest>(Conquest::INFO_1),
    Game::of::<Conquest>(),
];
