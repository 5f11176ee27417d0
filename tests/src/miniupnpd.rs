//! miniupnpd, which makes a test's router map ports as a home's does.

use std::fs;
use std::path::PathBuf;

use crate::folders::build_folder;
use crate::{Host, Process, scratch};

const TABLE: &str = "
    table inet filter {
        chain miniupnpd {}; chain prerouting_miniupnpd {}; chain postrouting_miniupnpd {}
        chain forward { type filter hook forward priority filter; jump miniupnpd; }
        chain prerouting { type nat hook prerouting priority dstnat; jump prerouting_miniupnpd; }
        chain postrouting { type nat hook postrouting priority srcnat - 1; jump postrouting_miniupnpd; }
    }";

/// A way to ask a router for a port.
#[derive(Clone, Copy, Debug, PartialEq)]
#[expect(missing_docs, reason = "each is named after its protocol")]
pub enum Protocol {
    Pcp,
    NatPmp,
    Upnp,
}

/// A running miniupnpd.
pub struct RouterDaemon {
    router: Host,
    _process: Process,
}

impl Host {
    /// Has this router answer `protocol` and no other, with no mapping so far. `rules` are further
    /// lines of miniupnpd's configuration, such as `deny 3000 0.0.0.0/0 0-65535`.
    pub fn miniupnpd(&self, protocol: Protocol, rules: &str) -> RouterDaemon {
        self.sh(&format!("nft add table inet filter; nft delete table inet filter; nft '{TABLE}'"));
        // One switch turns on both protocols of this port. Its first byte is the version.
        match protocol {
            Protocol::Pcp => self.block(&["udp dport 5351 @th,64,8 0"]),
            Protocol::NatPmp => self.block(&["udp dport 5351 @th,64,8 2"]),
            Protocol::Upnp => {}
        }
        let [upnp, others] = if protocol == Protocol::Upnp { ["yes", "no"] } else { ["no", "yes"] };
        let file = scratch().join(format!("miniupnpd-{}", self.address));
        let lines = format!(
            "ext_ifname=eth0\nlistening_ip=home\nenable_upnp={upnp}\nenable_natpmp={others}\n\
            secure_mode=yes\nclean_ruleset_interval=5\nuuid=3d3cec3a-8cf0-11e0-98ee-001a6bd2d07b\n{rules}\n"
        );
        fs::write(&file, lines).unwrap();
        let pid = file.with_added_extension("pid");
        fs::remove_file(&pid).ok();
        let mut command = self.command(program());
        command.arg("-d").arg("-f").arg(&file).arg("-P").arg(pid);
        let mut process = Process::start("miniupnpd", &mut command);
        let port = if protocol == Protocol::Upnp { ":1900" } else { ":5351" };
        process.wait_for("the port", |_| self.sh("ss -Hlun").contains(port).then_some(()));
        RouterDaemon { router: self.clone(), _process: process }
    }
}

impl RouterDaemon {
    /// How many ports the router forwards just now, counting TCP and UDP apart.
    pub fn mappings(&self) -> usize {
        self.router.sh("nft list chain inet filter prerouting_miniupnpd").matches("dnat").count()
    }
}

/// It is unpacked and not installed, since the package would set up a service.
fn program() -> PathBuf {
    let path =
        build_folder().with_file_name("unpacked").join("miniupnpd-nftables/usr/sbin/miniupnpd");
    assert!(path.exists(), "{} is missing; run `cargo xtask test`", path.display());
    path
}
