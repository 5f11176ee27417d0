//! Pages that are reloaded, hidden or crash at the worst moment.

use peercade_tests::{Browser, Key, Page, Player, isolated, wait_for};
use serde_json::{Value, json};

use super::{count, has_widget, stored};

/// Takes this player's next step in a Duel, and gives the frame that first shows it.
fn act(player: &mut Browser) -> Value {
    let game = player.wait("a turn", &|it| it["game"]["default"].is_string())["game"].take();
    match game["phase"].as_str() {
        Some("moving") => player.click(game["default"].as_str().unwrap()),
        _ => player.press(Key::Space),
    }
    player.wait("the act", &|probe| probe["game"]["acts"] != game["acts"])
}

/// Waits for a match, and checks that its first frame is no earlier than `before`.
#[track_caller]
fn expect_nothing_lost(player: &mut Browser, before: &Value) -> Value {
    let after = player.wait("the match", &|probe| probe["game"]["acts"].is_number());
    assert!(after["game"]["acts"].as_u64() >= before["game"]["acts"].as_u64(), "{before}\n{after}");
    assert!(after["tick"].as_u64() >= before["tick"].as_u64(), "{before}\n{after}");
    after
}

fn records(player: &mut Browser) -> Vec<Value> {
    let files = stored(player);
    let records =
        files.as_object().unwrap().iter().filter(|(name, _)| name.starts_with("matches/"));
    records.map(|(_, text)| serde_json::from_str(text.as_str().unwrap()).unwrap()).collect()
}

#[test]
fn a_reload_just_after_an_order_loses_nothing_offline_or_in_a_room_of_ones_own() {
    isolated(|host| {
        let (server, mut ann) = (host.server(&[]), host.chromium("Ann"));
        ann.open(&server.page());
        ann.click("play-duel");
        ann.click("start");
        let before = act(&mut ann);
        ann.reload();
        ann.click("continue");
        expect_nothing_lost(&mut ann, &before);
        ann.click("menu");
        ann.click("leave");

        for id in ["create", "add-bot", "start"] {
            ann.click(id);
        }
        let before = act(&mut ann);
        ann.reload();
        assert_eq!(expect_nothing_lost(&mut ann, &before)["link"], before["link"]);
        for id in ["menu", "give-up"] {
            ann.click(id);
        }
        ann.click("confirm");
        ann.wait_screen("result");
        ann.click("leave");

        // In real time nothing else would save so soon.
        ann.click("play-atoms");
        ann.click("start");
        ann.wait("a second of play", &|probe| probe["tick"].as_u64() > Some(60));
        ann.hide();
        wait_for("the save", || (records(&mut ann).len() == 3).then_some(()));
        ann.show();
        ann.reload();
        ann.click("history");
        let history = ann.wait_text("Lost");
        assert_eq!((count(&history, "Lost"), count(&history, "Continue")), (1, 2), "{history}");
        ann.screenshot("history");
        ann.click("continue-2");
        expect_nothing_lost(&mut ann, &json!({"tick": 1, "game": {"acts": 1}}));
    });
}

#[test]
fn a_crashed_tab_has_its_seat_back_at_once_and_a_reload_after_the_end_records_nothing_more() {
    isolated(|host| {
        let server = host.server(&[]);
        let flags = format!("--create --server {} --size 480x360 --fps 5", server.url());
        let mut ann = host.desktop("Ann", &flags);
        let link = ann.wait_screen("lobby")["link"].as_str().unwrap().to_owned();
        let mut bob = host.chromium("Bob");
        bob.open(&link);
        bob.click("ready");
        ann.click("start");
        bob.wait("play", &|probe| probe["tick"].as_u64() > Some(0));

        bob.crash();
        bob.open(&link);
        let back =
            bob.wait("the match", &|it| it["tick"].as_u64() > Some(0) && it["hold"].is_null());
        assert_eq!(back["seat"], 1);
        bob.wait("both", &|probe| probe["members"].as_array().map(Vec::len) == Some(2));
        bob.wait("play", &|probe| probe["tick"].as_u64() > back["tick"].as_u64().map(|it| it + 20));
        for id in ["menu", "give-up"] {
            ann.click(id);
        }
        ann.click("confirm");
        bob.wait_screen("result");
        bob.reload();
        let result = bob.wait_text("1 won");
        assert!(has_widget(&result, "rematch") && has_widget(&result, "watch-replay"), "{result}");
        let [record] = &records(&mut bob)[..] else { panic!("not one record") };
        assert_eq!((&record["counts"], &record["seats"][1]["won"]), (&json!(true), &json!(true)));
    });
}

#[test]
fn closing_the_page_does_not_take_the_result_from_whoever_stays() {
    isolated(|host| {
        let (server, mut bob) = (host.server(&[]), host.chromium("Bob"));
        let flags = "--host --humans 2 --game conquest --max-ticks 200";
        let mut ann = host.peer("Ann", &server.url(), "ABCDEF", flags);
        ann.expect("joined");
        bob.open(&server.link("ABCDEF"));
        bob.click("ready");
        ann.expect("checkpoint");
        bob.call("browsingContext.navigate", json!({"url": "about:blank"}));
        ann.expect("left");
        assert_eq!(ann.finish()["counts"], true);
    });
}
