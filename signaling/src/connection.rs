//! What is known of the connection that a request came over.

use std::net::IpAddr;
use std::sync::Arc;

use tokio::sync::OwnedSemaphorePermit;
use url::Host;

use crate::addresses::AddressPermit;
use crate::wire::Refusal;

/// A request's connection. It counts against the limits on HTTP connections until the last clone
/// is dropped.
#[derive(Clone)]
pub struct Connection {
    /// The address at the other end.
    pub remote: IpAddr,
    /// Set if it was accepted past a limit. It then has a moment for its request.
    pub refusal: Option<Refusal>,
    pub _permits: Arc<(Option<AddressPermit>, Option<OwnedSemaphorePermit>)>,
}

/// What the HTTP request said about a peer.
pub struct Caller {
    pub address: IpAddr,
    /// The name and the port by which it called this server.
    pub host: Option<(Host, Option<u16>)>,
    /// Whether it came through a reverse proxy, whose port says nothing of UDP.
    pub is_proxied: bool,
    pub room: String,
    pub resume: Option<String>,
}
