//! What the server answers over HTTP.

use std::net::IpAddr;
use std::sync::Arc;

use axum::extract::{Path, Query, State, WebSocketUpgrade};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, header};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::{Extension, Router};
use serde::Deserialize;

use crate::addresses;
use crate::peer::{self, Caller};
use crate::server::Shared;

/// Each peer keeps a buffer this large for reading. The default, 128 KiB, would be most of its
/// cost, and nearly all signals are smaller than this.
const BUFFER_BYTES: usize = 4096;
const OPEN_METRICS: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";

/// The address at the other end of a request's connection.
#[derive(Clone, Copy)]
pub struct Remote(pub IpAddr);

#[derive(Deserialize)]
struct JoinQuery {
    resume: Option<String>,
}

/// All routes; what is none of them goes to `site`.
pub fn router(shared: Arc<Shared>, site: Router) -> Router {
    Router::new()
        .route("/health", get("ok\n"))
        .route("/metrics", get(metrics))
        .route("/ws/{room}", get(join))
        .fallback_service(site)
        .with_state(shared)
}

async fn metrics(State(shared): State<Arc<Shared>>) -> impl IntoResponse {
    ([(header::CONTENT_TYPE, OPEN_METRICS)], shared.metrics.encode())
}

/// Upgrades even those who will be refused: a browser hides an HTTP status from its page.
async fn join(
    State(shared): State<Arc<Shared>>,
    Extension(Remote(remote)): Extension<Remote>,
    Path(room): Path<String>,
    Query(JoinQuery { resume }): Query<JoinQuery>,
    headers: HeaderMap,
    upgrade: WebSocketUpgrade,
) -> Response {
    let address = addresses::client(remote, &headers, &shared.config.trusted_proxies);
    let host = headers.get(header::HOST).and_then(|host| Authority::try_from(host.as_bytes()).ok());
    let caller = Caller { address, host: host.map(|host| host.host().to_owned()), room, resume };
    let max_bytes = shared.config.limits.max_message_bytes;
    upgrade
        .read_buffer_size(BUFFER_BYTES)
        .write_buffer_size(BUFFER_BYTES)
        .max_frame_size(max_bytes)
        .max_message_size(max_bytes)
        .on_upgrade(async move |socket| {
            let _running = shared.running.subscribe();
            peer::serve(socket, caller, &shared).await;
        })
}
