//! Each game from the home screen to its result and back, with one device alone. The gamepad has a
//! file of its own.

use peercade_tests::{Browser, Key, Page, Player, isolated};
use serde_json::Value;

#[derive(Clone, Copy, PartialEq)]
enum Device {
    Mouse,
    Keys,
    Touch,
}

type Play = fn(&mut Browser, Device);

#[test]
fn a_mouse_alone_plays_each_game() {
    play_each_game(Device::Mouse);
}

#[test]
fn the_keys_alone_play_each_game() {
    play_each_game(Device::Keys);
}

#[test]
fn touch_alone_plays_each_game() {
    play_each_game(Device::Touch);
}

fn play_each_game(device: Device) {
    isolated(|host| {
        let server = host.server(&[]);
        let mut ann =
            if device == Device::Touch { host.phone("Ann") } else { host.chromium("Ann") };
        ann.open(&server.page());
        let games: [(_, Play); 4] =
            [("duel", duel), ("maze", maze), ("atoms", atoms), ("conquest", conquest)];
        for (game, play) in games {
            choose(&mut ann, device, &format!("play-{game}"));
            choose(&mut ann, device, "start");
            ann.wait("play", &|probe| probe["tick"].as_u64() > Some(0) && probe["hold"].is_null());
            play(&mut ann, device);
            ann.screenshot(game);
            if device == Device::Keys {
                ann.press(Key::Escape)
            } else {
                ann.click("menu")
            }
            for id in ["give-up", "confirm", "leave"] {
                choose(&mut ann, device, id);
            }
            ann.wait_screen("home");
        }
    });
}

#[track_caller]
fn choose(player: &mut Browser, device: Device, id: &str) {
    const MOST_STEPS: usize = 40;
    if device != Device::Keys {
        return player.click(id);
    }
    player.locate(id);
    for _ in 0..MOST_STEPS {
        let selected =
            player.wait("a selection", &|it| it["selected"].is_string())["selected"].take();
        if selected == id {
            return player.press(Key::Enter);
        }
        player.press(Key::Tab);
        player.wait("the next widget", &|probe| probe["selected"] != selected);
    }
    panic!("Tab does not lead to `{id}`");
}

#[track_caller]
fn figure(probe: &Value, path: &str) -> i64 {
    probe["game"].pointer(path).and_then(Value::as_i64).expect(path)
}

fn duel(player: &mut Browser, device: Device) {
    let turn = player.wait("her turn", &|probe| probe["game"]["default"].is_string());
    if device == Device::Keys {
        for way in [Key::Up, Key::Down, Key::Left, Key::Right] {
            [way, Key::Space].into_iter().for_each(|key| player.press(key));
        }
    } else {
        player.click(turn["game"]["default"].as_str().unwrap());
    }
    let moved = player.wait("the move", &|probe| figure(probe, "/acts") != figure(&turn, "/acts"));
    assert!(moved["tick"].as_u64() < Some(30 * 20), "the turn clock moved for her");
}

fn maze(player: &mut Browser, device: Device) {
    let start = figure(&player.probe(), "/tiles/0/1");
    match device {
        Device::Keys => player.set_key(Key::Up, true),
        Device::Mouse => player.hold_at(Some((200.0, 130.0))),
        Device::Touch => {
            let up = player.locate("stick-up");
            player.hold_at(Some(up));
        }
    }
    player.wait("a turn upwards", &|probe| figure(probe, "/tiles/0/1") < start);
    if device == Device::Keys { player.set_key(Key::Up, false) } else { player.hold_at(None) }
}

fn atoms(player: &mut Browser, device: Device) {
    let start = player.probe();
    match device {
        Device::Keys => player.set_key(Key::Left, true),
        Device::Mouse => player.click_at(230.0, 400.0),
        Device::Touch => player.click_at(80.0, 400.0),
    }
    player.wait("a move left", &|probe| figure(probe, "/x") < figure(&start, "/x") - 50);
    match device {
        Device::Keys => {
            player.set_key(Key::Left, false);
            player.press(Key::Char('q'));
        }
        Device::Mouse => player.right_click(),
        Device::Touch => player.click("touch-secondary"),
    }
    player.wait("a round spent", &|probe| figure(probe, "/ammo") < figure(&start, "/ammo"));
}

/// Picks a territory, and ends the turn.
fn conquest(player: &mut Browser, device: Device) {
    let turn = player.wait_text("Pick one of your territories");
    if device == Device::Keys {
        [Key::Right, Key::Space].into_iter().for_each(|key| player.press(key));
    } else {
        let mut ids =
            turn["game"]["lit"].as_array().unwrap().iter().map(|id| format!("territory-{id}"));
        let shown = turn["widgets"].as_array().unwrap();
        player.click(&ids.find(|id| shown.iter().any(|it| it["id"] == *id)).unwrap());
    }
    player.wait("the selection", &|probe| probe["game"]["selected"].is_u64());
    player.screenshot("odds");
    if device == Device::Keys {
        player.press(Key::Char('e'))
    } else {
        player.click("end-turn")
    }
    let next =
        player.wait("the next turn", &|probe| probe["game"]["turn"]["seat"] != probe["seat"]);
    assert!(next["tick"].as_u64().unwrap() < turn["tick"].as_u64().unwrap() + 30 * 20);
}
