//! A client that stops reading or sending holds little, and not for long.

use std::io::{self, Read, Write};
use std::time::Duration;
use std::{fs, thread};

use serde_json::json;
use tempfile::TempDir;

use crate::rig::{Server, eventually};

const GET: &str = "GET / HTTP/1.1\r\nconnection: close\r\n\r\n";
/// More than any system's socket buffers hold.
const PAGE_BYTES: u64 = 64 << 20;

fn serve_large_page(flags: &[&str]) -> (Server, TempDir) {
    let web = TempDir::new().unwrap();
    fs::File::create(web.path().join("index.html")).unwrap().set_len(PAGE_BYTES).unwrap();
    (Server::start(&[&["--web", web.path().to_str().unwrap()], flags].concat()), web)
}

/// Sends large signals to a peer that does not read, and as many to one that does, until the
/// first is dropped.
fn flood_until_dropped(high_limit: &str, low_limit: &str) {
    let server = Server::start(&[
        high_limit,
        low_limit,
        "--max-queue=65535",
        "--max-messages-per-minute=100000",
        "--idle-seconds=600",
    ]);
    let (slow, mut prompt) = (server.join("ROOM"), server.join("ROOM"));
    let data = "x".repeat(16_000);
    let left = (0..2000).find_map(|_| {
        prompt.signal(&slow.id, &*data);
        prompt.signal(&prompt.id.clone(), &*data);
        prompt.read().get("PeerLeft").cloned()
    });
    assert_eq!(left, Some(slow.id));
    server.expect_metric("peercade_refusals_total{reason=\"TooSlow\"} 1");
    server.expect_metric("peercade_queued_bytes 0");
    server.expect_metric("peercade_peers 1");
}

#[test]
fn a_peer_that_does_not_read_is_dropped_at_its_own_limit() {
    flood_until_dropped("--max-total-queue-bytes=999999999", "--max-queue-bytes=100000");
}

#[test]
fn a_peer_that_does_not_read_is_dropped_at_the_limit_for_all() {
    flood_until_dropped("--max-queue-bytes=999999999", "--max-total-queue-bytes=100000");
}

#[test]
fn the_largest_message_fits_the_smallest_queue() {
    let flags = ["--max-message-bytes=100000", "--max-queue-bytes=1", "--max-total-queue-bytes=1"];
    let server = Server::start(&flags);
    let mut ann = server.join("ROOM");
    let envelope = json!({"Signal": {"receiver": ann.id, "data": ""}}).to_string();
    let data = "x".repeat(100_000 - envelope.len());
    ann.signal(&ann.id.clone(), &*data);
    assert_eq!(ann.read()["Signal"]["data"], data);
}

#[test]
fn pongs_do_not_pile_up_for_a_peer_that_does_not_read() {
    let server = Server::start(&["--max-messages-per-minute=9999999", "--idle-seconds=600"]);
    let mut ann = server.join("ROOM");
    // A mask of zeros changes nothing.
    let ping = [&[0x89, 0x80 | 125][..], &[0; 4 + 125]].concat();
    ann.socket.get_mut().write_all(&ping.repeat(100_000)).unwrap();
    ann.signal(&ann.id.clone(), "x".repeat(1000));
    server.expect_metric("peercade_refusals_total{reason=\"TooSlow\"} 1");
}

#[test]
fn a_silent_peer_is_dropped_before_a_connection_that_fell_silent_later() {
    let server = Server::start(&["--idle-seconds=3"]);
    let _silent = server.join("ROOM");
    thread::sleep(Duration::from_millis(500));
    // The server's own clock ends this one, so a busy machine delays both alike.
    assert_eq!(server.tcp().read(&mut [0]).unwrap(), 0);
    let metrics = String::from_utf8(server.get("/metrics", &[]).into_body()).unwrap();
    assert!(metrics.contains("{reason=\"Idle\"} 1"), "{metrics}");
}

#[test]
fn a_download_that_is_not_read_is_dropped() {
    let (server, _web) = serve_large_page(&["--idle-seconds=1"]);
    let stream = server.send(GET);
    eventually("the server resets the connection", || stream.0.take_error().unwrap().is_some());
}

#[test]
fn a_download_with_pauses_is_dropped_only_below_the_least_rate() {
    let fetch = |rate, part| {
        let (server, _web) = serve_large_page(&["--idle-seconds=1", rate]);
        let mut stream = server.send(GET);
        let mut total = 0;
        while let Ok(bytes @ 1..) = io::copy(&mut (&mut stream).take(part), &mut io::sink()) {
            total += bytes;
            thread::sleep(Duration::from_millis(150));
        }
        total
    };
    assert!(fetch("--min-bytes-per-second=1000", 4 << 20) > PAGE_BYTES);
    assert!(fetch("--min-bytes-per-second=4000000000", 256 << 10) < PAGE_BYTES);
}

#[test]
fn a_request_that_never_ends_is_dropped() {
    let server = Server::start(&["--idle-seconds=1"]);
    for start in ["GET / HTTP/1.1\r\nx: ", "GET /health HTTP/1.1\r\ncontent-length: 9999\r\n\r\n"] {
        let mut stream = server.send(start);
        eventually("the server closes the connection", || stream.write_all(b"x").is_err());
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_crowd_of_downloads_shares_a_few_threads() {
    let (server, _web) = serve_large_page(&[]);
    let threads = || fs::read_dir(format!("/proc/{}/task", server.process.id())).unwrap().count();
    let before = threads();
    let mut crowd: Vec<_> = (0..100).map(|_| server.send(GET)).collect();
    for stream in &mut crowd {
        stream.read_exact(&mut [0; 100_000]).unwrap();
    }
    assert!(threads() <= before + peercade_signaling::Server::BLOCKING_THREADS);
}
