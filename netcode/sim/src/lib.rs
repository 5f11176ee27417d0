//! What a deterministic game offers to the netcode.
//!
//! A game implements [`Simulation`]. Everything else handles it as a [`Match`], which hides the
//! game's type and adds what all games share: the tick count, pausing and surrender.
//!
//! ```
//! use peercade_sim::{Game, Level, Match, Seat, Setup, SetupError};
//!
//! /// Has bots play any game to its end.
//! fn play_out(game: &'static Game, setup: &Setup) -> Result<Match, SetupError> {
//!     let mut state = game.start(setup)?;
//!     while !state.is_over() {
//!         let inputs: Vec<_> = Seat::all(setup.seats).map(|seat| state.bot(seat, Level::Easy)).collect();
//!         state.step(&inputs);
//!     }
//!     Ok(state)
//! }
//! ```

pub mod codec;
mod game;
mod input;
mod matches;
mod pause;
mod settings;
mod simulation;
mod state;
mod units;

pub use game::{Game, SetupError};
pub use input::{Command, Input};
pub use matches::Match;
pub use pause::{PAUSE_SECONDS, PAUSES_PER_SEAT, Pause};
pub use settings::{Preset, Setting, SettingError, SettingKind, Settings};
pub use simulation::{
    Info, Level, Policy, Setup, Simulation, Stat, SyncMode, UnknownName, Versioned,
};
pub use state::{GameEvent, SnapshotError};
pub use units::{Hash, MAX_SEATS, Seat, Team, Tick};
