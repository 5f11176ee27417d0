//! A connection over each link, and which peers are reachable through them.

mod compression;
mod connection;
mod heartbeat;
mod loss;
mod pacing;
mod reliable_stream;
mod retransmit;

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;
use std::time::Duration;

use peercade_sim::codec;

use self::connection::Connection;
pub(crate) use self::connection::Received;
use crate::protocol::{
    Build, Hello, InputPacket, LobbyState, Message, PeerStatus, Progress, ProtocolViolation,
};
use crate::{Channel, Endpoints, Identity, LinkId, LinkQuality, PlayerKey, Transmit, limits};

/// A reachable peer: its heartbeats make the round trip.
#[derive(Clone, Copy)]
pub(crate) struct Peer<'a> {
    pub key: PlayerKey,
    pub status: &'a Arc<PeerStatus>,
    /// The last lobby that they sent as a host.
    pub lobby: Option<&'a Arc<LobbyState>>,
    pub progress: Option<Progress>,
    pub quality: LinkQuality,
    /// Whether a message to them would leave at once.
    pub clear: bool,
    /// How much of a long message from them has arrived.
    pub incoming_percent: Option<u8>,
}

pub(crate) struct Connections {
    identity: Identity,
    pub build: Build,
    links: BTreeMap<LinkId, Connection>,
    /// The newest working link to each peer.
    reachable: BTreeMap<PlayerKey, LinkId>,
    ignored: VecDeque<PlayerKey>,
    departed: VecDeque<PlayerKey>,
    status: Option<Arc<PeerStatus>>,
    lobby: Option<Arc<LobbyState>>,
    pub outbox: VecDeque<Transmit>,
}

impl Connections {
    pub fn new(identity: Identity, build: Build) -> Connections {
        Connections {
            identity,
            build,
            links: BTreeMap::new(),
            reachable: BTreeMap::new(),
            ignored: VecDeque::new(),
            departed: VecDeque::new(),
            status: None,
            lobby: None,
            outbox: VecDeque::new(),
        }
    }

    pub fn identity(&self) -> &Identity {
        &self.identity
    }

    pub fn connect(&mut self, id: LinkId, ends: Endpoints, joined: bool, challenge: [u8; 16]) {
        if self.links.len() >= limits::LINKS {
            let unused = |id: &&LinkId| !self.reachable.values().any(|reachable| reachable == *id);
            let Some(&oldest) = self.links.keys().find(unused) else { return };
            self.links.remove(&oldest);
        }
        let hello = Hello { build: self.build, joined, key: self.identity.key(), challenge };
        self.links.insert(id, Connection::new(ends, hello));
    }

    pub fn close(&mut self, id: LinkId) {
        self.links.remove(&id);
    }

    pub fn receive(
        &mut self,
        now: Duration,
        id: LinkId,
        channel: Channel,
        bytes: &[u8],
    ) -> Option<Received> {
        let link = self.links.get_mut(&id)?;
        let known = link.key();
        let outcome = link.receive(now, (&self.identity, self.build), channel, bytes);
        match (outcome, known, link.key()) {
            (Err(violation), Some(key), _) => self.ignore(key, violation),
            (Err(_), None, _) => link.stop_listening(),
            (Ok(_), None, Some(key)) if self.ignored.contains(&key) => link.stop_listening(),
            (Ok(_), None, Some(key)) => self.departed.retain(|&gone| gone != key),
            (Ok(received), ..) => return received,
        }
        None
    }

    /// Stops listening to the link on which a peer has said goodbye.
    pub fn take_goodbye(&mut self, id: LinkId) {
        let Some(link) = self.links.get_mut(&id) else { return };
        if let Some(key) = link.key() {
            remember(&mut self.departed, key, limits::KNOWN_PEOPLE);
        }
        link.stop_listening();
    }

    /// Stops listening to `key` for as long as the room lives.
    pub fn ignore(&mut self, key: PlayerKey, ProtocolViolation(reason): ProtocolViolation) {
        tracing::warn!("ignoring {key:?}, who sent {reason}");
        remember(&mut self.ignored, key, limits::IGNORED_KEYS);
        remember(&mut self.departed, key, limits::KNOWN_PEOPLE);
        self.reachable.remove(&key);
        self.links
            .values_mut()
            .filter(|link| link.key() == Some(key))
            .for_each(Connection::stop_listening);
    }

    /// Whether they said goodbye or are ignored, so that nobody need wait for them.
    pub fn has_departed(&self, key: PlayerKey) -> bool {
        self.departed.contains(&key)
    }

    /// Does not count time in which this peer itself stood still.
    pub fn skip_freeze(&mut self, frozen_for: Duration) {
        self.links.values_mut().for_each(|link| link.skip_freeze(frozen_for));
    }

    /// Decides who is reachable.
    pub fn review(&mut self, now: Duration) {
        let working = self
            .links
            .iter()
            .filter(|(_, link)| link.status.is_some() && link.heartbeat.is_alive(now));
        self.reachable = working.filter_map(|(&id, link)| Some((link.key()?, id))).collect();
    }

    pub fn peer(&self, key: PlayerKey) -> Option<Peer<'_>> {
        let link = self.links.get(self.reachable.get(&key)?)?;
        Some(Peer {
            key,
            status: link.status.as_ref()?,
            lobby: link.lobby.as_ref(),
            progress: link.progress,
            quality: link.heartbeat.quality,
            clear: link.stream.is_clear(),
            incoming_percent: link.stream.incoming_percent(),
        })
    }

    pub fn peers(&self) -> impl Iterator<Item = Peer<'_>> + Clone {
        self.reachable.keys().filter_map(|&key| self.peer(key))
    }

    pub fn send(&mut self, key: PlayerKey, message: &Message) {
        if let Some(link) = self.reachable.get(&key).and_then(|id| self.links.get_mut(id)) {
            link.stream.push(codec::encode(message));
        }
    }

    /// Sends `inputs` with the next flush. They are only asked for if the link can take a packet.
    pub fn send_inputs(
        &mut self,
        now: Duration,
        key: PlayerKey,
        inputs: impl FnOnce() -> Option<InputPacket>,
    ) {
        let link = self.reachable.get(&key).and_then(|id| self.links.get_mut(id));
        if let Some(link) = link.filter(|link| link.heartbeat.has_room(now)) {
            link.inputs = inputs();
        }
    }

    /// Names the peers that this one waits on. The links to the others send heartbeats slowly.
    pub fn set_needed(&mut self, needed: impl Fn(PlayerKey, &PeerStatus) -> bool) {
        for link in self.links.values_mut() {
            let peer = link.key().zip(link.status.as_deref());
            link.needed = peer.is_none_or(|(key, status)| needed(key, status));
        }
    }

    /// Sets what everyone is kept told: this peer's status, and its lobby while it hosts.
    pub fn publish(&mut self, status: PeerStatus, lobby: Option<&LobbyState>) {
        if self.status.as_deref() != Some(&status) {
            self.status = Some(Arc::new(status));
        }
        if self.lobby.as_deref() != lobby {
            self.lobby = lobby.cloned().map(Arc::new);
        }
    }

    /// Whether everyone who is reachable has received all that was sent to them.
    pub fn is_delivered(&self) -> bool {
        self.reachable
            .values()
            .filter_map(|id| self.links.get(id))
            .all(|link| link.stream.is_delivered())
    }

    /// Moves all that is due into the outbox.
    pub fn flush(&mut self, now: Duration, progress: Option<Progress>) {
        for (&id, link) in &mut self.links {
            link.publish(&self.status, &self.lobby);
            let send =
                |channel, bytes| self.outbox.push_back(Transmit { link: id, channel, bytes });
            link.flush(now, progress, send);
        }
    }
}

fn remember(keys: &mut VecDeque<PlayerKey>, key: PlayerKey, most: usize) {
    keys.push_front(key);
    keys.truncate(most);
}
