//! Asks the router to forward the server's port, for TCP and UDP, and keeps it so.

mod pcp;
mod upnp;

use std::net::{IpAddr, Ipv4Addr, SocketAddrV4};
use std::time::Duration;

use tokio::time;
use tracing::debug;

use crate::interfaces::{self, Address};

/// So long a mapping outlasts a crash. Many routers grant no less.
const LEASE_SECONDS: u32 = 120;
/// How long all ways of asking may take together.
const ASKING: Duration = Duration::from_millis(2700);

/// Why no port is open to the internet. The text is meant for players.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, thiserror::Error)]
pub enum PortError {
    /// There is none, or it speaks none of the three protocols.
    #[error("no router answers the request for a port; yours may have UPnP switched off")]
    NoAnswer,
    /// It said no.
    #[error("your router refuses to open a port; its settings may allow that, under UPnP")]
    Refused,
    /// Its outside address is no public one.
    #[error(
        "your router is itself behind another one, or shares its provider's address, so a port in it would not help"
    )]
    SecondNat,
    /// The port that was forwarded by hand is in use here.
    #[error(
        "the forwarded port {0} cannot be opened on this computer; another program may have it"
    )]
    Taken(u16),
    /// The name of the address that was forwarded by hand cannot be looked up.
    #[error("{0} leads to no public address; check the forwarded address in the settings")]
    UnknownName(String),
}

/// What to ask for.
#[derive(Clone, Copy)]
pub(crate) struct Request {
    /// This machine, and the server's port.
    pub inside: SocketAddrV4,
    pub router: Ipv4Addr,
    /// The outside port to try first.
    pub wanted: u16,
    /// PCP lets only those change a mapping who know this.
    pub nonce: [u32; 3],
}

/// Where the internet reaches the server.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Ports {
    pub ip: Ipv4Addr,
    pub tcp: u16,
    pub udp: u16,
}

#[derive(Clone, Copy, PartialEq)]
enum Protocol {
    Tcp,
    Udp,
}

/// A router, by one of the ways to talk to it.
enum Router {
    Pcp,
    NatPmp,
    Upnp(Box<upnp::Gateway>),
}

/// The mappings that a router has granted. They stay until they are removed or their lease ends.
#[derive(Default)]
pub(crate) struct Mappings {
    granted: Option<(Router, Request, Vec<(Protocol, u16)>)>,
}

impl Mappings {
    /// Makes the mappings, or renews them. One call also mends a router's restart.
    pub async fn renew(&mut self, request: Request) -> Result<Ports, PortError> {
        self.granted
            .take_if(|(_, old, _)| (old.inside, old.router) != (request.inside, request.router));
        if self.granted.is_some()
            && let Ok(Ok(ports)) = time::timeout(ASKING, self.map()).await
        {
            return Ok(ports);
        }
        let mut worst = PortError::NoAnswer;
        let ports = time::timeout(ASKING, self.ask_each_way(request, &mut worst)).await;
        ports.ok().flatten().ok_or(worst)
    }

    /// Has the router remove them.
    pub async fn remove(&mut self) {
        let Some((router, request, ports)) = self.granted.take() else { return };
        for (protocol, port) in ports {
            match &router {
                Router::Pcp => pcp::unmap(request, protocol).await,
                Router::NatPmp => pcp::unmap_by_nat_pmp(request, protocol).await,
                Router::Upnp(gateway) => upnp::unmap(gateway, protocol, port).await,
            }
        }
    }

    async fn ask_each_way(&mut self, request: Request, worst: &mut PortError) -> Option<Ports> {
        // The search takes longest to come to nothing, so it begins at once.
        let mut search = Some(tokio::spawn(upnp::search(*request.inside.ip())));
        let mut routers = [Router::Pcp, Router::NatPmp].into_iter();
        loop {
            let router = match routers.next() {
                Some(router) => router,
                None => Router::Upnp(Box::new(search.take()?.await.ok()??)),
            };
            self.granted = Some((router, request, Vec::new()));
            match self.map().await {
                Ok(ports) => return Some(ports),
                Err(error) => *worst = error.max(worst.clone()),
            }
            self.remove().await;
        }
    }

    /// Maps both protocols at the router that `granted` names, and notes each as it succeeds.
    async fn map(&mut self) -> Result<Ports, PortError> {
        let (router, request, ports) = self.granted.as_mut().ok_or(PortError::NoAnswer)?;
        let mut ip = Ipv4Addr::UNSPECIFIED;
        for (at, protocol) in [Protocol::Tcp, Protocol::Udp].into_iter().enumerate() {
            let wanted = ports.get(at).or(ports.first()).map_or(request.wanted, |it| it.1);
            let request = Request { wanted, ..*request };
            let outside = match router {
                Router::Pcp => pcp::map(request, protocol).await,
                Router::NatPmp => pcp::map_by_nat_pmp(request, protocol).await,
                Router::Upnp(gateway) => upnp::map(gateway, request, protocol).await,
            }?;
            debug!(%outside, "the router forwards a port");
            ports.splice(at..ports.len().min(at + 1), [(protocol, outside.port())]);
            ip = public(*outside.ip())?;
        }
        Ok(Ports { ip, tcp: ports[0].1, udp: ports[1].1 })
    }
}

/// The address from which to ask, and its router.
pub(crate) fn find(addresses: &[Address]) -> Option<(Ipv4Addr, Ipv4Addr)> {
    addresses.iter().filter(|it| !it.is_virtual).find_map(|address| match address.ip {
        IpAddr::V4(ip) => Some((ip, address.router?)),
        IpAddr::V6(_) => None,
    })
}

/// A router's outside address, if the internet can reach it.
fn public(ip: Ipv4Addr) -> Result<Ipv4Addr, PortError> {
    if interfaces::is_local(ip.into()) { Err(PortError::SecondNat) } else { Ok(ip) }
}
