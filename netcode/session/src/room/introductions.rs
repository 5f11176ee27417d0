//! What a room does for its introducers: it says who is there and who runs a server, and carries
//! the messages by which two peers in a tunnel go on trying for a link.

use std::collections::BTreeMap;

use super::Room;
use crate::connections::{Connections, Peer};
use crate::limits::QUEUED_INTRODUCTIONS;
use crate::protocol::{LobbyState, Message};
use crate::{Path, PlayerKey, ServerRole};

/// What waits for the introducer.
#[derive(Default)]
pub(super) struct Introductions {
    pub on_relays: bool,
    pub server: ServerRole,
    received: Vec<String>,
    /// Each with the id that its sender claims.
    signals: Vec<(u128, String)>,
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

    pub(super) fn receive_signal(&mut self, sender: Option<Peer>, text: String) {
        let sender = sender.filter(|_| self.signals.len() < QUEUED_INTRODUCTIONS);
        self.signals.extend(sender.map(|peer| (peer.id, text)));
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
    /// Sets what the others are told of this peer's server.
    pub fn set_server_role(&mut self, role: ServerRole) {
        self.introductions.server = role;
    }

    /// The role of each reachable member in order of arrival, with its introducer's id. This peer
    /// stands among them without one. Nobody does until it has been let in.
    pub fn server_roles(&self) -> impl Iterator<Item = (Option<u128>, &ServerRole)> {
        let members = self.lobby.state.here().filter(|_| self.lobby.is_admitted());
        members.filter_map(|person| match self.connections.peer(person.key) {
            Some(peer) => Some((Some(peer.id), &peer.status.server)),
            None => (person.key == self.me).then_some((None, &self.introductions.server)),
        })
    }

    /// The id that each reachable peer claims.
    pub(crate) fn peer_ids(&self) -> impl Iterator<Item = u128> {
        self.connections.peers().map(|peer| peer.id)
    }

    /// Counts this peer among those on relays, and gives the id of each other one that is
    /// reachable, with the way to it.
    pub(crate) fn meet_on_relays(&mut self) -> impl Iterator<Item = (u128, Path)> {
        self.introductions.on_relays = true;
        let peers = self.connections.peers().filter(|peer| peer.status.on_relays);
        peers.map(|peer| (peer.id, peer.quality.path))
    }

    /// Sends `message` to whoever claims `id`.
    pub(crate) fn send_to_id(&mut self, id: u128, message: &Message) {
        let theirs = self.connections.peers().filter(|peer| peer.id == id);
        for key in Vec::from_iter(theirs.map(|peer| peer.key)) {
            self.connections.send(key, message);
        }
    }

    /// Takes the signals that have come, each with its sender's id.
    pub(crate) fn take_signals(&mut self) -> Vec<(u128, String)> {
        std::mem::take(&mut self.introductions.signals)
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
