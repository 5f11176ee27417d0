//! Links as they really arrive, and the ways in which they can lead nowhere.

use peercade_tests::{Key, Page, Player, Upgrade, isolated, wait_for};
use serde_json::json;

use crate::party::{ROOM, conquest};

#[test]
fn a_changed_link_in_the_address_bar_leads_into_the_room_and_a_broken_one_can_be_mended() {
    isolated(|host| {
        let (server, mut bob) = (host.server(&[]), host.chromium("Bob"));
        let mut ann = host.peer("Ann", &server.url(), ROOM, &conquest(8, 2));
        ann.expect("joined");
        let page = server.page();
        for link in [
            format!("{page}?fbclid=x#{ROOM}"),
            format!("{page}#{ROOM}?fbclid=x"),
            format!("{page}%23{ROOM}"),
            format!("{page}?fbclid=x%23{ROOM}"),
            format!("{page}#\u{200b}{ROOM}). See you!"),
        ] {
            bob.open(&link);
            assert_eq!(bob.wait_screen("lobby")["link"], server.link(ROOM));
            assert_eq!(bob.eval("location.href"), format!("{page}?probe=&fps=15#{ROOM}"));
            bob.open(&format!("{page}{ROOM}"));
            assert_eq!(bob.eval("document.querySelector('h1').innerText"), "This link is damaged");
        }

        bob.open(&format!("{page}#?"));
        bob.wait_text("The room code is missing");
        bob.click("code");
        wait_for("the keyboard", || {
            (bob.eval("document.activeElement.id") == "code").then_some(())
        });
        bob.eval("document.activeElement.setSelectionRange(999, 999)");
        bob.press(Key::Backspace);
        bob.type_text(ROOM);
        bob.press(Key::Enter);
        bob.wait_screen("lobby");
    });
}

#[test]
fn a_guest_waits_for_a_phone_whose_page_was_put_away_while_it_sent_the_link() {
    isolated(|host| {
        let (server, mut ann) = (host.server(&[]), host.phone("Ann"));
        ann.preload("navigator.share = async (what) => (window.shared = what.url)");
        ann.open(&server.page());
        ann.click("create");
        ann.click("share-link");
        let link =
            wait_for("the share sheet", || ann.eval("window.shared").as_str().map(String::from));
        ann.screenshot("lobby");
        ann.open("about:blank");

        let mut bob = host.desktop("Bob", &link);
        bob.wait_text("If your friend is in another app");
        bob.screenshot("waiting");
        ann.open(&link);
        assert_eq!(bob.wait_screen("lobby")["members"].as_array().map(Vec::len), Some(2));
        ann.locate("kick");
    });
}

#[test]
fn a_page_tells_a_proxy_that_drops_websockets_from_a_stopped_server_and_keeps_the_code() {
    isolated(|host| {
        let (server, mut bob) = (host.server(&[]), host.phone("Bob"));
        bob.open(&format!("http://{}/#{ROOM}", server.behind_proxy(Upgrade::Stripped)));
        bob.wait_text("blocks WebSockets");
        bob.screenshot("proxy");
        drop(server);
        bob.click("try-again");
        bob.wait_text("it has stopped");
        bob.click("home");
        bob.click("join");
        bob.wait_screen("join");
        wait_for("the code", || {
            (bob.eval("window.code?.value") == json!("K7QM X3PD")).then_some(())
        });
    });
}
