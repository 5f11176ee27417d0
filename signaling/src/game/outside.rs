//! Keeps a game's server reachable from the internet.

use std::convert::Infallible;
use std::net::{IpAddr, SocketAddrV4};
use std::time::Duration;

use sha1::{Digest, Sha1};
use tokio::sync::watch;
use tokio::time;
use url::Host;

use crate::interfaces::Address;
use crate::public::{self, PublicAddress};
use crate::router::{self, Mappings, PortError, Ports, Request};

/// Far more often than a lease needs, since it also mends a router's restart.
const RENEW_EVERY: Duration = Duration::from_secs(15);
/// After a first failure, which may be a lost packet and so is not shown.
const RETRY_AFTER: Duration = Duration::from_secs(3);

/// Who may come.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Exposure {
    /// Those on this machine's own networks.
    Lan,
    /// The internet too, through a port that the router is asked for: if it allows, this one.
    Router(Option<u16>),
    /// The internet too, through a port that was forwarded by hand to the same port here.
    Forwarded(PublicAddress),
}

/// Where the internet reaches a game's server.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outside {
    /// For HTTP.
    pub address: PublicAddress,
    /// For STUN and WebRTC, unless that address is IPv6.
    pub udp: Option<SocketAddrV4>,
}

impl From<Ports> for Outside {
    fn from(Ports { ip, tcp, udp }: Ports) -> Outside {
        let address = PublicAddress { host: Host::Ipv4(ip), port: tcp };
        Outside { address, udp: Some(SocketAddrV4::new(ip, udp)) }
    }
}

pub(super) struct Keeper {
    pub exposure: Exposure,
    /// The server's.
    pub port: u16,
    pub code: String,
    pub addresses: watch::Receiver<Vec<Address>>,
    pub mappings: Mappings,
}

impl Keeper {
    /// Tells `report` how it stands: at once, every few seconds, and when the network changes.
    pub async fn keep_open(&mut self, report: impl Fn(Result<Outside, PortError>)) -> Infallible {
        let mut was_open = false;
        loop {
            let outside = self.open().await;
            let may_pass = std::mem::replace(&mut was_open, outside.is_ok()) && outside.is_err();
            if !may_pass {
                report(outside);
            }
            let pause = if may_pass { RETRY_AFTER } else { RENEW_EVERY };
            time::timeout(pause, self.addresses.changed()).await.ok();
        }
    }

    async fn open(&mut self) -> Result<Outside, PortError> {
        let (addresses, port) = (self.addresses.borrow_and_update().clone(), self.port);
        let wanted = match &mut self.exposure {
            Exposure::Forwarded(address) => return forwarded(address, port).await,
            Exposure::Router(wanted) => wanted,
            Exposure::Lan => return Err(PortError::NoAnswer),
        };
        let mut public = addresses.iter().filter(|it| it.is_public() && !it.is_virtual);
        if let Some(ip) =
            public.find_map(|it| if let IpAddr::V4(ip) = it.ip { Some(ip) } else { None })
        {
            return Ok(Ports { ip, tcp: port, udp: port }.into());
        }
        let (ip, router) = router::find(&addresses).ok_or(PortError::NoAnswer)?;
        // From the code, so that a game that has restarted may still renew its mappings.
        let hash = Sha1::digest(format!("peercade router {}", self.code));
        let nonce = std::array::from_fn(|at| u32::from_le_bytes(hash.as_chunks().0[at]));
        let inside = SocketAddrV4::new(ip, port);
        let request = Request { inside, router, wanted: wanted.unwrap_or(port), nonce };
        let ports = self.mappings.renew(request).await?;
        *wanted = Some(ports.tcp);
        Ok(ports.into())
    }
}

async fn forwarded(address: &PublicAddress, port: u16) -> Result<Outside, PortError> {
    if address.port != port {
        return Err(PortError::Taken(address.port));
    }
    let udp = public::resolve(&address.host).await.map(|ip| SocketAddrV4::new(ip, port));
    match &address.host {
        Host::Domain(name) if udp.is_none() => Err(PortError::UnknownName(name.clone())),
        _ => Ok(Outside { address: address.clone(), udp }),
    }
}
