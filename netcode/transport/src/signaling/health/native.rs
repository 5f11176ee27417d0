//! The desktop's HTTP request.

use std::thread;
use std::time::Duration;

use futures::channel::oneshot;
use ureq::Agent;
use ureq::tls::{RootCerts, TlsConfig};

const TIMEOUT: Duration = Duration::from_secs(5);
/// The most of a body that is read.
const BODY_BYTES: u64 = 64;

/// The status and the body, if anything answers. A long body is given as its error.
pub(super) async fn get(url: String) -> Option<(u16, String)> {
    let (sender, answer) = oneshot::channel();
    thread::spawn(move || {
        let tls = TlsConfig::builder().root_certs(RootCerts::PlatformVerifier);
        let tls = tls.unversioned_rustls_crypto_provider(peercade_signaling::ciphers()).build();
        // It goes the WebSocket's way: through no proxy of the environment's, and to no other host.
        let config = Agent::config_builder().tls_config(tls).proxy(None).max_redirects(0);
        let config = config.http_status_as_error(false).timeout_global(Some(TIMEOUT));
        let mut response = config.build().new_agent().get(url).call().ok()?;
        let body = response.body_mut().with_config().limit(BODY_BYTES).read_to_string();
        sender.send((response.status().as_u16(), body.unwrap_or_else(|it| it.to_string()))).ok()
    });
    answer.await.ok()
}
