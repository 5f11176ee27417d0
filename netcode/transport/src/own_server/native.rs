//! The desktop runs `peercade-signaling` on a thread.

use std::any::Any;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use peercade_session::LobbyView;
use peercade_session::links::PeerId;
use peercade_signaling::{
    Address, DEFAULT_PORT, Error, Exposure, GameServer, Listing, Owner, ServedRoom, own_addresses,
};

use crate::{Invitation, Invitations, Invite, OutsidePort, Reach, RoomCode, Server};

/// The signaling server inside this program. It starts for a room that is opened on it, or that it
/// takes over from a game that has gone. Clones are the same server, and it outlives its rooms, so
/// that those who stay in one can still be joined.
#[derive(Clone, Default)]
pub struct OwnServer(Arc<Mutex<State>>);

#[derive(Default)]
struct State {
    server: Option<GameServer>,
    opened: Option<(Invite, Exposure)>,
}

impl OwnServer {
    /// Gets ready for the room `code`, on `port` if the server has yet to start and that is free.
    /// A [`Driver`](crate::Driver) with this server and the invitation that it gives serves the room.
    pub fn open(
        &self,
        code: RoomCode,
        port: Option<u16>,
        exposure: Exposure,
    ) -> Result<Invite, Error> {
        let (mut state, mut port) = (self.lock(), port.unwrap_or(DEFAULT_PORT));
        if let Exposure::Forwarded(address) = &exposure {
            port = address.port();
            state.server.take_if(|server| server.port() != port);
        }
        let invite = Invite::on_server(loopback(state.start(port)?), code);
        state.opened = Some((invite.clone(), exposure));
        Ok(invite)
    }

    /// The server itself, which starts if it has not yet.
    pub fn started(&self) -> Result<GameServer, Error> {
        self.lock().start(DEFAULT_PORT).cloned()
    }

    /// Begins to serve the room of `invite`, if that was opened here. This program is to have `id`.
    pub(crate) fn serve(&self, invite: &Invite, secret: &str, id: PeerId) -> Option<Served> {
        let state = self.lock();
        let (_, exposure) = state.opened.clone().filter(|(opened, _)| opened == invite)?;
        let owner = Owner { secret: secret.to_owned(), id: Some(id.0) };
        Some(Served::new(state.server.as_ref()?, &invite.code, owner, exposure, None))
    }

    /// Begins to serve the room `code` in place of the server at `former`.
    pub(crate) fn take_over(
        &self,
        code: &RoomCode,
        secret: &str,
        former: SocketAddr,
    ) -> Option<Served> {
        // A game on this machine needs its port again if it restarts.
        let is_here = former.ip().is_loopback() || self.addresses().contains(&former.ip());
        let port = if is_here { former.port().saturating_add(1) } else { DEFAULT_PORT };
        let mut state = self.lock();
        if is_here && state.server.as_ref().is_some_and(|it| it.port() == former.port()) {
            // This player left a room of their own and came back, and its server is still running.
            return None;
        }
        let server =
            state.start(port).inspect_err(|error| tracing::warn!(%error, "cannot serve the room"));
        let owner = Owner { secret: secret.to_owned(), id: None };
        Some(Served::new(server.ok()?, code, owner, Exposure::Lan, Some(former.ip())))
    }

    /// Where it would listen.
    pub(crate) fn addresses(&self) -> Vec<IpAddr> {
        own_addresses().iter().map(|address| address.ip).collect()
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl State {
    fn start(&mut self, port: u16) -> Result<&GameServer, Error> {
        Ok(match &mut self.server {
            Some(server) => server,
            none => none.insert(GameServer::start(port)?),
        })
    }
}

/// A room that this program serves.
pub(crate) struct Served {
    room: ServedRoom,
    code: RoomCode,
    is_for_the_internet: bool,
    /// Where the room was served before, and so which network its players are on.
    former: Option<IpAddr>,
}

impl Served {
    fn new(
        server: &GameServer,
        code: &RoomCode,
        owner: Owner,
        exposure: Exposure,
        former: Option<IpAddr>,
    ) -> Served {
        let is_for_the_internet = exposure != Exposure::Lan;
        let room = server.serve(&code.to_string(), owner, exposure);
        Served { room, code: code.clone(), is_for_the_internet, former }
    }

    /// Where it listens, the best for guests first.
    pub fn addresses(&self) -> Vec<SocketAddr> {
        self.ranked().iter().map(|it| SocketAddr::new(it.ip, self.room.server().port())).collect()
    }

    /// The room as this program reaches it.
    pub fn invite(&self) -> Invite {
        Invite::on_server(loopback(self.room.server()), self.code.clone())
    }

    /// Its links: those for the internet, and then one for each address.
    pub fn invitations(&self) -> Invitations {
        let (server, addresses, outside) = (self.room.server(), self.ranked(), self.room.outside());
        let link = |at: Server, reach| Invitation {
            invite: Invite::on_server(at, self.code.clone()),
            reach,
            has_page: server.serves_web(),
        };
        let mut links = Vec::new();
        links.extend(
            outside.iter().flatten().map(|it| link(Server::at(&it.address), Reach::Internet)),
        );
        for (at, address) in addresses.iter().enumerate() {
            let is_open = self.is_for_the_internet && address.is_public() && !address.is_virtual;
            let reach = match address.ip {
                IpAddr::V6(_) if is_open => Reach::Ipv6,
                _ if at == 0 => Reach::Lan,
                IpAddr::V6(_) => Reach::Interface(format!("{}, IPv6", address.interface)),
                IpAddr::V4(_) => Reach::Interface(address.interface.clone()),
            };
            let new = link(Server::at(SocketAddr::new(address.ip, server.port())), reach);
            links.extend(links.iter().all(|old| old.invite != new.invite).then_some(new));
        }
        links.sort_by_key(|it| (it.reach != Reach::Internet, it.reach != Reach::Ipv6));
        let outside_port = self.is_for_the_internet.then(|| match outside {
            None => OutsidePort::Asking,
            Some(Ok(outside)) => OutsidePort::Open(outside.address.port()),
            Some(Err(error)) => OutsidePort::Closed(error.to_string()),
        });
        Invitations { links, own_port: Some(server.port()), outside_port, ..self.invite().into() }
    }

    /// Shows the room on the network's home screens, or takes it off them.
    pub fn announce(&self, lobby: Option<&LobbyView>) {
        self.room.announce(lobby.filter(|lobby| !lobby.locked).map(|lobby| {
            Listing {
                code: self.code.to_string(),
                host: lobby
                    .members
                    .iter()
                    .find(|it| it.host)
                    .map(|it| it.name.clone())
                    .unwrap_or_default(),
                game: lobby.game.info.name.to_owned(),
                players: lobby.willing().count() as u8,
                seats: lobby.max_players,
            }
        }));
    }

    /// Lets the internet reach the WebRTC connection that has this ICE username `fragment` and a
    /// socket at `local`. Gives where, and what keeps it so.
    pub fn share_port(
        &self,
        fragment: String,
        local: SocketAddr,
    ) -> Option<(SocketAddr, Box<dyn Any>)> {
        let outside = self.room.outside()?.ok()?.udp?;
        Some((outside.into(), Box::new(self.room.share_port(fragment, local))))
    }

    fn ranked(&self) -> Vec<Address> {
        let mut addresses = self.room.addresses();
        let all = addresses.iter().map(|it| it.ip);
        let nearest = self.former.and_then(|former| crate::address::nearest(former, all));
        addresses.sort_by_key(|it| Some(it.ip) != nearest);
        addresses
    }
}

fn loopback(server: &GameServer) -> Server {
    Server::at(SocketAddr::from((Ipv4Addr::LOCALHOST, server.port())))
}
