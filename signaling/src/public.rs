//! The address by which a server behind a router is reached from the internet.

use std::fmt;
use std::net::{IpAddr, Ipv4Addr, ToSocketAddrs};
use std::str::FromStr;

use tokio::sync::Semaphore;
use url::{Host, Url};

use crate::{DEFAULT_PORT, interfaces};

/// A name or an address, and a port. It parses from `HOST[:PORT]`, also with `http://` before it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PublicAddress {
    pub(crate) host: Host,
    pub(crate) port: u16,
}

impl PublicAddress {
    /// Its port.
    pub fn port(&self) -> u16 {
        self.port
    }
}

impl FromStr for PublicAddress {
    type Err = String;

    fn from_str(typed: &str) -> Result<PublicAddress, String> {
        let typed = typed.trim().to_lowercase();
        // Under a scheme that it does not know, the parser keeps port 80.
        let url = Url::parse(&format!("tcp://{}", typed.trim_start_matches("http://"))).ok();
        let url = url.filter(|url| matches!(url.path(), "" | "/") && url.port() != Some(0));
        let host = url.as_ref().and_then(|url| Host::parse(url.host_str()?).ok());
        match host.zip(url) {
            Some((host, _)) if !is_public(&host) => Err(format!(
                "{host} is an address inside a network; give the one that the internet sees"
            )),
            Some((host, url)) => {
                Ok(PublicAddress { host, port: url.port().unwrap_or(DEFAULT_PORT) })
            }
            None => Err("write it as HOST:PORT, such as home.example.org:3000".into()),
        }
    }
}

impl fmt::Display for PublicAddress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.host, self.port)
    }
}

/// Whether it can have a meaning on the internet.
pub(crate) fn is_public(host: &Host) -> bool {
    match host {
        Host::Ipv4(ip) => !interfaces::is_local((*ip).into()),
        Host::Ipv6(ip) => !interfaces::is_local((*ip).into()),
        Host::Domain(name) => name.contains('.') && !name.ends_with(".local"),
    }
}

/// The public IPv4 address that `host` leads to.
pub(crate) async fn resolve(host: &Host) -> Option<Ipv4Addr> {
    /// Names come from clients, and slow ones must not take all the threads that read files.
    static LOOKUPS: Semaphore = Semaphore::const_new(1);
    let name = match host {
        Host::Ipv4(ip) => return Some(*ip),
        Host::Ipv6(_) => return None,
        Host::Domain(name) => name.clone(),
    };
    let turn = LOOKUPS.acquire().await.ok()?;
    let look_up = move || {
        let _turn = turn;
        (name, 0).to_socket_addrs()
    };
    let found = tokio::task::spawn_blocking(look_up).await.ok()?.ok()?;
    found.map(|it| it.ip()).find_map(|ip| match ip {
        IpAddr::V4(v4) if !interfaces::is_local(ip) => Some(v4),
        _ => None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_is_understood_however_it_is_written_or_refused_with_the_cause() {
        let read = |typed: &str| typed.parse::<PublicAddress>().map(|it| it.to_string());
        assert_eq!(read(" HTTP://Home.Example:80/\n").unwrap(), "home.example:80");
        assert_eq!(read("44.128.0.1").unwrap(), "44.128.0.1:3000");
        assert_eq!(read("[2001:db8::1]:7").unwrap(), "[2001:db8::1]:7");
        assert!(read("192.168.1.2:3000").unwrap_err().contains("inside a network"));
        for typed in ["", "a.example:0", "a.example:x", "https://a.example", "two words.org"] {
            assert!(read(typed).unwrap_err().contains("HOST:PORT"), "{typed}");
        }
    }
}
