//! What a phone's browser adds: Back, a screen that sleeps, a keyboard that comes and goes, a finger.

use std::thread;
use std::time::Duration;

use peercade_tests::{Browser, Key, Page, Player, isolated, wait_for};
use serde_json::Value;

/// A secure context, as an HTTPS page is.
const PAGE: &str = "http://127.0.0.1:3000/";
const COUNT_LOCKS: &str = "window.locks = 0;
    navigator.wakeLock.request = async () => (locks++, { released: false, release: () => locks-- });";

fn expect(page: &mut Browser, script: &str, wanted: impl Into<Value>) {
    let wanted = wanted.into();
    wait_for(&format!("{script} to be {wanted}"), || (page.eval(script) == wanted).then_some(()));
}

fn go_back(page: &mut Browser) {
    expect(page, "history.state", "peercade-second");
    page.go_back();
}

#[test]
fn back_goes_back_one_screen_and_asks_before_it_leaves_a_match_which_keeps_the_screen_on() {
    isolated(|host| {
        let (server, mut ann) = (host.server(&[]), host.phone("Ann"));
        ann.open(&format!("{}health", server.page()));
        ann.preload(COUNT_LOCKS);
        ann.open(PAGE);
        ann.click("play-conquest");
        ann.click("rules");
        ann.wait_screen("rules");
        go_back(&mut ann);
        assert_eq!(ann.eval("locks"), 0);
        ann.click("start");
        ann.wait_screen("match");
        expect(&mut ann, "locks", 1);

        go_back(&mut ann);
        ann.wait_text("Leave the match?");
        ann.screenshot("question");
        go_back(&mut ann);
        ann.wait_screen("match");
        go_back(&mut ann);
        ann.click("confirm");
        ann.wait_screen("home");
        expect(&mut ann, "locks", 0);
        go_back(&mut ann);
        wait_for("the page before", || ann.probe().is_null().then_some(()));
    });
}

#[test]
fn typing_goes_to_the_chat_whose_box_never_loses_the_keyboard_between_lines() {
    isolated(|host| {
        let (server, mut ann) = (host.server(&[]), host.phone("Ann"));
        ann.open(&server.page());
        ann.click("create");
        ann.wait_screen("lobby");
        ann.type_text("hi ");
        expect(&mut ann, "document.activeElement.value", "hi ");
        ann.eval("(window.blurs = 0, chat.addEventListener('blur', () => blurs++))");
        ann.type_text("all");
        ann.press(Key::Enter);
        ann.type_text("second");
        ann.click("send");
        expect(&mut ann, "chat.value", "");
        ann.type_text("third");
        ann.press(Key::Enter);
        ann.wait("three lines", &|probe| {
            let texts = probe["texts"].as_array().unwrap();
            ["hi all", "second", "third"].iter().all(|line| texts.contains(&(*line).into()))
        });
        assert_eq!(ann.eval("[blurs, document.activeElement.id].join()"), "0,chat");
        ann.screenshot("chat");
    });
}

#[test]
fn a_ship_follows_the_finger_and_a_phone_seats_no_player_who_cannot_steer() {
    isolated(|host| {
        let (server, mut ann) = (host.server(&[]), host.phone("Ann"));
        ann.open(&server.page());
        ann.click("play-atoms");
        ann.click("at-this-screen-more");
        ann.wait_text("needs a keyboard, or a gamepad");
        ann.click("start");
        let start = ann.wait("play", &|probe| probe["game"]["clock"].as_u64() > Some(0));
        assert!(!start["texts"].to_string().contains("Player 2"));

        // The field is 480 wide, and its middle is the screen's.
        let rests_at = |ann: &mut Browser| {
            thread::sleep(Duration::from_millis(1500));
            ann.probe()["game"]["x"].as_i64().unwrap()
        };
        ann.hold_at(Some((180.0, 400.0)));
        ann.slide_to((120.0, 400.0));
        let left = rests_at(&mut ann);
        assert!((70..190).contains(&left), "{left}");
        ann.screenshot("held");
        ann.hold_at(None);
        let (x, y) = ann.locate("drag");
        ann.hold_at(Some((x - 30.0, y)));
        ann.slide_to((x + 50.0, y));
        let moved = rests_at(&mut ann) - left;
        assert!((80..220).contains(&moved), "{moved}");
    });
}
