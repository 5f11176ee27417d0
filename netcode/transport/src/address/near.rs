//! Which of a machine's addresses is on the same network as another address.

use std::net::IpAddr;

/// The one of `candidates` that shares the most leading bits with `known`, of those that may be on
/// its network: both are private, or they share a /24 or a /64.
pub(crate) fn nearest(known: IpAddr, candidates: impl Iterator<Item = IpAddr>) -> Option<IpAddr> {
    let ranked = candidates.filter_map(|candidate| {
        let (shared, network) = match (known, candidate) {
            (IpAddr::V4(a), IpAddr::V4(b)) => ((a.to_bits() ^ b.to_bits()).leading_zeros(), 24),
            (IpAddr::V6(a), IpAddr::V6(b)) => ((a.to_bits() ^ b.to_bits()).leading_zeros(), 64),
            _ => (0, 1),
        };
        let is_near = shared >= network || is_private(known) && is_private(candidate);
        is_near.then_some((std::cmp::Reverse(shared), candidate))
    });
    ranked.min_by_key(|(shared, _)| *shared).map(|(_, candidate)| candidate)
}

/// Whether only a network of its own can reach it. VPNs use the range of providers' NATs too.
pub(super) fn is_private(ip: IpAddr) -> bool {
    match ip {
        IpAddr::V4(ip) => {
            ip.is_private() || ip.is_link_local() || matches!(ip.octets(), [100, 64..128, ..])
        }
        IpAddr::V6(ip) => ip.is_unique_local(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_an_address_that_may_be_on_the_same_network_is_taken() {
        let own = "44.128.1.9 10.8.0.2 192.168.1.7 100.70.0.3 2001:db8::7 127.0.0.1";
        for (known, expected) in [
            ("192.168.1.2", Some("192.168.1.7")),
            ("100.99.0.1", Some("100.70.0.3")),
            ("44.128.1.1", Some("44.128.1.9")),
            ("2001:db8::1", Some("2001:db8::7")),
            ("44.128.0.1", None),
            ("2001:db8:0:1::1", None),
        ] {
            let found =
                nearest(known.parse().unwrap(), own.split(' ').map(|it| it.parse().unwrap()));
            assert_eq!(found.map(|it| it.to_string()).as_deref(), expected, "{known}");
        }
    }
}
