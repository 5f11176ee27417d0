//! What all connections share.

use std::sync::Arc;

use tokio::sync::watch;

use crate::Config;
use crate::addresses::AddressLimiter;
use crate::files::Files;
use crate::metrics::Metrics;
use crate::rooms::Rooms;

/// What all connections share.
pub(crate) struct Shared {
    pub config: Config,
    pub stun_port: Option<u16>,
    pub rooms: Arc<Rooms>,
    pub peer_limiter: Arc<AddressLimiter>,
    pub files: Files,
    pub metrics: Metrics,
    /// Each WebSocket subscribes, so that a shutdown can wait for the last.
    pub running: watch::Sender<()>,
}
