//! What a player chooses once for every game.

mod bindings;
mod fields;
mod file;
mod preferences;
mod spelling;
mod storage;

pub use bindings::{Bindings, Control, Device};
pub use preferences::{Preferences, SERVER_CHARS, TEXT_SIZES};
