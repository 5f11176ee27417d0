//! Past a limit comes a refusal that names it, and everybody else is served as before.

use std::io::Read;

use serde_json::json;
use tokio_tungstenite::tungstenite::Message;

use crate::rig::Server;

#[test]
fn a_full_room_refuses_and_another_does_not() {
    let server = Server::start(&["--max-room-peers", "1"]);
    let mut ann = server.join("ONE");
    assert!(!server.call("ONE", &[]).expect_refusal("room is full"));
    ann.expect_quiet();
    server.join("TWO").expect_quiet();
    server.expect_metric("peercade_refusals_total{reason=\"RoomFull\"} 1");
}

#[test]
fn a_full_server_refuses_new_rooms_and_then_new_peers() {
    let server = Server::start(&["--max-rooms", "1", "--max-peers", "2"]);
    let _ann = server.join("ONE");
    assert!(server.call("TWO", &[]).expect_refusal("another room"));
    let mut bob = server.join("ONE");
    assert!(server.call("ONE", &[]).expect_refusal("server is full"));
    bob.expect_quiet();
}

#[test]
fn a_bad_message_ends_only_its_senders_connection() {
    let server = Server::start(&["--max-message-bytes", "1000"]);
    let mut ann = server.join("ROOM");
    for (message, words) in [
        (Message::text("{\"Signal\":{\"rece"), "not a matchbox signal"),
        (Message::binary(vec![0, 1, 2]), "not a matchbox signal"),
        (Message::text("x".repeat(1001)), "larger than"),
    ] {
        let mut bob = server.join("ROOM");
        let id = bob.id.clone();
        bob.socket.send(message).unwrap();
        bob.expect_refusal(words);
        assert_eq!(ann.read(), json!({"NewPeer": id}));
        assert_eq!(ann.read(), json!({"PeerLeft": id}));
    }
    ann.expect_quiet();
}

#[test]
fn a_peer_may_send_only_so_many_messages() {
    let server = Server::start(&["--max-messages-per-minute", "2"]);
    let mut ann = server.join("ROOM");
    ann.expect_quiet();
    ann.expect_quiet();
    ann.signal(&ann.id.clone(), "one more");
    ann.expect_refusal("Too many messages");
}

#[test]
fn behind_a_proxy_each_address_has_its_own_limits() {
    let limits = ["--max-address-connections", "1", "--max-joins-per-minute", "2"];
    let server = Server::start(&[&["--trusted-proxy", "127.0.0.1"][..], &limits].concat());
    let from = |address| server.call("ROOM", &[("x-forwarded-for", address)]);
    let _ann = from("192.0.2.1").admitted();
    from("192.0.2.1").expect_refusal("Too many players");
    from("192.0.2.1").expect_refusal("Too many attempts");
    from("192.0.2.2").admitted().expect_quiet();
}

#[test]
fn a_forwarded_address_from_a_stranger_changes_nothing() {
    let server = Server::start(&["--max-joins-per-minute", "1"]);
    let from = |address| server.call("ROOM", &[("x-forwarded-for", address)]);
    from("192.0.2.1").admitted();
    from("192.0.2.2").expect_refusal("Too many attempts");
}

#[test]
fn a_silent_peer_is_dropped_and_one_that_answers_pings_stays() {
    let server = Server::start(&["--idle-seconds", "3"]);
    let mut no_request = server.tcp();
    let (mut ann, silent) = (server.join("ROOM"), server.join("ROOM"));
    ann.read();
    // Reading is what answers the pings.
    assert_eq!(ann.read(), json!({"PeerLeft": silent.id}));
    ann.expect_quiet();
    server.expect_metric("peercade_refusals_total{reason=\"Idle\"} 1");
    assert_eq!(no_request.read(&mut [0]).unwrap(), 0);
}

#[test]
fn an_address_may_hold_only_so_many_http_connections() {
    let server = Server::start(&["--max-address-connections", "1"]);
    let _held = server.tcp();
    assert_eq!(server.tcp().read(&mut [0]).unwrap(), 0);
}
