//! One HTTP connection, from being accepted until it closes or becomes a WebSocket.

use std::net::IpAddr;
use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::Router;
use futures::FutureExt;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::TcpStream;
use tokio::sync::Semaphore;
use tokio::time;
use tokio_rustls::TlsAcceptor;
use tracing::debug;

use crate::addresses::AddressLimiter;
use crate::connection::Connection;
use crate::shared::Shared;
use crate::stream::TimedStream;
use crate::wire::Refusal;

/// The longest head of a request, and how much of a response is read ahead of the client.
pub const BUFFER_BYTES: usize = 16 * 1024;
const TLS_HANDSHAKE: Duration = Duration::from_secs(10);
/// How long a connection past a limit has to send its request and take the answer.
const REFUSAL_TIME: Duration = Duration::from_secs(1);

/// Serves as many HTTP connections as the limits allow.
pub struct Http {
    shared: Arc<Shared>,
    limiter: Arc<AddressLimiter>,
    permits: Arc<Semaphore>,
}

impl Http {
    /// No connections yet.
    pub fn new(shared: Arc<Shared>) -> Self {
        let limits = shared.config.limits;
        let permits = (limits.max_http_connections.get() as usize).min(Semaphore::MAX_PERMITS);
        Self {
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
    pub fn spawn(
        &self,
        stream: TcpStream,
        remote: IpAddr,
        router: Router,
        tls: Option<TlsAcceptor>,
    ) {
        if !self.shared.admits(remote) {
            return;
        }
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
        let idle = config.limits.idle();
        let serving = match tls {
            None => serve(stream, connection, router, idle).boxed(),
            Some(tls) => serve_tls(tls, stream, connection, router, idle).boxed(),
        };
        if refusal.is_some() {
            tokio::spawn(time::timeout(REFUSAL_TIME, serving));
        } else {
            tokio::spawn(serving);
        }
    }
}

async fn serve_tls(
    tls: TlsAcceptor,
    stream: TimedStream,
    connection: Connection,
    router: Router,
    idle: Duration,
) {
    match time::timeout(TLS_HANDSHAKE.min(idle), tls.accept(stream))
        .await
        .unwrap_or_else(|it| Err(it.into()))
    {
        Ok(stream) => serve(stream, connection, router, idle).await,
        Err(error) => debug!(remote = %connection.remote, %error, "no TLS handshake"),
    }
}

/// `axum::serve` would wait for a request for ever.
async fn serve(
    stream: impl AsyncRead + AsyncWrite + Unpin + Send + 'static,
    connection: Connection,
    router: Router,
    idle: Duration,
) {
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
