//! The STUN and TURN servers that help a link through routers.

use std::net::Ipv4Addr;
use std::str::FromStr;

use serde::Deserialize;
use url::Url;
use uuid::Uuid;

use crate::AddressError;

/// The most addresses that are used; each slows every handshake.
const MOST_SERVERS: usize = 8;

/// STUN and TURN servers. The default is none, which is enough on one network.
///
/// It parses from a list such as `stun:HOST:PORT, turn:USER:PASSWORD@HOST:PORT`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
pub struct IceServers {
    pub(crate) urls: Vec<String>,
    pub(crate) username: Option<String>,
    pub(crate) credential: Option<String>,
}

/// What an introducer knows of the way through routers.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
pub(crate) struct Hints {
    #[serde(flatten)]
    pub servers: IceServers,
    /// The outside address of this peer's router, if the STUN server is behind that too.
    pub outside: Option<Ipv4Addr>,
    /// The peer that is reached at the STUN server's own address.
    pub shared_with: Option<Uuid>,
}

impl From<IceServers> for Hints {
    fn from(servers: IceServers) -> Hints {
        Hints { servers, ..Hints::default() }
    }
}

impl IceServers {
    /// Those that a browser accepts; it refuses the whole list for one bad entry.
    pub(crate) fn usable(mut self) -> IceServers {
        let login = [&self.username, &self.credential]
            .iter()
            .all(|part| part.as_ref().is_some_and(|part| !part.is_empty()));
        self.urls.retain(|url| endpoint(url).is_some() && (login || url.starts_with("stun:")));
        self.urls.truncate(MOST_SERVERS);
        self
    }

    /// Those that a link can name. A TURN server needs a password, which stays with its owner.
    pub(crate) fn without_turn(mut self) -> IceServers {
        self.urls.retain(|url| url.starts_with("stun:") && !url.contains(['+', '%']));
        IceServers { urls: self.urls, ..IceServers::default() }
    }

    /// Each one's address.
    pub fn urls(&self) -> &[String] {
        &self.urls
    }
}

/// The `HOST:PORT` of a well-formed STUN or TURN address.
pub(crate) fn endpoint(address: &str) -> Option<String> {
    let (scheme, rest) = address.split_once(':')?;
    let url = Url::parse(&format!("ice://{rest}")).ok()?;
    let default_port = match (scheme, url.query()) {
        ("stun", None) | ("turn", None | Some("transport=udp" | "transport=tcp")) => 3478,
        ("turns", None | Some("transport=tcp")) => 5349,
        _ => return None,
    };
    let plain = url.path().is_empty() && !rest.contains(['@', '#']) && url.port() != Some(0);
    Some(format!("{}:{}", url.host_str().filter(|_| plain)?, url.port().unwrap_or(default_port)))
}

impl FromStr for IceServers {
    type Err = AddressError;

    fn from_str(typed: &str) -> Result<IceServers, AddressError> {
        let mut servers = IceServers::default();
        for entry in typed.replace(',', " ").split_whitespace() {
            let refused = || AddressError::Ice(entry.to_owned());
            let (scheme, rest) = entry.split_once(':').ok_or_else(refused)?;
            let (login, host) = rest.rsplit_once('@').unwrap_or(("", rest));
            if let Some((username, credential)) = login.rsplit_once(':') {
                servers.username = Some(username.to_owned());
                servers.credential = Some(credential.to_owned());
            }
            servers.urls.push(format!("{scheme}:{}", host.trim_start_matches('/')).to_lowercase());
            if servers.clone().usable().urls.len() < servers.urls.len().min(MOST_SERVERS) {
                return Err(refused());
            }
        }
        Ok(servers.usable())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_typed_list_gives_addresses_and_a_login() {
        let servers: IceServers = " STUN:a.test,\nturn:Ann:S3@b.test:99 ".parse().unwrap();
        assert_eq!(servers.urls, ["stun:a.test", "turn:b.test:99"]);
        assert_eq!(servers.username.as_deref(), Some("Ann"));
        assert_eq!(servers.credential.as_deref(), Some("S3"));
        assert_eq!("".parse(), Ok(IceServers::default()));
    }

    #[test]
    fn an_entry_that_a_browser_would_refuse_is_named() {
        for entry in ["a.test", "http://a.test", "stun:", "stun:a.test:x", "turn:a.test"] {
            assert_eq!(entry.parse::<IceServers>(), Err(AddressError::Ice(entry.to_owned())));
        }
    }
}
