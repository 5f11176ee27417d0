//! Peers meet through real Nostr relays, with no server.

use std::net::TcpListener;

use base64::prelude::{BASE64_STANDARD, Engine};
use peercade_tests::isolated;
use serde_json::Value;

use crate::party::{conquest, expect_seat, failure, finish, play_on, timed};

#[test]
fn one_good_relay_among_bad_ones_introduces_two_homes_and_learns_nothing() {
    isolated(|internet| {
        let (good, limiting) = (internet.relay(7000), internet.limited_relay(7001, 1));
        let (_stun, _silent) =
            (internet.coturn(&["--stun-only"]), TcpListener::bind("0.0.0.0:7002"));
        let at = internet.address;
        let relays = format!("ws://{at}:7003,ws://{at}:7002,{},{}", limiting.url, good.url);
        let [(anns, _), (bobs, _)] = [(); 2].map(|()| internet.behind_router());

        let mut ann =
            anns.peer_on_relays("Annabel", &relays, &internet.stun_url(), &conquest(2, 4));
        let link = ann.link();
        let mut bob = bobs.peer_by_link("Bobbie", &link, "");
        assert_eq!(timed("from the link to the lobby", || bob.link()), link);
        bob.expect("started");
        let events = good.events();
        drop((good, limiting));
        finish([&mut ann, &mut bob]);
        assert!(
            ann.all("warning").iter().any(|it| it["text"].as_str().unwrap().contains("no relay"))
        );

        let code = link.split(['#', '+']).nth(1).unwrap();
        assert!(events.len() >= 6, "{events:?}");
        for event in events {
            let content = serde_json::from_str::<Value>(&event).unwrap()["content"].take();
            let content = BASE64_STANDARD.decode(content.as_str().unwrap()).unwrap();
            let seen = event + &String::from_utf8_lossy(&content);
            for secret in [code, "Annabel", "Bobbie", "ice-ufrag", "192.168.", "Welcome"] {
                assert!(!seen.contains(secret), "{secret} in {seen}");
            }
        }
    });
}

#[test]
fn a_killed_host_returns_to_its_seat_and_a_latecomer_watches_once_it_is_gone_for_good() {
    isolated(|host| {
        let relay = host.relay(7000);
        let start_ann = || host.peer_on_relays("Ann", &relay.url, "", &conquest(2, 600));
        let mut ann = start_ann();
        let link = ann.link();
        let mut bob = host.neighbour().peer_by_link("Bob", &link, "");
        ann.expect("checkpoint");
        drop(ann);
        expect_seat(&mut bob, "left", 0);

        let mut ann = start_ann();
        assert_eq!(ann.link(), link);
        assert_eq!(ann.expect("started")["seat"], 0);
        expect_seat(&mut bob, "rejoined", 0);
        drop(ann);
        expect_seat(&mut bob, "left", 0);

        let mut cleo = host.peer_by_link("Cleo", &link, "--spectate");
        assert_eq!(cleo.expect("started")["seat"], Value::Null);
        play_on(&cleo, 2);
    });
}

#[test]
fn a_guest_is_told_of_dead_relays_an_empty_room_and_a_cut_link() {
    isolated(|host| {
        let relay = host.relay(7000);
        let link = host.peer_on_relays("Ann", &relay.url, "", &conquest(2, 1)).link();
        let complaint = |link: &str| failure(&mut host.peer_by_link("Bob", link, ""));
        assert!(complaint(&link).contains("nobody is in that room"));
        assert!(complaint(link.split('+').next().unwrap()).contains("cut short"));
        drop(relay);
        let cause = format!("try another network ({}:7000: Connection refused", host.address);
        assert!(complaint(&link).contains(&cause));
    });
}
