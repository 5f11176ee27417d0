//! Tells a client which STUN and TURN servers to use.

use std::net::IpAddr;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use base64::prelude::{BASE64_STANDARD, Engine};
use hmac::{Hmac, KeyInit, Mac};
use matchbox_protocol::PeerId;
use serde::Serialize;
use sha1::Sha1;

use crate::IceConfig;

/// What matchbox takes as its `RtcIceServerConfig`.
#[derive(Default, Serialize)]
pub struct IceServers {
    urls: Vec<String>,
    username: Option<String>,
    credential: Option<String>,
}

impl IceServers {
    /// The servers for `peer`. `own_stun` is the name that the peer called this server by, and
    /// the port on which it answers STUN.
    pub fn offer(
        config: &IceConfig,
        own_stun: Option<(&str, u16)>,
        peer: PeerId,
        now: SystemTime,
    ) -> Self {
        let mut servers = Self { urls: config.stun_urls.clone(), ..Self::default() };
        if let Some((host, port)) = own_stun
            && servers.urls.is_empty()
            && !is_loopback(host)
        {
            servers.urls.push(format!("stun:{host}:{port}"));
        }
        if let Some(secret) = &config.turn_secret
            && !config.turn_urls.is_empty()
        {
            // The "TURN REST API" scheme: the name holds the expiry, and the password signs it.
            let expiry = now + Duration::from_secs(config.turn_seconds.get().into());
            let expiry = expiry.duration_since(UNIX_EPOCH).unwrap_or_default().as_secs();
            let username = format!("{expiry}:{peer}");
            servers.urls.extend_from_slice(&config.turn_urls);
            servers.credential = Some(sign(secret, &username));
            servers.username = Some(username);
        }
        servers
    }
}

fn sign(secret: &str, text: &str) -> String {
    let mac = Hmac::<Sha1>::new_from_slice(secret.as_bytes()).expect("HMAC takes any key");
    BASE64_STANDARD.encode(mac.chain_update(text).finalize().into_bytes())
}

/// WebRTC does not use loopback, so it would wait for an answer from there in vain.
fn is_loopback(host: &str) -> bool {
    let address = host.trim_matches(['[', ']']).parse::<IpAddr>();
    host.eq_ignore_ascii_case("localhost") || address.is_ok_and(|address| address.is_loopback())
}

#[cfg(test)]
mod tests {
    use clap::Parser;

    use super::*;
    use crate::Config;

    fn offer(flags: &str, host: &str) -> IceServers {
        let config = Config::parse_from(format!("server {flags}").split_whitespace()).ice;
        let now = UNIX_EPOCH + Duration::from_secs(1000);
        IceServers::offer(&config, Some((host, 3000)), PeerId(uuid::Uuid::nil()), now)
    }

    #[test]
    fn stun_is_offered_by_the_name_that_the_client_used() {
        assert_eq!(offer("", "play.example").urls, ["stun:play.example:3000"]);
        assert_eq!(offer("--stun-url stun:b.example:1", "a.example").urls, ["stun:b.example:1"]);
        for host in ["localhost", "127.0.0.1", "[::1]"] {
            assert!(offer("", host).urls.is_empty());
        }
    }

    #[test]
    fn turn_credentials_expire_and_are_signed_with_the_secret() {
        let ice = offer("--turn-url turn:t.example --turn-secret s --turn-seconds 60", "localhost");
        assert_eq!(ice.urls, ["turn:t.example"]);
        assert_eq!(ice.username.unwrap(), "1060:00000000-0000-0000-0000-000000000000");
        // printf %s USERNAME | openssl sha1 -hmac s -binary | base64
        assert_eq!(ice.credential.unwrap(), "cWKmsOzqQs5INc54ziRnC34kBAY=");
    }
}
