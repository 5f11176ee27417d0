//! Opens the ports, accepts connections, and shuts down.

use std::io;
use std::net::{IpAddr, SocketAddr, TcpListener, UdpSocket};
use std::path::PathBuf;
use std::pin::pin;
use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::Router;
use axum::serve::Listener;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::TcpStream;
use tokio::sync::watch;
use tokio::time;
use tracing::debug;

use crate::addresses::Gate;
use crate::metrics::Metrics;
use crate::rooms::Rooms;
use crate::routes::{self, Remote};
use crate::{Config, peer, site, stun};

const SWEEP_EVERY: Duration = Duration::from_secs(30);

/// Why a server cannot start.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The TCP port cannot be opened.
    #[error("cannot listen on {0}: {1}")]
    Listen(SocketAddr, io::Error),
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

/// What all connections share.
pub(crate) struct Shared {
    pub config: Config,
    pub stun_port: Option<u16>,
    pub rooms: Arc<Rooms>,
    pub peer_gate: Arc<Gate>,
    pub metrics: Metrics,
    /// Each WebSocket subscribes, so that a shutdown can wait for the last.
    pub running: watch::Sender<()>,
}

/// A signaling server whose ports are open.
pub struct Server {
    shared: Arc<Shared>,
    site: Option<Router>,
    address: SocketAddr,
    tcp: TcpListener,
    udp: Option<UdpSocket>,
}

impl Server {
    /// Opens the ports. Needs no async runtime.
    pub fn bind(config: Config) -> Result<Self, Error> {
        let site = site::find(config.web.as_deref())?;
        let wanted = SocketAddr::new(config.bind, config.port);
        let tcp = TcpListener::bind(wanted).map_err(|error| Error::Listen(wanted, error))?;
        tcp.set_nonblocking(true)?;
        let address = tcp.local_addr()?;

        let (mut udp, mut stun_port) = (None, None);
        if !config.ice.no_stun {
            let wanted = config.ice.stun_bind.unwrap_or(address);
            let socket = UdpSocket::bind(wanted).map_err(|error| Error::Stun(wanted, error))?;
            socket.set_nonblocking(true)?;
            stun_port = Some(socket.local_addr()?.port());
            udp = Some(socket);
        }

        let (limits, metrics) = (config.limits, Metrics::default());
        let shared = Arc::new(Shared {
            config,
            stun_port,
            rooms: Rooms::new(limits, metrics.clone()),
            peer_gate: Gate::new(limits.max_address_connections, limits.max_joins_per_minute),
            metrics,
            running: watch::Sender::new(()),
        });
        Ok(Self { shared, site, address, tcp, udp })
    }

    /// Where it listens.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Whether it has a browser client to serve.
    pub fn serves_web(&self) -> bool {
        self.site.is_some()
    }

    /// Serves on tokio until `stop` completes, then tells every peer so.
    pub async fn run(self, stop: impl Future<Output = ()>) -> Result<(), Error> {
        let Self { shared, site, tcp, udp, .. } = self;
        let Config { limits, trusted_proxies, .. } = &shared.config;
        let router = routes::router(shared.clone(), site.unwrap_or_else(site::absent));
        let mut listener = tokio::net::TcpListener::from_std(tcp)?;
        let udp = udp.map(tokio::net::UdpSocket::from_std).transpose()?;
        let stun =
            udp.map(|udp| tokio::spawn(stun::serve(udp, shared.metrics.stun_answers.clone())));

        let http_gate = Gate::new(limits.max_address_connections, u32::MAX);
        let idle = Duration::from_secs(limits.idle_seconds.into());
        let mut sweeps = time::interval(SWEEP_EVERY);
        let mut stop = pin!(stop);
        loop {
            tokio::select! {
                () = &mut stop => break,
                _ = sweeps.tick() => {
                    http_gate.sweep(Instant::now());
                    shared.peer_gate.sweep(Instant::now());
                }
                (stream, remote) = Listener::accept(&mut listener) => {
                    let remote = remote.ip().to_canonical();
                    let pass = http_gate.admit(remote, Instant::now());
                    if pass.is_ok() || trusted_proxies.contains(&remote) {
                        let connection = serve_http(stream, remote, router.clone(), idle);
                        tokio::spawn(async move {
                            connection.await;
                            drop(pass);
                        });
                    }
                }
            }
        }

        drop(listener);
        stun.inspect(|stun| stun.abort());
        shared.rooms.close();
        time::timeout(peer::GOODBYE, shared.running.closed()).await.ok();
        Ok(())
    }
}

/// Serves one connection until it closes or becomes a WebSocket. `axum::serve` would wait for a
/// request for ever.
async fn serve_http(stream: TcpStream, remote: IpAddr, router: Router, idle: Duration) {
    // Signals are small, and a handshake waits for each.
    stream.set_nodelay(true).ok();
    let router = TowerToHyperService::new(router);
    let service = service_fn(move |mut request: hyper::Request<_>| {
        request.extensions_mut().insert(Remote(remote));
        router.call(request)
    });
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(idle);
    if let Err(error) = http.serve_connection(TokioIo::new(stream), service).with_upgrades().await {
        debug!(%remote, %error, "connection ended");
    }
}
