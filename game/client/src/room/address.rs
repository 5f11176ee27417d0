//! Where an online room is.

use peercade_profile::{LastRoom, RoomSetup};
use peercade_session::View;
use peercade_transport::{Invite, Meeting, RoomCode};

use crate::platform::{Hosted, Lan, WebClient};

/// Stands before the port in a [`LastRoom`] whose server was inside this program.
const EMBEDDED: &str = "embedded:";

/// Where an online room is.
#[derive(Clone)]
pub struct Address {
    /// The room, as this program reaches it.
    pub invite: Invite,
    /// The link to hand out.
    pub link: String,
    /// The port of its server, if that is inside this program.
    pub own_port: Option<u16>,
    /// Whether the link opens in a browser.
    pub web: WebClient,
}

impl From<Invite> for Address {
    fn from(invite: Invite) -> Address {
        let web = match invite.meeting {
            Meeting::Relays { page: None, .. } => WebClient::Absent,
            _ => WebClient::Ready,
        };
        Address { link: invite.to_string(), invite, own_port: None, web }
    }
}

impl From<Hosted> for Address {
    fn from(Hosted { invite, port, link, web }: Hosted) -> Address {
        Address { invite, link, own_port: Some(port), web }
    }
}

impl Address {
    /// The code for a screen. A room on relays has none that could be read out.
    pub fn spoken_code(&self) -> Option<String> {
        (!self.invite.uses_relays()).then(|| self.invite.code.spaced())
    }

    /// Its stored form, given how the room stands.
    pub fn remember(&self, view: &View) -> LastRoom {
        LastRoom {
            server: match (self.own_port, &self.invite.meeting) {
                (Some(port), _) => format!("{EMBEDDED}{port}"),
                (None, Meeting::Server(server)) => server.to_string(),
                (None, Meeting::Relays { .. }) => self.link.clone(),
            },
            code: self.invite.code.to_string(),
            hosted: view.lobby.hosting,
            setup: RoomSetup::of(view),
        }
    }

    /// The reverse of [`Address::remember`]. A server that was inside this program starts again.
    pub fn recall(room: &LastRoom, lan: &mut Lan) -> Option<Address> {
        if let Ok(invite) = Invite::parse(&room.server, None) {
            return Some(invite.into());
        }
        let code: RoomCode = room.code.parse().ok()?;
        Some(match room.server.strip_prefix(EMBEDDED) {
            Some(port) => lan.host(code, port.parse().ok()).ok()?.into(),
            None => Invite::on_server(room.server.parse().ok()?, code).into(),
        })
    }
}
