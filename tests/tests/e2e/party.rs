//! What these tests do over and over.

use std::collections::BTreeMap;
use std::time::Instant;

use peercade_tests::{Host, Peer, wait_for};
use serde_json::Value;

pub const ROOM: &str = "K7QMX3PD";
pub const NAMES: [&str; 8] = ["Ann", "Bob", "Cleo", "Dev", "Eve", "Finn", "Gus", "Hana"];

/// The host's flags for a real-time match of `humans` that lasts `seconds`.
pub fn maze(humans: usize, seconds: u32) -> String {
    format!("--host --humans {humans} --game maze --seed 1 --max-ticks {}", 60 * seconds)
}

/// The host's flags for a turn-based match of `humans` that lasts `seconds`.
pub fn conquest(humans: usize, seconds: u32) -> String {
    format!("--host --humans {humans} --game conquest --seed 1 --max-ticks {}", 20 * seconds)
}

/// Starts a player on each of `machines`, seated in that order, and waits until all are playing.
/// The first hosts, with `flags`.
pub fn play<const N: usize>(machines: [&Host; N], url: &str, flags: &str) -> [Peer; N] {
    let mut peers = std::array::from_fn(|seat| {
        let mut peer =
            machines[seat].peer(NAMES[seat], url, ROOM, if seat == 0 { flags } else { "" });
        peer.expect("joined");
        peer
    });
    for (seat, peer) in peers.iter_mut().enumerate() {
        assert_eq!(peer.expect("started")["seat"], seat);
        peer.expect("checkpoint");
    }
    peers
}

/// Waits for the next `event` about `seat`, and gives its tick.
#[track_caller]
pub fn expect_seat(peer: &mut Peer, event: &str, seat: usize) -> u64 {
    loop {
        let found = peer.expect(event);
        if found["seat"] == seat {
            return found["tick"].as_u64().unwrap();
        }
    }
}

/// Waits until `peer` has confirmed this many more seconds.
#[track_caller]
pub fn play_on(peer: &Peer, seconds: usize) {
    let wanted = peer.all("checkpoint").len() + seconds;
    wait_for("more play", || (peer.all("checkpoint").len() >= wanted).then_some(()));
}

/// Waits for the match's end, which must be the same for all, and gives the result.
#[track_caller]
pub fn finish<'a>(peers: impl IntoIterator<Item = &'a mut Peer>) -> Value {
    let results: Vec<_> = peers.into_iter().map(Peer::finish).collect();
    assert!(results.iter().all(|result| *result == results[0]), "{results:#?}");
    results[0].clone()
}

/// Checks that no bot has had anybody's seat.
#[track_caller]
pub fn expect_no_bot<'a>(peers: impl IntoIterator<Item = &'a Peer>) {
    assert!(peers.into_iter().all(|peer| peer.all("left").is_empty()), "a bot took a seat");
}

/// The status and the `Location` with which `url` answers the test's own machine.
pub fn status(url: &str) -> Result<(u16, Option<String>), ureq::Error> {
    let request = ureq::get(url).config().max_redirects(0).http_status_as_error(false).build();
    let response = request.call()?;
    let location = response.headers().get("location").map(|it| it.to_str().unwrap().to_owned());
    Ok((response.status().as_u16(), location))
}

/// The hash of each whole second so far, by tick.
pub fn checkpoints(peer: &Peer) -> BTreeMap<u64, Value> {
    let entry = |event: Value| (event["tick"].as_u64().unwrap(), event["hash"].clone());
    peer.all("checkpoint").into_iter().map(entry).collect()
}

/// Waits for a failure, and gives its one line.
#[track_caller]
pub fn failure(peer: &mut Peer) -> String {
    assert_eq!(peer.process.wait().code(), Some(1));
    let complaint = peer.process.stderr();
    assert_eq!(complaint.lines().count(), 1, "{complaint}");
    complaint
}

/// Does `work`, and prints how long it took.
pub fn timed<T>(what: &str, work: impl FnOnce() -> T) -> T {
    let began = Instant::now();
    let outcome = work();
    println!("{:.2} s: {what}", began.elapsed().as_secs_f32());
    outcome
}
