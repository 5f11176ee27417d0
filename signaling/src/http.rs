//! One HTTP connection, from being accepted until it closes or becomes a WebSocket.

use std::net::IpAddr;
use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::Router;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::TcpStream;
use tokio::sync::Semaphore;
use tokio::time;
use tracing::debug;

use crate::addresses::AddressLimiter;
use crate::connection::Connection;
use crate::routes;
use crate::shared::Shared;
use crate::stream::TimedStream;
use crate::wire::Refusal;

/// The longest head of a request, and how much of a response is read ahead of the client.
pub const BUFFER_BYTES: usize = 16 * 1024;
/// How long a connection past a limit has to send its request and take the answer.
const REFUSAL_TIME: Duration = Duration::from_secs(1);

/// Serves as many HTTP connections as the limits allow.
pub struct Http {
    shared: Arc<Shared>,
    router: Router,
    limiter: Arc<AddressLimiter>,
    permits: Arc<Semaphore>,
}

impl Http {
    /// No connections yet.
    pub fn new(shared: Arc<Shared>, site: Router) -> Self {
        let limits = shared.config.limits;
        let permits = (limits.max_http_connections.get() as usize).min(Semaphore::MAX_PERMITS);
        Self {
            router: routes::router(shared.clone(), site),
            limiter: AddressLimiter::new(limits.max_address_connections.get(), u32::MAX),
            permits: Arc::new(Semaphore::new(permits)),
            shared,
        }
    }

    /// Forgets the addresses that have nothing open.
    pub fn sweep(&self, now: Instant) {
        self.limiter.sweep(now);
    }

    /// Serves or refuses `stream` in a task of its own.
    pub fn spawn(&self, stream: TcpStream, remote: IpAddr) {
        let Shared { config, files, .. } = &*self.shared;
        let pass = self.limiter.admit(remote, Instant::now()).ok();
        if pass.is_none() && !config.trusted_proxies.contains(&remote) {
            return;
        }
        let permit = self.permits.clone().try_acquire_owned().ok();
        let refusal = if files.suffice() {
            permit.is_none().then_some(Refusal::TooManyConnections)
        } else {
            Some(Refusal::OutOfFiles)
        };
        let connection = Connection { remote, refusal, _permits: Arc::new((pass, permit)) };
        let stream = TimedStream::new(stream, &config.limits);
        let serving = serve(stream, connection, self.router.clone(), config.limits.idle());
        if refusal.is_some() {
            tokio::spawn(time::timeout(REFUSAL_TIME, serving));
        } else {
            tokio::spawn(serving);
        }
    }
}

/// `axum::serve` would wait for a request for ever.
async fn serve(stream: TimedStream, connection: Connection, router: Router, idle: Duration) {
    let (remote, router) = (connection.remote, TowerToHyperService::new(router));
    let service = service_fn(move |mut request: hyper::Request<_>| {
        request.extensions_mut().insert(connection.clone());
        router.call(request)
    });
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(idle).max_buf_size(BUFFER_BYTES);
    if let Err(error) = http.serve_connection(TokioIo::new(stream), service).with_upgrades().await {
        debug!(%remote, %error, "connection ended");
    }
}
