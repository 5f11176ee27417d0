//! Plain matchbox sockets. The server must serve them, and a test of a fault fails once matchbox has
//! lost that fault: its workaround in the transport's `matchbox` module can then go.

use std::thread;
use std::time::Duration;

use matchbox_socket::{PeerId, RtcIceServerConfig, WebRtcSocket};
use peercade_tests::{Server, isolated, wait_for};
use serde_json::json;
use tokio::runtime::Runtime;
use tokio::task::JoinHandle;

use super::guest::Guest;
use crate::party::ROOM;

/// A socket in the room, and the task that runs it.
fn enter(runtime: &Runtime, server: &Server) -> (WebRtcSocket, JoinHandle<()>) {
    let (socket, messages) = WebRtcSocket::builder(format!("{}/{ROOM}", server.url()))
        .ice_server(RtcIceServerConfig { urls: vec![], username: None, credential: None })
        .add_reliable_channel()
        .build();
    (socket, runtime.spawn(async { messages.await.unwrap_or_default() }))
}

/// Two linked sockets, and what the first calls the second.
fn pair(runtime: &Runtime, server: &Server) -> (WebRtcSocket, WebRtcSocket, PeerId) {
    let [mut ann, bob] = [(); 2].map(|()| enter(runtime, server).0);
    let (to_bob, _) = wait_for("a link", || ann.update_peers().pop());
    (ann, bob, to_bob)
}

#[test]
fn an_unmodified_matchbox_socket_connects_through_the_server() {
    isolated(|host| {
        let (server, runtime) = (host.server(&[]), Runtime::new().unwrap());
        let (mut ann, mut bob, to_bob) = pair(&runtime, &server);
        ann.channel_mut(0).send(b"hello".to_vec().into(), to_bob);
        let (from, packet) = wait_for("a packet", || bob.channel_mut(0).receive().pop());
        assert_eq!((Some(from), &packet[..]), (ann.id(), &b"hello"[..]));
    });
}

#[test]
fn matchbox_still_names_public_stun_servers_by_default() {
    assert!(!RtcIceServerConfig::default().urls.is_empty());
}

#[test]
fn matchbox_still_panics_on_a_malformed_offer() {
    isolated(|host| {
        let (server, runtime) = (host.server(&[]), Runtime::new().unwrap());
        let mut guest = Guest::enter(&server);
        let (_ann, task) = enter(&runtime, &server);
        let ann = guest.expect("NewPeer");
        guest.signal(&ann, &json!({"Offer": "no session description"}));
        wait_for("the socket to end", || task.is_finished().then_some(()));
        assert!(runtime.block_on(task).is_err_and(|error| error.is_panic()));
    });
}

#[test]
fn matchbox_still_loses_a_large_message() {
    isolated(|host| {
        let (server, runtime) = (host.server(&[]), Runtime::new().unwrap());
        let (mut ann, mut bob, to_bob) = pair(&runtime, &server);
        for bytes in [(64 << 10) + 1, 1] {
            ann.channel_mut(0).send(vec![0; bytes].into(), to_bob);
        }
        let first = wait_for("a packet", || bob.channel_mut(0).receive().into_iter().next());
        assert_eq!(first.1.len(), 1);
    });
}

#[test]
fn matchbox_still_waits_for_an_answer_that_never_comes() {
    /// Longer than the transport gives a handshake.
    const WAIT: Duration = Duration::from_secs(11);
    isolated(|host| {
        let (server, runtime) = (host.server(&[]), Runtime::new().unwrap());
        let (mut ann, task) = enter(&runtime, &server);
        wait_for("an id", || ann.id());
        let mut guest = Guest::enter(&server);
        assert!(guest.expect("Signal")["data"]["Offer"].is_string());
        thread::sleep(WAIT);
        assert!(!task.is_finished() && ann.update_peers().is_empty());
    });
}
