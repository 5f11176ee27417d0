//! Which pairs of networks connect, and by which path. It makes the tables in `docs/networks.md`.

use std::fmt::Write;
use std::time::{Duration, Instant};
use std::{env, fs};

use peercade_tests::{Host, Peer, Protocol, RouterDaemon, isolated_internet, name_host, wait_for};

use crate::party::conquest;

const DOC: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/networks.md");
/// With this in the environment the test rewrites its table, and does not compare it.
const REWRITE: &str = "PEERCADE_TEST_REWRITE";
/// Longer than the first attempts at a direct link take.
const SETTLING: Duration = Duration::from_secs(12);

const KINDS: [&str; 5] = ["open", "port-restricted", "symmetric", "no UDP", "IPv6-only"];

/// A machine on a network of this `kind`, and its router.
fn machine(internet: &Host, kind: &str) -> (Host, Option<Host>) {
    let (machine, router) = match kind {
        "symmetric" => internet.behind_symmetric_router(),
        "port-restricted" | "no UDP" => internet.behind_router(),
        _ => {
            let machine = internet.neighbour();
            let site = machine.address.octets()[3].into();
            if kind == "open" {
                machine.add_ipv6(site)
            } else {
                machine.use_only_ipv6(site)
            };
            return (machine, None);
        }
    };
    if kind == "no UDP" {
        router.block(&["iifname eth0 meta l4proto udp", "oifname eth0 meta l4proto udp"]);
    }
    (machine, Some(router))
}

/// The path that each guest ends up with, or a dash for one that cannot join.
fn paths(mut guests: Vec<Peer>) -> Vec<String> {
    let began = Instant::now();
    let path = |guest: &mut Peer| match (guest.process.exit_status(), guest.all("path").pop()) {
        (Some(_), None) => Some("–".to_owned()),
        (Some(_), Some(_)) => panic!("a guest joined and then failed: {}", guest.process.stderr()),
        (None, path) => {
            let via = path?["via"].as_str()?.to_owned();
            (via == "direct" || began.elapsed() >= SETTLING).then_some(via)
        }
    };
    guests.iter_mut().map(|guest| wait_for("an outcome", || path(guest))).collect()
}

/// Fills a table in, with `meet` giving the host and the guest of each pair, and checks the doc.
fn check_table(
    title: &str,
    mut meet: impl FnMut(&str, &str) -> (Peer, Peer, Option<RouterDaemon>),
) {
    let mut table =
        format!("| {title} | {} |\n|{}\n", KINDS.join(" | "), " --- |".repeat(KINDS.len() + 1));
    for host in KINDS {
        let (_hosts, guests, _routers): (Vec<_>, _, Vec<_>) =
            KINDS.iter().map(|guest| meet(host, guest)).collect();
        writeln!(table, "| **{host}** | {} |", paths(guests).join(" | ")).unwrap();
    }
    let doc = fs::read_to_string(DOC).unwrap();
    let start = doc.find(&format!("| {title} |")).expect("the doc has the table");
    let old = &doc[start..][..doc[start..].find("\n\n").unwrap() + 1];
    if env::var_os(REWRITE).is_some() {
        fs::write(DOC, doc.replace(old, &table)).unwrap();
    } else {
        assert!(old == table, "the doc is out of date; {REWRITE}=1 rewrites it to:\n{table}");
    }
}

/// The host waits for a third, so that the pair stays in the lobby.
fn flags() -> String {
    conquest(3, 5)
}

#[test]
fn through_a_server() {
    isolated_internet(|internet| {
        name_host("play.example", internet.add_ipv6(1));
        name_host("play.example", internet.address);
        let (_server, url, mut rooms) = (internet.server(&[]), "ws://play.example:3000/ws", 0..);
        check_table("on a server", |host, guest| {
            let room = format!("R{}", rooms.next().unwrap());
            let mut host =
                machine(internet, host).0.peer(&format!("{room}-host"), url, &room, &flags());
            host.expect("joined");
            (host, machine(internet, guest).0.peer(&room, url, &room, ""), None)
        });
    });
}

#[test]
fn through_the_hosts_game() {
    isolated_internet(|internet| {
        let mut rooms = 0..;
        check_table("on the host's game", |host, guest| {
            let (name, (machine_of_host, router)) =
                (format!("R{}", rooms.next().unwrap()), machine(internet, host));
            let daemon = router.map(|router| router.miniupnpd(Protocol::Pcp, ""));
            let mut peer =
                machine_of_host.peer_serving(&format!("{name}-host"), "internet", &flags());
            let link = peer.link();
            let link =
                if (host, guest) == ("open", "IPv6-only") { peer.link_for("ipv6") } else { link };
            (peer, machine(internet, guest).0.peer_by_link(&name, &link, ""), daemon)
        });
    });
}
