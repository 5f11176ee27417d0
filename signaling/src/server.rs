//! Opens the ports, accepts connections, and shuts down.

use std::future::pending;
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
use crate::game::{Game, Outside};
use crate::http::Http;
use crate::metrics::Metrics;
use crate::rooms::Rooms;
use crate::shared::Shared;
use crate::tls::{HTTPS_PORT, Tls};
use crate::{Config, DEFAULT_PORT, peer, ports, routes, site, udp};

const SWEEP_EVERY: Duration = Duration::from_secs(30);

/// A signaling server whose ports are open.
pub struct Server {
    shared: Arc<Shared>,
    site: Option<Router>,
    address: SocketAddr,
    tcp: TcpListener,
    /// For plain HTTP beside HTTPS.
    redirects: Option<TcpListener>,
    udp: Option<UdpSocket>,
}

impl Server {
    /// The `max_blocking_threads` for the runtime that it runs on. Those threads only read the
    /// browser client's files, and tokio would start one for each download.
    pub const BLOCKING_THREADS: usize = 4;

    /// Opens the ports, and raises the process's limit on open files. Needs no async runtime.
    pub fn bind(config: Config) -> Result<Self, Error> {
        Self::bind_for(config, None)
    }

    pub(crate) fn bind_for(config: Config, game: Option<Game>) -> Result<Self, Error> {
        let site = site::find(config.web.as_deref())?;
        let ip = config.bind.unwrap_or_else(ports::any_address);
        let usual = if config.tls.domain.is_some() { HTTPS_PORT } else { DEFAULT_PORT };
        let tcp = ports::tcp(SocketAddr::new(ip, config.port.unwrap_or(usual)))?;
        let address = tcp.local_addr()?;
        let redirects =
            config.tls.domain.as_ref().map(|_| SocketAddr::new(ip, config.tls.http_port));
        let redirects = redirects.map(ports::tcp).transpose()?;
        let stun = (!config.ice.no_stun).then(|| config.ice.stun_bind.unwrap_or(address));
        let udp = stun.map(ports::udp).transpose()?;
        let stun_port = udp.as_ref().map(UdpSocket::local_addr).transpose()?.map(|it| it.port());
        let outside = config.public.clone().map(|address| Outside { address, udp: None });
        let (limits, metrics) = (config.limits, Metrics::default());
        let shared = Arc::new(Shared {
            config,
            stun_port,
            serves_web: site.is_some(),
            game,
            outside: watch::Sender::new(outside),
            rooms: Rooms::new(limits, metrics.clone()),
            peer_limiter: AddressLimiter::new(
                limits.max_address_connections.get(),
                limits.max_joins_per_minute.get(),
            ),
            files: Files::reserve(&limits)?,
            metrics,
            running: watch::Sender::new(()),
        });
        Ok(Self { shared, site, address, tcp, redirects, udp })
    }

    pub(crate) fn shared(&self) -> Arc<Shared> {
        self.shared.clone()
    }

    /// Where it listens.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Whether it has a browser client to serve.
    pub fn serves_web(&self) -> bool {
        self.shared.serves_web
    }

    /// Serves on tokio until `stop` completes, then tells every peer so.
    pub async fn run(self, stop: impl Future<Output = ()>) -> Result<(), Error> {
        let Self { shared, site, address, tcp, redirects, udp } = self;
        shared.files.warn_if_few();
        let http = Http::new(shared.clone());
        let site = routes::router(shared.clone(), site.unwrap_or_else(site::absent));
        let tls = Tls::new(&shared.config.tls, address.port())?;
        let listener = tokio::net::TcpListener::from_std(tcp)?;
        let redirects = redirects.map(tokio::net::TcpListener::from_std).transpose()?;
        let udp = udp.map(udp::Socket::new).transpose()?;
        let udp = udp.map(|udp| tokio::spawn(udp::serve(udp, shared.clone())));
        let serve = async {
            loop {
                let (stream, remote) = shared.files.accept(&listener).await;
                http.spawn(stream, remote, site.clone(), tls.as_ref().map(Tls::acceptor));
            }
        };
        let keep_tls = async {
            let Some((tls, listener)) = tls.as_ref().zip(redirects) else { return pending().await };
            let (redirect, mut renew) = (tls.redirect(), pin!(tls.keep_certificate()));
            loop {
                tokio::select! {
                    error = &mut renew => return error,
                    (stream, remote) = shared.files.accept(&listener) => {
                        http.spawn(stream, remote, redirect.clone(), None);
                    }
                }
            }
        };
        let sweep = async {
            loop {
                time::sleep(SWEEP_EVERY).await;
                http.sweep(Instant::now());
                shared.peer_limiter.sweep(Instant::now());
            }
        };
        let outcome = tokio::select! {
            () = stop => Ok(()),
            error = keep_tls => Err(error.into()),
            never = serve => never,
            never = sweep => never,
        };
        drop(listener);
        udp.inspect(|udp| udp.abort());
        shared.rooms.close();
        time::timeout(peer::GOODBYE, shared.running.closed()).await.ok();
        outcome
    }
}
