//! A page that lacks something plays without it, or says what it lacks.

use peercade_tests::{Page, Player, isolated, wait_for};
use serde_json::json;

/// Far more connections than Chromium allows at once, which are held on to as matchbox does.
const RETRIES: &str = "(async () => {
    window.leaked = [];
    for (let count = 0; count < 1200; count += 1) {
        const connection = new RTCPeerConnection({});
        leaked.push(connection, connection.createDataChannel('data'));
        await new Promise((next) => setTimeout(next));
        connection.abandon();
    }
})()";

#[test]
fn a_page_names_a_script_that_fails_and_plays_without_sound_clipboard_or_spare_connections() {
    isolated(|host| {
        let (server, mut ann) = (host.server(&[]), host.chromium("Ann"));
        ann.cdp("Network.enable", json!({}));
        for script in ["load.js", "page.js", "peercade.js"] {
            ann.cdp("Network.setBlockedURLs", json!({"urls": [format!("*/{script}")]}));
            ann.open(&server.page());
            wait_for(&format!("a word about {script}"), || {
                let text = ann.eval("document.body.innerText");
                text.as_str()?.contains("could not be loaded").then_some(())
            });
        }
        ann.cdp("Network.setBlockedURLs", json!({"urls": []}));

        let source = "delete window.AudioContext; document.execCommand = () => false";
        ann.preload(source);
        ann.open(&server.page());
        ann.click("create");
        ann.click("copy-link");
        let link = ann.wait_text("Not copied")["link"].take();
        ann.screenshot("not-copied");

        ann.eval(RETRIES);
        let code = link.as_str().unwrap().split_once('#').unwrap().1;
        host.peer("Bob", &server.url(), code, "").expect("joined");
    });
}

#[test]
fn without_webrtc_a_page_joins_a_desktops_room_and_says_why_it_cannot_join_a_servers() {
    isolated(|host| {
        let (server, mut bob) = (host.neighbour().server(&[]), host.chromium("Bob"));
        bob.preload("delete window.RTCPeerConnection");
        bob.open(&server.link("ABCDEF"));
        bob.wait_text("has no WebRTC");
        let mut ann = host.peer_serving("Ann", "lan", "--host --humans 2");
        bob.open(&ann.link());
        bob.wait_text("via TCP");
    });
}
