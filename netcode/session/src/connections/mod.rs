//! A connection over each link and tunnel, and which peers are reachable through them.

mod compression;
mod connection;
mod forward_queue;
mod forwarder;
mod heartbeat;
mod latest;
mod loss;
mod pacing;
mod reliable_stream;
mod retransmit;
mod tunnels;

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;
use std::time::Duration;

use peercade_sim::codec;

use self::connection::Connection;
pub(crate) use self::connection::Received;
use self::forwarder::Forwarder;
pub(crate) use self::forwarder::Tamper;
pub(crate) use self::heartbeat::Silence;
use self::latest::Latest;
use self::tunnels::Tunnels;
use crate::protocol::{
    Build, Envelope, Hello, InputPacket, LobbyState, Message, PeerStatus, Progress,
    ProtocolViolation,
};
use crate::{Channel, Endpoints, Identity, LinkId, LinkQuality, Path, PlayerKey, Transmit, limits};

/// What a connection runs over.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum ConnectionId {
    Link(LinkId),
    Tunnel(PlayerKey),
}

/// A reachable peer: its heartbeats make the round trip.
#[derive(Clone, Copy)]
pub(crate) struct Peer<'a> {
    pub key: PlayerKey,
    /// What the introducer calls it. Through a tunnel, that is only its own word.
    pub id: u128,
    pub status: &'a Arc<PeerStatus>,
    /// The last lobby that they sent as a host.
    pub lobby: Option<&'a Arc<LobbyState>>,
    pub progress: Option<Progress>,
    pub quality: LinkQuality,
    /// As of the last review. There is none once they have opened another link.
    pub silence: Option<Silence>,
    /// Whether a message to them would leave at once.
    pub clear: bool,
    /// How much of a long message from them has arrived.
    pub incoming_percent: Option<u8>,
}

pub(crate) struct Connections {
    identity: Identity,
    pub build: Build,
    links: BTreeMap<LinkId, Connection>,
    tunnels: Tunnels,
    forwarder: Forwarder,
    /// The best working link to each peer.
    linked: BTreeMap<PlayerKey, LinkId>,
    /// The connection that each peer is sent to through.
    reachable: BTreeMap<PlayerKey, ConnectionId>,
    ignored: VecDeque<PlayerKey>,
    departed: VecDeque<PlayerKey>,
    said_goodbye: bool,
    reviewed_at: Duration,
    status: Latest<PeerStatus>,
    lobby: Latest<LobbyState>,
    /// Frames of tunnels that wait to be read, each with its sender and forwarder.
    forwarded: VecDeque<([PlayerKey; 2], Vec<u8>)>,
    pub outbox: VecDeque<Transmit>,
}

impl Connections {
    pub fn new(identity: Identity, build: Build, entropy: [u8; 32]) -> Connections {
        Connections {
            tunnels: Tunnels::new(identity.clone(), build, entropy),
            identity,
            build,
            links: BTreeMap::new(),
            forwarder: Forwarder::default(),
            linked: BTreeMap::new(),
            reachable: BTreeMap::new(),
            ignored: VecDeque::new(),
            departed: VecDeque::new(),
            said_goodbye: false,
            reviewed_at: Duration::ZERO,
            status: Latest::default(),
            lobby: Latest::default(),
            forwarded: VecDeque::new(),
            outbox: VecDeque::new(),
        }
    }

    pub fn identity(&self) -> &Identity {
        &self.identity
    }

    pub fn connect(&mut self, id: LinkId, ends: Endpoints, joined: bool, challenge: [u8; 16]) {
        if self.links.len() >= limits::LINKS {
            let unused = |id: &&LinkId| !self.linked.values().any(|linked| linked == *id);
            let Some(&oldest) = self.links.keys().find(unused) else { return };
            self.links.remove(&oldest);
        }
        let hello = Hello { build: self.build, joined, key: self.identity.key(), challenge };
        self.links.insert(id, Connection::new(ends, hello));
        self.tunnels.set_id(ends.here);
    }

    pub fn set_turn(&mut self, id: LinkId, turn: bool) {
        if let Some(link) = self.links.get_mut(&id) {
            link.heartbeat.quality.path = if turn { Path::Turn } else { Path::Direct };
        }
    }

    pub fn set_sealed(&mut self, id: LinkId, hash: [u8; 32]) {
        if let Some(link) = self.links.get_mut(&id) {
            (link.sealed, link.heartbeat.quality.path) = (Some(hash), Path::Socket);
        }
    }

    /// Notes that the introducer has lost the peer that it calls `id`.
    pub fn note_hang_up(&mut self, now: Duration, id: u128) {
        let theirs = self.all_mut().filter(|connection| connection.ends.there == id);
        theirs.for_each(|connection| connection.heartbeat.note_hang_up(now));
    }

    pub fn close(&mut self, id: LinkId) {
        self.links.remove(&id);
    }

    pub fn receive(
        &mut self,
        now: Duration,
        id: ConnectionId,
        channel: Channel,
        bytes: &[u8],
    ) -> Option<Received> {
        let connection = match id {
            ConnectionId::Link(id) => self.links.get_mut(&id)?,
            ConnectionId::Tunnel(key) => self.tunnels.connection_mut(key)?,
        };
        let known = connection.key();
        let outcome = connection.receive(now, (&self.identity, self.build), channel, bytes);
        let envelopes = std::mem::take(&mut connection.envelopes);
        match (outcome, known, connection.key()) {
            (Err(violation), Some(key), _) => self.ignore(key, violation),
            (Err(_), None, _) => connection.stop_listening(),
            (Ok(_), None, Some(key)) if self.ignored.contains(&key) => connection.stop_listening(),
            (Ok(_), None, Some(key)) => self.departed.retain(|&gone| gone != key),
            (Ok(received), ..) => {
                // A tunnel carries no further one.
                if let (ConnectionId::Link(_), Some(from)) = (id, known) {
                    envelopes.into_iter().for_each(|it| self.receive_envelope(now, from, it));
                }
                return received;
            }
        }
        None
    }

    fn receive_envelope(&mut self, now: Duration, from: PlayerKey, envelope: (Channel, Envelope)) {
        match envelope {
            (_, Envelope::From(peer, frame)) => self.forwarded.push_back(([peer, from], frame)),
            (channel, Envelope::To(to, frame)) => {
                let link = self.linked.get(&to).and_then(|id| self.links.get_mut(id));
                let Some(link) = link else { return };
                if self.forwarder.allows(now, from, to, frame.len()) {
                    let frames = match &mut self.forwarder.tamper {
                        Some(tamper) => tamper(channel, frame),
                        None => vec![frame],
                    };
                    for frame in frames {
                        link.forwards.push(channel, Envelope::From(from, frame));
                    }
                }
            }
        }
    }

    /// The next packet that has come through a tunnel, and from whom.
    pub fn poll_forwarded(&mut self, now: Duration) -> Option<(PlayerKey, Vec<u8>)> {
        while let Some(([peer, forwarder], frame)) = self.forwarded.pop_front() {
            let is_welcome = !self.said_goodbye && !self.ignored.contains(&peer);
            if let Some(packet) = self.tunnels.receive(now, [peer, forwarder], &frame, is_welcome) {
                self.departed.retain(|&gone| gone != peer);
                return Some((peer, packet));
            }
        }
        None
    }

    /// Stops listening to the peer that has said goodbye over `id`, and gives its introducer's id.
    pub fn take_goodbye(&mut self, id: ConnectionId) -> Option<u128> {
        let connection = self.get(id)?;
        let (key, there) = (connection.key()?, connection.ends.there);
        remember(&mut self.departed, key, limits::KNOWN_PEOPLE);
        self.tunnels.close(key);
        // A link with another id may be the same player's, who has already come back.
        let theirs = |link: &&mut Connection| link.key() == Some(key) && link.ends.there == there;
        self.links.values_mut().filter(theirs).for_each(Connection::stop_listening);
        Some(there)
    }

    /// Stops listening to `key` for as long as the room lives.
    pub fn ignore(&mut self, key: PlayerKey, ProtocolViolation(reason): ProtocolViolation) {
        tracing::warn!("ignoring {key:?}, who sent {reason}");
        remember(&mut self.ignored, key, limits::IGNORED_KEYS);
        remember(&mut self.departed, key, limits::KNOWN_PEOPLE);
        self.reachable.remove(&key);
        self.linked.remove(&key);
        self.tunnels.close(key);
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
        self.all_mut().for_each(|connection| connection.skip_freeze(frozen_for));
        self.tunnels.skip_freeze(frozen_for);
    }

    /// Decides who is reachable, and how. Packets are forwarded for the people of `lobby`.
    pub fn review(&mut self, now: Duration, lobby: &LobbyState) {
        self.reviewed_at = now;
        self.choose_links(now);
        self.forwarder.follow(lobby);
        self.forwarder.retain(|key| self.linked.contains_key(key));
        let linked = self.linked.iter().map(|(&key, id)| (key, &self.links[id])).collect();
        self.tunnels.review(now, &linked, |key| !self.said_goodbye && !self.ignored.contains(&key));

        self.reachable =
            self.linked.iter().map(|(&key, &id)| (key, ConnectionId::Link(id))).collect();
        for tunnel in self.tunnels.connections_mut() {
            let Some(key) = tunnel.reaches(now) else { continue };
            let use_tunnel = match self.linked.get(&key).and_then(|id| self.links.get_mut(id)) {
                Some(link) => {
                    link.share_state(tunnel);
                    link.is_outdone_by(tunnel, now)
                }
                None => self.reachable.len() < limits::LINKS,
            };
            self.reachable.extend(use_tunnel.then_some((key, ConnectionId::Tunnel(key))));
        }
    }

    /// Takes the newest working link to each peer, and a socket link only if that does better.
    fn choose_links(&mut self, now: Duration) {
        let (mut sockets, mut others) = (BTreeMap::new(), BTreeMap::new());
        for (&id, link) in &mut self.links {
            let Some(key) = link.reaches(now) else { continue };
            if link.sealed.is_some() { &mut sockets } else { &mut others }.insert(key, (id, link));
        }
        self.linked = others.iter().map(|(&key, &(id, _))| (key, id)).collect();
        for (key, (id, socket)) in sockets {
            let is_better = others.get_mut(&key).is_none_or(|(_, link)| {
                link.share_state(socket);
                link.is_outdone_by(socket, now)
            });
            self.linked.extend(is_better.then_some((key, id)));
        }
    }

    pub fn peer(&self, key: PlayerKey) -> Option<Peer<'_>> {
        let connection = self.get(*self.reachable.get(&key)?)?;
        let silence = connection.heartbeat.silence(self.reviewed_at);
        let is_on_its_way =
            |link: &Connection| link.ends.there == connection.ends.there && link.heartbeat.is_new();
        Some(Peer {
            key,
            id: connection.ends.there,
            status: connection.status.value.as_ref()?,
            lobby: connection.lobby.value.as_ref(),
            progress: connection.progress,
            quality: connection.heartbeat.quality,
            silence: silence.filter(|_| !self.links.values().any(is_on_its_way)),
            clear: connection.stream.is_clear(),
            incoming_percent: connection.stream.incoming_percent(),
        })
    }

    pub fn peers(&self) -> impl Iterator<Item = Peer<'_>> + Clone {
        self.reachable.keys().filter_map(|&key| self.peer(key))
    }

    /// See [`PeerStatus::linked`].
    pub fn linked(&self) -> BTreeMap<PlayerKey, u32> {
        let ping = |(&key, id)| Some((key, self.links.get(id)?.heartbeat.rough_ping_ms));
        self.linked.iter().filter_map(ping).collect()
    }

    pub fn send(&mut self, key: PlayerKey, message: &Message) {
        if let Some(connection) = self.connection_to(key) {
            connection.stream.push(codec::encode(message));
        }
    }

    /// Sends everyone a last message. Those in tunnels get it first, while their forwarders listen.
    pub fn say_goodbye(&mut self, now: Duration, goodbye: &Message) {
        self.said_goodbye = true;
        self.tunnels.connections_mut().for_each(|tunnel| tunnel.finish_with(goodbye));
        self.flush_tunnels(now, None);
        self.tunnels.close_all();
        for (_, link) in
            self.links.iter_mut().filter(|(id, _)| self.linked.values().any(|it| it == *id))
        {
            link.finish_with(goodbye);
        }
    }

    /// Sends `inputs` with the next flush. They are only asked for if the link can take a packet.
    pub fn send_inputs(
        &mut self,
        now: Duration,
        key: PlayerKey,
        inputs: impl FnOnce() -> Option<InputPacket>,
    ) {
        if let Some(connection) = self.connection_to(key).filter(|it| it.heartbeat.has_room(now)) {
            connection.inputs = inputs();
        }
    }

    /// Names the peers that this one waits on. The links to the others send heartbeats slowly.
    pub fn set_needed(&mut self, needed: impl Fn(PlayerKey, &PeerStatus) -> bool) {
        for connection in self.all_mut() {
            let peer = connection.key().zip(connection.status.value.as_deref());
            connection.needed = peer.is_none_or(|(key, status)| needed(key, status));
        }
    }

    /// Sets what everyone is kept told: this peer's status, and its lobby while it hosts.
    pub fn publish(&mut self, status: &PeerStatus, lobby: Option<&LobbyState>) {
        self.status.set(Some(status));
        self.lobby.set(lobby);
    }

    /// Whether all that was sent over the working links has arrived.
    pub fn is_delivered(&self) -> bool {
        self.linked.values().filter_map(|id| self.links.get(id)).all(|it| it.stream.is_delivered())
    }

    /// Moves all that is due into the outbox.
    pub fn flush(&mut self, now: Duration, progress: Option<Progress>) {
        self.flush_tunnels(now, progress);
        for (&id, link) in &mut self.links {
            link.publish(&self.status, &self.lobby);
            let send =
                |channel, bytes| self.outbox.push_back(Transmit { link: id, channel, bytes });
            link.flush(now, progress, send);
        }
    }

    /// Passes all that this peer forwards through `tamper`.
    pub fn tamper(&mut self, tamper: Option<Tamper>) {
        self.forwarder.tamper = tamper;
    }

    fn flush_tunnels(&mut self, now: Duration, progress: Option<Progress>) {
        self.tunnels.connections_mut().for_each(|it| it.publish(&self.status, &self.lobby));
        self.tunnels.flush(now, progress);
        for (forwarder, channel, envelope) in self.tunnels.outbox.drain(..) {
            if let Some(link) = self.linked.get(&forwarder).and_then(|id| self.links.get_mut(id)) {
                link.forwards.push(channel, envelope);
            }
        }
    }

    fn get(&self, id: ConnectionId) -> Option<&Connection> {
        match id {
            ConnectionId::Link(id) => self.links.get(&id),
            ConnectionId::Tunnel(key) => self.tunnels.connection(key),
        }
    }

    fn connection_to(&mut self, key: PlayerKey) -> Option<&mut Connection> {
        match *self.reachable.get(&key)? {
            ConnectionId::Link(id) => self.links.get_mut(&id),
            ConnectionId::Tunnel(key) => self.tunnels.connection_mut(key),
        }
    }

    fn all_mut(&mut self) -> impl Iterator<Item = &mut Connection> {
        self.links.values_mut().chain(self.tunnels.connections_mut())
    }
}

fn remember(keys: &mut VecDeque<PlayerKey>, key: PlayerKey, most: usize) {
    keys.push_front(key);
    keys.truncate(most);
}
