//! The browser client inside the program.
//!
//! Only its brotli copy is built in, since each further one would add megabytes to two programs.
//! Browsers take brotli only over HTTPS, so the other encodings are made when a server starts.

use std::borrow::Cow;
use std::collections::HashMap;
use std::io::{self, Read};
use std::sync::{Arc, LazyLock, OnceLock};

use axum::Router;
use axum::body::Bytes;
use axum::http::{HeaderMap, StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use base64::prelude::{BASE64_STANDARD, Engine};
use brotli_decompressor::Decompressor;
use flate2::Compression;
use flate2::read::GzEncoder;
use rust_embed::Embed;

use super::{INDEX, NOT_FOUND};
use crate::http::BUFFER_BYTES;

/// The browser client as it was when this crate was compiled, if it had been built by then.
#[derive(Embed)]
#[folder = "../dist/web"]
#[include = "*.br"]
#[allow_missing = true]
struct BuiltIn;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Encoding {
    Brotli,
    Gzip,
    Plain,
}

struct File {
    hash: String,
    brotli: Bytes,
    /// Each is made once, and is `None` if the file is damaged.
    gzip: OnceLock<Option<Bytes>>,
    plain: OnceLock<Option<Bytes>>,
}

/// Each file by its name.
struct Site(HashMap<String, Arc<File>>);

/// Serves it, if it is there.
pub fn router() -> Option<Router> {
    static SITE: LazyLock<Site> = LazyLock::new(Site::of::<BuiltIn>);
    SITE.0.get(INDEX)?;
    // So that the first guest does not wait for it.
    std::thread::spawn(|| SITE.0.values().for_each(|file| _ = file.encoded(Encoding::Gzip)));
    Some(Router::new().fallback(get(|uri: Uri, headers: HeaderMap| SITE.answer(uri, headers))))
}

impl Site {
    fn of<Files: Embed>() -> Site {
        let files = Files::iter().filter_map(|name| {
            let file = Files::get(&name)?;
            let brotli = match file.data {
                Cow::Borrowed(bytes) => Bytes::from_static(bytes),
                Cow::Owned(bytes) => bytes.into(),
            };
            let hash = BASE64_STANDARD.encode(file.metadata.sha256_hash());
            let file = File { hash, brotli, gzip: OnceLock::new(), plain: OnceLock::new() };
            Some((name.strip_suffix(".br")?.to_owned(), Arc::new(file)))
        });
        Site(files.collect())
    }

    async fn answer(&self, uri: Uri, request: HeaderMap) -> Response {
        let name = Some(uri.path().trim_start_matches('/')).filter(|name| !name.is_empty());
        let (status, name) = match name.unwrap_or(INDEX) {
            name if self.0.contains_key(name) => (StatusCode::OK, name),
            _ => (StatusCode::NOT_FOUND, NOT_FOUND),
        };
        let Some(file) = self.0.get(name).cloned() else { return status.into_response() };
        let listed = |list, wanted: &str| {
            let list = request.get(list).and_then(|list| list.to_str().ok()).unwrap_or_default();
            // A proxy that recompresses marks the tag as weak.
            list.split(',').any(|item| item.trim().trim_start_matches("W/") == wanted)
        };
        let accepted = [(Encoding::Brotli, "br"), (Encoding::Gzip, "gzip")]
            .into_iter()
            .find(|(_, name)| listed(header::ACCEPT_ENCODING, name));
        let encoding = accepted.map_or(Encoding::Plain, |(encoding, _)| encoding);

        let tag = [(header::ETAG, format!("\"{}{encoding:?}\"", file.hash))];
        if status == StatusCode::OK && listed(header::IF_NONE_MATCH, &tag[0].1) {
            return (StatusCode::NOT_MODIFIED, tag).into_response();
        }
        let Ok(Some(bytes)) = tokio::task::spawn_blocking(move || file.encoded(encoding)).await
        else {
            return StatusCode::INTERNAL_SERVER_ERROR.into_response();
        };
        let kind = [(
            header::CONTENT_TYPE,
            mime_guess::from_path(name).first_or_octet_stream().to_string(),
        )];
        (status, kind, tag, accepted.map(|(_, name)| [(header::CONTENT_ENCODING, name)]), bytes)
            .into_response()
    }
}

impl File {
    fn encoded(&self, encoding: Encoding) -> Option<Bytes> {
        let plain = || Decompressor::new(&self.brotli[..], BUFFER_BYTES);
        let gzip = || GzEncoder::new(plain(), Compression::default());
        match encoding {
            Encoding::Brotli => Some(self.brotli.clone()),
            Encoding::Gzip => self.gzip.get_or_init(|| read_all(gzip()).ok()).clone(),
            Encoding::Plain => self.plain.get_or_init(|| read_all(plain()).ok()).clone(),
        }
    }
}

fn read_all(mut source: impl Read) -> io::Result<Bytes> {
    let mut bytes = Vec::new();
    source.read_to_end(&mut bytes)?;
    Ok(bytes.into())
}

#[cfg(test)]
mod tests {
    use axum::http::HeaderName;
    use flate2::read::GzDecoder;

    use super::*;

    #[derive(Embed)]
    #[folder = "tests/built-in"]
    struct Sample;

    async fn fetch(path: &str, headers: &[(HeaderName, &str)]) -> (StatusCode, HeaderMap, Bytes) {
        let headers = headers.iter().map(|(name, value)| (name.clone(), value.parse().unwrap()));
        let response = Site::of::<Sample>().answer(path.parse().unwrap(), headers.collect()).await;
        let (head, body) = response.into_parts();
        (head.status, head.headers, axum::body::to_bytes(body, 100).await.unwrap())
    }

    #[tokio::test]
    async fn a_built_in_file_comes_in_each_encoding_and_only_once() {
        let (_, headers, plain) = fetch("/", &[]).await;
        assert_eq!(
            (&headers[header::CONTENT_TYPE], &plain[..]),
            (&"text/html".parse().unwrap(), &b"The page\n"[..])
        );
        assert!(!headers.contains_key(header::CONTENT_ENCODING));

        let (_, headers, brotli) = fetch("/", &[(header::ACCEPT_ENCODING, "gzip, br")]).await;
        assert_eq!(headers[header::CONTENT_ENCODING], "br");
        assert_eq!(read_all(Decompressor::new(&brotli[..], 100)).unwrap(), plain);
        let brotli_tag = headers[header::ETAG].clone();

        let accepts = (header::ACCEPT_ENCODING, "deflate, gzip");
        let (_, headers, gzip) = fetch("/", std::slice::from_ref(&accepts)).await;
        assert_eq!(headers[header::CONTENT_ENCODING], "gzip");
        assert_eq!(read_all(GzDecoder::new(&gzip[..])).unwrap(), plain);
        assert_ne!(headers[header::ETAG], brotli_tag);

        let known = (header::IF_NONE_MATCH, headers[header::ETAG].to_str().unwrap());
        assert_eq!(fetch("/", &[accepts, known]).await.0, StatusCode::NOT_MODIFIED);
        let (status, _, page) = fetch("/%23CODE", &[]).await;
        assert_eq!((status, &page[..]), (StatusCode::NOT_FOUND, &b"Not here\n"[..]));
    }
}
