//! This machine's addresses, and which of them guests most likely reach.

use std::cmp::Reverse;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};

use netdev::Interface;

/// How the interfaces of VPNs, containers and virtual machines begin on Linux and macOS.
const VIRTUAL_PREFIXES: [&str; 16] = [
    "br-",
    "cni",
    "docker",
    "ham",
    "lxc",
    "lxd",
    "podman",
    "ppp",
    "tailscale",
    "tap",
    "tun",
    "utun",
    "vboxnet",
    "virbr",
    "vmnet",
    "zt",
];
/// What their names or descriptions hold there and on Windows.
const VIRTUAL_WORDS: [&str; 9] = [
    "hamachi",
    "hyper-v",
    "tap-",
    "tunnel",
    "virtualbox",
    "vmware",
    "vpn",
    "wireguard",
    "zerotier",
];

/// An address of this machine.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Address {
    /// The address.
    pub ip: IpAddr,
    /// What the system calls its interface.
    pub interface: String,
    /// Whether that belongs to a VPN, a container or a virtual machine.
    pub is_virtual: bool,
    /// The router on its network.
    pub(crate) router: Option<Ipv4Addr>,
}

impl Address {
    /// Whether it has a meaning on the internet. A firewall may still stand in the way.
    pub fn is_public(&self) -> bool {
        !is_local(self.ip)
    }
}

/// At most one address of each family for each interface, the best for guests first. Loopback is
/// given only if there is no other.
pub fn own_addresses() -> Vec<Address> {
    rank(&netdev::get_interfaces())
}

/// Whether an address has no meaning on the internet.
pub(crate) fn is_local(ip: IpAddr) -> bool {
    match ip {
        IpAddr::V4(ip) => {
            // The ranges of providers' own NATs.
            let shared = matches!(ip.octets(), [100, 64..128, ..] | [192, 0, 0, _]);
            shared
                || ip.is_private()
                || ip.is_link_local()
                || ip.is_loopback()
                || ip.is_unspecified()
        }
        IpAddr::V6(ip) => ip.segments()[0] >> 13 != 1,
    }
}

/// Whether two IPv6 addresses belong to one site, which commonly has a /56 to share out.
pub(crate) fn is_same_site(one: Ipv6Addr, other: Ipv6Addr) -> bool {
    (one.to_bits() ^ other.to_bits()).leading_zeros() >= 56
}

fn rank(interfaces: &[Interface]) -> Vec<Address> {
    let mut ranked = Vec::new();
    for interface in
        interfaces.iter().filter(|it| it.is_up() && it.is_running() && !it.is_loopback())
    {
        let (is_virtual, gateway) = (is_virtual(interface), interface.gateway.as_ref());
        let router = gateway.and_then(|it| it.ipv4.first().copied());
        let name = interface.friendly_name.as_ref().unwrap_or(&interface.name);
        let v4 = interface.ipv4_addrs().into_iter().min_by_key(Ipv4Addr::is_link_local);
        for ip in v4.map(IpAddr::V4).into_iter().chain(best_v6(interface).map(IpAddr::V6)) {
            // A machine gives itself a link-local address where it has been given none.
            let is_given = !matches!(ip, IpAddr::V4(ip) if ip.is_link_local());
            let is_real = (!is_virtual, is_given, gateway.is_some(), interface.is_physical());
            let is_home = matches!(ip, IpAddr::V4(ip) if ip.octets()[..2] == [192, 168]);
            let rank = (is_real, ip.is_ipv4(), interface.default, is_home);
            ranked.push((rank, Address { ip, interface: name.clone(), is_virtual, router }));
        }
    }
    ranked.sort_by_key(|(rank, address)| (Reverse(*rank), address.ip));
    if ranked.is_empty() {
        let (ip, interface) = (Ipv4Addr::LOCALHOST.into(), "loopback".to_owned());
        return vec![Address { ip, interface, is_virtual: false, router: None }];
    }
    ranked.into_iter().map(|(_, address)| address).collect()
}

/// One that lasts. A link-local one cannot stand in a link.
fn best_v6(interface: &Interface) -> Option<Ipv6Addr> {
    let all = interface.ipv6_addrs().into_iter().zip(&interface.ipv6_addr_flags);
    let usable =
        all.filter(|(ip, it)| !ip.is_unicast_link_local() && !it.tentative && !it.duplicated);
    usable.min_by_key(|(ip, it)| (it.deprecated, ip.is_unique_local(), it.temporary)).map(|it| it.0)
}

fn is_virtual(interface: &Interface) -> bool {
    let names =
        [Some(&interface.name), interface.friendly_name.as_ref(), interface.description.as_ref()];
    let names = names.into_iter().flatten().map(|name| name.to_lowercase());
    interface.is_point_to_point()
        || VIRTUAL_PREFIXES.iter().any(|start| interface.name.starts_with(start))
        || names.into_iter().any(|name| VIRTUAL_WORDS.iter().any(|word| name.contains(word)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn private_and_providers_ranges_are_local() {
        let all =
            |list: &str| Vec::from_iter(list.split(' ').map(|it| is_local(it.parse().unwrap())));
        assert_eq!(
            all("10.1.1.1 100.64.0.1 100.127.9.9 172.31.0.1 192.168.1.1 0.0.0.0"),
            [true; 6]
        );
        assert_eq!(all("192.0.0.2 fd00::1 fe80::1 ::1"), [true; 4]);
        assert_eq!(all("100.128.0.1 172.32.0.1 44.128.0.1 2001:db8::1"), [false; 4]);
    }
}
