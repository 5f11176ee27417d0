//! What the real clients cost. Each part prints a table of docs/performance.md.
//!
//! The parts are written as tests because [`isolated`] needs a test's name to run it by.
#![cfg(target_os = "linux")]

use std::collections::BTreeMap;
use std::time::{Duration, Instant};
use std::{fs, thread};

use peercade_tests::tables::{heading, percentiles};
use peercade_tests::{Browser, Conditions, Host, Page, Peer, Player, Server, isolated};
use serde_json::json;

const WATCH: Duration = Duration::from_secs(20);
/// For what a change of screen sets off to die down.
const SETTLE: Duration = Duration::from_secs(10);
/// Each game at its fullest: what it is called, and its flags.
const SCENES: [(&str, &str); 6] = [
    ("home screen", ""),
    ("Duel", "duel --bots hard,hard"),
    ("Maze, 4", "maze --bots hard,hard,hard,hard"),
    ("Atoms, 4", "atoms --bots hard,hard,hard,hard --set level=6"),
    ("Conquest 60, 4", "conquest --bots medium,medium,medium,medium --set bot_pace=fast"),
    (
        "Conquest 240, 8",
        "conquest --bots hard,hard,hard,hard,hard,hard,hard,hard --set bot_pace=fast \
         --set territories=240 --set terrain=on --set power_ups=on",
    ),
];

#[test]
fn frames_and_memory() {
    isolated(|host| {
        heading(
            "| scene | triangles | median frame | of that, upload | 95th percentile | most memory |",
        );
        for (scene, game) in SCENES {
            let game =
                if game.is_empty() { "" } else { &format!("--players 0 --seed 1 --game {game}") };
            let mut ann = host.desktop("Ann", &format!("--size 1280x720 {game}"));
            let (began, mut frames) = (Instant::now(), Vec::new());
            let mut seen = ann.probe()["frame"].take();
            while began.elapsed() < WATCH {
                let mut probe = ann.wait("a frame", &|probe| probe["frame"] != seen);
                let [work, upload, triangles] =
                    ["work_us", "upload_us", "triangles"].map(|key| probe[key].as_f64().unwrap());
                frames.push([(work + upload) / 1000.0, upload / 1000.0, triangles]);
                seen = probe["frame"].take();
            }
            let column = |at: usize| Vec::from_iter(frames.iter().map(|frame| frame[at]));
            let [median, high] = percentiles(column(0), [50, 95]);
            let [[upload], [triangles]] = [1, 2].map(|at| percentiles(column(at), [50]));
            let megabytes = peak_kilobytes(ann.process.id()) * 1024 / 1_000_000;
            println!(
                "| {scene} | {triangles} | {median:.2} ms | {upload:.2} ms | {high:.2} ms | {megabytes} MB |"
            );
        }
    });
}

fn peak_kilobytes(process: u32) -> u64 {
    let status = fs::read_to_string(format!("/proc/{process}/status")).unwrap();
    let (_, rest) = status.split_once("VmHWM:").unwrap();
    rest.split_whitespace().next().unwrap().parse().unwrap()
}

/// The same scenes on a page, which is a guest of a headless host. Those two take two bots' seats.
#[test]
fn frames_on_a_slow_page() {
    const SLOWDOWN: u32 = 4;
    const NOTE_FRAMES: &str = "void (window.frames_ms = [], Object.defineProperty(window, 'peercadeProbe', {
        set: (report) => frames_ms.push((({ work_us, upload_us }) => work_us + upload_us)(JSON.parse(report)) / 1000),
    }))";
    isolated(|host| {
        let server = host.server(&[]);
        heading("| scene | median frame | 95th percentile | slowest |");
        for (room, (scene, game)) in SCENES.into_iter().enumerate() {
            let (mut bob, room) = (host.chromium("Bob"), format!("ROOM{room}"));
            bob.resize(1280, 720, 1.0);
            let _ann = if game.is_empty() {
                bob.open(&server.page());
                bob.wait_screen("home");
                None
            } else {
                let (name, rest) = game.split_once(" --bots ").unwrap();
                let (bots, settings) = rest.split_once(' ').unwrap_or((rest, ""));
                let bots = bots.splitn(3, ',').nth(2).map(|bots| format!("--bots {bots}"));
                let flags = format!("--game {name} {} {settings}", bots.unwrap_or_default());
                Some(play_with(host, &server, &room, &mut bob, &flags))
            };
            bob.cdp("Emulation.setCPUThrottlingRate", json!({ "rate": SLOWDOWN }));
            bob.eval(NOTE_FRAMES);
            thread::sleep(WATCH);
            let frames: Vec<f64> = serde_json::from_value(bob.eval("frames_ms")).unwrap();
            let [median, high, most] = percentiles(frames, [50, 95, 100]);
            println!("| {scene} | {median:.1} ms | {high:.1} ms | {most:.0} ms |");
        }
    });
}

/// Has `guest` play in a new room with these `flags`, and gives its host.
fn play_with(host: &Host, server: &Server, room: &str, guest: &mut Browser, flags: &str) -> Peer {
    let mut ann =
        host.peer("Ann", &server.url(), room, &format!("--host --humans 2 --seed 1 {flags}"));
    ann.expect("joined");
    guest.open(&server.link(room));
    guest.click("ready");
    ann.expect("checkpoint");
    ann
}

/// From a key event in the X server until a pixel of the player's flask has moved there.
#[test]
fn key_to_window() {
    isolated(|host| {
        heading("| match | median | 95th percentile |");
        for (round_trip_ms, name) in
            [(None, "offline"), (Some(10), "at 10 ms"), (Some(150), "at 150 ms")]
        {
            let server = host.server(&[]);
            let (mut ann, _others) = match round_trip_ms {
                None => (host.desktop("Solo", "--game atoms --seed 1 --players 1 --fps 60"), None),
                Some(round_trip_ms) => {
                    let (machine, conditions) =
                        (host.neighbour(), Conditions::new(2 * round_trip_ms, 0));
                    let uplink = machine.uplink(conditions);
                    let flags = "--create --game atoms --seed 1 --fps 60 --server";
                    let mut ann = host.desktop(
                        &format!("Ann{round_trip_ms}"),
                        &format!("{flags} {}", server.url()),
                    );
                    let link = ann.wait_screen("lobby")["link"].take();
                    let bob = machine.peer_by_link("Bob", link.as_str().unwrap(), "--level hard");
                    ann.wait("her guest", &|probe| probe["links"][0].is_object());
                    thread::sleep(SETTLE);
                    ann.click("start");
                    (ann, Some((bob, uplink, machine)))
                }
            };
            ann.wait("play", &|probe| probe["tick"].as_u64() > Some(30));
            let printed = ann.xlib(include_str!("key_to_window.py"));
            let [median, high] =
                percentiles(printed.lines().map(|ms| ms.parse().unwrap()).collect(), [50, 95]);
            println!("| Atoms, {name} | {median:.0} ms | {high:.0} ms |");
        }
    });
}

#[test]
fn at_rest() {
    isolated(|host| {
        let server = host.server(&[]);
        heading("| client | share of a core |");
        let open = |room, flags| {
            let mut ann = host.peer(
                "Ann",
                &server.url(),
                room,
                &format!("--host --humans 4 --seed 1 {flags}"),
            );
            ann.expect("joined");
            [
                ann,
                host.peer("Cy", &server.url(), room, ""),
                host.peer("Di", &server.url(), room, ""),
            ]
        };
        for (room, game) in [("ROOM1", "Conquest"), ("ROOM2", "Maze")] {
            let mut peers = open(room, format!("--game {game} --level hard"));
            let mut bob = host.desktop(room, &format!("{} --fps 60", server.link(room)));
            bob.wait_screen("lobby");
            if game == "Conquest" {
                print_share("desktop, in a lobby of four", "peercade");
                bob.set_minimised(true);
                print_share("desktop, minimised there", "peercade");
                bob.set_minimised(false);
            }
            bob.click("ready");
            peers[0].expect("checkpoint");
            bob.set_minimised(true);
            print_share(&format!("desktop, minimised in {game} of four"), "peercade");
        }
        for (room, game) in [("ROOM3", "Conquest"), ("ROOM4", "Maze")] {
            let (mut peers, mut bob) =
                (open(room, format!("--game {game} --level hard")), host.chromium("Bob"));
            if game == "Conquest" {
                print_share("Chromium, with an empty tab", "chromium");
            }
            bob.open(&server.link(room));
            bob.wait_screen("lobby");
            if game == "Conquest" {
                print_share("Chromium, in a lobby of four", "chromium");
                bob.click_at(1.0, 1.0);
                print_share("Chromium, there with its music", "chromium");
                bob.hide();
                print_share("Chromium, hidden there", "chromium");
                bob.show();
            }
            bob.click("ready");
            peers[0].expect("checkpoint");
            bob.hide();
            print_share(&format!("Chromium, hidden in {game} of four"), "chromium");
        }
    });
}

/// Prints the processor time that the processes called `name` take, as a share of the time.
fn print_share(what: &str, name: &str) {
    const TICKS_PER_SECOND: f64 = 100.0;
    let ticks = || -> BTreeMap<String, f64> {
        let stats = fs::read_dir("/proc")
            .unwrap()
            .flat_map(|it| fs::read_to_string(it.unwrap().path().join("stat")));
        let own = |stat: String| {
            let (process, fields) = stat.split_once(&format!(" ({name}) "))?;
            let user_and_system = fields.split(' ').skip(11).take(2);
            Some((process.to_owned(), user_and_system.map(|it| it.parse::<f64>().unwrap()).sum()))
        };
        stats.filter_map(own).collect()
    };
    thread::sleep(SETTLE);
    let before = ticks();
    thread::sleep(WATCH);
    let used: f64 =
        ticks().iter().map(|(process, ticks)| ticks - before.get(process).unwrap_or(&0.0)).sum();
    assert!(!before.is_empty(), "no process is called {name}");
    println!("| {what} | {:.1}% |", 100.0 * used / TICKS_PER_SECOND / WATCH.as_secs_f64());
}
