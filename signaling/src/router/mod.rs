//! Asks the router to forward the server's port, for TCP and UDP, and keeps it so.

mod pcp;
mod upnp;

use std::net::{IpAddr, Ipv4Addr, SocketAddrV4};
use std::time::Duration;

use tokio::time;

use crate::interfaces::{self, Address};

/// So long a mapping outlasts a crash. Many routers grant no less.
const LEASE_SECONDS: u32 = 120;
/// How long all ways of asking may take together.
const ASKING: Duration = Duration::from_millis(2700);

/// Why no port is open to the internet, from what says least. The text is meant for players.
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

/// What one router has been asked for, and the outside ports that it has granted so far.
struct Lease {
    router: Router,
    request: Request,
    tcp: Option<u16>,
    udp: Option<u16>,
}

/// The server's mappings. They stay until they are removed or their lease ends.
#[derive(Default)]
pub(crate) struct Mappings(Option<Lease>);

impl Mappings {
    /// Makes the mappings, or renews them. One call also mends a router's restart.
    pub async fn renew(&mut self, request: Request) -> Result<Ports, PortError> {
        let is_here = |it: &&mut Lease| {
            (it.request.inside, it.request.router) == (request.inside, request.router)
        };
        if let Some(lease) = self.0.as_mut().filter(is_here)
            && let Ok(Ok(ports)) = time::timeout(ASKING, lease.renew()).await
        {
            return Ok(ports);
        }
        let mut worst = PortError::NoAnswer;
        let ports = time::timeout(ASKING, self.ask_each_way(request, &mut worst)).await;
        ports.ok().flatten().ok_or(worst)
    }

    /// Has the router remove them.
    pub async fn remove(&mut self) {
        let Some(Lease { router, request, tcp, udp }) = self.0.take() else { return };
        for (protocol, port) in [(Protocol::Tcp, tcp), (Protocol::Udp, udp)] {
            match (&router, port) {
                (_, None) => {}
                (Router::Pcp, Some(_)) => pcp::unmap(request, protocol).await,
                (Router::NatPmp, Some(_)) => pcp::unmap_by_nat_pmp(request, protocol).await,
                (Router::Upnp(gateway), Some(port)) => upnp::unmap(gateway, protocol, port).await,
            }
        }
    }

    /// Keeps in `worst` the failure that says most.
    async fn ask_each_way(&mut self, request: Request, worst: &mut PortError) -> Option<Ports> {
        // The search takes longest to come to nothing, so it begins at once.
        let mut search = Some(tokio::spawn(upnp::search(*request.inside.ip())));
        let mut routers = [Router::Pcp, Router::NatPmp].into_iter();
        loop {
            let router = match routers.next() {
                Some(router) => router,
                None => Router::Upnp(Box::new(search.take()?.await.ok()??)),
            };
            match self.0.insert(Lease { router, request, tcp: None, udp: None }).renew().await {
                Ok(ports) => return Some(ports),
                Err(error) => *worst = error.max(worst.clone()),
            }
            self.remove().await;
        }
    }
}

impl Lease {
    /// Notes each port as it is granted, so that it can be removed if the rest fails.
    async fn renew(&mut self) -> Result<Ports, PortError> {
        let outside = self.map(Protocol::Tcp, self.tcp.unwrap_or(self.request.wanted)).await?;
        let tcp = *self.tcp.insert(outside.port());
        let ip = public(*outside.ip())?;
        let udp = self.map(Protocol::Udp, self.udp.unwrap_or(tcp)).await?.port();
        Ok(Ports { ip, tcp, udp: *self.udp.insert(udp) })
    }

    async fn map(&self, protocol: Protocol, wanted: u16) -> Result<SocketAddrV4, PortError> {
        let request = Request { wanted, ..self.request };
        match &self.router {
            Router::Pcp => pcp::map(request, protocol).await,
            Router::NatPmp => pcp::map_by_nat_pmp(request, protocol).await,
            Router::Upnp(gateway) => upnp::map(gateway, request, protocol).await,
        }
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
