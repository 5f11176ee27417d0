//! A link to everyone in a room, kept up through lost networks and restarted servers.

mod link;
mod peer;
mod signaling;
mod wire;

use std::collections::BTreeMap;
use std::task::{Context, Poll, Waker};
use std::time::Duration;

use futures::future::LocalBoxFuture;
use futures::stream::FuturesUnordered;
use futures::{FutureExt, StreamExt};
use matchbox_socket::PeerId;
use peercade_session::{Ends, NetEvent, Transmit, limits};

use self::link::WebRtcLink;
use self::peer::{Peer, Turn};
use self::signaling::{News, Signaling};
use self::wire::Note;
use crate::{IceServers, Network, platform};

/// The most peers at once: a full room, each with a former self, and some to be turned away.
const PEERS: usize = 3 * limits::MEMBERS;
/// The most time that one turn counts for. After this process was frozen, the others' silence
/// says nothing until what they sent meanwhile has been read.
const LONGEST_TURN: Duration = Duration::from_millis(250);

pub(crate) struct Mesh {
    signaling: Signaling,
    id: Option<PeerId>,
    peers: BTreeMap<PeerId, Peer<WebRtcLink>>,
    last_link: u64,
    /// The player's own, for a server that names none.
    own_ice: IceServers,
    ice: IceServers,
    /// Each ends with its STUN server's address if that does not answer.
    stun_checks: FuturesUnordered<LocalBoxFuture<'static, Option<String>>>,
    dead_stun: Option<String>,
    /// What the server last said before letting this peer in.
    welcome: Option<(u32, IceServers)>,
    polled_at: Option<Duration>,
    /// The time, without that spent frozen.
    clock: Duration,
}

impl Mesh {
    /// Fails, with advice, where WebRTC cannot work.
    pub(crate) fn new(network: Network) -> Result<Mesh, &'static str> {
        platform::prepare()?;
        Ok(Mesh {
            signaling: Signaling::new(&network.invite),
            id: None,
            peers: BTreeMap::new(),
            last_link: 0,
            own_ice: network.ice,
            ice: IceServers::default(),
            stun_checks: FuturesUnordered::new(),
            dead_stun: None,
            welcome: None,
            polled_at: None,
            clock: Duration::ZERO,
        })
    }

    pub(crate) fn poll(&mut self, now: Duration) -> Vec<NetEvent> {
        self.clock += LONGEST_TURN.min(now - self.polled_at.replace(now).unwrap_or(now));
        let now = self.clock;
        let mut events = Vec::new();
        let worried = self.peers.values().any(|peer| peer.is_overdue(now));
        for news in self.signaling.poll(now, worried) {
            self.hear(news, &mut events);
        }
        for (&id, peer) in &mut self.peers {
            let _span = tracing::debug_span!("peer", %id).entered();
            let (ice, last_link) = (&self.ice, &mut self.last_link);
            let mut turn = Turn { now, ice, last_link, events: &mut events, notes: Vec::new() };
            peer.poll(&mut turn);
            turn.notes.into_iter().for_each(|note| self.signaling.send(id, note));
        }
        self.peers.retain(|_, peer| !peer.is_gone());
        let checked = self.stun_checks.poll_next_unpin(&mut Context::from_waker(Waker::noop()));
        if let Poll::Ready(Some(Some(url))) = checked {
            self.dead_stun = Some(url);
        }
        events
    }

    pub(crate) fn send(&mut self, transmits: impl Iterator<Item = Transmit>) {
        let mut transmits = transmits.peekable();
        if transmits.peek().is_none() {
            return;
        }
        for Transmit { link, channel, bytes } in transmits {
            if let Some(peer) = self.peers.values_mut().find(|peer| peer.link_id() == Some(link)) {
                peer.send(channel, bytes);
            }
        }
        self.peers.values_mut().for_each(Peer::flush);
    }

    pub(crate) fn warning(&self) -> Option<String> {
        let url = self.dead_stun.as_ref()?;
        Some(format!(
            "the STUN server {url} does not answer; players on other networks may not get through"
        ))
    }

    fn hear(&mut self, news: News, events: &mut Vec<NetEvent>) {
        let now = self.clock;
        match news {
            News::Welcome(others, ice) => self.welcome = Some((others, ice)),
            News::Up(id) => {
                events.push(NetEvent::SignalingUp);
                if self.id.replace(id).is_none() {
                    let (others, ice) = self.welcome.take().unwrap_or_default();
                    events.extend((others > 0).then_some(NetEvent::Dialing));
                    self.choose_ice(ice);
                }
            }
            News::Doubted(reason) => events.push(NetEvent::SignalingDown(reason)),
            News::Down(reason) => {
                self.id = None;
                self.peers.values_mut().for_each(Peer::left);
                events.push(NetEvent::SignalingDown(reason));
            }
            News::Refused(reason) => events.push(NetEvent::Failed(reason)),
            News::Arrived(id) => {
                if let Some(peer) = self.meet(id, events) {
                    peer.arrived(now);
                    self.signaling.send(id, Note::Here);
                }
            }
            News::Left(id) => self.peers.get_mut(&id).into_iter().for_each(Peer::left),
            News::Note(id, note) => {
                if let Some(peer) = self.meet(id, events) {
                    peer.note(note);
                }
            }
        }
    }

    fn meet(&mut self, id: PeerId, events: &mut Vec<NetEvent>) -> Option<&mut Peer<WebRtcLink>> {
        let ends = Ends { here: self.id?.0.as_u128(), there: id.0.as_u128() };
        if !self.peers.contains_key(&id) && self.peers.len() < PEERS {
            self.peers.insert(id, Peer::new(self.clock, ends));
            events.push(NetEvent::Dialing);
        }
        let peer = self.peers.get_mut(&id)?;
        // A stock server gives this end a new id with each connection.
        peer.ends = ends;
        Some(peer)
    }

    fn choose_ice(&mut self, offered: IceServers) {
        let offered = offered.usable();
        self.ice = if offered.urls.is_empty() { self.own_ice.clone() } else { offered };
        self.dead_stun = None;
        let stun = self.ice.urls.iter().filter(|url| url.starts_with("stun:")).cloned();
        let check = |url: String| async { (!platform::stun_answers(&url).await).then_some(url) };
        self.stun_checks = stun.map(|url| check(url).boxed_local()).collect();
    }
}
