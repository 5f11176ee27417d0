//! The links that lead into a room just now.

use crate::{Invite, Meeting};

/// The links that lead into a room just now, and what stands in the way of others.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Invitations {
    /// The best first. There is none while the router or the relays are being asked, or while nobody serves the room.
    pub links: Vec<Invitation>,
    /// The room as this program reaches it, to come back by.
    pub way_back: Invite,
    /// The port of that server, if it is inside this program.
    pub own_port: Option<u16>,
    /// How the internet reaches that server, if it is meant to.
    pub outside_port: Option<OutsidePort>,
    /// Why the relays that it has besides do not work.
    pub relay_failure: Option<String>,
    /// Whether the game that this player came in through is out of reach, and its page with it.
    pub first_is_gone: bool,
}

/// One link to hand out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Invitation {
    /// The link.
    pub invite: Invite,
    /// Who can use it.
    pub reach: Reach,
    /// Whether it opens in a browser.
    pub has_page: bool,
}

/// Who can use a link.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reach {
    /// Whoever reaches its server, which is somebody else's.
    Server,
    /// Anyone, through relays.
    Relays,
    /// Anyone, straight to this program.
    Internet,
    /// Anyone who has IPv6, unless a firewall keeps them out.
    Ipv6,
    /// Those on this network.
    Lan,
    /// Those on the network of this further interface, such as a VPN's.
    Interface(String),
}

/// The port by which the internet reaches the server inside this program.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum OutsidePort {
    /// The router is being asked for one.
    Asking,
    /// It is this.
    Open(u16),
    /// There is none, for this reason.
    Closed(String),
}

impl From<Invite> for Invitation {
    fn from(invite: Invite) -> Invitation {
        let (reach, has_page) = match &invite.meeting {
            Meeting::Server(_) => (Reach::Server, true),
            Meeting::Relays { page, .. } => (Reach::Relays, page.is_some()),
        };
        Invitation { invite, reach, has_page }
    }
}

impl From<Invite> for Invitations {
    /// With that one link.
    fn from(invite: Invite) -> Invitations {
        Invitations {
            links: vec![invite.clone().into()],
            way_back: invite,
            own_port: None,
            outside_port: None,
            relay_failure: None,
            first_is_gone: false,
        }
    }
}

impl OutsidePort {
    /// Its number, while it is open.
    pub fn number(&self) -> Option<u16> {
        match self {
            OutsidePort::Open(port) => Some(*port),
            OutsidePort::Asking | OutsidePort::Closed(_) => None,
        }
    }
}
