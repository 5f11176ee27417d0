//! What a player keeps: identity, settings, scores and replays.
//!
//! Each thing is a small versioned file of its own, replaced atomically, so that neither a kill nor
//! a second copy of the game can lose anything. A file that cannot be read is reported and left as
//! it is. `docs/formats.md` gives the formats.

mod clock;
mod document;
mod history;
mod kept_rooms;
mod keys;
mod problem;
mod profile;
mod rooms;
mod settings;
mod store;
mod transfer;

pub use history::{BOARD_PLACES, Board, HighScore, History, Imported, Rival, Tally};
pub use history::{CupRecord, MatchId, MatchRecord, Outcome, SeatRecord, Who};
pub use kept_rooms::KeptRoom;
pub use problem::Problem;
pub use profile::Profile;
pub use rooms::{InternetAccess, LastRoom, RoomSetup};
pub use settings::{Bindings, Control, Device, Preferences, SERVER_CHARS, TEXT_SIZES};
pub use transfer::{Backup, ImportError, MAX_EXPORT_BYTES};
