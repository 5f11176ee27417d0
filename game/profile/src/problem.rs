//! Trouble with storage.

use std::fmt;

/// Something that could not be read or saved. Play goes on; the text is meant for the player.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, thiserror::Error)]
#[error("{file}: {cause}")]
pub struct Problem {
    /// Which file, as the player would find it.
    pub file: String,
    /// What is wrong with it.
    pub cause: String,
}

impl Problem {
    /// A cause may quote a file, which may hold anything.
    const CAUSE_CHARS: usize = 300;

    pub(crate) fn new(file: String, cause: impl fmt::Display) -> Problem {
        Problem {
            file,
            cause: peercade_session::text::clean(&cause.to_string(), Self::CAUSE_CHARS),
        }
    }
}
