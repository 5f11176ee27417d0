//! Browsers without UDP, without IPv4, over HTTPS, behind routers and after a takeover, and a
//! desktop that restarts.

use peercade_tests::{
    Browser, Page, Peer, Player, Protocol, isolated, isolated_internet, name_host, write_settings,
};
use serde_json::json;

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

#[test]
fn firefox_plays_directly_through_the_hosts_router() {
    isolated_internet(|internet| {
        let (anns, router) = internet.behind_symmetric_router();
        let _daemon = router.miniupnpd(Protocol::NatPmp, "");
        let mut ann = anns.peer_serving("Ann", "internet", &conquest(2, 10));
        let link = ann.link();
        play(ann, internet.firefox("Bob"), &link, "direct");
    });
}

#[test]
fn after_a_takeover_f5_loads_the_new_page_and_leaving_another_way_gets_a_question() {
    const IS_ASKED: &str = "!dispatchEvent(new Event('beforeunload', { cancelable: true }))";
    isolated(|lan| {
        let mut ann = lan.neighbour().peer_serving("Ann", "lan", &conquest(4, 5));
        let (old, bobs, mut cleo) = (ann.link(), lan.neighbour(), lan.chromium("Cleo"));
        cleo.open(&old);
        let name = cleo.wait_screen("lobby")["members"][1].take();
        let mut bob = bobs.peer_by_link("Bob", &old, "");
        bob.expect("joined");
        assert_eq!(cleo.eval(IS_ASKED), false);
        drop(ann);
        cleo.wait_text("Reload it here");
        cleo.screenshot("lobby");
        assert_eq!(cleo.eval(IS_ASKED), true);
        cleo.cdp(
            "Input.dispatchKeyEvent",
            json!({"type": "rawKeyDown", "key": "F5", "code": "F5"}),
        );
        // In its old place, before Bob's.
        let (members, link) =
            (json!([name, "Bob"]), bob.expect_new_link(&bobs.address.to_string()));
        cleo.wait("the new page", &|probe| {
            let is_moved = !probe["texts"].to_string().contains("Reload it here");
            is_moved
                && probe["screen"] == "lobby"
                && probe["link"] == link
                && probe["members"] == members
        });
        assert_eq!(cleo.eval("`${location.origin}/${location.hash}`"), link);
        assert_eq!(cleo.eval("location.search.includes('ticket')"), false);
        assert_eq!(cleo.eval(IS_ASKED), false);
    });
}

#[test]
fn a_desktop_that_crashes_gets_the_same_links_by_router_and_relays_and_its_guest_back() {
    isolated_internet(|internet| {
        let (relay, _stun) = (internet.relay(7000), internet.coturn(&["--stun-only"]));
        let (anns, router) = internet.behind_router();
        let _daemon = router.miniupnpd(Protocol::Upnp, "deny 3000-3002 0.0.0.0/0 0-65535");
        let (relays, ice) = (&relay.url, internet.stun_url());
        let agreed = "internet = true\nallow_internet = true\nallow_relays = true";
        write_settings("Ann", &format!("{agreed}\nrelays = {relays:?}\nice = {ice:?}"));
        let links = |flags| {
            let mut ann = anns.desktop("Ann", flags);
            let by_router = ann.wait("a link", &|probe| probe["link"].is_string())["link"].take();
            ["qr", "for-more"].into_iter().for_each(|id| ann.click(id));
            let texts = ann.wait_text("peercade:#")["texts"].take();
            let mut texts = texts.as_array().unwrap().iter().filter_map(|text| text.as_str());
            let by_relays = texts.find(|text| text.starts_with("peercade:#")).unwrap().to_owned();
            (ann, [by_router.as_str().unwrap().to_owned(), by_relays])
        };
        let (mut ann, before) = links("--create");
        assert!(before[0].contains(":3003/"), "{before:?}");
        let mut bob = internet.behind_symmetric_nat().peer_by_link("Bob", &before[1], "");
        bob.expect_path("Ann", "direct");
        ann.screenshot("relays");
        drop(ann);
        let (mut ann, after) = links("");
        assert_eq!(after, before);
        ann.wait("its guest", &|probe| probe["members"] == json!(["Ann", "Bob"]));
    });
}
