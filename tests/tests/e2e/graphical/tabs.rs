//! A browser tab that is reloaded, hidden or frozen.

use std::net::UdpSocket;

use peercade_tests::{Browser, Host, Page, Peer, Player, Server, isolated, wait_for};
use serde_json::{Value, json};

use crate::party::{ROOM, conquest, expect_seat, play_on, timed};

/// A match of a headless host and a tab, which has seat 1.
fn play(host: &Host, server: &Server, seconds: u32) -> (Peer, Browser) {
    let mut bob = host.chromium("Bob");
    let flags = format!("{} --set turn_time=10", conquest(2, seconds));
    let mut ann = host.peer("Ann", &server.url(), ROOM, &flags);
    ann.expect("joined");
    bob.open(&server.link(ROOM));
    bob.click("ready");
    ann.expect("checkpoint");
    bob.wait("its seat", &|probe| probe["seat"] == 1);
    (ann, bob)
}

#[track_caller]
fn finish(ann: &mut Peer, bob: &mut Browser) {
    let result = ann.finish();
    let seen = bob.wait("the result", &|probe| probe["result"].is_object());
    assert_eq!(seen["result"]["hash"], result["hash"]);
}

fn hide(tab: &mut Browser) {
    tab.hide();
    wait_for("the tab to be hidden", || (tab.eval("document.hidden") == true).then_some(()));
}

fn set_lifecycle(tab: &mut Browser, state: &str) {
    tab.cdp("Page.setWebLifecycleState", json!({"state": state}));
}

#[test]
fn a_reloaded_tab_gets_its_seat_back_without_a_click() {
    isolated(|host| {
        let server = host.server(&[]);
        let (mut ann, mut bob) = play(host, &server, 25);
        timed("from the reload until the seat is back", || {
            bob.reload();
            timed("of which until a bot steers", || expect_seat(&mut ann, "left", 1));
            expect_seat(&mut ann, "rejoined", 1);
        });
        finish(&mut ann, &mut bob);
    });
}

#[test]
fn a_lone_creator_who_left_to_send_the_link_still_has_the_room() {
    isolated(|host| {
        let server = host.server(&[]);
        let mut bob = host.chromium("Bob");
        bob.open(&server.page());
        bob.click("create");
        let link = bob.wait_screen("lobby")["link"].take();
        let (_, code) = link.as_str().unwrap().split_once('#').unwrap();

        hide(&mut bob);
        let mut ann = host.peer("Ann", &server.url(), code, "");
        timed("joining a hidden tab", || ann.expect("joined"));
        drop(ann);

        // A phone freezes the tab outright, and the friend has to wait for its return.
        set_lifecycle(&mut bob, "frozen");
        let mut cleo = host.peer("Cleo", &server.url(), code, "");
        std::thread::sleep(std::time::Duration::from_secs(5));
        set_lifecycle(&mut bob, "active");
        bob.show();
        cleo.expect("joined");
        bob.wait_text("Cleo");
        bob.locate("start");
    });
}

#[test]
fn a_browser_names_a_dead_stun_server_and_joins_without_it() {
    isolated(|host| {
        let dead = UdpSocket::bind((host.address, 0)).unwrap();
        let stun = format!("stun:{}", dead.local_addr().unwrap());
        let server = host.server(&["--no-stun", "--stun-url", &stun]);
        let mut ann = host.peer("Ann", &server.url(), ROOM, &conquest(2, 2));
        ann.expect("joined");
        let mut bob = host.chromium("Bob");
        bob.open(&server.link(ROOM));
        bob.wait("a first frame", &|_| true);
        timed("from the first frame to the lobby", || bob.wait_screen("lobby"));
        bob.wait_text(&stun);
        bob.screenshot("dead-stun");
    });
}

/// Long waits.
mod full {
    use super::*;

    #[test]
    fn a_tab_hidden_for_a_minute_plays_on_and_signals_its_turn() {
        isolated(|host| {
            let server = host.server(&[]);
            let (mut ann, mut bob) = play(host, &server, 70);
            hide(&mut bob);
            let (frame, left) = (bob.probe()["frame"].as_u64().unwrap(), ann.all("left").len());
            let titles: Vec<Value> = timed("a minute of play", || {
                let second = |_| {
                    play_on(&ann, 1);
                    bob.eval("document.title")
                };
                (0..60).map(second).collect()
            });
            assert!(
                bob.probe()["frame"].as_u64().unwrap() <= frame + 2,
                "a hidden tab draws nothing"
            );
            assert_eq!(ann.all("left").len(), left);
            assert!(
                titles.iter().any(|title| title.to_string().contains("Your turn")),
                "{titles:?}"
            );
            bob.show();
            finish(&mut ann, &mut bob);
        });
    }

    #[test]
    fn a_bot_steers_for_a_frozen_tab_until_it_is_shown_again() {
        isolated(|host| {
            let server = host.server(&[]);
            let (mut ann, mut bob) = play(host, &server, 20);
            hide(&mut bob);
            set_lifecycle(&mut bob, "frozen");
            timed("from the freeze until a bot steers", || expect_seat(&mut ann, "left", 1));
            play_on(&ann, 5);
            set_lifecycle(&mut bob, "active");
            bob.show();
            timed("from the thaw until the seat is back", || expect_seat(&mut ann, "rejoined", 1));
            finish(&mut ann, &mut bob);
        });
    }
}
