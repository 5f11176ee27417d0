//! Files that the player takes out of the game, or brings into it.

#[cfg_attr(target_arch = "wasm32", path = "browser.rs")]
#[cfg_attr(not(target_arch = "wasm32"), path = "desktop.rs")]
mod platform;

use std::fmt::Display;

use peercade_session::replay;
pub use platform::Files;

/// The most characters of a file's name that are shown.
const NAME_CHARS: usize = 80;

#[derive(Clone)]
pub struct File {
    pub name: String,
    pub bytes: Vec<u8>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Replay,
    Profile,
}

impl Kind {
    /// What a file of this name should hold. A replay says itself if it is none.
    pub fn of(name: &str) -> Kind {
        if Kind::Profile.names(name) { Kind::Profile } else { Kind::Replay }
    }

    pub fn file_name(self, stem: impl Display) -> String {
        format!("peercade-{stem}.{}", self.extension())
    }

    fn names(self, name: &str) -> bool {
        name.rsplit_once('.').is_some_and(|(_, end)| end.eq_ignore_ascii_case(self.extension()))
    }

    fn extension(self) -> &'static str {
        match self {
            Kind::Replay => replay::EXTENSION,
            Kind::Profile => "pcprofile",
        }
    }

    /// How much of a file to read: enough for its reader to see that it is too large.
    fn read_bytes(self) -> usize {
        1 + match self {
            Kind::Replay => replay::MAX_BYTES,
            Kind::Profile => peercade_profile::MAX_EXPORT_BYTES,
        }
    }
}
