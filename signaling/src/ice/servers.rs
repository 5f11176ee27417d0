//! The STUN and TURN servers for one client.

use std::net::Ipv4Addr;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use base64::prelude::{BASE64_STANDARD, Engine};
use hmac::{Hmac, KeyInit, Mac};
use matchbox_protocol::PeerId;
use serde::Serialize;
use sha1::Sha1;
use url::Host;

use crate::IceConfig;

/// What matchbox takes as its `RtcIceServerConfig`, and what else helps a client through routers.
#[derive(Clone, Default, PartialEq, Serialize)]
pub struct IceServers {
    urls: Vec<String>,
    username: Option<String>,
    credential: Option<String>,
    /// For a client behind the server's own router, which STUN here cannot tell: that router's address.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) outside: Option<Ipv4Addr>,
    /// The peer whose WebRTC is reached at the STUN server's own address.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) shared_with: Option<PeerId>,
}

impl IceServers {
    /// The servers for `peer`. `own_stun` is the name that the peer called this server by, and
    /// the ports on which it may be answering STUN there.
    pub fn offer(
        config: &IceConfig,
        own_stun: Option<(&Host, Vec<u16>)>,
        peer: PeerId,
        now: SystemTime,
    ) -> Self {
        let mut servers = Self { urls: config.stun_urls.clone(), ..Self::default() };
        if let Some((host, ports)) = own_stun
            && servers.urls.is_empty()
            && !is_loopback(host)
        {
            servers.urls.extend(ports.iter().map(|port| format!("stun:{host}:{port}")));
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
fn is_loopback(host: &Host) -> bool {
    match host {
        Host::Domain(name) => name == "localhost",
        Host::Ipv4(address) => address.is_loopback(),
        Host::Ipv6(address) => address.is_loopback(),
    }
}

#[cfg(test)]
mod tests {
    use clap::Parser;

    use super::*;
    use crate::Config;

    fn offer(flags: &str, host: &str) -> IceServers {
        let config = Config::parse_from(format!("server {flags}").split_whitespace()).ice;
        let now = UNIX_EPOCH + Duration::from_secs(1000);
        IceServers::offer(
            &config,
            Some((&Host::parse(host).unwrap(), vec![3000])),
            PeerId(uuid::Uuid::nil()),
            now,
        )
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
