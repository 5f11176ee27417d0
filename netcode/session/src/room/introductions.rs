//! What a room does for an introducer that has no server behind it: it says who is there, and
//! carries the messages by which two peers in a tunnel go on trying for a link.

use super::Room;
use crate::Path;
use crate::limits::QUEUED_INTRODUCTIONS;
use crate::protocol::Message;

/// What waits for the introducer.
#[derive(Default)]
pub(crate) struct Introductions {
    /// Messages that came through tunnels.
    pub received: Vec<String>,
    /// The ids of those who have said goodbye.
    pub departed: Vec<u128>,
}

impl Introductions {
    pub(super) fn receive(&mut self, text: String) {
        if self.received.len() < QUEUED_INTRODUCTIONS {
            self.received.push(text);
        }
    }

    pub(super) fn note_goodbye(&mut self, id: u128) {
        if self.departed.len() < QUEUED_INTRODUCTIONS {
            self.departed.push(id);
        }
    }
}

impl Room {
    /// The id of each reachable peer, and the way to it.
    pub(crate) fn paths(&self) -> impl Iterator<Item = (u128, Path)> {
        self.connections.peers().map(|peer| (peer.id, peer.quality.path))
    }

    /// Sends `text` to whoever claims `id`.
    pub(crate) fn send_introduction(&mut self, id: u128, text: &str) {
        let theirs = self.connections.peers().filter(|peer| peer.id == id);
        for key in Vec::from_iter(theirs.map(|peer| peer.key)) {
            self.connections.send(key, &Message::Introduction(text.to_owned()));
        }
    }

    pub(crate) fn take_introductions(&mut self) -> Introductions {
        std::mem::take(&mut self.introductions)
    }
}
