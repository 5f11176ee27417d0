//! A host opens its own room to the internet, through miniupnpd.

use peercade_tests::{Host, Peer, Protocol, isolated, isolated_internet, name_host, wait_for};

use crate::party::{
    conquest, expect_no_bot, expect_seat, failure, finish, maze, play_on, status, timed,
};

/// A guest behind a symmetric NAT plays directly, beside one on the host's own network.
fn play_through(protocol: Protocol) {
    isolated_internet(|internet| {
        let (anns, router) = internet.behind_router();
        let daemon = router.miniupnpd(protocol, "");
        let mut ann = anns.peer_serving("Ann", "internet", &conquest(3, 8));
        let link = timed("a link through the router", || ann.link());
        assert!(link.starts_with(&format!("http://{}:3000/#", router.address)), "{link}");
        assert_eq!(daemon.mappings(), 2);
        let mut bob = internet.behind_symmetric_nat().peer_by_link("Bob", &link, "");
        timed("a direct path", || bob.expect_path("Ann", "direct"));
        let cleo = router.housemate().peer_by_link("Cleo", &ann.link_for("lan"), "");
        assert_eq!(finish(&mut [ann, bob, cleo])["counts"], true);
        assert_eq!(daemon.mappings(), 0);
    });
}

#[test]
fn by_pcp() {
    play_through(Protocol::Pcp);
}

#[test]
fn by_nat_pmp() {
    play_through(Protocol::NatPmp);
}

#[test]
fn by_upnp() {
    play_through(Protocol::Upnp);
}

#[test]
fn guests_inside_outside_and_without_udp_finish_a_match_with_no_bot() {
    isolated_internet(|internet| {
        let (anns, router) = internet.behind_router();
        // So the outside port is not the server's own.
        let _daemon = router.miniupnpd(Protocol::Upnp, "deny 3000 0.0.0.0/0 0-65535");
        let mut ann = anns.peer_serving("Ann", "internet", &maze(4, 15));
        let link = ann.link();
        assert!(link.contains(":3001/"), "{link}");
        let [bobs, cleos] = [(); 2].map(|()| internet.behind_router());
        bobs.1.block(&["meta l4proto udp"]);
        let mut bob = bobs.0.peer_by_link("Bob", &link, "");
        timed("joining without UDP", || bob.expect("joined"));
        let cleo = cleos.0.peer_by_link("Cleo", &link, "");
        let dev = router.housemate().peer_by_link("Dev", &ann.link_for("lan"), "");
        let mut peers = [ann, bob, cleo, dev];
        assert_eq!(finish(&mut peers)["counts"], true);
        expect_no_bot(&peers);
        let paths = [(1, "Ann", "socket"), (0, "Bob", "socket"), (1, "Cleo", "player")];
        for (peer, name, via) in
            paths.into_iter().chain([(2, "Ann", "direct"), (2, "Dev", "direct")])
        {
            peers[peer].expect_path(name, via);
        }
        assert_eq!(peers[1].all("warning"), [""; 0]);
    });
}

#[test]
fn the_link_outlasts_a_restart_of_the_router_and_of_the_host() {
    isolated_internet(|internet| {
        for (protocol, names) in
            [(Protocol::Pcp, ["Ann", "Bob"]), (Protocol::Upnp, ["Cleo", "Dev"])]
        {
            let (anns, router) = internet.behind_router();
            let daemon = router.miniupnpd(protocol, "");
            let mut ann = anns.peer_serving(names[0], "internet", &conquest(2, 600));
            let link = ann.link();
            drop(daemon);
            let daemon = router.miniupnpd(protocol, "");
            timed("mapping again", || {
                wait_for("the mappings", || (daemon.mappings() == 2).then_some(()))
            });
            let mut bob = internet.behind_router().0.peer_by_link(names[1], &link, "");
            bob.expect("checkpoint");
            drop(ann);
            let mut ann = anns.peer_serving(names[0], "internet", &conquest(2, 600));
            assert_eq!(ann.link(), link);
            assert_eq!(ann.expect("started")["seat"], 0);
            bob.expect_path(names[0], "direct");
        }
    });
}

fn host(machine: &Host, flags: &str) -> Peer {
    machine.peer_serving("Ann", "internet", &format!("{} {flags}", conquest(2, 5)))
}

#[track_caller]
fn expect_failure(machine: &Host, cause: &str) {
    let complaint = timed(cause, || failure(&mut host(machine, "")));
    assert!(complaint.contains(cause) && complaint.contains("--relays"), "{complaint}");
}

#[test]
fn a_router_that_is_silent_or_refuses_is_named() {
    isolated_internet(|internet| {
        let (anns, router) = internet.behind_router();
        router.block(&["meta l4proto udp"]);
        expect_failure(&anns, "no router answers");
        let (anns, router) = internet.behind_router();
        let _daemon = router.miniupnpd(Protocol::Upnp, "deny 0-65535 0.0.0.0/0 0-65535");
        expect_failure(&anns, "refuses to open a port");
    });
}

#[test]
fn a_second_nat_is_named_and_nothing_stays_mapped() {
    isolated(|provider| {
        for protocol in [Protocol::NatPmp, Protocol::Upnp] {
            let (anns, router) = provider.behind_router();
            let daemon = router.miniupnpd(protocol, "");
            expect_failure(&anns, "behind another one");
            assert_eq!(daemon.mappings(), 0);
        }
    });
}

#[test]
fn a_port_forwarded_by_hand_leads_to_the_page_and_this_room_only() {
    isolated_internet(|internet| {
        let (anns, router) = internet.behind_router();
        router.forward(4000, &anns, 4000);
        name_host("ann.example", router.address);
        let mut ann = host(&anns, "--forwarded Ann.example:4000");
        let link = ann.link();
        assert!(link.starts_with("http://ann.example:4000/#"), "{link}");
        let page = link.split_once('#').unwrap().0;
        assert_eq!(status(&format!("{page}site.json")).unwrap().0, 200);
        assert_eq!(status(&format!("{page}metrics")).unwrap().0, 404);
        let mut other = internet.peer("Eve", "ws://ann.example:4000/ws", "OTHER", &conquest(2, 5));
        assert!(failure(&mut other).contains("holds no room of that code"));
        let mut bob = internet.behind_symmetric_nat().peer_by_link("Bob", &link, "");
        bob.expect_path("Ann", "direct");
        finish([&mut ann, &mut bob]);
    });
}

#[test]
fn guests_by_the_relays_and_by_the_router_play_directly_and_outlast_the_host() {
    isolated_internet(|internet| {
        let (relay, _stun) = (internet.relay(7000), internet.coturn(&["--stun-only"]));
        let (anns, router) = internet.behind_router();
        let _daemon = router.miniupnpd(Protocol::Pcp, "");
        let flags =
            format!("{} --relays {} --ice {}", conquest(4, 600), relay.url, internet.stun_url());
        let mut ann = anns.peer_serving("Ann", "internet", &flags);
        let (link, by_relays) = (ann.link(), ann.link_for("relays"));
        let mut bob = internet.behind_router().0.peer_by_link("Bob", &link, "");
        let mut cleo = internet.behind_router().0.peer_by_link("Cleo", &by_relays, "");
        let mut dev = internet.behind_symmetric_nat().peer_by_link("Dev", &by_relays, "");
        dev.expect_path("Ann", "direct");
        bob.expect_path("Cleo", "direct");
        cleo.expect("checkpoint");
        drop((ann, dev));
        expect_seat(&mut cleo, "left", 0);
        play_on(&bob, 2);
        bob.expect_warning("nobody can join or reload");
        cleo.expect_path("Bob", "direct");
    });
}

#[test]
fn without_a_port_the_relays_stand_in() {
    isolated_internet(|internet| {
        let (relay, _stun) = (internet.relay(7000), internet.coturn(&["--stun-only"]));
        let flags = format!("--relays {} --ice {}", relay.url, internet.stun_url());
        let mut ann = host(&internet.behind_router().0, &flags);
        let link = ann.link();
        ann.expect_warning("no router answers");
        finish([&mut ann, &mut internet.behind_router().0.peer_by_link("Bob", &link, "")]);
    });
}
