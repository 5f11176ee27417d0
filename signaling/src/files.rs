//! Keeps the server answering at the system's limit on open files.

use std::io;
use std::net::IpAddr;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use socket2::{Domain, Socket, Type};
use tokio::net::{TcpListener, TcpStream};
use tokio::time;
use tracing::warn;

use crate::Limits;

/// How many newcomers can be refused at once when no other file is left.
const SPARES: usize = 32;
/// For the ports, the runtime, and a program that embeds the server.
const OTHER_FILES: u64 = 128;
const ACCEPT_AGAIN_AFTER: Duration = Duration::from_millis(20);
const WARN_EVERY: Duration = Duration::from_secs(60);

/// Files that are held only to be closed when there is no other. Refusing a connection takes a
/// file too, and one that is not accepted waits without a word.
pub struct Files {
    limit: u64,
    needed: u64,
    spares: Mutex<Vec<Socket>>,
    warned: Mutex<Option<Instant>>,
}

impl Files {
    /// Raises the soft limit as far as `limits` need and the hard limit allows.
    pub fn reserve(limits: &Limits) -> io::Result<Self> {
        // A download from a folder takes a socket and a file.
        let http = 2 * u64::from(limits.max_http_connections.get());
        let peers = limits.max_peers.get() as u64;
        let needed = peers.saturating_add(http + SPARES as u64 + OTHER_FILES);
        let limit = rlimit::increase_nofile_limit(needed)?;
        let files = Self { limit, needed, spares: Mutex::default(), warned: Mutex::default() };
        files.refill()?;
        Ok(files)
    }

    /// Says so if files will run out before the server's own limits are reached.
    pub fn warn_if_few(&self) {
        let Self { limit, needed, .. } = *self;
        if limit < needed {
            warn!(
                "only {limit} files may be open, and a full server needs {needed}; see ulimit -n"
            );
        }
    }

    /// The next connection, for which a spare file is closed if need be.
    pub async fn accept(&self, listener: &TcpListener) -> (TcpStream, IpAddr) {
        use io::ErrorKind::{ConnectionAborted, ConnectionReset};
        loop {
            match listener.accept().await {
                Ok((stream, remote)) => return (stream, remote.ip().to_canonical()),
                Err(error) if matches!(error.kind(), ConnectionAborted | ConnectionReset) => {}
                Err(error) => {
                    self.warn(&error);
                    if self.spares.lock().unwrap().pop().is_none() {
                        time::sleep(ACCEPT_AGAIN_AFTER).await;
                    }
                }
            }
        }
    }

    /// Takes back the spare files, and says whether they are all there. If not, whoever asks
    /// must be refused.
    pub fn suffice(&self) -> bool {
        self.refill().inspect_err(|error| self.warn(error)).is_ok()
    }

    /// Whether a file can be opened besides the spare ones.
    pub fn one_more(&self) -> bool {
        self.refill().and_then(|()| spare()).inspect_err(|error| self.warn(error)).is_ok()
    }

    fn refill(&self) -> io::Result<()> {
        let mut spares = self.spares.lock().unwrap();
        while spares.len() < SPARES {
            spares.push(spare()?);
        }
        Ok(())
    }

    fn warn(&self, error: &io::Error) {
        let mut warned = self.warned.lock().unwrap();
        if warned.is_none_or(|at| at.elapsed() >= WARN_EVERY) {
            *warned = Some(Instant::now());
            warn!("refusing new connections: {error}; {} files may be open", self.limit);
        }
    }
}

/// A file that every system can open. It is never bound, so it takes no port.
fn spare() -> io::Result<Socket> {
    Socket::new(Domain::IPV4, Type::DGRAM, None)
}
