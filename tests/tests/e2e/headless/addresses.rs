//! VPNs, changes of network, IPv6, and a server at home.

use std::net::UdpSocket;

use peercade_signaling::LanBrowser;
use peercade_tests::{Host, PATIENCE, isolated, isolated_internet, name_host, wait_for};

use crate::party::{ROOM, conquest, failure, finish, play, status};

/// Gives `host` a further interface, which takes all of its routes.
fn add_interface(host: &Host, name: &str, network: &str) {
    host.sh(&format!(
        "ip link add {name} type veth peer name {name}end; ip link set {name}end up; ip link set {name} up
        ip address add {network}.2/24 dev {name}; ip route prepend default via {network}.1"
    ));
}

#[test]
fn the_link_passes_over_a_vpn_and_a_bridge_offers_them_and_follows_a_change() {
    isolated(|lan| {
        let host = lan.neighbour();
        add_interface(&host, "docker0", "172.17.0");
        add_interface(&host, "tap0", "192.168.9");
        let mut ann = host.peer_serving("Ann", "lan", &conquest(2, 5));
        assert!(ann.link().starts_with(&format!("http://{}:3000/", host.address)));
        assert!(ann.link_for("other").starts_with("http://192.168.9.2:3000/"));
        host.sh("ip address flush dev eth0; ip address add 10.77.0.200/24 dev eth0");
        let link = ann.expect_new_link("http://10.77.0.200:3000/");
        let browser = LanBrowser::start().unwrap();
        wait_for("the listing", || browser.rooms().iter().find(|room| room.link == link).map(drop));
        finish([&mut ann, &mut lan.peer_by_link("Bob", &link, "")]);
    });
}

#[test]
fn a_lan_with_only_ipv6_lists_and_plays_and_keeps_other_sites_out() {
    isolated(|lan| {
        let [anns, strangers] = [(); 2].map(|()| lan.neighbour());
        let [address, ..] =
            [(&anns, 1), (lan, 1), (&strangers, 2)].map(|(it, site)| it.use_only_ipv6(site));
        let mut ann = anns.peer_serving("Ann", "lan", &conquest(2, 5));
        let link = ann.link();
        assert!(link.starts_with(&format!("http://[{address}]:3000/#")), "{link}");
        assert!(failure(&mut strangers.peer_by_link("Eve", &link, "")).contains("does not answer"));
        let browser = LanBrowser::start().unwrap();
        wait_for("the listing", || browser.rooms().iter().find(|room| room.link == link).map(drop));
        let mut bob = lan.peer_by_link("Bob", &link, "");
        bob.expect_path("Ann", "direct");
        finish([&mut ann, &mut bob]);
    });
}

#[test]
fn a_name_with_both_families_works_for_a_guest_who_has_or_gets_through_only_one() {
    isolated_internet(|internet| {
        name_host("play.example", internet.add_ipv6(1));
        name_host("play.example", internet.address);
        let _server = internet.server(&[]);
        let [anns, bobs, cleos] = [(); 3].map(|()| internet.neighbour());
        anns.add_ipv6(2);
        bobs.use_only_ipv6(3);
        cleos.add_ipv6(4);
        cleos.block(&["meta nfproto ipv6"]);
        let mut peers = play([&anns, &bobs, &cleos], "ws://play.example:3000/ws", &conquest(3, 5));
        finish(&mut peers);
        for (peer, name, via) in
            [(0, "Bob", "direct"), (0, "Cleo", "direct"), (1, "Cleo", "player")]
        {
            peers[peer].expect_path(name, via);
        }
        assert_eq!(peers[1].all("warning"), [""; 0]);
    });
}

#[test]
fn stun_answers_from_the_address_that_was_asked() {
    isolated(|lan| {
        let host = lan.neighbour();
        host.sh("ip address add 10.77.0.200/24 dev eth0");
        let (first, _) = (host.add_ipv6(1), lan.add_ipv6(1));
        host.sh("ip address add 2001:db8:7::7/32 dev eth0 nodad");
        let addresses = [
            host.address.to_string(),
            "10.77.0.200".into(),
            format!("[{first}]"),
            "[2001:db8:7::7]".into(),
        ];
        for (flags, families) in [(&[][..], 4), (&["--bind", "0.0.0.0"], 2)] {
            let _server = host.server(flags);
            for address in &addresses[..families] {
                let socket =
                    UdpSocket::bind(if address.starts_with('[') { "[::]:0" } else { "0.0.0.0:0" })
                        .unwrap();
                socket.set_read_timeout(Some(PATIENCE)).unwrap();
                let asked = format!("{address}:3000");
                socket.send_to(b"\x00\x01\x00\x00\x21\x12\xa4\x42twelve bytes", &asked).unwrap();
                assert_eq!(socket.recv_from(&mut [0; 200]).unwrap().1.to_string(), asked);
                assert_eq!(status(&format!("http://{asked}/health")).unwrap().0, 200);
            }
        }
    });
}

#[test]
fn a_server_at_home_behind_a_forwarded_port_works_for_its_owner_too() {
    isolated_internet(|internet| {
        let (home, router) = internet.behind_router();
        router.forward(8080, &home, 3000);
        name_host("home.example", router.address);
        for flags in [&[][..], &["--public", "home.example:8080"]] {
            let server = home.server(flags);
            let mut ann = router.housemate().peer("Ann", &server.url(), ROOM, &conquest(2, 3));
            let (own, public) = (ann.link(), format!("http://home.example:8080/#{ROOM}"));
            assert_eq!(own, if flags.is_empty() { server.link(ROOM) } else { public.clone() });
            let mut bob = internet.behind_router().0.peer_by_link("Bob", &public, "");
            finish([&mut ann, &mut bob]);
            bob.expect_path("Ann", "direct");
        }
    });
}
