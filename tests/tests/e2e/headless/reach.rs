//! Peers reach each other: on a LAN, and through home routers.

use std::net::TcpListener;

use peercade_signaling::{Exposure, GameServer, LanBrowser, LanRoom, Listing, Owner};
use peercade_tests::{Host, Peer, Server, isolated, wait_for};

const ROOM: &str = "ABCDEF";
const SHORT_MATCH: &str = "--host --humans 2 --game duel --max-ticks 120";

#[test]
fn a_lan_room_is_listed_while_it_is_open_even_if_its_port_was_taken() {
    isolated(|host| {
        let _taken = TcpListener::bind("0.0.0.0:3000").unwrap();
        let (server, browser) = (GameServer::start(3000).unwrap(), LanBrowser::start().unwrap());
        let room = server.serve(ROOM, Owner { secret: String::new(), id: None }, Exposure::Lan);
        let expect = |rooms: &[LanRoom]| {
            wait_for(&format!("{rooms:?}"), || (browser.rooms() == rooms).then_some(()));
        };
        let link = format!("http://{}:3001/#{ROOM}", host.address);

        let (code, name, game) = (ROOM.to_owned(), "Zoë = 猫".to_owned(), "Duel".to_owned());
        let one = Listing { code, host: name, game, players: 1, seats: 2 };
        let two = Listing { players: 2, ..one.clone() };
        for listing in [Some(one.clone()), Some(two), Some(one.clone()), None, Some(one)] {
            room.announce(listing.clone());
            expect(listing.map(|listing| LanRoom { link: link.clone(), listing }).as_slice());
        }
        drop(room);
        expect(&[]);
    });
}

#[test]
fn two_homes_play_directly_through_our_stun() {
    isolated(|internet| {
        let server = internet.server(&[]);
        let [(ann, _), (bob, _)] = [(); 2].map(|()| internet.behind_router());
        let (mut ann, mut bob) = meet(&server, &ann, &bob);
        ann.expect("started");
        bob.expect("started");
        // So nothing but the routers can be carrying the match.
        drop(server);
        assert_eq!(ann.finish(), bob.finish());
        bob.expect_path("Ann", "direct");
    });
}

#[test]
fn without_stun_a_guest_behind_another_router_is_told_what_is_wrong() {
    isolated(|internet| {
        let server = internet.server(&["--no-stun"]);
        let [(ann, _), (bob, _)] = [(); 2].map(|()| internet.behind_router());
        let (_ann, mut bob) = meet(&server, &ann, &bob);
        assert!(!bob.process.wait().success());
        assert!(bob.process.stderr().contains("no direct connection"), "{}", bob.process.stderr());
    });
}

#[test]
fn a_guest_whose_network_passes_no_udp_is_told_so() {
    isolated(|internet| {
        let server = internet.server(&[]);
        let (bob, router) = internet.behind_router();
        router.block(&["meta l4proto udp"]);
        let (_ann, mut bob) = meet(&server, internet, &bob);
        assert!(!bob.process.wait().success());
        assert!(bob.process.stderr().contains("seems to block UDP"), "{}", bob.process.stderr());
    });
}

/// A room on `server`, with its host at `ann` and a guest at `bob`.
fn meet(server: &Server, ann: &Host, bob: &Host) -> (Peer, Peer) {
    let mut host = ann.peer("Ann", &server.url(), ROOM, SHORT_MATCH);
    host.expect("joined");
    (host, bob.peer("Bob", &server.url(), ROOM, ""))
}
