//! What a deterministic game offers to the netcode.
//!
//! A game implements [`Simulation`]. Everything else handles it as a [`Match`], which hides the
//! game's type and adds what all games share: the tick count, pausing and surrender.

pub mod codec;
mod game;
mod input;
mod matches;
mod pause;
mod settings;
mod simulation;
mod units;

pub use game::{Game, GameEvent, SetupError};
pub use input::{Command, Input};
pub use matches::{Match, SnapshotError};
pub use pause::{PAUSE_SECONDS, PAUSES_PER_SEAT, Pause};
pub use settings::{Preset, Setting, SettingError, SettingKind, Settings};
pub use simulation::{Info, Level, Policy, Setup, Simulation, Stat, SyncMode, UnknownName};
pub use units::{Hash, MAX_SEATS, Seat, Tick};
