//! Maze between a real desktop client and a real browser.

use std::collections::BTreeMap;

use peercade_tests::{Key, Page, Player, isolated};
use serde_json::Value;

/// The row on which heroines start in the first maze.
const START_ROW: u64 = 17;

#[test]
fn a_desktop_and_a_browser_play_co_op_by_keys_to_the_same_hashes() {
    isolated(|host| {
        let mut ann = host.desktop("Ann", "--create --game maze --seed 1");
        let link = ann.wait_screen("lobby")["link"].take();
        let mut bob = host.chromium("Bob");
        bob.open(link.as_str().unwrap());
        bob.click("ready");
        ann.click("start");

        // Left alone, both run along their row into a wall. Only a key takes one off it.
        let mut players = [&mut ann as &mut dyn Player, &mut bob];
        for (player, key) in players.iter_mut().zip([Key::Up, Key::Char('s')]) {
            player.wait_screen("match");
            player.set_key(key, true);
        }
        let turned = players.each_mut().map(|player| {
            let probe = player.wait("Ann above the start and Bob below it", &|probe| {
                let row = |seat: usize| probe["game"]["tiles"][seat][1].as_u64();
                row(0).zip(row(1)).is_some_and(|(ann, bob)| ann < START_ROW && bob > START_ROW)
            });
            probe["tick"].as_u64().unwrap()
        });

        let until = turned[0].max(turned[1]) + 180;
        let [here, there] = players.map(|player| {
            let probe = player.wait("three more seconds", &|it| it["tick"].as_u64() >= Some(until));
            player.screenshot("co-op");
            assert!((0..2).all(|seat| probe["game"]["scores"][seat].as_u64() > Some(0)));
            hashes(&probe)
        });
        let shared: Vec<_> = here.keys().filter(|tick| there.contains_key(tick)).collect();
        assert!(shared.iter().any(|&&tick| tick > until - 60), "{here:?} {there:?}");
        assert!(shared.iter().all(|tick| here[tick] == there[tick]), "{here:?} {there:?}");
    });
}

/// The confirmed hash at each whole second.
fn hashes(probe: &Value) -> BTreeMap<u64, String> {
    let checkpoints: Vec<_> = serde_json::from_value(probe["checkpoints"].clone()).unwrap();
    checkpoints.into_iter().collect()
}
