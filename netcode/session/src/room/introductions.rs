//! What a room does for an introducer that has no server behind it: it says who is there, and
//! carries the messages by which two peers in a tunnel go on trying for a link.

use std::collections::BTreeMap;

use super::Room;
use crate::connections::Connections;
use crate::limits::QUEUED_INTRODUCTIONS;
use crate::protocol::{LobbyState, Message};
use crate::{Path, PlayerKey};

/// What waits for the introducer.
#[derive(Default)]
pub(super) struct Introductions {
    received: Vec<String>,
    departed: Vec<u128>,
    /// Each member's latest id.
    ids: BTreeMap<PlayerKey, u128>,
}

impl Introductions {
    pub(super) fn receive(&mut self, text: String) {
        if self.received.len() < QUEUED_INTRODUCTIONS {
            self.received.push(text);
        }
    }

    pub(super) fn review(&mut self, connections: &Connections, lobby: &LobbyState) {
        self.ids.retain(|&key, _| lobby.person(key).is_some());
        for peer in connections.peers() {
            if let Some(former) = self.ids.insert(peer.key, peer.id).filter(|&id| id != peer.id) {
                self.note_departure(former);
            }
        }
    }

    pub(super) fn note_departure(&mut self, id: u128) {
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

    /// Takes the messages that have come through tunnels.
    pub(crate) fn take_introductions(&mut self) -> Vec<String> {
        std::mem::take(&mut self.introductions.received)
    }

    /// Takes the ids of those who have said goodbye, or have come back under another.
    pub(crate) fn take_departures(&mut self) -> Vec<u128> {
        std::mem::take(&mut self.introductions.departed)
    }
}
