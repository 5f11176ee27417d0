//! A person plays a turn of Conquest by clicking, against a peer over WebRTC.

use peercade_tests::{Host, Page, Peer, Player, Server, isolated, wait_for};
use serde_json::{Value, json};

const ROOM: &str = "ABCDEF";
const MATCH: &str = "--host --humans 2 --game conquest --level easy --seed 3 \
                     --set territories=40 --set turn_time=180 --set bot_pace=fast";

#[test]
fn a_browser_is_told_of_its_turn_and_plays_it_by_clicking() {
    isolated(|host| {
        let (server, peer) = open_room(host, "lockstep");
        let mut bob = host.chromium("Bob");
        bob.open(&server.link(ROOM));
        join_and_await_turn(&mut bob);
        assert!(bob.eval("document.title").as_str().unwrap().starts_with("Your turn"));
        play_turn(&mut bob, &peer);
    });
}

#[test]
fn a_window_plays_a_turn_by_clicking_under_rollback() {
    isolated(|host| {
        let (server, peer) = open_room(host, "rollback");
        let mut bob = host.desktop("Bob", &server.link(ROOM));
        join_and_await_turn(&mut bob);
        play_turn(&mut bob, &peer);
    });
}

#[test]
fn a_newcomer_is_given_tips_and_orders_in_secret_while_the_others_do() {
    isolated(|host| {
        let (server, _peer) = open_room(host, "lockstep --set simultaneous=on");
        let mut bob = host.chromium("Bob");
        bob.open(&server.link(ROOM));
        bob.click("ready");
        let start = bob.wait_text("This land is yours");
        let (seat, from) = (start["seat"].clone(), start["game"]["lit"][0].as_u64().unwrap());
        let to = pick(&mut bob, from)["game"]["lit"][0].as_u64().unwrap();
        bob.click(&format!("territory-{to}"));
        let ordered = bob.wait_text("Your orders stay secret");
        assert_eq!(land(&ordered, to), json!([null, 5]));
        bob.screenshot("secret-orders");

        bob.click("menu");
        bob.click("hide-tips");
        bob.click("end-turn");
        let next = bob.wait("the next round", &|probe| {
            assert!(!probe["texts"].to_string().contains("Now everyone's first order"));
            probe["game"]["turn"]["round"] == 2
        });
        assert_eq!(land(&next, to)[0], seat);
    });
}

#[test]
fn under_fog_at_one_screen_the_match_stands_while_the_screen_changes_hands() {
    isolated(|host| {
        let mut ann = host.desktop("Ann", "--game conquest --players 2 --set fog=on");
        for _ in 0..2 {
            let waiting = ann.wait("the clock stopped", &|probe| probe["hold"] == "Suspended");
            assert!(waiting["game"]["turn"]["ticks_left"].as_u64() > Some(40 * 20));
            // A press straight after the turn has begun is taken for a double click.
            std::thread::sleep(std::time::Duration::from_secs(1));
            ann.click("show-my-map");
            let tick = waiting["tick"].as_u64().unwrap();
            ann.wait("the clock running", &|probe| probe["tick"].as_u64() > Some(tick + 20));
            ann.click("end-turn");
        }
    });
}

fn open_room(host: &Host, mode: &str) -> (Server, Peer) {
    let server = host.server(&[]);
    let mut peer = host.peer("Ann", &server.url(), ROOM, &format!("{MATCH} --mode {mode}"));
    peer.expect("joined");
    (server, peer)
}

fn join_and_await_turn(player: &mut dyn Player) {
    player.click("ready");
    player.locate("end-turn");
}

/// Takes a neutral territory, moves troops into it, and ends the turn.
fn play_turn(player: &mut dyn Player, peer: &Peer) {
    let start = player.wait_text("Pick one of your territories");
    let (seat, round) = (start["seat"].clone(), start["game"]["turn"]["round"].clone());
    let from = start["game"]["lit"][0].as_u64().unwrap();
    let picked = pick(player, from);
    let mut lit = picked["game"]["lit"].as_array().unwrap().iter().filter_map(Value::as_u64);
    let to = lit.find(|&id| land(&picked, id) == json!([null, 5])).unwrap();
    player.wait_text("100%");

    player.click(&format!("territory-{to}"));
    let taken = player.wait("the conquest", &|probe| land(probe, to) == json!([seat, 6]));
    assert_eq!(land(&taken, from), json!([seat, 5]));
    player.screenshot("conquest");

    pick(player, from);
    player.click("move");
    player.wait_text("Pick where the troops");
    player.click(&format!("territory-{to}"));
    player.click("send");
    let moved = player.wait("the move", &|probe| land(probe, to) == json!([seat, 10]));
    assert_eq!(land(&moved, from), json!([seat, 1]));

    // A press straight after Send is taken for a double click.
    let tick = moved["tick"].as_u64().unwrap();
    player.wait("half a second", &|probe| probe["tick"].as_u64() > Some(tick + 10));
    player.click("end-turn");
    let next = player.wait("the next turn", &|probe| {
        probe["game"]["turn"]["seat"] == seat && probe["game"]["turn"]["round"] != round
    });

    let [tick, hash] =
        [0, 1].map(|at| next["checkpoints"].as_array().unwrap().last().unwrap()[at].clone());
    let theirs = wait_for("the peer's checkpoint", || {
        peer.events().into_iter().find(|it| it["event"] == "checkpoint" && it["tick"] == tick)
    });
    assert_eq!(theirs["hash"], hash);
}

fn pick(player: &mut dyn Player, id: u64) -> Value {
    player.click(&format!("territory-{id}"));
    player.wait("the selection", &|probe| probe["game"]["selected"] == id)
}

/// The owner and the troops, as drawn.
fn land(probe: &Value, id: u64) -> Value {
    probe["game"]["lands"][id as usize].clone()
}
