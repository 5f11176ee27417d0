//! UPnP's Internet Gateway Device protocol.

use std::net::{IpAddr, Ipv4Addr, SocketAddrV4};
use std::time::Duration;

use igd_next::aio::tokio::{Tokio, search_gateway};
use igd_next::{
    AddPortError, GetExternalIpError, PortMappingProtocol, RequestError, SearchOptions,
};
use tracing::debug;

use super::{LEASE_SECONDS, PortError, Protocol, Request, public};

const SEARCH: Duration = Duration::from_millis(2200);
/// How many ports from the wanted one are tried. Unlike random ones, they come out the same next time.
const NEARBY_PORTS: u16 = 10;
/// What the router's own pages call the mapping.
const DESCRIPTION: &str = "Peercade";

pub type Gateway = igd_next::aio::Gateway<Tokio>;

/// Looks for a router on the network of the address `from`.
pub async fn search(from: Ipv4Addr) -> Option<Gateway> {
    let mut options = SearchOptions::default();
    (options.bind_addr, options.timeout) = ((from, 0).into(), Some(SEARCH));
    search_gateway(options).await.inspect_err(|error| debug!(%error, "UPnP")).ok()
}

pub async fn map(
    gateway: &Gateway,
    request: Request,
    protocol: Protocol,
) -> Result<SocketAddrV4, PortError> {
    let ip = match gateway.get_external_ip().await.inspect_err(|error| debug!(%error, "UPnP")) {
        Ok(IpAddr::V4(ip)) => public(ip)?,
        Err(GetExternalIpError::ActionNotAuthorized) => return Err(PortError::Refused),
        // Some give no address in place of a private one.
        Ok(IpAddr::V6(_))
        | Err(GetExternalIpError::RequestError(
            RequestError::InvalidResponse(_) | RequestError::ErrorCode(..),
        )) => return Err(PortError::SecondNat),
        Err(GetExternalIpError::RequestError(_)) => return Err(PortError::NoAnswer),
    };
    for port in request.wanted..=request.wanted.saturating_add(NEARBY_PORTS) {
        let inside = request.inside.into();
        let added = gateway.add_port(protocol.into(), port, inside, LEASE_SECONDS, DESCRIPTION);
        match added.await.inspect_err(|error| debug!(%error, "UPnP")) {
            Ok(()) => return Ok(SocketAddrV4::new(ip, port)),
            // Some routers allow only certain ports.
            Err(AddPortError::PortInUse | AddPortError::ActionNotAuthorized) => {}
            // That includes a router that grants only leases without an end, which a crash would leave open.
            Err(_) => break,
        }
    }
    Err(PortError::Refused)
}

pub async fn unmap(gateway: &Gateway, protocol: Protocol, port: u16) {
    // One that stays ends with its lease.
    gateway.remove_port(protocol.into(), port).await.ok();
}

impl From<Protocol> for PortMappingProtocol {
    fn from(protocol: Protocol) -> PortMappingProtocol {
        match protocol {
            Protocol::Tcp => PortMappingProtocol::TCP,
            Protocol::Udp => PortMappingProtocol::UDP,
        }
    }
}
