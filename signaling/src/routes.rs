//! What the server answers over HTTP.

use std::sync::Arc;

use axum::extract::{Path, Query, Request, State, WebSocketUpgrade};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, StatusCode, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::{Extension, Router};
use serde::Deserialize;
use url::Host;

use crate::addresses;
use crate::connection::{Caller, Connection};
use crate::game::controllers;
use crate::peer;
use crate::shared::Shared;
use crate::wire::Refusal;

/// Each peer keeps a buffer this large for reading. The default, 128 KiB, would be most of its
/// cost, and nearly all signals are smaller than this.
const BUFFER_BYTES: usize = 4096;
/// Room to write beyond one message, for the frames around it. Without a bound, the pongs for a
/// peer that pings and never reads would pile up.
const WRITE_MARGIN_BYTES: usize = 4 * BUFFER_BYTES;
const OPEN_METRICS: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";

#[derive(Deserialize)]
struct JoinQuery {
    resume: Option<String>,
}

/// All routes; what is none of them goes to `site`.
pub fn router(shared: Arc<Shared>, site: Router) -> Router {
    // A game's server shows nothing of itself.
    let own = if shared.game.is_some() {
        Router::new().route("/pad", get(controllers::join))
    } else {
        Router::new().route("/metrics", get(metrics))
    };
    Router::new()
        // Any page may ask, to tell a stopped server from a blocked WebSocket.
        .route("/health", get(([(header::ACCESS_CONTROL_ALLOW_ORIGIN, "*")], "ok\n")))
        // The page has a file of this name that says no, for static hosts.
        .route(
            "/site.json",
            get(([(header::CONTENT_TYPE, "application/json")], r#"{"server":true}"#)),
        )
        .fallback_service(site)
        .layer(middleware::from_fn_with_state(shared.clone(), controllers::page))
        .layer(middleware::from_fn_with_state(shared.clone(), unless_overloaded))
        // These answer an overloaded server's clients too.
        .merge(own)
        .route("/ws/{room}", get(join))
        .with_state(shared)
}

/// Answers 503 if the server has no connection or file to spare.
async fn unless_overloaded(
    State(shared): State<Arc<Shared>>,
    Extension(connection): Extension<Connection>,
    request: Request,
    next: Next,
) -> Response {
    // A download over an older connection must not take the files that are kept for refusals.
    let out_of_files = || (!shared.files.suffice()).then_some(Refusal::OutOfFiles);
    let refusal = match connection.refusal.or_else(out_of_files) {
        Some(refusal) => refusal,
        None => {
            let response = next.run(request).await;
            // The connection itself may have taken the last file.
            if response.status() != StatusCode::INTERNAL_SERVER_ERROR || shared.files.one_more() {
                return response;
            }
            Refusal::OutOfFiles
        }
    };
    shared.metrics.refused(refusal);
    let close = [(header::CONNECTION, "close")];
    (StatusCode::SERVICE_UNAVAILABLE, close, format!("{refusal}\n")).into_response()
}

async fn metrics(State(shared): State<Arc<Shared>>) -> impl IntoResponse {
    shared.metrics.queued_bytes.set(shared.rooms.queued_bytes() as i64);
    ([(header::CONTENT_TYPE, OPEN_METRICS)], shared.metrics.encode())
}

/// Upgrades even those who will be refused: a browser hides an HTTP status from its page.
async fn join(
    State(shared): State<Arc<Shared>>,
    Extension(connection): Extension<Connection>,
    Path(room): Path<String>,
    Query(JoinQuery { resume }): Query<JoinQuery>,
    headers: HeaderMap,
    upgrade: WebSocketUpgrade,
) -> Response {
    let address = addresses::client(connection.remote, &headers, &shared.config.trusted_proxies);
    let host = headers.get(header::HOST).and_then(|host| Authority::try_from(host.as_bytes()).ok());
    let host = host.and_then(|it| Some((Host::parse(it.host()).ok()?, it.port_u16())));
    let is_proxied = connection.remote.is_loopback() || headers.contains_key("x-forwarded-for");
    let caller = Caller { address, host, is_proxied, room, resume };
    let max_bytes = shared.config.limits.message_bytes();
    upgrade
        .read_buffer_size(BUFFER_BYTES)
        .write_buffer_size(BUFFER_BYTES)
        .max_write_buffer_size(max_bytes.saturating_add(WRITE_MARGIN_BYTES))
        .max_frame_size(max_bytes)
        .max_message_size(max_bytes)
        .on_upgrade(async move |socket| {
            let _running = shared.running.subscribe();
            peer::serve(socket, connection, caller, &shared).await;
        })
}
