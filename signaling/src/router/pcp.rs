//! PCP, and NAT-PMP which came before it.

use std::net::{IpAddr, SocketAddrV4};
use std::num::NonZeroU16;
use std::time::Duration;

use crab_nat::pcp::{self, BaseMapRequest, DropMappingRange};
use crab_nat::{InternetProtocol, PortMappingOptions, PortMappingType, TimeoutConfig, natpmp};
use tracing::debug;

use super::{LEASE_SECONDS, PortError, Protocol, Request, public};

/// Three tries in 0.7 s. A router on the same network answers at once, or never.
const TIMEOUT: Option<TimeoutConfig> = Some(TimeoutConfig {
    initial_timeout: Duration::from_millis(100),
    max_retries: 2,
    max_retry_timeout: None,
});

pub async fn map(request: Request, protocol: Protocol) -> Result<SocketAddrV4, PortError> {
    let (client, port) = ((*request.inside.ip()).into(), inside_port(request));
    let base = BaseMapRequest::new(request.router.into(), client, protocol.into(), port);
    let mapping = pcp::port_mapping(base, Some(request.nonce), None, options(request)).await;
    let mapping =
        mapping.inspect_err(|error| debug!(%error, "PCP")).map_err(|error| match error {
            pcp::Failure::NotAuthorized(_)
            | pcp::Failure::NoResources(_)
            | pcp::Failure::UserExceededQuota(_)
            | pcp::Failure::CannotProvideExternal(_) => PortError::Refused,
            // Either it has no address that it would forward from, or a NAT stands before it.
            pcp::Failure::NetworkFailure(_) | pcp::Failure::AddressMismatch => PortError::SecondNat,
            _ => PortError::NoAnswer,
        })?;
    match mapping.mapping_type() {
        PortMappingType::Pcp { external_ip, .. }
            if let IpAddr::V4(ip) = external_ip.to_canonical() =>
        {
            Ok(SocketAddrV4::new(ip, mapping.external_port().get()))
        }
        _ => Err(PortError::Refused),
    }
}

pub async fn unmap(request: Request, protocol: Protocol) {
    let range =
        DropMappingRange::Single { internal_port: inside_port(request), protocol: protocol.into() };
    let (router, client) = (request.router.into(), (*request.inside.ip()).into());
    // One that stays ends with its lease.
    pcp::try_drop_mapping(router, client, request.nonce, range, TIMEOUT).await.ok();
}

pub async fn map_by_nat_pmp(
    request: Request,
    protocol: Protocol,
) -> Result<SocketAddrV4, PortError> {
    let router = request.router.into();
    let ip = public(natpmp::external_address(router, TIMEOUT).await?)?;
    let mapping =
        natpmp::port_mapping(router, protocol.into(), inside_port(request), options(request));
    Ok(SocketAddrV4::new(ip, mapping.await?.external_port().get()))
}

pub async fn unmap_by_nat_pmp(request: Request, protocol: Protocol) {
    let port = Some(inside_port(request));
    natpmp::try_drop_mapping(request.router.into(), protocol.into(), port, TIMEOUT).await.ok();
}

fn inside_port(request: Request) -> NonZeroU16 {
    NonZeroU16::new(request.inside.port()).expect("a bound socket has a port")
}

fn options(request: Request) -> PortMappingOptions {
    PortMappingOptions {
        external_port: NonZeroU16::new(request.wanted),
        lifetime_seconds: Some(LEASE_SECONDS),
        timeout_config: TIMEOUT,
    }
}

impl From<Protocol> for InternetProtocol {
    fn from(protocol: Protocol) -> InternetProtocol {
        match protocol {
            Protocol::Tcp => InternetProtocol::Tcp,
            Protocol::Udp => InternetProtocol::Udp,
        }
    }
}

impl From<natpmp::Failure> for PortError {
    fn from(error: natpmp::Failure) -> PortError {
        debug!(%error, "NAT-PMP");
        match error {
            natpmp::Failure::NotAuthorized | natpmp::Failure::OutOfResources => PortError::Refused,
            natpmp::Failure::NetworkFailure => PortError::SecondNat,
            _ => PortError::NoAnswer,
        }
    }
}
