//! The page in Safari's engine. The sample replays are in `profile::replays`.

use peercade_tests::{Key, Page, Player, isolated};

use crate::picture::expect_a_picture;

#[test]
fn it_plays_offline_and_warns_that_the_history_may_be_cleared() {
    isolated(|host| {
        let (server, mut ann) = (host.server(&[]), host.webkit("Ann"));
        ann.open(&server.page());
        ann.wait_screen("home");
        expect_a_picture(&mut ann, "home");
        ["play-maze", "start"].into_iter().for_each(|id| ann.click(id));
        let row = |probe: &serde_json::Value| probe["game"]["tiles"][0][1].as_i64();
        let start =
            row(&ann.wait("play", &|probe| probe["hold"].is_null() && row(probe).is_some()));
        ann.set_key(Key::Up, true);
        ann.wait("a turn upwards", &|probe| row(probe) < start);
        ann.set_key(Key::Up, false);
        expect_a_picture(&mut ann, "maze");
        ["menu", "give-up", "confirm"].into_iter().for_each(|id| ann.click(id));
        ann.wait_text("after seven days");
        ann.screenshot("warning");

        ann.open(&server.page());
        ann.click("history");
        ann.locate("match-0");
        ["back", "settings", "backup"].into_iter().for_each(|id| ann.click(id));
        ann.wait_text("after seven days");
    });
}

/// Debian's build has no WebRTC, so it plays through the WebSockets of the host's game.
#[test]
fn it_joins_a_room_chats_and_finishes_a_match() {
    isolated(|host| {
        let flags = "--host --humans 2 --game maze --seed 1 --max-ticks 900";
        let mut ann = host.peer_serving("محمد 猫🍊", "lan", flags);
        let (link, mut bob) = (ann.link(), host.webkit("Bob"));
        bob.open(&link);
        bob.click("chat");
        bob.type_text("hello");
        bob.press(Key::Enter);
        bob.wait_text("hello");
        bob.screenshot("lobby");
        bob.click("ready");
        let result = ann.finish();
        assert_eq!(bob.wait_screen("result")["result"]["hash"], result["hash"]);
        assert!(ann.all("left").is_empty(), "a bot took a seat");
        println!("{:?}", ann.all("path"));
    });
}
