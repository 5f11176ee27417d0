//! What the real clients cost. Each part prints a table of docs/performance.md.
//!
//! The parts are written as tests because [`isolated`] needs a test's name to run it by.
#![cfg(target_os = "linux")]

use std::fs;
use std::time::{Duration, Instant};

use peercade_tests::{Host, Page, Peer, Player, Server, isolated};
use serde_json::json;

const ROOM: &str = "ABCDEF";
const WATCH: Duration = Duration::from_secs(20);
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
        println!(
            "\n| scene | triangles | median frame | of that, upload | 95th percentile | most memory |\n|{}",
            " --- |".repeat(6)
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
            let [median, high, upload, triangles] =
                [(0, 50), (0, 95), (1, 50), (2, 50)].map(|(column, percent)| {
                    frames.sort_by(|a, b| a[column].total_cmp(&b[column]));
                    frames[frames.len() * percent / 100][column]
                });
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

#[test]
fn from_link_to_lobby() {
    isolated(|host| {
        let (server, _ann) = open_room(host);
        let link = server.link(ROOM);
        println!("\n| client | from link to lobby |\n| --- | --- |");
        timed("desktop, from starting the program", || {
            host.desktop("Bob", &link).wait_screen("lobby");
        });
        for (line, bytes_per_s) in [("LAN", -1), ("20 Mbit/s", 20_000_000 / 8)] {
            let mut cy = host.chromium("Cy");
            let limit = json!({
                "offline": false, "latency": 0,
                "downloadThroughput": bytes_per_s, "uploadThroughput": -1,
            });
            cy.cdp("Network.enable", json!({}));
            cy.cdp("Network.emulateNetworkConditions", limit);
            for visit in ["first", "second"] {
                cy.call(
                    "browsingContext.navigate",
                    json!({"url": "about:blank", "wait": "complete"}),
                );
                timed(&format!("Chromium, {visit} visit, {line}"), || {
                    cy.open(&link);
                    cy.wait_screen("lobby");
                });
            }
        }
    });
}

fn open_room(host: &Host) -> (Server, Peer) {
    let server = host.server(&[]);
    let mut ann = host.peer("Ann", &server.url(), ROOM, "--host --humans 8 --game conquest");
    ann.expect("joined");
    (server, ann)
}

fn timed(what: &str, work: impl FnOnce()) {
    let began = Instant::now();
    work();
    println!("| {what} | {:.1} s |", began.elapsed().as_secs_f32());
}

#[test]
fn download() {
    let folder = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../dist/web")).unwrap();
    let files: Vec<_> = folder.map(|file| file.unwrap().path()).collect();
    println!("\n| every file of the page | size |\n| --- | --- |");
    for (name, ending) in [("brotli", "br"), ("gzip", "gz")] {
        let packed = files.iter().filter(|file| file.extension().is_some_and(|it| it == ending));
        let bytes: u64 = packed.map(|file| file.metadata().unwrap().len()).sum();
        println!("| {name} | {:.2} MB |", bytes as f64 / 1e6);
    }
}
