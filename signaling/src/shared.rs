//! What all connections share.

use std::net::IpAddr;
use std::sync::Arc;

use tokio::sync::watch;

use crate::Config;
use crate::addresses::AddressLimiter;
use crate::files::Files;
use crate::game::{Game, Outside};
use crate::metrics::Metrics;
use crate::rooms::Rooms;

/// What all connections share.
pub(crate) struct Shared {
    pub config: Config,
    pub stun_port: Option<u16>,
    pub serves_web: bool,
    /// Set if the server runs inside a game.
    pub game: Option<Game>,
    /// Where the internet reaches the server, if it is behind a router and that is known.
    pub outside: watch::Sender<Option<Outside>>,
    pub rooms: Arc<Rooms>,
    pub peer_limiter: Arc<AddressLimiter>,
    pub files: Files,
    pub metrics: Metrics,
    /// Each WebSocket subscribes, so that a shutdown can wait for the last.
    pub running: watch::Sender<()>,
}

impl Shared {
    /// Whether to talk to `remote` at all.
    pub fn admits(&self, remote: IpAddr) -> bool {
        self.game.as_ref().is_none_or(|game| game.admits(remote))
    }

    pub fn set_outside(&self, outside: Option<Outside>) {
        self.outside.send_if_modified(|old| std::mem::replace(old, outside.clone()) != outside);
    }
}
