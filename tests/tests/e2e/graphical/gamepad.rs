//! The whole game by gamepad alone, through a stand-in for the browser's Gamepad API.

use peercade_tests::{Browser, Page, Player, isolated, wait_for};
use serde_json::{Value, json};

const PAD: &str = "window.pad = {
        id: 'Pad', index: 0, connected: true, mapping: 'standard', axes: [0, 0, 0, 0],
        buttons: Array.from({ length: 17 }, () => ({ pressed: false, value: 0 })),
    };
    window.pads = [pad];
    window.polls = 0;
    navigator.getGamepads = () => (polls++, pads);";
// Buttons in the standard mapping.
const SOUTH: u8 = 0;
const EAST: u8 = 1;
const NORTH: u8 = 3;
const START: u8 = 9;
const UP: u8 = 12;
const DOWN: u8 = 13;
const LEFT: u8 = 14;
const RIGHT: u8 = 15;

#[test]
fn a_gamepad_alone_starts_plays_and_leaves_each_game() {
    isolated(|host| {
        let (server, mut ann) = (host.server(&[]), host.chromium("Ann"));
        ann.preload(PAD);
        ann.open(&server.page());
        let games: [(_, fn(&mut Browser)); 4] =
            [("duel", duel), ("maze", maze), ("atoms", atoms), ("conquest", conquest)];
        for (game, play) in games {
            choose(&mut ann, &format!("play-{game}"));
            choose(&mut ann, "start");
            ann.wait("play", &|probe| probe["tick"].as_u64() > Some(0) && probe["hold"].is_null());
            play(&mut ann);
            ann.screenshot(game);
            press(&mut ann, START);
            choose(&mut ann, "leave");
            ann.wait_screen("home");
        }
        choose(&mut ann, "settings");
        ann.wait_screen("settings");
        press(&mut ann, EAST);
        ann.wait_screen("home");
    });
}

#[test]
fn a_second_player_joins_an_online_room_with_a_free_pad_and_steers_and_reacts_with_it() {
    isolated(|host| {
        let server = host.server(&[]);
        let mut bob = host.peer("Bob", &server.url(), "ABCDEF", "--host --humans 3 --game atoms");
        bob.expect("joined");
        let mut ann = host.chromium("Ann");
        ann.preload(PAD);
        ann.open(&server.link("ABCDEF"));
        ann.wait_screen("lobby");
        press(&mut ann, NORTH);
        ann.wait("a third player", &|probe| probe["players"] == json!(["Bob", "Ann", "Ann 2"]));
        ann.click("ready");
        let ships =
            ann.wait("play", &|probe| probe["tick"].as_u64() > Some(0))["game"]["ships"].take();

        ann.eval(&format!("pad.buttons[{LEFT}] = {{ pressed: true, value: 1 }}"));
        let moved = ann.wait("a ship to move", &|probe| probe["game"]["ships"][2] != ships[2]);
        assert_eq!(moved["game"]["ships"][1], ships[1]);
        ann.eval(&format!("pad.buttons[{NORTH}] = {{ pressed: true, value: 1 }}"));
        ann.locate("emote-0");
        press(&mut ann, EAST);
        let is_said = "announcements.textContent.includes('Ann 2: Love it')";
        wait_for("the emote", || (ann.eval(is_said) == true).then_some(()));
    });
}

#[test]
fn a_match_waits_for_an_unplugged_pad_and_the_other_pad_keeps_its_player() {
    isolated(|host| {
        let (server, mut ann) = (host.server(&[]), host.chromium("Ann"));
        ann.preload(PAD);
        ann.preload("pads.push({ ...structuredClone(pad), id: 'Other', index: 1 })");
        ann.open(&server.page());
        choose(&mut ann, "play-maze");
        ann.click("at-this-screen-more");
        ann.click("start");
        ann.wait("play", &|probe| probe["game"]["playing"] == true);

        ann.eval("pads[0] = null");
        ann.wait_text("Plug in a gamepad for Player 2");
        ann.wait("the pause", &|probe| probe["hold"] == "Suspended");
        ann.screenshot("unplugged");
        ann.click("go-on");
        let row = |probe: &Value, seat: usize| number(&probe["game"]["tiles"][seat][1]);
        let before = ann.wait("play", &|probe| probe["hold"].is_null());
        ann.eval("pads[1].axes[1] = -1");
        let after = ann.wait("a turn upwards", &|probe| row(probe, 0) < row(&before, 0));
        assert_eq!(row(&after, 1), row(&before, 1));

        ann.eval("(window.other = pads[1], pads[1] = null)");
        ann.wait("the pause", &|probe| probe["hold"] == "Suspended");
        ann.eval("pads[1] = other");
        ann.wait("play", &|probe| probe["screen"] == "match" && probe["hold"].is_null());
    });
}

/// A field that the probe must have. As an `Option`, a missing one would be less than any number.
#[track_caller]
fn number(field: &Value) -> u64 {
    field.as_u64().expect("the probe lacks the field")
}

fn duel(player: &mut Browser) {
    let turn = player.wait("her turn", &|probe| probe["game"]["default"].is_string());
    // At least one of the four ways is open.
    for way in [UP, DOWN, LEFT, RIGHT] {
        press(player, way);
        press(player, SOUTH);
    }
    let acts = |probe: &Value| number(&probe["game"]["acts"]);
    let moved = player.wait("the move", &|probe| acts(probe) != acts(&turn));
    assert!(number(&moved["tick"]) < 30 * 20, "the turn clock moved for her");
}

fn maze(player: &mut Browser) {
    let row = |probe: &Value| number(&probe["game"]["tiles"][0][1]);
    let start = row(&player.probe());
    player.eval("pad.axes[1] = -1");
    player.wait("a turn upwards", &|probe| row(probe) < start);
    player.eval("pad.axes[1] = 0");
}

fn atoms(player: &mut Browser) {
    let ammo = |probe: &Value| number(&probe["game"]["ammo"]);
    let full = ammo(&player.probe());
    press(player, EAST);
    player.wait("a round spent", &|probe| ammo(probe) < full);
}

fn conquest(player: &mut Browser) {
    player.wait_text("Pick one of your territories");
    press(player, RIGHT);
    press(player, SOUTH);
    player.wait("the selection", &|probe| probe["game"]["selected"].is_u64());
}

/// Moves the selection to the widget `id`, and chooses it.
#[track_caller]
fn choose(player: &mut Browser, id: &str) {
    const MOST_STEPS: usize = 20;
    for _ in 0..MOST_STEPS {
        let (x, y) = player.locate(id);
        let selected = player.wait("a selection", &|it| it["selected"].is_string());
        let selected = selected["selected"].as_str().unwrap();
        if selected == id {
            return press(player, SOUTH);
        }
        let (from_x, from_y) = player.locate(selected);
        let way = match ((y - from_y).abs() > 20.0, y < from_y, x < from_x) {
            (true, true, _) => UP,
            (true, false, _) => DOWN,
            (false, _, true) => LEFT,
            (false, _, false) => RIGHT,
        };
        press(player, way);
    }
    panic!("the D-pad does not lead to `{id}`");
}

/// Holds a button until the page has seen it, lets it go, and waits for the frames that act on it.
/// The page asks more often than it draws, so however slow that is, the button does not repeat.
fn press(player: &mut Browser, button: u8) {
    player.eval(&format!(
        "(async () => {{
            for (const pressed of [true, false]) {{
                pad.buttons[{button}] = {{ pressed, value: Number(pressed) }};
                for (const seen = polls; polls === seen; ) await new Promise((go) => setTimeout(go));
            }}
            for (const _ of [1, 2]) {{
                peercadeEngine.ask_for_frame();
                await new Promise(requestAnimationFrame);
            }}
        }})()"
    ));
}
