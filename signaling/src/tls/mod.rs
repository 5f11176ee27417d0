//! HTTPS under a certificate that the server gets and renews itself.

mod acme;
mod certificate;
mod error;
mod store;

use std::sync::{Arc, RwLock};
use std::time::{Duration, SystemTime};

use axum::Router;
use axum::http::Uri;
use axum::response::Redirect;
use rustls::ServerConfig;
use rustls::crypto::{CryptoProvider, ring};
use rustls::server::{ClientHello, ResolvesServerCert};
use rustls::sign::CertifiedKey;
use tokio::time;
use tokio_rustls::TlsAcceptor;
use tracing::{info, warn};
use url::Url;

use self::certificate::Certificate;
pub use self::error::CertificateError;
use self::store::Store;
use crate::TlsConfig;

pub(crate) const HTTPS_PORT: u16 = 443;
/// The protocol by which an authority asks for the answer to its challenge.
const CHALLENGE_PROTOCOL: &[u8] = b"acme-tls/1";
/// The longest sleep, since the clock may be set meanwhile, and the longest pause after a failure.
const LOOK_EVERY: Duration = Duration::from_secs(3600);

/// The one provider of ciphers in the build, for TLS as a server and as a client.
pub fn ciphers() -> Arc<CryptoProvider> {
    #[expect(deprecated, reason = "WebRTC brings this one, and rustls takes no second")]
    Arc::new(ring::default_provider())
}

/// One domain's HTTPS.
pub(crate) struct Tls {
    domain: String,
    /// Its page, without the last slash.
    origin: String,
    directory: Url,
    store: Store,
    keys: Arc<Keys>,
    acceptor: TlsAcceptor,
}

/// What a handshake is answered with.
#[derive(Debug, Default)]
struct Keys {
    usual: RwLock<Option<Arc<CertifiedKey>>>,
    challenge: RwLock<Option<Arc<CertifiedKey>>>,
}

impl ResolvesServerCert for Keys {
    fn resolve(&self, hello: ClientHello) -> Option<Arc<CertifiedKey>> {
        let is_challenge = hello.alpn().into_iter().flatten().any(|it| it == CHALLENGE_PROTOCOL);
        if is_challenge { &self.challenge } else { &self.usual }.read().unwrap().clone()
    }
}

impl Tls {
    /// For a server on `port`, if `config` names a domain.
    pub fn new(config: &TlsConfig, port: u16) -> Result<Option<Tls>, CertificateError> {
        let Some(domain) = config.domain.clone() else { return Ok(None) };
        let keys = Arc::new(Keys::default());
        let mut server = ServerConfig::builder_with_provider(ciphers())
            .with_safe_default_protocol_versions()
            .expect("ring has both")
            .with_no_client_auth()
            .with_cert_resolver(keys.clone());
        server.alpn_protocols = vec![b"http/1.1".to_vec(), CHALLENGE_PROTOCOL.to_vec()];
        let port = if port == HTTPS_PORT { String::new() } else { format!(":{port}") };
        Ok(Some(Tls {
            origin: format!("https://{domain}{port}"),
            store: Store::open(config.certificates.as_deref(), &config.acme_directory)?,
            directory: config.acme_directory.clone(),
            acceptor: Arc::new(server).into(),
            domain,
            keys,
        }))
    }

    pub fn acceptor(&self) -> TlsAcceptor {
        self.acceptor.clone()
    }

    /// Sends every request on to HTTPS.
    pub fn redirect(&self) -> Router {
        let origin = self.origin.clone();
        Router::new().fallback(async move |uri: Uri| {
            let rest = uri.path_and_query().map(|it| it.as_str()).filter(|it| it.starts_with('/'));
            Redirect::permanent(&format!("{origin}{}", rest.unwrap_or("/")))
        })
    }

    /// Serves the stored certificate or gets one, and renews it. Ends only if it gets no first one.
    pub async fn keep_certificate(&self) -> CertificateError {
        let mut current = match self.first_certificate().await {
            Ok(first) => first,
            Err(error) => return error,
        };
        *self.keys.usual.write().unwrap() = Some(current.key.clone());
        info!("play at {}/", self.origin);
        loop {
            while let Ok(wait) = current.renew_at().duration_since(SystemTime::now()) {
                time::sleep(wait.min(LOOK_EVERY)).await;
            }
            match self.order().await {
                Ok(renewed) => {
                    info!("renewed the certificate");
                    *self.keys.usual.write().unwrap() = Some(renewed.key.clone());
                    current = renewed;
                }
                Err(error) => warn!("cannot renew the certificate, and will try again: {error}"),
            }
            // Also after a success, in case this machine's clock is far ahead.
            time::sleep((current.lifetime() / 30).clamp(Duration::from_secs(1), LOOK_EVERY)).await;
        }
    }

    async fn first_certificate(&self) -> Result<Certificate, CertificateError> {
        let stored = self.store.certificate(&self.domain)?;
        match stored.filter(|it| SystemTime::now() < it.valid.end) {
            Some(stored) => Ok(stored),
            None => {
                info!("asking {} for a certificate", self.directory.origin().ascii_serialization());
                self.order().await
            }
        }
    }

    async fn order(&self) -> Result<Certificate, CertificateError> {
        let answer = |key| *self.keys.challenge.write().unwrap() = key;
        let pem =
            acme::order(&self.directory, self.store.account_key()?, &self.domain, answer).await?;
        let certificate = Certificate::read(pem.as_bytes());
        let certificate = certificate
            .ok_or_else(|| CertificateError::Authority("its certificate cannot be read".into()))?;
        self.store.save_certificate(&self.domain, &pem)?;
        Ok(certificate)
    }
}
