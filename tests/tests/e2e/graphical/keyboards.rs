//! French and Russian keyboards, dead keys and input methods.

use peercade_tests::{Browser, Desktop, Key, Page, Player, isolated, wait_for};
use serde_json::{Value, json};

use crate::party::ROOM;

// X's codes of the keys, by what a US keyboard has on them.
const W: &str = "25";
const E: &str = "26";
const P: &str = "33";
const BRACKET: &str = "34";
const A: &str = "38";
const X: &str = "53";
const C: &str = "54";
const V: &str = "55";

#[track_caller]
fn expect_caps(player: &mut dyn Player, caps: [&str; 4]) {
    player.wait(&format!("the keys {caps:?}"), &|probe| {
        let texts = probe["texts"].as_array().unwrap();
        caps.iter().all(|cap| texts.iter().any(|text| text == cap))
    });
}

#[track_caller]
fn expect_exactly(player: &mut dyn Player, text: &str) {
    player.wait(text, &|probe| probe["texts"].as_array().unwrap().iter().any(|it| it == text));
}

fn with_ctrl(desktop: &Desktop, key: &str) {
    desktop.xdotool(&["keydown", "ctrl", "key", key, "keyup", "ctrl"]);
}

fn row(probe: &Value) -> Option<i64> {
    probe["game"]["tiles"][0][1].as_i64()
}

#[test]
fn on_azerty_keys_are_named_as_printed_and_steer_by_place_and_dead_keys_type() {
    isolated(|host| {
        let mut ann = host.desktop_with_layout("Ann", "", "fr");
        ["settings", "controls"].into_iter().for_each(|id| ann.click(id));
        expect_caps(&mut ann, ["Z", "Q", "S", "D"]);
        ann.click("general");
        ann.click("name");
        ann.xdotool(&["key", W, BRACKET, E]);
        expect_exactly(&mut ann, "zê");

        ["back", "play-maze", "start"].into_iter().for_each(|id| ann.click(id));
        expect_caps(&mut ann, ["Z", "Q", "S", "D"]);
        ann.screenshot("hints");
        let start =
            row(&ann.wait("play", &|probe| probe["hold"].is_null() && row(probe).is_some()));
        ann.xdotool(&["keydown", W]);
        ann.wait("a turn upwards", &|probe| row(probe) < start);
    });
}

#[test]
fn after_a_change_to_russian_copy_paste_and_shortcuts_work() {
    isolated(|host| {
        let mut ann = host.desktop("Ann", "");
        ann.click("name");
        ann.set_layout("ru");
        ann.xdotool(&["key", W, A]);
        expect_exactly(&mut ann, "цф");
        [A, C].into_iter().for_each(|key| with_ctrl(&ann, key));
        // Ctrl+V reads the clipboard at once, and a copy is made by the next frame.
        let copied = ann.probe()["frame"].as_u64().unwrap() + 6;
        ann.wait("the copy", &|probe| probe["frame"].as_u64() > Some(copied));
        ann.xdotool(&["key", "End"]);
        with_ctrl(&ann, V);
        expect_exactly(&mut ann, "цфцф");
        ann.xdotool(&["key", "shift+Left"]);
        with_ctrl(&ann, X);
        expect_exactly(&mut ann, "цфц");

        ["play-maze", "start"].into_iter().for_each(|id| ann.click(id));
        expect_caps(&mut ann, ["Ц", "Ф", "Ы", "В"]);
        ann.xdotool(&["key", P]);
        ann.wait_screen("pause");
    });
}

fn key(browser: &mut Browser, code: &str, typed: &str) {
    for kind in ["keyDown", "keyUp"] {
        browser.cdp("Input.dispatchKeyEvent", json!({"type": kind, "code": code, "key": typed}));
    }
}

#[test]
fn a_page_learns_the_layout_from_one_key_and_leaves_an_input_method_alone() {
    isolated(|host| {
        let server = host.server(&[]);
        let mut ann = host.peer("Ann", &server.url(), ROOM, "--host --humans 3 --game maze");
        ann.expect("joined");
        let mut bob = host.chromium("Bob");
        bob.open(&server.link(ROOM));
        ["messages", "chat"].into_iter().for_each(|id| bob.click(id));
        wait_for("the keyboard", || {
            (bob.eval("document.activeElement.id") == "chat").then_some(())
        });
        for text in ["n", "ね", "ねこ"] {
            let end = text.chars().count();
            bob.cdp(
                "Input.imeSetComposition",
                json!({"text": text, "selectionStart": end, "selectionEnd": end}),
            );
        }
        // These belong to the input method, and neither send the line nor leave the box.
        for name in ["Escape", "Enter"] {
            key(&mut bob, name, name);
        }
        bob.cdp("Input.insertText", json!({"text": "猫"}));
        bob.press(Key::Enter);
        expect_exactly(&mut bob, "猫");
        assert!(!bob.probe()["texts"].to_string().contains('ね'));

        ["players", "settings", "controls"].into_iter().for_each(|id| bob.click(id));
        expect_caps(&mut bob, ["W", "A", "S", "D"]);
        key(&mut bob, "KeyQ", "a");
        expect_caps(&mut bob, ["Z", "Q", "S", "D"]);
    });
}
