//! Rooms on the local network: announced and found by mDNS.

mod announcer;
mod browser;

pub(crate) use announcer::Announcer;
pub use browser::{LanBrowser, LanRoom};
use mdns_sd::TxtProperties;

use crate::wire;

const SERVICE: &str = "_peercade._tcp.local.";
/// A TXT entry holds 255 bytes, which this many characters never exceed.
const TEXT_CHARS: usize = 60;

/// What others on the network are told about a room.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Listing {
    /// The room's code.
    pub code: String,
    /// The name of the player who hosts it.
    pub host: String,
    /// The game that is chosen.
    pub game: String,
    /// How many play.
    pub players: u8,
    /// How many can.
    pub seats: u8,
}

impl Listing {
    fn to_txt(&self) -> [(&'static str, String); 5] {
        let short = |text: &str| text.chars().take(TEXT_CHARS).collect();
        [
            ("code", self.code.clone()),
            ("host", short(&self.host)),
            ("game", short(&self.game)),
            ("players", self.players.to_string()),
            ("seats", self.seats.to_string()),
        ]
    }

    fn from_txt(txt: &TxtProperties) -> Option<Self> {
        let text = |key| txt.get_property_val_str(key);
        Some(Self {
            code: wire::room_code(text("code")?).ok()?,
            host: text("host")?.to_owned(),
            game: text("game")?.to_owned(),
            players: text("players")?.parse().ok()?,
            seats: text("seats")?.parse().ok()?,
        })
    }
}
