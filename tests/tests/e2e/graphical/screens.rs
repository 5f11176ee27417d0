//! The screens around the games, in real windows.

use std::fs::File;
use std::net::UdpSocket;

use peercade_rules::GAMES;
use peercade_tests::{Key, Page, Player, isolated, scratch, wait_for};
use serde_json::{Value, json};

use crate::picture::expect_colour;

fn shows(probe: &Value, text: &str) -> bool {
    probe["texts"].as_array().unwrap().iter().any(|it| it == text)
}

#[test]
fn the_keyboard_alone_starts_pauses_and_gives_up_an_offline_match() {
    isolated(|host| {
        let mut ann = host.desktop("Ann", "--game duel --seed 1");
        ann.wait("the clock running", &|probe| probe["tick"].as_u64() > Some(5));
        ann.press(Key::Escape);
        let paused = ann.wait("the clock stopped", &|probe| probe["hold"] == "Suspended");
        assert_eq!(paused["screen"], "pause");

        // From Resume, Tab leads past Rules, No more tips and Settings to Give up.
        [Key::Tab, Key::Tab, Key::Tab, Key::Tab, Key::Enter]
            .into_iter()
            .for_each(|key| ann.press(key));
        ann.wait("the question", &|probe| probe["selected"] == "cancel");
        [Key::Tab, Key::Enter].into_iter().for_each(|key| ann.press(key));
        assert_eq!(ann.wait_screen("result")["result"]["winners"], json!([1]));
        ann.click("rematch");
        ann.wait("a new match", &|probe| probe["screen"] == "match" && probe["result"].is_null());
    });
}

#[test]
fn a_menu_is_not_redrawn_while_nothing_changes() {
    isolated(|host| {
        let mut ann = host.desktop("Ann", "--create");
        ann.wait_screen("lobby");
        std::thread::sleep(std::time::Duration::from_secs(2));
        let before = ann.probe()["frame"].as_u64().unwrap();
        std::thread::sleep(std::time::Duration::from_secs(3));
        let drawn = ann.probe()["frame"].as_u64().unwrap() - before;
        assert!(drawn <= 3, "{drawn} frames");
    });
}

#[test]
fn a_host_chats_mutes_and_kicks_and_a_wrong_code_is_corrected_in_place() {
    isolated(|host| {
        let server = host.server(&[]);
        let flags = format!("--server {} --size 800x600", server.url());
        let mut ann = host.desktop("Ann", &format!("{flags} --create"));
        let link = ann.wait_screen("lobby")["link"].as_str().unwrap().to_owned();
        let code = link.split_once('#').unwrap().1;

        let mut bob = host.desktop("Bob", &format!("{flags} NOSUCHROOM"));
        bob.wait_text("Nobody answers in room NOSU CHRO OM");
        bob.click("code");
        (0..12).for_each(|_| bob.press(Key::Backspace));
        bob.type_text(&format!(" {} ", code.to_lowercase()));
        bob.press(Key::Enter);
        bob.wait_screen("lobby");
        bob.type_text("<b>hello</b>");
        bob.press(Key::Enter);

        ann.wait("the line", &|probe| shows(probe, "<b>hello</b>"));
        ann.click("mute");
        ann.wait("the line gone", &|probe| !shows(probe, "<b>hello</b>"));
        ann.click("kick");
        ann.click("confirm");
        bob.wait_text("The host removed you");
    });
}

#[test]
fn a_killed_host_comes_back_to_its_link_and_its_seat() {
    isolated(|host| {
        let mut ann = host.desktop("Ann", "--create --game conquest");
        let link = ann.wait_screen("lobby")["link"].as_str().unwrap().to_owned();
        let mut bob = host.peer_by_link("Bob", &link, "");
        bob.expect("joined");
        ann.click("start");
        let before = ann.wait("the match", &|probe| probe["tick"].as_u64() > Some(20));
        drop(ann);
        bob.expect("left");

        let mut ann = host.desktop("Ann", "");
        let after =
            ann.wait("her seat", &|it| it["seat"] == before["seat"] && it["hold"].is_null());
        assert_eq!(after["link"], link);
        assert!(after["tick"].as_u64() > before["tick"].as_u64());
        bob.expect("rejoined");
    });
}

/// `cargo xtask pictures` has this play on at full size, and keeps its screenshots.
#[test]
fn bots_play_each_game_on_the_screen() {
    isolated(|host| {
        let for_readme = std::env::var_os("PEERCADE_TEST_PICTURES").is_some();
        // Only the board has the colour: of grass, walls, the field and neutral land.
        let matches = [
            ("duel", "#35786A", "hard,hard", 50),
            ("maze", "#8F7BFF", "hard,hard,hard", 420),
            ("atoms", "#0F2633", "easy,easy --set level=9", 900),
            (
                "conquest",
                "#7C7965",
                "medium,medium,medium,medium --set bot_pace=fast --set terrain=on",
                300,
            ),
        ];
        let is_listed = |id| matches.iter().any(|&(game, ..)| game == id);
        assert!(GAMES.iter().all(|game| is_listed(game.info.id)), "a game has no line here");
        for (game, colour, bots, tick) in matches {
            let (size, tick) = if for_readme { ("1000x620", tick) } else { ("640x360", 10) };
            let flags = format!("--game {game} --players 0 --bots {bots} --seed 7 --size {size}");
            let mut screen = host.desktop("Ann", &flags);
            let probe = screen.wait("play", &|probe| probe["tick"].as_u64() >= Some(tick));
            assert!(probe["texts"].to_string().contains(" bot"), "{game} names no player: {probe}");
            if for_readme {
                screen.screenshot(game);
            } else {
                expect_colour(&mut screen, game, colour);
            }
        }
        if for_readme {
            let mut ann = host.desktop("Ann", "--create --game maze --size 1000x620");
            let link = ann.wait_screen("lobby")["link"].take();
            let _guests = ["Bob", "Cleo", "Dev"].map(|name| {
                let mut guest = host.peer_by_link(name, link.as_str().unwrap(), "");
                guest.expect("joined");
                guest
            });
            // For the notices of their coming to go.
            std::thread::sleep(std::time::Duration::from_secs(8));
            ann.screenshot("lobby");
        }
    });
}

#[test]
fn an_open_rules_page_costs_an_online_player_nothing() {
    isolated(|host| {
        let server = host.server(&[]);
        let flags = "--host --humans 2 --game conquest --set turn_time=10";
        let mut ann = host.peer("Ann", &server.url(), "ABCDEF", flags);
        ann.expect("joined");
        let mut bob = host.desktop("Bob", &server.link("ABCDEF"));
        bob.click("ready");
        bob.wait("play", &|probe| probe["tick"].as_u64() > Some(0));
        bob.click("rules");
        let opened = bob.wait_screen("rules")["tick"].as_u64().unwrap();

        // Longer than any timeout, and than his turn.
        while ann.expect("checkpoint")["tick"].as_u64() < Some(opened + 15 * 20) {}
        bob.press(Key::Escape);
        assert_eq!(bob.wait_screen("match")["seat"], 1);
        assert!(ann.events().iter().all(|event| event["event"] != "left"));
    });
}

#[test]
fn a_page_starts_its_sound_on_the_first_click_and_takes_any_text_as_text() {
    isolated(|host| {
        let (server, mut ann) = (host.server(&[]), host.chromium("Ann"));
        let source = "window.speakers = []; AudioContext = class extends AudioContext {
            constructor(...options) { super(...options); window.speakers.push(this); } }";
        ann.preload(source);
        ann.open(&server.page());
        ann.wait_screen("home");
        let speakers = "window.speakers.map((it) => it.state)";
        wait_for("a device", || (ann.eval(speakers) == json!(["suspended"])).then_some(()));
        ann.click("create");
        wait_for("sound", || (ann.eval(speakers) == json!(["running"])).then_some(()));

        // A browser does this when the device is unplugged.
        ann.eval("speakers[0].suspend()");
        wait_for("sound again", || (ann.eval(speakers) == json!(["running"])).then_some(()));

        ann.hide();
        wait_for("silence", || (ann.eval(speakers) == json!(["suspended"])).then_some(()));
        ann.show();
        wait_for("sound once more", || (ann.eval(speakers) == json!(["running"])).then_some(()));

        ann.click("messages");
        let mixed = "Zoë 日本語 🎲 <img src=x onerror=alert(1)>";
        for (pasted, shown) in
            [(mixed.to_owned(), mixed.to_owned()), ("w".repeat(10_000), "w".repeat(200))]
        {
            ann.click("chat");
            wait_for("the keyboard", || {
                (ann.eval("document.activeElement.id") == "chat").then_some(())
            });
            ann.cdp("Input.insertText", json!({ "text": pasted }));
            ann.press(Key::Enter);
            ann.wait("the line", &|probe| shows(probe, &shown));
        }
        assert_eq!(ann.eval("document.querySelectorAll('img').length"), 1);
        ann.screenshot("chat");
    });
}

#[test]
fn another_program_that_keeps_the_mdns_port_to_itself_keeps_nobody_from_playing() {
    isolated(|host| {
        let _taken = UdpSocket::bind("0.0.0.0:5353").unwrap();
        let mut ann = host.desktop("Ann", "--create --game conquest --fps 5");
        let link = ann.wait_screen("lobby")["link"].as_str().unwrap().to_owned();
        let mut bob = host.peer_by_link("Bob", &link, "");
        bob.expect("joined");
        ann.click("start");
        bob.expect("checkpoint");
        let complaints = ann.process.stderr() + &bob.process.stderr();
        assert!(!complaints.contains("panicked"), "{complaints}");
    });
}

#[test]
fn a_host_and_its_guest_are_told_while_the_browser_client_is_built_and_the_guest_then_gets_in() {
    isolated(|host| {
        let path = scratch().join("build.lock");
        let build = File::create(&path).unwrap();
        build.lock().unwrap();
        let env = [("PEERCADE_WEB_BUILD_LOCK", path.as_path())];
        let mut ann = host.desktop_with_env("Ann", "--create --size 1000x640", &env);
        let link = ann.wait_text("is being built")["link"].take();
        let mut bob = host.chromium("Bob");
        bob.open(link.as_str().unwrap());
        wait_for("the notice", || {
            bob.eval("document.body.innerText").as_str()?.contains("still building").then_some(())
        });
        bob.screenshot("waiting");

        drop(build);
        ann.wait_text("It opens in any browser");
        ann.wait_text("2 OF 2");
    });
}

/// A Mac's Cmd+Q ends the game by the same code.
#[test]
fn closing_the_window_says_goodbye_and_saves_the_match() {
    isolated(|host| {
        let mut ann = host.desktop("Ann", "--create --game maze");
        let link = ann.wait("a link", &|probe| probe["link"].is_string())["link"].take();
        let mut bob = host.peer_by_link("Bob", link.as_str().unwrap(), "");
        ann.wait_text("Bob");
        ann.click("start");
        crate::party::play_on(&bob, 2);
        ann.close();
        assert!(ann.process.wait().success());
        // Far sooner than it is saved every ten seconds.
        assert_eq!(
            std::fs::read_dir(peercade_tests::scratch().join("Ann/replays")).unwrap().count(),
            1
        );
        // Without her goodbye, he alone would be too few to go on.
        crate::party::expect_seat(&mut bob, "left", 0);
        crate::party::play_on(&bob, 2);
    });
}
