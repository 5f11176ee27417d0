//! A page cannot listen, so it never serves a room.

use std::any::Any;
use std::net::{IpAddr, SocketAddr};

use peercade_session::LobbyView;
use peercade_session::links::PeerId;

use crate::{Invitations, Invite, RoomCode};

/// On the desktop, the signaling server inside this program.
#[derive(Clone, Default)]
pub struct OwnServer(());

impl OwnServer {
    pub(crate) fn serve(&self, _: &Invite, _secret: &str, _: PeerId) -> Option<Served> {
        None
    }

    pub(crate) fn take_over(&self, _: &RoomCode, _secret: &str, _: SocketAddr) -> Option<Served> {
        None
    }

    pub(crate) fn addresses(&self) -> Vec<IpAddr> {
        Vec::new()
    }
}

pub(crate) enum Served {}

impl Served {
    pub fn addresses(&self) -> Vec<SocketAddr> {
        match *self {}
    }

    pub fn invite(&self) -> Invite {
        match *self {}
    }

    pub fn invitations(&self) -> Invitations {
        match *self {}
    }

    pub fn announce(&self, _: Option<&LobbyView>) {
        match *self {}
    }

    pub fn share_port(&self, _: String, _: SocketAddr) -> Option<(SocketAddr, Box<dyn Any>)> {
        match *self {}
    }
}
