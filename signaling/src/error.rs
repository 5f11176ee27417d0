//! Why a server cannot start.

use std::io;
use std::net::SocketAddr;
use std::path::PathBuf;

use crate::CertificateError;

/// Why a server cannot start.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The TCP port cannot be opened.
    #[error("cannot listen on {0}: {1}")]
    Listen(SocketAddr, io::Error),
    /// This user may not open such a port.
    #[error("port {0} needs root, or `setcap cap_net_bind_service=+ep` on this program")]
    LowPort(u16),
    /// There is no certificate for the domain.
    #[error(transparent)]
    Certificate(#[from] CertificateError),
    /// The UDP port cannot be opened.
    #[error("cannot answer STUN on UDP {0}: {1}")]
    Stun(SocketAddr, io::Error),
    /// The folder to serve holds no browser client.
    #[error("{0} holds no index.html; `cargo xtask web` builds the browser client")]
    NoPage(PathBuf),
    /// Rooms cannot be announced or found.
    #[error("cannot reach the local network: {0}")]
    Mdns(#[from] mdns_sd::Error),
    /// The system has no thread or socket to spare.
    #[error("cannot start the server: {0}")]
    System(#[from] io::Error),
}
