//! The machines of a test: network namespaces on one bridge, or behind routers on it.

use std::ffi::OsStr;
use std::net::{Ipv4Addr, Ipv6Addr};
use std::process::Command;

use crate::process::{run, serial};

/// The first host of a test whose network stands for a LAN.
pub(crate) const ON_A_LAN: Ipv4Addr = Ipv4Addr::new(10, 77, 0, 1);
/// That of one whose network has to pass for the internet. The block is set aside for testing.
pub(crate) const ON_THE_INTERNET: Ipv4Addr = Ipv4Addr::new(44, 128, 0, 1);

/// No machine has this number. WebRTC needs a default route, though it need lead nowhere.
const NOBODY: u32 = 254;

/// What a home router does: it hides its network, and lets in only answers and what it forwards.
const HOME_ROUTER: &str = "
    table ip home {
        chain out { type nat hook postrouting priority srcnat; oifname eth0 masquerade; }
        chain in { type filter hook input priority filter; iifname eth0 drop; }
        chain through {
            type filter hook forward priority filter; ct status dnat accept; iifname eth0 ct state new drop;
        }
    }";

/// A machine on the test's network. Its interface is `eth0`.
#[derive(Clone)]
pub struct Host {
    /// Where it is on its own network.
    pub address: Ipv4Addr,
    /// None for the first host, on which the test itself runs.
    namespace: Option<String>,
    /// Whether Peercade's programs on it are those for Windows.
    pub(crate) is_windows: bool,
}

pub(crate) fn first_host(address: Ipv4Addr) -> Host {
    let host = Host { address, namespace: None, is_windows: false };
    // An IPv6 address would come a second late, and Chromium aborts its downloads on any such change.
    host.sh("off=/proc/sys/net/ipv6/conf/default/disable_ipv6; [ ! -e $off ] || echo 1 > $off");
    host.sh("ip link add lan type bridge mcast_snooping 0; ip link set lan up");
    // The bridge is only a switch: this host is plugged into it like any other.
    host.sh("echo 1 > /proc/sys/net/ipv4/conf/lan/arp_ignore");
    host.sh("ip link add eth0 type veth peer name port1; ip link set port1 master lan up");
    host.configure(host.nearby(NOBODY));
    host
}

impl Host {
    /// `program`, to be run on this host.
    pub fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let Some(namespace) = &self.namespace else { return Command::new(program) };
        let mut command = Command::new("nsenter");
        command.arg(format!("--net=/run/netns/{namespace}")).arg(program);
        command
    }

    /// Runs a shell script on this host, such as `ip …` or `nft …`, and gives what it printed.
    #[track_caller]
    pub fn sh(&self, script: &str) -> String {
        run(self.command("sh").args(["-ec", script]))
    }

    /// Another machine on the first host's network.
    pub fn neighbour(&self) -> Host {
        let host = Host::create(self.nearby(serial() + 1));
        let port = host.port();
        let plug = format!("ip link add {port} type veth peer name eth0 netns {}", host.address);
        run(Command::new("sh").args(["-ec", &format!("{plug}; ip link set {port} master lan up")]));
        host.configure(self.nearby(NOBODY));
        host
    }

    /// A machine behind a home router, and that router, which is a [`Host::neighbour`].
    pub fn behind_router(&self) -> (Host, Host) {
        self.behind(HOME_ROUTER)
    }

    /// A machine behind a router that takes a new port for each destination, as mobile networks do.
    pub fn behind_symmetric_nat(&self) -> Host {
        self.behind_symmetric_router().0
    }

    /// The same, and that router.
    pub fn behind_symmetric_router(&self) -> (Host, Host) {
        self.behind(&HOME_ROUTER.replace("masquerade", "masquerade fully-random"))
    }

    fn behind(&self, rules: &str) -> (Host, Host) {
        let router = self.neighbour();
        router.sh(&format!(
            "ip link add home type bridge mcast_snooping 0; ip address add {}/24 dev home
            ip link set home up; echo 1 > /proc/sys/net/ipv4/ip_forward; nft '{rules}'",
            router.inside()
        ));
        (router.machine_inside(2), router)
    }

    /// A further machine behind this router.
    pub fn housemate(&self) -> Host {
        self.machine_inside(serial() + 2)
    }

    fn machine_inside(&self, number: u32) -> Host {
        let host = Host::create(
            Host { address: self.inside(), namespace: None, is_windows: false }.nearby(number),
        );
        let (port, at) = (host.port(), host.address);
        self.sh(&format!("ip link add {port} type veth peer name eth0 netns {at}; ip link set {port} master home up"));
        host.configure(self.inside());
        host
    }

    /// Has this router forward its port `outside` to `inside` on the machine `to`, for TCP and UDP.
    pub fn forward(&self, outside: u16, to: &Host, inside: u16) {
        let rule = format!(
            "iifname eth0 meta l4proto {{ tcp, udp }} th dport {outside} dnat to {}:{inside}",
            to.address
        );
        self.sh(&format!("nft 'table ip home {{ chain by_hand {{ type nat hook prerouting priority dstnat; {rule}; }}; }}'"));
    }

    /// Gives this machine an IPv6 address in the network of the number `site`. All of those reach each other.
    pub fn add_ipv6(&self, site: u16) -> Ipv6Addr {
        let address =
            Ipv6Addr::new(0x2001, 0xdb8, site, 0, 0, 0, 0, self.address.octets()[3].into());
        self.sh(&format!(
            "cd /proc/sys/net/ipv6/conf; echo 0 > lo/disable_ipv6; echo 0 > eth0/accept_dad
            echo 0 > eth0/disable_ipv6; ip address add {address}/32 dev eth0 nodad
            ip -6 route add default via fe80::fffe dev eth0"
        ));
        address
    }

    /// Leaves this machine nothing but such an address.
    pub fn use_only_ipv6(&self, site: u16) -> Ipv6Addr {
        self.sh("ip -4 address flush dev eth0");
        self.add_ipv6(site)
    }

    /// Silently drops what comes in or goes out and matches one of the nftables `rules`, such as
    /// `tcp dport 3000` or `ip daddr 10.77.0.3`. An empty rule matches everything.
    pub fn block(&self, rules: &[&str]) {
        let drops: String = rules.iter().map(|rule| format!("{rule} drop; ")).collect();
        let chain =
            |hook| format!("chain {hook} {{ type filter hook {hook} priority -300; {drops}}}");
        self.sh(&format!(
            "nft 'table inet block {{ {}; {}; }}'",
            chain("prerouting"),
            chain("postrouting")
        ));
    }

    /// Undoes every [`Host::block`].
    pub fn unblock(&self) {
        self.sh("nft delete table inet block");
    }

    pub(crate) fn is_first(&self) -> bool {
        self.namespace.is_none()
    }

    /// The other end of its `eth0`, which is plugged into the bridge.
    pub(crate) fn port(&self) -> String {
        format!("port{}", self.address.octets()[3])
    }

    /// The address of this `number` on its network.
    fn nearby(&self, number: u32) -> Ipv4Addr {
        let [a, b, c, _] = self.address.octets();
        Ipv4Addr::new(a, b, c, number.try_into().unwrap())
    }

    /// A router's address on its home network.
    fn inside(&self) -> Ipv4Addr {
        Ipv4Addr::new(192, 168, self.address.octets()[3], 1)
    }

    fn create(address: Ipv4Addr) -> Host {
        run(Command::new("ip").args(["netns", "add", &address.to_string()]));
        Host { address, namespace: Some(address.to_string()), is_windows: false }
    }

    fn configure(&self, gateway: Ipv4Addr) {
        // Link-local IPv6 would give peers a way round the routers and blocks of a test.
        self.sh(&format!(
            "off=/proc/sys/net/ipv6/conf/eth0/disable_ipv6; [ ! -e $off ] || echo 1 > $off
             ip link set lo up; ip address add {}/24 dev eth0; ip link set eth0 up
             ip route add default via {gateway}",
            self.address
        ));
    }
}
