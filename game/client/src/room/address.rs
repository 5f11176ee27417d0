//! Where an online room is.

use std::error::Error;
use std::str::FromStr;

use peercade_profile::{InternetAccess, LastRoom, Preferences, RoomSetup};
use peercade_session::View;
use peercade_transport::{
    AddressError, Invitation, Invitations, Invite, OutsidePort, OwnServer, RoomCode,
};

use crate::platform;

/// Where an online room is.
#[derive(Clone)]
pub struct Address {
    /// The room, as this program came to it.
    pub invite: Invite,
    /// The relays that it is on beside the server inside this program.
    pub relays: Option<Invite>,
    /// The links that lead into it just now.
    pub invitations: Invitations,
}

impl From<Invite> for Address {
    fn from(invite: Invite) -> Address {
        Address { invitations: invite.clone().into(), invite, relays: None }
    }
}

impl Address {
    /// A new room on the server inside this program. One for the internet has as many of a port in
    /// the router and relays as the player allows.
    pub fn on_own_server(
        server: &OwnServer,
        settings: &Preferences,
    ) -> Result<Address, Box<dyn Error>> {
        let relays = (settings.internet && settings.allow_relays).then(|| new_relays(settings));
        let internet = InternetAccess {
            wants_port: settings.internet,
            port: None,
            relays: relays.transpose()?.map(|invite| invite.to_string()),
        };
        Address::open(server, (RoomCode::random(), None), &internet, settings)
    }

    fn open(
        server: &OwnServer,
        (code, port): (RoomCode, Option<u16>),
        internet: &InternetAccess,
        settings: &Preferences,
    ) -> Result<Address, Box<dyn Error>> {
        let outside = (internet.wants_port && settings.open_port)
            .then_some((internet.port, &*settings.forwarded));
        let relays = internet.relays.as_ref().filter(|_| settings.allow_relays);
        let relays = relays.map(|link| Invite::parse(link, None)).transpose()?;
        Ok(Address { relays, ..platform::open_room(server, code, port, outside)?.into() })
    }

    /// The link to hand out.
    pub fn link(&self) -> Option<&Invitation> {
        self.invitations.links.first()
    }

    /// The code for a screen. A room on relays alone has none that could be read out.
    pub fn spoken_code(&self) -> Option<String> {
        (!self.invite.uses_relays()).then(|| self.invite.code.spaced())
    }

    /// Why a room for the internet has no port in the router, while it is on no relays either.
    pub fn port_failure(&self) -> Option<&str> {
        let has_relays = self.relays.is_some() && self.invitations.relay_failure.is_none();
        match &self.invitations.outside_port {
            Some(OutsidePort::Closed(why)) if !has_relays => Some(why),
            _ => None,
        }
    }

    /// Where to load this page from, now that the game that it came from has gone.
    pub fn new_page(&self) -> Option<&Invite> {
        let link = self.link().filter(|it| platform::IS_WEB && it.has_page);
        link.filter(|_| self.invitations.first_is_gone).map(|link| &link.invite)
    }

    /// Its stored form, given how the room stands.
    pub fn remember(&self, view: &View) -> LastRoom {
        let Invitations { way_back, own_port, outside_port, .. } = &self.invitations;
        let server = way_back.server().map_or_else(|| way_back.to_string(), ToString::to_string);
        LastRoom {
            server: own_port.map_or(server, LastRoom::own_server),
            code: way_back.code.to_string(),
            hosted: view.lobby.hosting,
            setup: RoomSetup::of(view),
            cup: view.lobby.running_cup().map(|it| it.cup.id),
            internet: InternetAccess {
                wants_port: outside_port.is_some(),
                port: outside_port.as_ref().and_then(OutsidePort::number),
                relays: self.relays.as_ref().map(Invite::to_string),
            },
        }
    }

    /// The reverse of [`Address::remember`]. A server that was inside this program starts again.
    pub fn recall(room: &LastRoom, server: &OwnServer, settings: &Preferences) -> Option<Address> {
        if let Ok(invite) = Invite::parse(&room.server, None) {
            return Some(invite.into());
        }
        let code: RoomCode = room.code.parse().ok()?;
        match room.own_port() {
            None => Some(Invite::on_server(room.server.parse().ok()?, code).into()),
            port => Address::open(server, (code, port), &room.internet, settings).ok(),
        }
    }
}

/// A new room on the relays of the settings. One that cannot be read must not fall back to a
/// public server.
pub fn new_relays(settings: &Preferences) -> Result<Invite, AddressError> {
    let page = platform::own_page().map_or_else(|| typed(&settings.page), |it| Ok(Some(it)))?;
    Invite::on_relays(typed(&settings.relays)?, typed(&settings.ice)?, page)
}

/// What a setting says, unless it is empty.
fn typed<T: FromStr>(setting: &str) -> Result<Option<T>, T::Err> {
    Some(setting).filter(|it| !it.is_empty()).map(str::parse).transpose()
}
