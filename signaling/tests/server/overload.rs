//! A server with no connection or file to spare says so, and serves again when it has.

use std::io::Read;

use crate::rig::{Server, eventually};

fn expect_unavailable(server: &Server, words: &str) {
    let response = server.get("/", &[]);
    assert_eq!(response.status(), 503);
    assert!(String::from_utf8_lossy(response.body()).contains(words));
}

#[test]
fn past_the_most_http_connections_downloads_are_refused_and_peers_still_join() {
    let server = Server::start(&["--max-http-connections", "1"]);
    let held = server.tcp();
    expect_unavailable(&server, "too many connections");
    let mut ann = server.join("ROOM");
    server.expect_metric("peercade_refusals_total{reason=\"TooManyConnections\"} 1");
    drop(held);
    eventually("it serves again", || server.get("/health", &[]).status() == 200);
    ann.expect_quiet();
}

#[test]
fn a_refused_peer_that_lingers_counts_against_its_address() {
    let server = Server::start(&["--max-address-connections", "1"]);
    let mut refused = server.call("%21", &[]);
    assert!(refused.read()["Refused"].is_object());
    let answer = server.send("GET /health HTTP/1.1\r\n\r\n").read(&mut [0]);
    assert_eq!(answer.unwrap_or(0), 0);
}

// macOS closes a connection that it has no file for, where Linux lets it wait.
#[cfg(target_os = "linux")]
mod open_files {
    use super::*;
    use crate::rig::{PAGE, program_under};

    #[test]
    fn a_low_soft_limit_is_raised() {
        let server = Server::run(&mut program_under("-Sn 64"));
        let mut peers: Vec<_> = (0..80).map(|room| server.join(&room.to_string())).collect();
        peers[0].expect_quiet();
    }

    #[test]
    fn at_the_hard_limit_newcomers_are_refused_until_files_are_free() {
        let server = Server::run(program_under("-n 64").args(["--web", PAGE]));
        let mut peers = Vec::new();
        loop {
            let mut peer = server.call(&peers.len().to_string(), &[]);
            peer.id = peer.read()["IdAssigned"].take();
            if peer.id.is_null() {
                break;
            }
            peers.push(peer);
        }
        // More than there are spare files, and they neither ask nor go.
        let _silent: Vec<_> = (0..40).map(|_| server.tcp()).collect();
        assert!(server.call("ROOM", &[]).expect_refusal("open files"));
        expect_unavailable(&server, "open files");
        peers[0].expect_quiet();

        // One file is enough for a connection, but the page gets a second only by luck.
        peers.pop();
        eventually("one file is free", || server.get("/health", &[]).status() == 200);
        let status = server.get("/", &[]).status();
        assert!(status == 503 || status == 200, "{status}");

        peers.clear();
        eventually("it serves again", || server.get("/", &[]).status() == 200);
        server.join("ROOM").expect_quiet();
        let log = server.into_log();
        for words in ["only 64 files may be open", "refusing new connections: Too many open files"]
        {
            assert_eq!(log.iter().filter(|line| line.contains(words)).count(), 1, "{log:?}");
        }
    }
}
