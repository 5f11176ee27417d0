//! Whether play runs, and how a match ended.

use serde::{Deserialize, Serialize};

/// Whether play runs, or what it has stopped for. Each count is of the ticks left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Phase {
    /// Everyone is in place.
    Ready(u16),
    /// Play runs.
    Playing,
    /// No heroine is left standing.
    Lost(u16),
    /// The last dot is eaten.
    Cleared(u16),
    /// The match is over.
    Over(Ending),
}

/// Why a match ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ending {
    /// No heroine has a life left.
    NoLives,
    /// The last level is cleared.
    LastLevel,
    /// Somebody reached the hunt's target.
    Target,
    /// The hunt's clock ran out.
    Clock,
    /// Too few are left who did not give up.
    Surrender,
}

impl Ending {
    pub(super) fn word(self) -> &'static str {
        match self {
            Ending::NoLives => "no_lives",
            Ending::LastLevel => "last_level",
            Ending::Target => "target",
            Ending::Clock => "clock",
            Ending::Surrender => "surrender",
        }
    }
}
