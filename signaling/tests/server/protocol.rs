//! Introductions, signals, resuming and STUN.

use std::net::UdpSocket;

use serde_json::json;

use crate::rig::{PATIENCE, SECRET, Server};

#[test]
fn peers_are_introduced_exchange_signals_and_are_told_who_left() {
    let server = Server::start(&[]);
    let (mut ann, mut bob) = (server.join("ROOM"), server.join("ROOM"));
    assert_eq!(ann.read(), json!({"NewPeer": bob.id}));

    let offer = json!({"Offer": "v=0\r\n\"猫\""});
    ann.socket.send("\"KeepAlive\"".into()).unwrap();
    ann.signal(&bob.id, offer.clone());
    assert_eq!(bob.read(), json!({"Signal": {"sender": ann.id, "data": offer}}));

    drop(bob.socket);
    assert_eq!(ann.read(), json!({"PeerLeft": bob.id}));
}

#[test]
fn no_news_and_no_signal_crosses_between_rooms() {
    let server = Server::start(&[]);
    let (mut ann, mut bob) = (server.join("ONE"), server.join("TWO"));
    bob.signal(&ann.id, "psst");
    bob.expect_quiet();
    ann.expect_quiet();
}

#[test]
fn case_and_spaces_in_a_code_are_forgiven() {
    let server = Server::start(&[]);
    let (mut ann, bob) = (server.join("ABC123"), server.join("%20abc123%20"));
    assert_eq!(ann.read(), json!({"NewPeer": bob.id}));
    assert!(!server.call("%3Cb%3E", &[]).expect_refusal("room code"));
    assert!(!server.call(&"A".repeat(65), &[]).expect_refusal("room code"));
}

#[test]
fn an_empty_room_is_freed() {
    let server = Server::start(&["--max-rooms", "1"]);
    let ann = server.join("ONE");
    server.expect_metric("peercade_rooms 1");
    drop(ann);
    server.expect_metric("peercade_rooms 0");
    server.expect_metric("peercade_peers 0");
    server.join("TWO").expect_quiet();
}

#[test]
fn a_resumed_connection_takes_the_old_ones_id_and_place() {
    let server = Server::start(&["--max-room-peers", "2"]);
    let mut ann = server.join("ROOM");
    let (old, _) = server.resume("ROOM", SECRET);
    let (mut new, welcome) = server.resume("ROOM", SECRET);
    assert_eq!(new.id, old.id);
    assert_eq!(welcome["peers"], 1);
    old.expect_refusal("newer connection");

    assert_eq!(ann.read(), json!({"NewPeer": new.id}));
    assert_eq!(ann.read(), json!({"NewPeer": new.id}));
    ann.expect_quiet();
    new.expect_quiet();
    server.expect_metric("peercade_peers 2");
}

#[test]
fn an_id_outlives_the_server_and_belongs_to_one_secret() {
    let id = |secret| Server::start(&[]).resume("ROOM", secret).0.id;
    assert_eq!(id(SECRET), id(SECRET));
    assert_ne!(id(SECRET), id(&SECRET.replace('0', "1")));
    Server::start(&[]).call("ROOM?resume=12", &[]).expect_refusal("secret");
}

#[test]
fn the_welcome_names_a_stun_server_that_answers() {
    let server = Server::start(&[]);
    let room = format!("ROOM?resume={SECRET}");
    let welcome = server.call(&room, &[("host", "play.example:443")]).read();
    let url = format!("stun:play.example:{}", server.address.port());
    let ice = json!({"urls": [url], "username": null, "credential": null});
    assert_eq!(welcome, json!({"Welcome": {"peers": 0, "ice": ice}}));

    let socket = UdpSocket::bind("127.0.0.1:0").unwrap();
    socket.set_read_timeout(Some(PATIENCE)).unwrap();
    socket.send_to(b"not STUN", server.address).unwrap();
    socket.send_to(b"\x00\x01\x00\x00\x21\x12\xa4\x42twelve bytes", server.address).unwrap();
    let mut answer = [0; 100];
    socket.recv(&mut answer).unwrap();
    let port = u16::from_be_bytes([answer[26], answer[27]]) ^ 0x2112;
    assert_eq!(port, socket.local_addr().unwrap().port());
    server.expect_metric("peercade_stun_answers_total 1");
}

#[cfg(unix)]
#[test]
fn a_shutdown_tells_everyone_to_come_back_and_nobody_that_a_peer_left() {
    let mut server = Server::start(&[]);
    let (mut ann, bob) = (server.join("ROOM"), server.join("ROOM"));
    ann.read();
    let kill = format!("kill -TERM {}", server.process.id());
    std::process::Command::new("sh").args(["-c", &kill]).status().unwrap();
    assert!(bob.expect_refusal("shutting down"));
    assert!(ann.expect_refusal("shutting down"));
    assert!(server.process.wait().unwrap().success());
}
