//! Opens the ports, accepts connections, and shuts down.

use std::net::{SocketAddr, TcpListener, UdpSocket};
use std::pin::pin;
use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::Router;
use tokio::sync::watch;
use tokio::time;

use crate::addresses::AddressLimiter;
use crate::error::Error;
use crate::files::Files;
use crate::http::Http;
use crate::metrics::Metrics;
use crate::rooms::Rooms;
use crate::shared::Shared;
use crate::{Config, peer, site, stun};

const SWEEP_EVERY: Duration = Duration::from_secs(30);

/// A signaling server whose ports are open.
pub struct Server {
    shared: Arc<Shared>,
    site: Option<Router>,
    address: SocketAddr,
    tcp: TcpListener,
    udp: Option<UdpSocket>,
}

impl Server {
    /// The `max_blocking_threads` for the runtime that it runs on. Those threads only read the
    /// browser client's files, and tokio would start one for each download.
    pub const BLOCKING_THREADS: usize = 4;

    /// Opens the ports, and raises the process's limit on open files. Needs no async runtime.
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
            peer_limiter: AddressLimiter::new(
                limits.max_address_connections.get(),
                limits.max_joins_per_minute.get(),
            ),
            files: Files::reserve(&limits)?,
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
        shared.files.warn_if_few();
        let http = Http::new(shared.clone(), site.unwrap_or_else(site::absent));
        let listener = tokio::net::TcpListener::from_std(tcp)?;
        let udp = udp.map(tokio::net::UdpSocket::from_std).transpose()?;
        let stun =
            udp.map(|udp| tokio::spawn(stun::serve(udp, shared.metrics.stun_answers.clone())));

        let mut sweeps = time::interval(SWEEP_EVERY);
        let mut stop = pin!(stop);
        loop {
            tokio::select! {
                () = &mut stop => break,
                _ = sweeps.tick() => {
                    http.sweep(Instant::now());
                    shared.peer_limiter.sweep(Instant::now());
                }
                (stream, remote) = shared.files.accept(&listener) => http.spawn(stream, remote),
            }
        }

        drop(listener);
        stun.inspect(|stun| stun.abort());
        shared.rooms.close();
        time::timeout(peer::GOODBYE, shared.running.closed()).await.ok();
        Ok(())
    }
}
