//! Real desktop clients, browsers and phones play each other over real WebRTC.

use std::collections::BTreeMap;

use peercade_tests::{Browser, Host, Key, Page, Player, isolated, wait_for};
use serde_json::{Value, json};

use crate::picture::expect_a_picture;

const ROOM: &str = "ABCDEF";

#[test]
fn a_desktop_and_a_browser_play_a_duel_from_the_link_to_a_rematch() {
    isolated(|host| {
        let mut ann = host.desktop("Ann", "");
        ann.click("create");
        let link = link(&mut ann);
        let mut bob = host.chromium("Bob");
        bob.open(&link);
        bob.click("ready");
        ann.click("start");

        let mut results = Vec::new();
        for game in ["first", "rematch"] {
            if game == "rematch" {
                bob.click("rematch");
                ann.click("rematch");
            }
            play_duel([&mut ann, &mut bob]);
            let [here, there] = [&mut ann as &mut dyn Player, &mut bob].map(|player| {
                player.wait_screen("result");
                let result = player.wait_text(" wins!")["result"].take();
                expect_a_picture(player, game);
                result
            });
            assert!(here["hash"].is_string());
            assert_eq!(here, there);
            results.push(here);
        }
        assert_ne!(results[0]["hash"], results[1]["hash"]);
    });
}

/// Plays a new Duel to its end: moves by mouse, and fights by keyboard.
fn play_duel(mut players: [&mut dyn Player; 2]) {
    for player in &mut players {
        player
            .wait("a new match", &|probe| probe["screen"] == "match" && probe["result"].is_null());
    }
    let mut played = [0; 2];
    loop {
        let (turn, probe) = wait_for("a turn or the end", || {
            let mut probes = players.iter_mut().map(|player| player.probe()).enumerate();
            probes.find(|(_, it)| it["game"]["default"].is_string() || it["result"].is_object())
        });
        let (player, game) = (&mut players[turn], &probe["game"]);
        match game["default"].as_str() {
            Some(cell) if game["phase"] == "moving" => player.click(cell),
            Some(_) => player.press(Key::Space),
            None => break,
        }
        player.wait("the act", &|probe| probe["game"]["acts"] != game["acts"]);
        played[turn] += 1;
    }
    assert!(played.iter().all(|&acts| acts >= 3), "{played:?}");
}

#[test]
fn a_room_on_the_lan_is_found_and_joined_with_one_click() {
    isolated(|host| {
        let mut ann = host.desktop("Ann", "--create");
        let mut bob = host.neighbour().desktop("Bob", "");
        bob.wait_text("Ann");
        expect_a_picture(&mut bob, "home");
        bob.click("lan-room");
        bob.click("ready");
        ann.click("start");
        expect_one_history(&mut [&mut ann, &mut bob]);
    });
}

#[test]
fn a_phone_plays_duel_by_touch() {
    isolated(|host| {
        on_a_phone(host, "duel", |phone| {
            let turn = phone.wait("its turn", &|probe| probe["game"]["default"].is_string());
            phone.click(turn["game"]["default"].as_str().unwrap());
            phone.wait("the move", &|probe| probe["game"]["acts"] != turn["game"]["acts"]);
        });
    });
}

#[test]
fn a_phone_plays_conquest_by_touch() {
    isolated(|host| {
        on_a_phone(host, "conquest --set territories=20 --set bot_pace=fast", |phone| {
            let turn = phone.wait("its turn", &|probe| probe["game"]["lit"][0].is_u64());
            let own = &turn["game"]["lit"][0];
            phone.click(&format!("territory-{own}"));
            phone.wait("the selection", &|probe| probe["game"]["selected"] == *own);
            phone.click("end-turn");
            phone.wait("the next turn", &|probe| probe["game"]["turn"] != turn["game"]["turn"]);
        });
    });
}

#[test]
fn a_phone_plays_maze_by_touch() {
    isolated(|host| {
        on_a_phone(host, "maze", |phone| {
            let seat = phone.wait("play", &|probe| probe["game"]["playing"] == true)["seat"].take();
            let seat = usize::try_from(seat.as_u64().unwrap()).unwrap();
            steer_both_ways(phone, |game| game["tiles"][seat][0].as_i64());
        });
    });
}

#[test]
fn a_phone_plays_atoms_by_touch() {
    isolated(|host| {
        on_a_phone(host, "atoms --set mode=versus", |phone| {
            let x = |probe: &Value| probe["game"]["x"].as_i64().unwrap();
            let ((left, top), from) = (phone.locate("drag"), x(&phone.probe()));
            for (pixels, way) in [(-40.0, -1), (90.0, 1)] {
                phone.drag(&[(left, top), (left + pixels, top)]);
                phone.wait("the ship", &|probe| (x(probe) - from) * way > 30);
            }
        });
    });
}

/// Takes a phone from the link into a match of `game`, and has it `play` there.
fn on_a_phone(host: &Host, game: &str, play: impl FnOnce(&mut Browser)) {
    let server = host.server(&[]);
    let flags = format!("--host --humans 2 --level easy --seed 1 --game {game}");
    let mut ann = host.peer("Ann", &server.url(), ROOM, &flags);
    ann.expect("joined");
    let mut phone = host.phone("Bob");
    phone.open(&server.link(ROOM));
    phone.click("ready");
    phone.wait("play", &|probe| probe["tick"].as_u64() > Some(0) && probe["hold"].is_null());
    play(&mut phone);
    phone.screenshot("upright");
    expect_all_within_reach(&mut phone, 640, 360, 1.0);
    phone.screenshot("sideways");
}

/// Holds the stick one way and then the other, and expects what is steered to follow each time.
fn steer_both_ways(phone: &mut Browser, x: impl Fn(&Value) -> Option<i64>) {
    for (side, sign) in [("left", -1), ("right", 1)] {
        let stick = phone.locate(&format!("stick-{side}"));
        let from = x(&phone.probe()["game"]).unwrap();
        phone.hold_at(Some(stick));
        phone.wait(side, &|probe| x(&probe["game"]).is_some_and(|x| (x - from).signum() == sign));
        phone.hold_at(None);
    }
}

#[test]
fn a_phone_on_a_plain_http_page_gives_a_name_and_a_code_chats_and_invites() {
    isolated(|host| {
        let server = host.server(&[]);
        let mut ann =
            host.desktop("Ann", &format!("--create --size 800x600 --server {}", server.url()));
        let link = link(&mut ann);
        let mut phone = host.phone("Bob");
        phone.open(&server.page());
        phone.wait_screen("home");
        assert_eq!(
            phone.eval("[isSecureContext, 'clipboard' in navigator]"),
            json!([false, false])
        );
        expect_all_within_reach(&mut phone, 640, 360, 3.5);

        fill(&mut phone, "name", "Zoë");
        phone.click("join");
        fill(&mut phone, "code", &link.split_once('#').unwrap().1.to_lowercase());
        ann.wait("her guest", &|probe| probe["members"] == json!(["Ann", "Zoë"]));
        phone.wait_screen("lobby");
        expect_all_within_reach(&mut phone, 360, 640, 3.5);
        phone.screenshot("lobby");

        phone.eval("addEventListener('copy', (event) => (window.copied = event.target.value))");
        phone.click("copy-link");
        wait_for("the copied link", || (phone.eval("window.copied") == link).then_some(()));
        phone.click("messages");
        fill(&mut phone, "chat", "hello from a phone");
        ann.wait_text("hello from a phone");
    });
}

/// Taps a text box, types once it has the keyboard, and presses Enter.
fn fill(phone: &mut Browser, id: &str, text: &str) {
    phone.click(id);
    wait_for("the keyboard", || (phone.eval("document.activeElement.id") == id).then_some(()));
    phone.eval("document.activeElement.select()");
    phone.type_text(text);
    phone.press(Key::Enter);
}

/// Turns the phone, and waits for all widgets to be laid out on its screen anew.
fn expect_all_within_reach(phone: &mut Browser, width: u32, height: u32, pixel_ratio: f64) {
    let before = phone.probe()["widgets"].take();
    phone.resize(width, height, pixel_ratio);
    phone.wait("every widget on the screen", &|probe| {
        let within = |at: &Value, side: u32| (0.0..f64::from(side)).contains(&at.as_f64().unwrap());
        let mut widgets = probe["widgets"].as_array().unwrap().iter();
        probe["widgets"] != before
            && widgets.all(|it| within(&it["x"], width) && within(&it["y"], height))
    });
}

#[test]
fn a_slow_first_load_shows_progress_and_a_second_comes_from_the_cache() {
    isolated(|host| {
        let server = host.server(&[]);
        let mut bob = host.chromium("Bob");
        bob.cdp("Network.enable", json!({}));
        let limit = |bob: &mut Browser, bytes_per_s: i32| {
            let link = json!({
                "offline": false, "latency": 0,
                "downloadThroughput": bytes_per_s, "uploadThroughput": -1,
            });
            bob.cdp("Network.emulateNetworkConditions", link);
        };
        limit(&mut bob, 5_000_000 / 8);
        bob.open(&server.page());
        wait_for("a part of the download", || {
            let done = bob.eval("document.querySelector('progress').position").as_f64()?;
            (done > 0.0 && done < 1.0).then_some(())
        });
        limit(&mut bob, -1);
        bob.wait_screen("home");
        let manifest = bob.cdp("Page.getAppManifest", json!({}));
        assert!(manifest["data"].as_str().unwrap().contains("Peercade"));
        assert_eq!(manifest["errors"], json!([]));

        let fetched = "performance.getEntries().find((it) => it.name.includes('.wasm'))";
        let first = bob.eval(fetched);
        let bytes = |entry: &Value, kind: &str| entry[kind].as_u64().unwrap();
        assert!(bytes(&first, "transferSize") < bytes(&first, "decodedBodySize") / 2, "{first}");
        bob.reload();
        bob.wait_screen("home");
        let second = bob.eval(fetched);
        assert!(bytes(&second, "transferSize") < 1000, "{second}");
    });
}

#[test]
fn a_browser_without_webgl2_is_told_so() {
    isolated(|host| {
        let server = host.server(&[]);
        let mut bob = host.chromium("Bob");
        let source = "HTMLCanvasElement.prototype.getContext = () => null";
        bob.preload(source);
        bob.open(&server.page());
        wait_for("the message", || {
            bob.eval("document.body.innerText").as_str()?.contains("needs WebGL2").then_some(())
        });
    });
}

fn link(host: &mut dyn Player) -> String {
    host.wait_screen("lobby")["link"].as_str().unwrap().to_owned()
}

/// Waits for each to play some seconds in a seat, and asserts that their hashes agree.
fn expect_one_history(players: &mut [&mut dyn Player]) {
    const SECONDS: usize = 3;
    let histories = players.iter_mut().map(|player| {
        let mut probe = player.wait("some play", &|it| it["checkpoints"][SECONDS].is_array());
        assert!(probe["seat"].is_u64());
        let history: Vec<(u64, String)> =
            serde_json::from_value(probe["checkpoints"].take()).unwrap();
        history.into_iter().take(SECONDS).collect::<BTreeMap<_, _>>()
    });
    let histories: Vec<_> = histories.collect();
    assert!(histories.iter().all(|history| *history == histories[0]), "{histories:?}");
}

/// Further browsers.
mod full {
    use super::*;

    #[test]
    fn chromium_and_then_firefox_join_a_desktop() {
        isolated(|host| join_in_order(host, [Host::chromium, Host::firefox]));
    }

    #[test]
    fn firefox_and_then_chromium_join_a_desktop() {
        isolated(|host| join_in_order(host, [Host::firefox, Host::chromium]));
    }

    /// A native peer comes last, so that each kind both calls and is called by each other kind.
    fn join_in_order(host: &Host, browsers: [fn(&Host, &str) -> Browser; 2]) {
        let mut ann = host.desktop("Ann", "--create --game conquest");
        let link = link(&mut ann);
        let [mut bob, mut cy] = [(browsers[0], "Bob"), (browsers[1], "Cy")].map(|(start, name)| {
            let mut browser = start(host, name);
            browser.open(&link);
            browser.click("ready");
            browser
        });
        let mut dee = host.peer_by_link("Dee", &link, "");
        dee.expect("joined");
        // A match starts only once every player reaches every other.
        ann.click("start");
        assert!(dee.expect("started")["seat"].is_u64());
        expect_one_history(&mut [&mut ann, &mut bob, &mut cy]);
        expect_a_picture(&mut bob, "match");
        expect_a_picture(&mut cy, "match");
    }
}
