//! Two who have no other path play through coturn.

use peercade_tests::{Host, Peer, Process, Server, isolated};

use crate::party::{ROOM, conquest, expect_no_bot, finish, play_on};

pub fn coturn(internet: &Host, flags: &[&str]) -> Process {
    internet
        .coturn(&[&["--use-auth-secret", "--static-auth-secret=open-sesame", "-v"], flags].concat())
}

/// A server that hands out `url`, in which `HOST` stands for its address.
pub fn server(internet: &Host, url: &str, flags: &[&str]) -> Server {
    let url = url.replace("HOST", &internet.address.to_string());
    internet.server(&[&["--turn-url", &url, "--turn-secret", "open-sesame"], flags].concat())
}

/// A host with `flags` and a guest, each of whom can send only to the first host, and nothing that
/// matches the rules `blocked`.
pub fn pair(internet: &Host, server: &Server, flags: &str, blocked: &[&str]) -> [Peer; 2] {
    let [(anns, one), (bobs, other)] = [(); 2].map(|()| internet.behind_router());
    one.block(&[&format!("ip saddr {}", other.address), &format!("ip daddr {}", other.address)]);
    [&one, &other].into_iter().for_each(|router| router.block(blocked));
    let mut ann = anns.peer("Ann", &server.url(), ROOM, flags);
    let mut bob = bobs.peer_by_link("Bob", &ann.link(), "");
    bob.expect_path("Ann", "turn");
    [ann, bob]
}

#[test]
fn two_homes_with_no_direct_path_play_through_coturn() {
    isolated(|internet| {
        let (_coturn, server) = (coturn(internet, &[]), server(internet, "turn:HOST:3478", &[]));
        finish(&mut pair(internet, &server, &conquest(2, 5), &[]));
    });
}

#[test]
fn a_desktop_reaches_turn_over_tcp() {
    isolated(|internet| {
        let _coturn = coturn(internet, &[]);
        let server = server(internet, "turn:HOST:3478?transport=tcp", &[]);
        finish(&mut pair(internet, &server, &conquest(2, 5), &["meta l4proto udp"]));
    });
}

#[test]
fn a_desktop_says_that_it_cannot_reach_turn_over_tls() {
    isolated(|internet| {
        let server = server(internet, "turns:HOST:443", &[]);
        let mut ann = internet.peer("Ann", &server.url(), ROOM, &conquest(2, 5));
        ann.expect_warning("cannot use the TURN server turns:");
        finish([&mut ann, &mut internet.peer("Bob", &server.url(), ROOM, "")]);
    });
}

#[test]
fn a_room_older_than_its_credentials_gets_new_allocations() {
    isolated(|internet| {
        let (first, server) =
            (coturn(internet, &[]), server(internet, "turn:HOST:3478", &["--turn-seconds", "6"]));
        let peers = pair(internet, &server, &conquest(2, 600), &[]);
        play_on(&peers[0], 10);
        expect_no_bot(&peers);
        drop(first);
        let mut second = coturn(internet, &[]);
        second.wait_for("new channels", |it| {
            it.stdout().contains("CHANNEL_BIND processed, success").then_some(())
        });
        play_on(&peers[0], 2);
    });
}
