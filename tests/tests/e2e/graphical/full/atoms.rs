//! Atoms in a real browser.

use peercade_tests::{Key, Page, Player, isolated, wait_for};
use serde_json::Value;

#[test]
fn a_browser_plays_by_keys_reads_both_pages_pauses_restarts_and_loses() {
    isolated(|host| {
        let (server, mut ann) = (host.server(&[]), host.chromium("Ann"));
        ann.open(&server.page());
        ann.click("play-atoms");
        ann.click("start");
        let start = ann.wait("play", &|probe| figure(probe, "clock") > Some(0));

        ann.set_key(Key::Left, true);
        ann.wait("a move left", &|probe| figure(probe, "x") < figure(&start, "x"));
        ann.set_key(Key::Left, false);
        ann.press(Key::Char('q'));
        ann.wait("a round spent", &|probe| figure(probe, "ammo") < figure(&start, "ammo"));
        score(&mut ann);
        ann.screenshot("play");

        for (key, words) in [('h', "Green: catch it"), ('t', "Og")] {
            ann.press(Key::Char(key));
            ann.wait_screen("page");
            ann.wait_text(words);
            ann.screenshot(&format!("page-{key}"));
            ann.press(Key::Char(key));
            ann.wait_screen("match");
        }

        ann.press(Key::Escape);
        ann.wait("the pause", &|probe| probe["screen"] == "pause" && probe["hold"] == "Suspended");
        ann.click("restart");
        ann.click("confirm");
        ann.wait("a full gun in a new match", &|probe| {
            probe["screen"] == "match" && figure(probe, "ammo") == figure(&start, "ammo")
        });

        // Nobody shoots now, so the atoms land.
        ann.wait("harm", &|probe| figure(probe, "health").is_some_and(|health| health < 50));
        assert_eq!(figure(&ann.wait_screen("result"), "health"), Some(0));
        ann.wait_text("Game over");
        ann.screenshot("result");
    });
}

/// Edges under an orange atom with the ioniser firing, until one is finished.
fn score(player: &mut dyn Player) {
    player.set_key(Key::Space, true);
    wait_for("a score", || {
        let probe = player.probe();
        let mut atoms = probe["game"]["atoms"].as_array()?.iter();
        let target = atoms.find(|atom| atom["oxidation"].as_i64() > Some(0));
        if let Some(target) = target {
            let is_left = target["x"].as_i64() < figure(&probe, "x");
            player.press(if is_left { Key::Left } else { Key::Right });
        }
        (figure(&probe, "score") > Some(0)).then_some(())
    });
    player.set_key(Key::Space, false);
}

fn figure(probe: &Value, name: &str) -> Option<i64> {
    probe["game"][name].as_i64()
}
