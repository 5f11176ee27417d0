//! Results, replays and settings in a window.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use peercade_tests::{Desktop, Key, Player, isolated, scratch, wait_for};
use serde_json::Value;

use super::{count, has_widget};

fn click_all(player: &mut Desktop, ids: &[&str]) {
    ids.iter().for_each(|id| player.click(id));
}

/// How many territories the frame hides, once it shows a map.
fn fogged(player: &mut Desktop) -> usize {
    let probe = player.wait("a map", &|probe| probe["game"]["lands"].is_array());
    probe["game"]["lands"].as_array().unwrap().iter().filter(|land| land.is_null()).count()
}

#[test]
fn a_replay_keeps_the_fog_until_the_match_has_a_result_and_giving_up_among_bots_is_one() {
    isolated(|host| {
        let flags = "--game conquest --bots easy,easy --seed 3 --set fog=on --set territories=60";
        let mut ann = host.desktop("Ann", flags);
        ann.wait("play", &|probe| probe["tick"].as_u64() > Some(20));
        assert!(fogged(&mut ann) > 20);
        click_all(&mut ann, &["menu", "leave", "history", "match-0"]);
        let replay = ann.wait_text("Verified");
        assert!(fogged(&mut ann) > 20 && !has_widget(&replay, "take-over"), "{replay}");
        ann.screenshot("fog");

        ann.press(Key::Escape);
        click_all(&mut ann, &["continue-0", "menu", "give-up", "confirm"]);
        assert!(count(&ann.wait_screen("result"), "You are out") > 0);
        ann.screenshot("out");
        ann.click("watch-replay");
        ann.wait_text("Verified");
        ann.wait("the whole map", &|probe| {
            probe["game"]["lands"].as_array().is_some_and(|it| !it.iter().any(Value::is_null))
        });
        ann.press(Key::Escape);
        ann.click("rematch");
        ann.wait("a new match", &|probe| probe["screen"] == "match" && probe["result"].is_null());
        assert!(fogged(&mut ann) > 20);
        click_all(&mut ann, &["menu", "leave", "history"]);
        assert_eq!(count(&ann.wait_text("Lost"), "Lost"), 1);
    });
}

#[test]
fn one_of_two_at_a_screen_gives_up_and_what_is_typed_and_exported_is_what_the_screen_says() {
    isolated(|host| {
        let mut ann = host.desktop("Ann", "--game maze --players 2 --size 640x790");
        ann.wait("points for both", &|probe| {
            let scores = probe["game"]["scores"].as_array();
            scores.is_some_and(|scores| scores.iter().all(|score| score.as_u64() > Some(0)))
        });
        click_all(&mut ann, &["menu", "give-up"]);
        ann.wait_text("Who gives up?");
        ann.screenshot("who");
        click_all(&mut ann, &["give-up-0", "confirm"]);
        ann.wait("play", &|probe| probe["screen"] == "match" && probe["hold"].is_null());
        click_all(&mut ann, &["menu", "give-up", "confirm", "score-name-0"]);
        ann.type_text("Zed");
        let board = |wanted: &str| {
            wait_for(wanted, || {
                let files = fs::read_dir(scratch().join("Ann/matches")).unwrap().flatten();
                let mut texts = files.filter_map(|file| fs::read_to_string(file.path()).ok());
                texts.any(|text| text.contains(wanted)).then_some(())
            })
        };
        board("Zed\"");
        (0..6).for_each(|_| ann.press(Key::Backspace));
        board("\"Ann\"");

        click_all(&mut ann, &["leave", "settings"]);
        let settings = |wanted: &str| {
            let text = || fs::read_to_string(scratch().join("Ann/settings.toml")).unwrap();
            wait_for(wanted, || text().contains(wanted).then_some(()));
        };
        ann.click("server");
        ann.type_text("ws://play.example:30");
        settings("server = \"ws://play.example:30\"");
        ann.type_text("x");
        ann.wait_text("Not saved");
        settings("server = \"\"");

        click_all(&mut ann, &["backup", "export-key"]);
        ann.wait_text("Saved as");
        let file = fs::metadata(scratch().join("peercade-secret-key.pcprofile")).unwrap();
        assert_eq!(file.permissions().mode() & 0o777, 0o600);
    });
}
