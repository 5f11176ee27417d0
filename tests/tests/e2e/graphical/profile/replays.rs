//! Replays in real browsers.

use std::fs;
use std::process::Command;

use peercade_tests::{Host, Page, Player, isolated, program};
use serde_json::Value;

use super::{choose, download, samples, stored};

/// The viewer's place and its replay's length, as it shows them.
fn clock(probe: &Value) -> Option<(&str, &str)> {
    probe["texts"].as_array()?.iter().find_map(|text| text.as_str()?.split_once(" / "))
}

#[test]
fn a_finished_match_is_in_the_history_after_a_reload_and_its_replay_seeks() {
    isolated(|host| {
        let (server, mut ann) = (host.server(&[]), host.chromium("Ann"));
        ann.open(&server.page());
        ann.click("play-duel");
        ann.click("start");
        ann.wait("four seconds of play", &|probe| probe["tick"].as_u64() > Some(80));
        ann.click("menu");
        ann.click("give-up");
        ann.click("confirm");
        let result = ann.wait_screen("result")["result"].take();

        ann.reload();
        ann.click("history");
        ann.wait_text("Lost");
        let files = stored(&mut ann);
        assert!(files["keys/0.json"].is_string() && files["keys/1.json"].is_null(), "{files}");
        ann.click("match-0");
        ann.wait_text("Verified");
        ann.click("forward");
        ann.wait("the end", &|probe| clock(probe).is_some_and(|(now, end)| now == end));
        ann.click("seek");
        let probe = ann.wait("a seek back", &|it| clock(it).is_some_and(|(now, end)| now < end));
        assert_ne!(clock(&probe).unwrap().0, "0:00");
        ann.screenshot("replay");

        let file = download(&mut ann, "export", "pcreplay");
        let played =
            Command::new(program("peercade-cli")).args(["--json", "replay"]).arg(file).output();
        let played: Value = serde_json::from_slice(&played.unwrap().stdout).unwrap();
        assert_eq!((&played["hash"], &played["ticks"]), (&result["hash"], &result["ticks"]));
    });
}

#[test]
fn a_replay_that_is_dropped_on_the_page_plays() {
    isolated(|host| {
        let (server, mut ann) = (host.server(&[]), host.chromium("Ann"));
        ann.open(&server.page());
        ann.wait_screen("home");
        let file = fs::read_dir(samples().join("replays")).unwrap().next().unwrap().unwrap().path();
        let data = serde_json::json!({ "items": [], "files": [file], "dragOperationsMask": 1 });
        for kind in ["dragEnter", "dragOver", "drop"] {
            ann.cdp(
                "Input.dispatchDragEvent",
                serde_json::json!({ "type": kind, "x": 99, "y": 99, "data": data }),
            );
        }
        ann.wait_text("Verified");
    });
}

/// Each sample holds the native hash of every tick, and the viewer compares them all.
fn verify_the_samples(host: &Host, mut browser: impl Page) {
    let server = host.server(&[]);
    browser.open(&server.page());
    browser.click("history");
    let paths = fs::read_dir(samples().join("replays")).unwrap().map(|it| it.unwrap().path());
    let files: Vec<_> = paths.map(|path| fs::read(path).unwrap()).collect();
    for file in &files {
        browser.wait_screen("history");
        choose(&mut browser, "sample.pcreplay", file);
        browser.wait_text("Verified");
        browser.click("back");
    }
    browser.wait_screen("history");
    choose(&mut browser, "longer.pcreplay", &[&files[0][..], b"!"].concat());
    browser.wait_text("damaged");
}

#[test]
fn the_sample_replays_give_the_native_hash_on_every_tick_in_chromium() {
    isolated(|host| verify_the_samples(host, host.chromium("Ann")));
}

/// Further browsers.
mod full {
    use super::*;

    #[test]
    fn the_sample_replays_give_the_native_hash_on_every_tick_in_firefox() {
        isolated(|host| verify_the_samples(host, host.firefox("Ann")));
    }

    #[test]
    fn the_sample_replays_give_the_native_hash_on_every_tick_in_webkit() {
        isolated(|host| verify_the_samples(host, host.webkit("Ann")));
    }
}
