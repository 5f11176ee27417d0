//! Replays: a [`Timeline`](crate::Timeline) as a small file, and a way to watch it.
//!
//! `docs/formats.md` gives the layout.

mod chunk;
mod file;
mod playback;
#[cfg(test)]
mod tests;

use peercade_sim::{SetupError, Tick};

pub use file::{Replay, write};
pub use playback::Playback;

/// How a replay's file name ends.
pub const EXTENSION: &str = "pcreplay";
/// The largest file that is read.
pub const MAX_BYTES: usize = 8 << 20;
/// The most ticks in a replay: the longest match, at 60 a second.
pub const MAX_TICKS: u32 = crate::limits::MATCH_SECONDS * 60;

/// Why a replay cannot be played. The text is meant for players.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ReplayError {
    /// It is some other kind of file.
    #[error("it is not a Peercade replay")]
    OtherBuild,
    /// A later build wrote it.
    #[error("it has replay format {0}, which needs a newer Peercade")]
    Newer(u16),
    /// It is over a limit.
    #[error("it is larger than a replay may be ({} MB, {MAX_TICKS} ticks)", MAX_BYTES >> 20)]
    Oversized,
    /// Too little of it is left to play anything.
    #[error("it is cut off before the match begins")]
    Empty,
    /// Its bytes are not those that were written.
    #[error("it is damaged: {0}")]
    Damaged(&'static str),
    /// This build lacks its game, or that version of the rules.
    #[error("it needs version {version} of the game {game:?}, which this Peercade does not have")]
    UnknownRules {
        /// The game's id.
        game: String,
        /// The version of its rules.
        version: u16,
    },
    /// The rules do not allow its seats or settings.
    #[error("its match cannot start: {0}")]
    Setup(#[from] SetupError),
    /// Its inputs do not lead to the states that it claims.
    #[error("its inputs do not lead to the recorded state at tick {0}")]
    Diverged(Tick),
}
