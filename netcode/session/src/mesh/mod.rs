//! The links to everyone else, seen as proven people who are heard or not.

mod compression;
mod link;
mod pacing;
mod pipe;
mod pulse;
mod reception;
mod repeats;

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;
use std::time::Duration;

use peercade_sim::codec;

use self::link::Link;
pub(crate) use self::link::News;
use crate::lobby::Charter;
use crate::play::{InputPacket, Progress};
use crate::wire::{Build, Hello, Message, Offence, Status};
use crate::{Channel, Ends, Identity, LinkId, LinkQuality, PlayerKey, Transmit, limits};

/// Somebody who is heard.
#[derive(Clone, Copy)]
pub(crate) struct Peer<'a> {
    pub key: PlayerKey,
    pub status: &'a Arc<Status>,
    /// The last lobby that they sent as a host.
    pub charter: Option<&'a Arc<Charter>>,
    pub progress: Option<Progress>,
    pub quality: LinkQuality,
    /// Whether a message to them would leave at once.
    pub clear: bool,
    /// How much of a long message from them has arrived.
    pub incoming_percent: Option<u8>,
}

pub(crate) struct Mesh {
    identity: Identity,
    pub build: Build,
    links: BTreeMap<LinkId, Link>,
    /// The newest working link to each peer.
    heard: BTreeMap<PlayerKey, LinkId>,
    ignored: VecDeque<PlayerKey>,
    departed: VecDeque<PlayerKey>,
    status: Option<Arc<Status>>,
    charter: Option<Arc<Charter>>,
    pub outbox: VecDeque<Transmit>,
}

impl Mesh {
    pub fn new(identity: Identity, build: Build) -> Mesh {
        Mesh {
            identity,
            build,
            links: BTreeMap::new(),
            heard: BTreeMap::new(),
            ignored: VecDeque::new(),
            departed: VecDeque::new(),
            status: None,
            charter: None,
            outbox: VecDeque::new(),
        }
    }

    pub fn identity(&self) -> &Identity {
        &self.identity
    }

    pub fn connect(&mut self, id: LinkId, ends: Ends, inside: bool, challenge: [u8; 16]) {
        if self.links.len() >= limits::LINKS {
            let unused = |id: &&LinkId| !self.heard.values().any(|heard| heard == *id);
            let Some(&oldest) = self.links.keys().find(unused) else { return };
            self.links.remove(&oldest);
        }
        let hello = Hello { build: self.build, inside, key: self.identity.key(), challenge };
        self.links.insert(id, Link::new(ends, hello));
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
    ) -> Option<News> {
        let link = self.links.get_mut(&id)?;
        let known = link.key();
        let outcome = link.receive(now, (&self.identity, self.build), channel, bytes);
        match (outcome, known, link.key()) {
            (Err(offence), Some(key), _) => self.ignore(key, offence),
            (Err(_), None, _) => link.stop_listening(),
            (Ok(_), None, Some(key)) if self.ignored.contains(&key) => link.stop_listening(),
            (Ok(_), None, Some(key)) => self.departed.retain(|&gone| gone != key),
            (Ok(news), ..) => return news,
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
    pub fn ignore(&mut self, key: PlayerKey, Offence(reason): Offence) {
        tracing::warn!("ignoring {key:?}, who sent {reason}");
        remember(&mut self.ignored, key, limits::IGNORED_KEYS);
        remember(&mut self.departed, key, limits::KNOWN_PEOPLE);
        self.heard.remove(&key);
        self.links
            .values_mut()
            .filter(|link| link.key() == Some(key))
            .for_each(Link::stop_listening);
    }

    /// Whether they said goodbye or are ignored, so that nobody need wait for them.
    pub fn has_departed(&self, key: PlayerKey) -> bool {
        self.departed.contains(&key)
    }

    /// Does not count time in which this peer itself stood still.
    pub fn excuse(&mut self, frozen_for: Duration) {
        self.links.values_mut().for_each(|link| link.excuse(frozen_for));
    }

    /// Decides who is heard.
    pub fn review(&mut self, now: Duration) {
        let working =
            self.links.iter().filter(|(_, link)| link.status.is_some() && link.pulse.is_heard(now));
        self.heard = working.filter_map(|(&id, link)| Some((link.key()?, id))).collect();
    }

    pub fn peer(&self, key: PlayerKey) -> Option<Peer<'_>> {
        let link = self.links.get(self.heard.get(&key)?)?;
        Some(Peer {
            key,
            status: link.status.as_ref()?,
            charter: link.charter.as_ref(),
            progress: link.progress,
            quality: link.pulse.quality,
            clear: link.pipe.is_clear(),
            incoming_percent: link.pipe.incoming_percent(),
        })
    }

    pub fn peers(&self) -> impl Iterator<Item = Peer<'_>> + Clone {
        self.heard.keys().filter_map(|&key| self.peer(key))
    }

    pub fn send(&mut self, key: PlayerKey, message: &Message) {
        if let Some(link) = self.heard.get(&key).and_then(|id| self.links.get_mut(id)) {
            link.pipe.push(codec::encode(message));
        }
    }

    /// Sends `inputs` with the next flush. They are only asked for if the link can take a packet.
    pub fn send_inputs(
        &mut self,
        now: Duration,
        key: PlayerKey,
        inputs: impl FnOnce() -> Option<InputPacket>,
    ) {
        let link = self.heard.get(&key).and_then(|id| self.links.get_mut(id));
        if let Some(link) = link.filter(|link| link.pulse.has_room(now)) {
            link.inputs = inputs();
        }
    }

    /// Names the peers that this one waits on. The links to the others beat slowly.
    pub fn set_needed(&mut self, needed: impl Fn(PlayerKey, &Status) -> bool) {
        for link in self.links.values_mut() {
            let peer = link.key().zip(link.status.as_deref());
            link.needed = peer.is_none_or(|(key, status)| needed(key, status));
        }
    }

    /// Sets what everyone is kept told: this peer's status, and its lobby while it hosts.
    pub fn publish(&mut self, status: Status, charter: Option<&Charter>) {
        if self.status.as_deref() != Some(&status) {
            self.status = Some(Arc::new(status));
        }
        if self.charter.as_deref() != charter {
            self.charter = charter.cloned().map(Arc::new);
        }
    }

    /// Whether everyone who is heard has received all that was sent to them.
    pub fn is_delivered(&self) -> bool {
        self.heard.values().filter_map(|id| self.links.get(id)).all(|link| link.pipe.is_delivered())
    }

    /// Moves all that is due into the outbox.
    pub fn flush(&mut self, now: Duration, progress: Option<Progress>) {
        for (&id, link) in &mut self.links {
            link.publish(&self.status, &self.charter);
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
