//! The address of a signaling server.

use std::fmt;
use std::net::{IpAddr, SocketAddr};
use std::str::FromStr;

use url::{Host, Url};

use super::{AddressError, RoomCode, near};

/// Where a Peercade server takes WebSockets, below its page.
const SOCKET_PATH: &str = "/ws";
/// Where a Peercade server listens unless told otherwise.
const DEFAULT_PORT: u16 = 3000;

/// A signaling server. It displays as its `ws://` or `wss://` address.
///
/// It parses from that, from the address of a Peercade server's page, or from `HOST[:PORT]`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Server(String);

impl Server {
    /// The Peercade server at `address`, without TLS.
    pub(crate) fn at(address: impl fmt::Display) -> Server {
        format!("ws://{address}{SOCKET_PATH}").parse().expect("a host and a port make an address")
    }

    /// Its address, unless it goes by a name.
    pub(crate) fn socket_address(&self) -> Option<SocketAddr> {
        let url = Url::parse(&self.0).ok()?;
        let ip = url.host_str()?.trim_matches(['[', ']']).parse::<IpAddr>().ok()?;
        Some(SocketAddr::new(ip, url.port_or_known_default()?))
    }

    /// Where the WebSocket of a room is.
    pub fn room_url(&self, code: &RoomCode) -> String {
        format!("{self}/{code}")
    }

    /// Where it says that it is running, as a stock `matchbox_server` does too.
    pub(crate) fn health_url(&self) -> String {
        let root = self.root().unwrap_or(&self.0);
        format!("{}/health", root.replacen("ws", "http", 1))
    }

    /// Whether its address has the form of a Peercade server's.
    pub(crate) fn is_peercade(&self) -> bool {
        self.root().is_some()
    }

    /// Whether only its own network can reach it.
    pub(crate) fn is_local(&self) -> bool {
        match Url::parse(&self.0).ok().as_ref().and_then(Url::host) {
            Some(Host::Ipv4(address)) => near::is_private(address.into()),
            Some(Host::Ipv6(address)) => near::is_private(address.into()),
            Some(Host::Domain(name)) => name.ends_with(".local"),
            None => false,
        }
    }

    fn root(&self) -> Option<&str> {
        self.0.strip_suffix(SOCKET_PATH).filter(|root| !root.ends_with(":/"))
    }

    /// Its page, or for a stock `matchbox_server`, which has none, its own address.
    pub(super) fn page(&self) -> String {
        match self.root() {
            Some(root) => format!("{}/", root.replacen("ws", "http", 1)),
            None => format!("{self}/"),
        }
    }
}

impl FromStr for Server {
    type Err = AddressError;

    fn from_str(typed: &str) -> Result<Server, AddressError> {
        let typed = typed.trim();
        let url = if typed.contains("://") { Url::parse(typed) } else { guess_scheme(typed) };
        let url = url.map_err(AddressError::Server)?;
        let path = url.path().trim_end_matches("index.html").trim_end_matches('/');
        let origin = url.origin().ascii_serialization();
        match url.scheme() {
            "ws" | "wss" => Ok(Server(format!("{origin}{path}"))),
            "http" | "https" => {
                let root = path.trim_end_matches(SOCKET_PATH);
                Ok(Server(format!("{}{root}{SOCKET_PATH}", origin.replacen("http", "ws", 1))))
            }
            _ => Err(AddressError::Scheme),
        }
    }
}

/// A public name alone stands for a server behind TLS, anything else for one started as it comes.
fn guess_scheme(typed: &str) -> Result<Url, url::ParseError> {
    let mut url = Url::parse(&format!("http://{typed}"))?;
    if typed.split('/').next().is_some_and(|host| host.ends_with(":80")) || url.port().is_some() {
        return Ok(url);
    }
    match url.host() {
        Some(Host::Domain(name)) if name.contains('.') && !name.ends_with(".local") => {
            Url::parse(&format!("https://{typed}"))
        }
        _ => url.set_port(Some(DEFAULT_PORT)).map(|()| url).or(Err(url::ParseError::EmptyHost)),
    }
}

impl fmt::Display for Server {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_server_is_understood_however_it_is_written() {
        for (typed, meant) in [
            (" WS://Example.org:3000/ws/\n", "ws://example.org:3000/ws"),
            ("ws://example.org:3536", "ws://example.org:3536"),
            ("http://10.0.0.2:3000/?probe#CODE", "ws://10.0.0.2:3000/ws"),
            ("https://example.org/play/index.html", "wss://example.org/play/ws"),
            ("https://example.org/ws", "wss://example.org/ws"),
            ("example.org", "wss://example.org/ws"),
            ("example.org:80", "ws://example.org/ws"),
            ("10.0.0.2", "ws://10.0.0.2:3000/ws"),
            ("den.local", "ws://den.local:3000/ws"),
            ("[::1]:4000", "ws://[::1]:4000/ws"),
        ] {
            assert_eq!(typed.parse::<Server>().unwrap().to_string(), meant);
        }
    }

    #[test]
    fn what_is_no_server_is_refused() {
        assert_eq!("ftp://example.org".parse::<Server>(), Err(AddressError::Scheme));
        for typed in ["", "ws://", "host:port", "two words"] {
            assert!(matches!(typed.parse::<Server>(), Err(AddressError::Server(_))), "{typed}");
        }
    }
}
