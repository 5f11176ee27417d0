//! All of a room's introducers, as one.
//!
//! Most rooms have one server, or relays. A room that a game serves may be on relays too, and on
//! the servers of members who took over. A peer has the same id on all of them.

mod links;
mod routes;
mod source;
mod takeover;

use std::collections::BTreeMap;
use std::rc::Rc;
use std::time::Duration;

use peercade_session::Room;
use peercade_session::links::{
    Introducer, IntroducerEvent, Members, PeerId, PeerMessage, Relays, SocketRole,
};

use self::routes::{Routes, Via};
use self::source::{Source, Standing};
use self::takeover::Takeover;
use crate::ice::Hints;
use crate::own_server::Served;
use crate::relays::Internet;
use crate::signaling::Signaling;
use crate::{IceServers, Invite, Meeting, Network, OwnServer, entropy};

/// The server of the invitation, unless that is this program's own.
const FIRST: Via = Via::Server(0);
const GAME_IS_GONE: &str =
    "the game that served this room is out of reach, so nobody can join or reload";

type Event = IntroducerEvent<Hints>;

pub(crate) struct Introducers {
    invite: Invite,
    /// Servers derive this peer's id from the first, and relays from the second.
    secrets: (String, [u8; 32]),
    own_ice: IceServers,
    own_server: OwnServer,
    served: Option<Rc<Served>>,
    servers: BTreeMap<Via, Source<Signaling>>,
    relays: Option<(Invite, Source<Relays<Internet, Hints>>)>,
    members: Members,
    routes: Routes,
    takeover: Takeover,
    now: Duration,
    /// What the links have been told, and have yet to be.
    id: Option<PeerId>,
    told: Standing,
    events: Vec<Event>,
}

impl Introducers {
    /// Fails, with advice, for an invitation that cannot work.
    pub fn new(
        Network { invite, ice, own_server, relays }: Network,
    ) -> Result<Introducers, &'static str> {
        let secrets = (hex::encode(&entropy()[..16]), entropy());
        // Only its own server can give a peer the id that it has on relays.
        let served =
            own_server.serve(&invite, &secrets.0, Relays::<Internet, Hints>::id_for(secrets.1));
        let mut all = Introducers {
            invite: invite.clone(),
            secrets,
            own_ice: ice,
            own_server,
            served: served.map(Rc::new),
            servers: BTreeMap::new(),
            relays: None,
            members: Members::default(),
            routes: Routes::default(),
            takeover: Takeover::default(),
            now: Duration::ZERO,
            id: None,
            told: Standing::default(),
            events: Vec::new(),
        };
        match invite.server() {
            Some(server) => {
                all.connect(if all.served.is_some() { Via::Own } else { FIRST }, server)
            }
            None => all.add_relays(invite).ok_or("a room on relays needs a long code")?,
        }
        relays.and_then(|relays| all.add_relays(relays));
        Ok(all)
    }

    /// Puts the room on the relays of `invite` too. Only one that was opened here can be on both.
    pub fn add_relays(&mut self, invite: Invite) -> Option<()> {
        let is_free = self.relays.is_none() && !self.servers.contains_key(&FIRST);
        let Meeting::Relays { relays, stun, .. } = &invite.meeting else { return None };
        let ice = if self.own_ice.urls.is_empty() { stun } else { &self.own_ice }.clone();
        let secret = invite.code.secret().filter(|_| is_free)?;
        let relays = Relays::new(Internet, relays.urls(), secret, ice.into(), self.secrets.1);
        self.relays = Some((invite, Source::new(relays)));
        Some(())
    }

    /// The room that this program serves.
    pub fn served(&self) -> Option<Rc<Served>> {
        self.served.clone()
    }

    /// Whether this peer came through another player's game, which can carry its packets.
    pub fn is_guest_of_a_game(&self) -> bool {
        self.servers.get(&FIRST).is_some_and(|first| first.introducer.owner().is_some())
    }

    fn connect(&mut self, via: Via, server: &crate::Server) {
        let signaling = Signaling::new(server, &self.invite.code, &self.secrets.0);
        self.servers.insert(via, Source::new(signaling));
    }

    fn take(&mut self, via: Via, event: Event) {
        match event {
            Event::Up { id, others, .. } => {
                // Only a stock server gives another id, and that is a room's only introducer.
                let id = *self.id.insert(self.id.filter(|_| via != FIRST).unwrap_or(id));
                self.told = Standing { hints: self.hints(), ..Standing::default() };
                self.events.push(Event::Up { id, others, hints: self.hints().unwrap_or_default() });
            }
            Event::Refused(_) if self.id.is_none() => self.events.push(event),
            Event::Down(_) | Event::Refused(_) => self.routes.lose(via, &mut self.events),
            event => self.routes.take(via, event, &mut self.events),
        }
    }

    /// The relays' go first, since a program's own STUN server tells it nothing.
    fn hints(&self) -> Option<Hints> {
        let relays = self.relays.iter().map(|(_, it)| &it.standing);
        relays.chain(self.servers.values().map(|it| &it.standing)).find_map(|it| it.hints.clone())
    }

    /// Why this peer reaches no introducer. A room takes that as a sign that its own network has
    /// failed, so its own server counts only if it has no other, or if somebody else is on it.
    fn failure(&self) -> Option<String> {
        let others = self.servers.iter().filter(|(via, _)| **via != Via::Own);
        let others =
            others.map(|(_, it)| &it.standing).chain(self.relays.iter().map(|it| &it.1.standing));
        let mut standings = Vec::from_iter(others);
        if standings.is_empty() || self.routes.has_anyone(Via::Own) {
            standings.extend(self.servers.get(&Via::Own).map(|own| &own.standing));
        }
        let first = standings.first().filter(|_| !standings.iter().any(|it| it.works()))?;
        if first.is_lost && self.is_guest_of_a_game() {
            Some(GAME_IS_GONE.into())
        } else {
            first.failure.clone()
        }
    }

    fn report_changes(&mut self) {
        if let Some(hints) = self.hints().filter(|hints| Some(hints) != self.told.hints.as_ref()) {
            self.told.hints = Some(hints.clone());
            self.events.push(Event::Hints(hints));
        }
        let failure = self.failure();
        if failure != self.told.failure && (failure.is_some() || self.id.is_some()) {
            self.events.push(failure.clone().map_or(Event::Recovered, Event::Slow));
            self.told.failure = failure;
        }
    }
}

impl Introducer for Introducers {
    type Hints = Hints;

    fn poll(&mut self, now: Duration, worried: bool) -> Vec<Event> {
        self.now = now;
        let servers = self.servers.iter_mut().map(|(&via, it)| (via, it.poll(now, worried)));
        let relays = self.relays.iter_mut().map(|(_, it)| (Via::Relays, it.poll(now, worried)));
        for (via, events) in Vec::from_iter(servers.chain(relays)) {
            events.into_iter().for_each(|event| self.take(via, event));
        }
        self.report_changes();
        std::mem::take(&mut self.events)
    }

    fn send(&mut self, to: PeerId, message: PeerMessage) {
        match (self.routes.best(to), &mut self.relays) {
            (Some(Via::Members), _) => self.members.send(to, message),
            (Some(Via::Relays), Some((_, relays))) => relays.introducer.send(to, message),
            (via, _) => {
                if let Some(server) = via.and_then(|via| self.servers.get_mut(&via)) {
                    server.introducer.send(to, message);
                }
            }
        }
    }

    fn flush(&mut self) {
        self.servers.values_mut().for_each(|server| server.introducer.flush());
    }

    fn socket_role(&self, peer: PeerId) -> Option<SocketRole> {
        self.servers.iter().filter(|(via, _)| self.routes.has(peer, **via)).find_map(|(via, it)| {
            match via {
                Via::Own => Some(SocketRole::Opens),
                _ => (it.introducer.owner() == Some(peer)).then_some(SocketRole::Answers),
            }
        })
    }

    fn consult(&mut self, room: &mut Room) {
        self.relays.iter_mut().for_each(|(_, relays)| relays.introducer.consult(room));
        // On a server of its own everyone has the same introducer, and perhaps more than one id.
        if self.is_guest_of_a_game() || !self.servers.contains_key(&FIRST) {
            for event in self.members.exchange(room) {
                self.routes.take(Via::Members, event, &mut self.events);
            }
            self.review_servers(room);
        }
    }
}
