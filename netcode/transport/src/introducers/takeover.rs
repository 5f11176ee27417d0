//! Keeps a room served when the game that served it goes.
//!
//! Each member tells the others whether it runs a server or could. When none runs one, the first
//! who could starts one. The others connect to that too, and go on trying the earlier ones, so a
//! game that restarts finds its room again.

use std::net::SocketAddr;
use std::rc::Rc;
use std::time::Duration;

use peercade_session::limits::SERVER_ADDRESSES;
use peercade_session::links::PeerId;
use peercade_session::{Room, ServerRole};

use super::routes::Via;
use super::source::Source;
use super::{FIRST, Introducers};
use crate::Server;
use crate::address::nearest;
use crate::signaling::Signaling;

const REVIEW_EVERY: Duration = Duration::from_millis(500);
/// How long a room goes without a server first, in case its game only restarts.
const TAKE_OVER_AFTER: Duration = Duration::from_secs(2);
/// The most servers of others that a peer is on, or keeps trying.
const SERVERS: usize = 4;

#[derive(Default)]
pub(super) struct Takeover {
    review_at: Duration,
    /// Whether this program can serve the network that the room is on, once that has been looked up.
    is_able: Option<bool>,
    unserved_since: Option<Duration>,
    last_server: u32,
}

impl Introducers {
    pub(super) fn review_servers(&mut self, room: &mut Room) {
        if self.now < self.takeover.review_at {
            return;
        }
        self.takeover.review_at = self.now + REVIEW_EVERY;
        // The address that this peer came by shows which network it shares with the others.
        if let Some(origin) =
            self.servers.get(&FIRST).and_then(|it| it.introducer.server.socket_address())
        {
            let is_near =
                || nearest(origin.ip(), self.own_server.addresses().into_iter()).is_some();
            self.takeover.is_able.get_or_insert_with(is_near);
            self.follow_servers(room, origin);
            self.take_over_if_due(room, origin);
        }
        room.set_server_role(match &self.served {
            Some(served) => {
                ServerRole::Running(served.addresses().into_iter().take(SERVER_ADDRESSES).collect())
            }
            None if self.takeover.is_able == Some(true) => ServerRole::Able,
            None => ServerRole::Unable,
        });
    }

    fn take_over_if_due(&mut self, room: &Room, origin: SocketAddr) {
        // A game whose link has stalled is still on its server.
        let is_attended = |(via, it): (&Via, &Source<Signaling>)| {
            it.standing.works() && it.introducer.owner().is_some_and(|id| self.routes.has(id, *via))
        };
        let is_served = self.served.is_some()
            || self.servers.iter().any(is_attended)
            || room.server_roles().any(|(_, role)| matches!(role, ServerRole::Running(_)));
        let since = self.takeover.unserved_since.take().unwrap_or(self.now);
        self.takeover.unserved_since = (!is_served).then_some(since);
        let first_able = room.server_roles().find(|(_, role)| **role == ServerRole::Able);
        if is_served || self.now < since + TAKE_OVER_AFTER || !matches!(first_able, Some((None, _)))
        {
            return;
        }
        self.served =
            self.own_server.take_over(&self.invite.code, &self.secrets.0, origin).map(Rc::new);
        match self.served.as_ref().and_then(|served| served.invite().server().cloned()) {
            Some(server) => self.connect(Via::Own, &server),
            None => self.takeover.is_able = Some(false),
        }
    }

    /// Connects to one more of the members' servers, if this peer is not on all that are near it.
    fn follow_servers(&mut self, room: &Room, origin: SocketAddr) {
        self.drop_duplicate();
        let new = room.server_roles().find_map(|(id, role)| {
            let (owner, ServerRole::Running(addresses)) = (PeerId(id?), role) else { return None };
            let ip = nearest(origin.ip(), addresses.iter().map(SocketAddr::ip))?;
            let address = addresses.iter().find(|it| it.ip() == ip)?;
            let server = Server::at(SocketAddr::new(ip, address.port()));
            let is_known = self.servers.values().any(|it| {
                it.introducer.server == server
                    || it.standing.is_connected() && it.introducer.owner() == Some(owner)
            });
            (!is_known).then_some(server)
        });
        let Some(server) = new else { return };
        let followed = Vec::from_iter(self.servers.iter().filter(|(via, _)| **via > FIRST));
        if followed.len() + 1 >= SERVERS {
            let Some((&oldest, _)) =
                followed.into_iter().find(|(_, it)| it.standing.failure.is_some())
            else {
                return;
            };
            self.disconnect(oldest);
        }
        self.takeover.last_server += 1;
        self.connect(Via::Server(self.takeover.last_server), &server);
    }

    /// Two addresses of one server would each take the other's place in its room.
    fn drop_duplicate(&mut self) {
        let duplicate = self.servers.iter().find(|(via, later)| {
            let mut earlier = self.servers.range(..**via).map(|(_, it)| it);
            let owner = later.introducer.owner();
            **via > FIRST
                && owner.is_some()
                && earlier.any(|it| it.standing.is_connected() && it.introducer.owner() == owner)
        });
        if let Some((&via, _)) = duplicate {
            self.disconnect(via);
        }
    }

    fn disconnect(&mut self, via: Via) {
        self.servers.remove(&via);
        self.routes.lose(via, &mut self.events);
    }
}
