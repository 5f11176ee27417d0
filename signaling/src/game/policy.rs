//! Whom a game's server lets in, and which of its peers is the game itself.

use std::net::IpAddr;
use std::sync::{Arc, Mutex, Weak};

use matchbox_protocol::PeerId;
use tokio::sync::watch;

use super::controllers::OpenPort;
use crate::interfaces::{self, Address};
use crate::udp::Sharing;
use crate::wire::Refusal;

/// The game that runs the server, as a peer in its room.
#[derive(Clone)]
pub struct Owner {
    /// What it gives as `?resume=`.
    pub secret: String,
    /// The id to give it, in place of the one that the secret stands for.
    pub id: Option<u128>,
}

/// What a server has beyond the usual if it runs inside a game.
pub(crate) struct Game {
    pub addresses: watch::Sender<Vec<Address>>,
    pub sharing: Arc<Sharing>,
    pub controllers: Mutex<Weak<OpenPort>>,
    /// The room that was served last. It stays in force for those who play on in it.
    room: Mutex<Option<Room>>,
}

pub(super) struct Room {
    pub code: String,
    pub secret: String,
    pub id: PeerId,
    pub is_for_the_internet: bool,
}

impl Game {
    pub fn new(addresses: Vec<Address>) -> Game {
        Game {
            addresses: watch::Sender::new(addresses),
            sharing: Arc::default(),
            controllers: Mutex::default(),
            room: Mutex::default(),
        }
    }

    pub(super) fn set_room(&self, room: Room) {
        *self.room.lock().unwrap() = Some(room);
    }

    /// No NAT keeps the internet from an IPv6 address, so the server has to.
    pub fn admits(&self, remote: IpAddr) -> bool {
        remote.is_ipv4() || self.is_near(remote) || self.is_for_the_internet()
    }

    /// Whether `remote` can be on this network, as a controller must. Only a port in the router lets
    /// others in, and some networks have public addresses.
    pub fn is_at_hand(&self, remote: IpAddr) -> bool {
        self.is_near(remote) || !self.is_for_the_internet()
    }

    fn is_near(&self, remote: IpAddr) -> bool {
        let is_same_site = |own: &Address| match (own.ip, remote) {
            (IpAddr::V6(own), IpAddr::V6(remote)) => interfaces::is_same_site(own, remote),
            _ => false,
        };
        interfaces::is_local(remote) || self.addresses.borrow().iter().any(is_same_site)
    }

    fn is_for_the_internet(&self) -> bool {
        self.room.lock().unwrap().as_ref().is_some_and(|room| room.is_for_the_internet)
    }

    /// The id of the game itself, and whether `secret` is its own in the room `code`.
    /// Fails for any other room while the server is open to the internet.
    pub fn owner(
        &self,
        code: &str,
        secret: Option<&str>,
    ) -> Result<Option<(PeerId, bool)>, Refusal> {
        match &*self.room.lock().unwrap() {
            Some(room) if room.code == code => Ok(Some((room.id, secret == Some(&room.secret)))),
            Some(room) if room.is_for_the_internet => Err(Refusal::OtherRoom),
            room => Ok(room.as_ref().map(|room| (room.id, false))),
        }
    }
}
