//! Chromium without UDP, without IPv4, and over HTTPS.

use peercade_tests::{Browser, Peer, Player, isolated_internet, name_host};

use crate::headless::domain::{self, DOMAIN};
use crate::headless::turn;
use crate::party::{ROOM, conquest, expect_no_bot};

/// Has `page` join the room of `link`, and finish its match over the path `via`.
#[track_caller]
fn play(mut host: Peer, mut page: Browser, link: &str, via: &str) {
    page.open(link);
    page.click("ready");
    let result = host.finish();
    assert_eq!(page.wait_screen("result")["result"]["hash"], result["hash"]);
    assert_eq!(host.all("path").pop().unwrap()["via"], via);
    expect_no_bot([&host]);
}

#[test]
fn without_udp_it_plays_through_the_hosts_socket() {
    isolated_internet(|internet| {
        let (bobs, filter) = internet.behind_router();
        filter.block(&["meta l4proto udp"]);
        let mut ann = internet.peer_serving("Ann", "internet", &conquest(2, 10));
        let link = ann.link();
        play(ann, bobs.chromium("Bob"), &link, "socket");
    });
}

#[test]
fn without_udp_it_plays_through_turn_on_tcp_443() {
    isolated_internet(|internet| {
        let _coturn =
            turn::coturn(internet, &["--aux-server", &format!("{}:443", internet.address)]);
        let server = turn::server(internet, "turn:HOST:443?transport=tcp", &[]);
        let (bobs, filter) = internet.behind_router();
        filter.block(&["meta l4proto udp"]);
        let mut ann = internet.behind_router().0.peer("Ann", &server.url(), ROOM, &conquest(2, 10));
        let link = ann.link();
        play(ann, bobs.chromium("Bob"), &link, "turn");
    });
}

#[test]
fn with_only_ipv6_it_plays_over_https_on_a_server_with_a_domain() {
    isolated_internet(|internet| {
        let pebble = internet.pebble(3600);
        pebble.trust_root();
        name_host(DOMAIN, internet.add_ipv6(1));
        let mut server = domain::start(internet, &pebble, DOMAIN);
        server.process.wait_for_line("play at ");
        let [anns, bobs] = [(); 2].map(|()| internet.neighbour());
        anns.use_only_ipv6(2);
        bobs.use_only_ipv6(3);
        let mut ann = anns.peer("Ann", &format!("wss://{DOMAIN}/ws"), ROOM, &conquest(2, 10));
        ann.expect("joined");
        play(ann, bobs.chromium("Bob"), &format!("http://{DOMAIN}/#{ROOM}"), "direct");
    });
}

#[test]
fn behind_the_same_router_as_its_server_it_plays_with_a_guest_outside() {
    isolated_internet(|internet| {
        let (home, router) = internet.behind_router();
        router.forward(3000, &home, 3000);
        let (server, url) = (home.server(&[]), format!("ws://{}:3000/ws", router.address));
        let mut ann = internet.behind_router().0.peer("Ann", &url, ROOM, &conquest(2, 10));
        ann.expect("joined");
        play(ann, router.housemate().chromium("Bob"), &server.link(ROOM), "direct");
    });
}
