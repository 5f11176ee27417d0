//! How soon a link leads into a room. Each part prints a table of docs/performance.md.
//!
//! The parts are written as tests because [`isolated`] needs a test's name to run it by.
#![cfg(target_os = "linux")]

use std::collections::BTreeMap;
use std::time::{Duration, Instant};
use std::{fs, thread};

use peercade_tests::tables::{heading, percentiles};
use peercade_tests::{Host, Page, Peer, Player, Server, isolated};
use serde_json::json;

const ROUNDS: usize = 5;
/// For a browser to finish starting, or caching what it has compiled.
const SETTLE: Duration = Duration::from_secs(3);

/// The seconds that each kind of work has taken.
#[derive(Default)]
struct Times(BTreeMap<String, Vec<f64>>);

impl Times {
    fn take(&mut self, what: String, work: impl FnOnce()) {
        thread::sleep(SETTLE);
        let began = Instant::now();
        work();
        self.0.entry(what).or_default().push(began.elapsed().as_secs_f64());
    }

    fn print(self, title: &str) {
        heading(&format!("| {title} | median | slowest |"));
        for (what, seconds) in self.0 {
            let [median, slowest] = percentiles(seconds, [50, 100]);
            println!("| {what} | {median:.2} s | {slowest:.2} s |");
        }
    }
}

fn open_room(host: &Host, server: &Server, round: usize) -> (String, Peer) {
    let room = format!("ROOM{round}");
    let mut ann = host.peer("Ann", &server.url(), &room, "--host --humans 2 --game conquest");
    ann.expect("joined");
    (server.link(&room), ann)
}

#[test]
fn a_page() {
    isolated(|host| {
        let (server, mut times) = (host.server(&[]), Times::default());
        let lines = [("LAN", -1), ("20 Mbit/s", 20_000_000 / 8)].repeat(ROUNDS);
        for (round, (line, bytes_per_s)) in lines.into_iter().enumerate() {
            let ((link, mut ann), mut bob) =
                (open_room(host, &server, round), host.chromium("Bob"));
            let limit = json!({
                "offline": false, "latency": 0,
                "downloadThroughput": bytes_per_s, "uploadThroughput": -1,
            });
            bob.cdp("Network.enable", json!({}));
            bob.cdp("Network.emulateNetworkConditions", limit);
            for visit in ["first", "second"] {
                bob.call(
                    "browsingContext.navigate",
                    json!({"url": "about:blank", "wait": "complete"}),
                );
                times.take(format!("from a link to the lobby, {visit} visit, {line}"), || {
                    bob.open(&link);
                    bob.wait_screen("lobby");
                });
            }
            bob.click("ready");
            ann.expect("checkpoint");
            times.take(format!("from a reload to the seat, {line}"), || {
                bob.reload();
                bob.wait("play", &|it| {
                    it["seat"] == 1 && it["tick"].as_u64() > Some(0) && it["hold"].is_null()
                });
            });
        }
        times.print("Chromium");
    });
}

#[test]
fn the_desktop() {
    isolated(|host| {
        let (server, mut times) = (host.server(&[]), Times::default());
        for round in 0..ROUNDS {
            let (link, _ann) = open_room(host, &server, round);
            times.take("from starting the program to the lobby".into(), || {
                host.desktop("Bob", &link).wait_screen("lobby");
            });
        }
        times.print("desktop");
    });
}

/// As the server sends it.
#[test]
fn download() {
    isolated(|host| {
        let server = host.server(&[]);
        let folder = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../dist/web")).unwrap();
        let names = folder.map(|file| file.unwrap().file_name().into_string().unwrap());
        let names =
            Vec::from_iter(names.filter_map(|name| Some(name.strip_suffix(".br")?.to_owned())));
        heading("| every file of the page | size |");
        for (name, encoding) in [("brotli, over HTTPS", "br"), ("gzip, over plain HTTP", "gzip")] {
            let size = |file: &String| {
                let request = ureq::get(server.page() + file).header("accept-encoding", encoding);
                request.call().map_or(0, |mut it| it.body_mut().read_to_vec().unwrap().len())
            };
            println!("| {name} | {:.2} MB |", names.iter().map(size).sum::<usize>() as f64 / 1e6);
        }
    });
}
