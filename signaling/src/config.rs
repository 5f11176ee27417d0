//! What a server is started with. The fields are also the flags of `peercade-signaling`.

use std::net::{IpAddr, SocketAddr};
use std::num::{IntErrorKind, NonZeroU16, NonZeroU32, NonZeroUsize, ParseIntError};
use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use axum::http::uri::Authority;
use clap::{Args, Parser};
use instant_acme::LetsEncrypt;
use url::{Host, Url};

use crate::PublicAddress;

/// The port for HTTP and WebSockets over TCP, and for STUN over UDP.
pub const DEFAULT_PORT: u16 = 3000;

/// Introduces Peercade players to each other, and serves the browser client.
#[derive(Clone, Parser)]
#[command(name = "peercade-signaling", version)]
pub struct Config {
    /// The address to listen on [default: all, for IPv4 and IPv6].
    #[arg(long, value_name = "ADDR")]
    pub bind: Option<IpAddr>,
    /// The port to listen on; 0 takes a free one [default: 3000, or 443 with --domain].
    #[arg(long, value_name = "N", env = "PORT")]
    pub port: Option<u16>,
    /// Behind a router: where the internet reaches this server, for the links that are made at home.
    #[arg(long, value_name = "HOST:PORT", conflicts_with = "domain")]
    pub public: Option<PublicAddress>,
    /// Serves the browser client from this folder instead of the built-in one.
    #[arg(long, value_name = "DIR")]
    pub web: Option<PathBuf>,
    /// A reverse proxy whose X-Forwarded-For header is believed. Repeatable.
    #[arg(long = "trusted-proxy", value_name = "ADDR")]
    pub trusted_proxies: Vec<IpAddr>,
    /// Whether and how it speaks HTTPS.
    #[command(flatten, next_help_heading = "HTTPS")]
    pub tls: TlsConfig,
    /// How peers get through routers.
    #[command(flatten, next_help_heading = "STUN and TURN")]
    pub ice: IceConfig,
    /// What the server refuses.
    #[command(flatten, next_help_heading = "Limits")]
    pub limits: Limits,
}

/// Whether and how a server speaks HTTPS.
#[derive(Args, Clone)]
pub struct TlsConfig {
    /// Serves HTTPS for this name, with a certificate that it gets and renews itself. That agrees
    /// to the certificate authority's terms.
    #[arg(long, value_name = "NAME", value_parser = domain)]
    pub domain: Option<String>,
    /// The port on which plain HTTP is redirected to HTTPS.
    #[arg(long, value_name = "PORT", default_value_t = 80, requires = "domain")]
    pub http_port: u16,
    /// The directory of the ACME certificate authority.
    #[arg(long, value_name = "URL", default_value = LetsEncrypt::Production.url(), requires = "domain")]
    pub acme_directory: Url,
    /// Where keys and certificates are kept [default: `certificates` in PEERCADE_HOME, or in the
    /// user's data folder].
    #[arg(long, value_name = "DIR", requires = "domain")]
    pub certificates: Option<PathBuf>,
}

/// How peers get through routers.
#[derive(Args, Clone)]
pub struct IceConfig {
    /// Where to answer STUN [default: the same address and port, over UDP].
    #[arg(long, value_name = "ADDR:PORT")]
    pub stun_bind: Option<SocketAddr>,
    /// Answers no STUN, for hosts that pass no UDP.
    #[arg(long, conflicts_with = "stun_bind")]
    pub no_stun: bool,
    /// A STUN server for clients to use [default: this one, by the name that they called it].
    #[arg(long = "stun-url", value_name = "stun:HOST:PORT", value_parser = stun_url)]
    pub stun_urls: Vec<String>,
    /// A TURN server that relays for peers who cannot reach each other. Repeatable.
    #[arg(long = "turn-url", value_name = "turn:HOST:PORT", value_parser = turn_url)]
    #[arg(requires = "turn_secret")]
    pub turn_urls: Vec<String>,
    /// The TURN server's shared secret (coturn's `static-auth-secret`).
    #[arg(long, value_name = "SECRET", env = "PEERCADE_TURN_SECRET", hide_env_values = true)]
    pub turn_secret: Option<String>,
    /// How long TURN credentials last. A player in a room is sent new ones halfway.
    #[arg(long, value_name = "N", default_value = "21600", value_parser = positive::<NonZeroU32>)]
    pub turn_seconds: NonZeroU32,
}

/// What the server refuses. An address is one IPv4 address or one IPv6 /64.
#[derive(Args, Clone, Copy)]
pub struct Limits {
    /// The most bytes in one message.
    #[arg(long, value_name = "N", default_value = "16384", value_parser = positive::<NonZeroU32>)]
    pub max_message_bytes: NonZeroU32,
    /// The most peers in one room.
    #[arg(long, value_name = "N", default_value = "32", value_parser = positive::<NonZeroUsize>)]
    pub max_room_peers: NonZeroUsize,
    /// The most open rooms.
    #[arg(long, value_name = "N", default_value = "10000", value_parser = positive::<NonZeroUsize>)]
    pub max_rooms: NonZeroUsize,
    /// The most peers in all.
    #[arg(long, value_name = "N", default_value = "20000", value_parser = positive::<NonZeroUsize>)]
    pub max_peers: NonZeroUsize,
    /// The most peers from one address, and the most HTTP connections besides.
    #[arg(long, value_name = "N", default_value = "128", value_parser = positive::<NonZeroU32>)]
    pub max_address_connections: NonZeroU32,
    /// The most attempts to join from one address in a minute.
    #[arg(long, value_name = "N", default_value = "120", value_parser = positive::<NonZeroU32>)]
    pub max_joins_per_minute: NonZeroU32,
    /// The most messages from one peer in a minute.
    #[arg(long, value_name = "N", default_value = "3000", value_parser = positive::<NonZeroU32>)]
    pub max_messages_per_minute: NonZeroU32,
    /// The most messages that wait for one peer.
    #[arg(long, value_name = "N", default_value = "512", value_parser = positive::<NonZeroU16>)]
    pub max_queue: NonZeroU16,
    /// The most bytes that wait for one peer. One message always fits.
    #[arg(long, value_name = "N", default_value = "1048576", value_parser = positive::<NonZeroUsize>)]
    pub max_queue_bytes: NonZeroUsize,
    /// The most bytes that wait for all peers. Past it, those that hold the most are dropped.
    #[arg(long, value_name = "N", default_value = "33554432", value_parser = positive::<NonZeroUsize>)]
    pub max_total_queue_bytes: NonZeroUsize,
    /// The most HTTP connections in all. Past it, downloads are refused and peers still join.
    #[arg(long, value_name = "N", default_value = "4096", value_parser = positive::<NonZeroU32>)]
    pub max_http_connections: NonZeroU32,
    /// How fast a client must read. One that falls the idle time behind this rate is dropped.
    #[arg(long, value_name = "N", default_value = "4096", value_parser = positive::<NonZeroU32>)]
    pub min_bytes_per_second: NonZeroU32,
    /// How long a connection may stay silent or not read. The server pings, and a pong counts.
    #[arg(long, value_name = "N", default_value = "60", value_parser = positive::<NonZeroU16>)]
    pub idle_seconds: NonZeroU16,
}

impl Limits {
    pub(crate) fn idle(&self) -> Duration {
        Duration::from_secs(self.idle_seconds.get().into())
    }

    pub(crate) fn message_bytes(&self) -> usize {
        self.max_message_bytes.get() as usize
    }
}

/// Elsewhere 0 often means "no limit", so the error says what to write.
fn positive<N: FromStr<Err = ParseIntError>>(text: &str) -> Result<N, String> {
    text.parse().map_err(|error: ParseIntError| match error.kind() {
        IntErrorKind::Zero => "it must be at least 1".to_owned(),
        _ => error.to_string(),
    })
}

fn domain(typed: &str) -> Result<String, String> {
    let typed = typed.trim().to_lowercase();
    let name = typed.trim_start_matches("https://").trim_start_matches("http://");
    match Host::parse(name.trim_end_matches(['/', '.'])) {
        Ok(Host::Domain(name)) if name.contains('.') && !name.contains(['*', '_']) => Ok(name),
        _ => Err("write a name such as play.example.org, with no port or path".to_owned()),
    }
}

fn stun_url(text: &str) -> Result<String, String> {
    ice_url(text, "stun")
}

fn turn_url(text: &str) -> Result<String, String> {
    ice_url(text, "turn")
}

/// One malformed URL would make every browser refuse to open any connection.
fn ice_url(text: &str, scheme: &str) -> Result<String, String> {
    let url = text.trim();
    let (kind, rest) = url.split_once(':').unwrap_or_default();
    let address = rest.split_once("?transport=").map_or(rest, |(address, _)| address);
    if kind.trim_end_matches('s') == scheme && address.parse::<Authority>().is_ok() {
        Ok(url.to_owned())
    } else {
        Err(format!("write it as {scheme}:HOST:PORT"))
    }
}
