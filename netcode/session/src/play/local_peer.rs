//! This peer's own place in a match.

use crate::PlayerKey;
use crate::protocol::Seats;

pub(super) struct LocalPeer {
    pub key: PlayerKey,
    pub seats: Seats,
    pub online: bool,
    /// Whether the result must not count.
    pub practice: bool,
}

impl LocalPeer {
    /// Offline, the one peer runs the match even if only bots play.
    pub fn has_seat(&self) -> bool {
        !self.online || !self.seats.is_empty()
    }
}
