//! Serves the browser client, from a folder or from inside the program.

mod built_in;

use std::fs::File;
use std::path::Path;

use axum::Router;
use axum::extract::Request;
use axum::http::{HeaderValue, StatusCode, header};
use axum::middleware::{self, Next};
use axum::response::{Html, IntoResponse};
use tower_http::services::{ServeDir, ServeFile};
use tower_http::set_header::SetResponseHeaderLayer;

use crate::{Error, http};

const INDEX: &str = "index.html";
/// It leads a link whose `#` was escaped on into its room.
const NOT_FOUND: &str = "404.html";
const ABSENT: &str = "This Peercade was built without the browser client. \
    Paste this link into the desktop game to join.\n";
/// It reloads by script: for a link with a room code after `#`, a `Refresh` header only scrolls.
const BUILDING: &str = "<!doctype html><title>Peercade</title>\
    <meta name=viewport content='width=device-width'><meta name=color-scheme content=dark>\
    <p style='font: 1.2em sans-serif; margin: 30vh auto; max-width: 24em; padding: 1em'>\
    The host is still building the browser client, which takes a few minutes. \
    This page opens by itself when that is done.\
    <script>setTimeout(() => location.reload(), 3000)</script>";
/// A debug build serves this, so that a new browser client needs no new desktop client.
const CHECKOUT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../dist/web");
/// Names a file that `cargo xtask play` keeps locked while it builds the browser client.
const BUILD_LOCK: &str = "PEERCADE_WEB_BUILD_LOCK";

/// Whether `cargo xtask play` started this program, and is still building the browser client.
pub fn is_web_building() -> bool {
    let lock = std::env::var_os(BUILD_LOCK).and_then(|path| File::open(path).ok());
    lock.is_some_and(|lock| lock.try_lock_shared().is_err())
}

/// The browser client in `folder`, or else the built-in one if there is one.
pub fn find(folder: Option<&Path>) -> Result<Option<Router>, Error> {
    let site = match folder {
        Some(folder) => Some(on_disk(folder).ok_or_else(|| Error::NoPage(folder.to_owned()))?),
        None if is_web_building() => Some(once_built(Path::new(CHECKOUT))),
        None if cfg!(debug_assertions) => on_disk(Path::new(CHECKOUT)),
        None => built_in::router(),
    };
    // Browsers keep the files but ask each time, so that no tab starts an outdated build.
    let always =
        |name, value| SetResponseHeaderLayer::overriding(name, HeaderValue::from_static(value));
    Ok(site.map(|site| {
        site.layer(always(header::CACHE_CONTROL, "no-cache"))
            .layer(always(header::VARY, "accept-encoding"))
            .layer(always(header::X_CONTENT_TYPE_OPTIONS, "nosniff"))
    }))
}

/// Tells visitors that there is no browser client.
pub fn absent() -> Router {
    Router::new().fallback((StatusCode::NOT_FOUND, ABSENT))
}

fn on_disk(folder: &Path) -> Option<Router> {
    folder.join(INDEX).is_file().then(|| files(folder))
}

fn files(folder: &Path) -> Router {
    let files = ServeDir::new(folder).precompressed_br().precompressed_gzip();
    let files = files.not_found_service(ServeFile::new(folder.join(NOT_FOUND)));
    Router::new().fallback_service(files.with_buf_chunk_size(http::BUFFER_BYTES))
}

/// Has visitors wait for the build, and then serves `folder`.
fn once_built(folder: &Path) -> Router {
    files(folder).layer(middleware::from_fn(|request: Request, next: Next| async {
        if !is_web_building() {
            return next.run(request).await;
        }
        (StatusCode::SERVICE_UNAVAILABLE, Html(BUILDING)).into_response()
    }))
}
