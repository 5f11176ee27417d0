//! Getting into a room, or being told why not.

use std::net::{TcpListener, UdpSocket};

use peercade_tests::{Upgrade, isolated};
use serde_json::{Value, json};

use super::guest::Guest;
use crate::party::{NAMES, ROOM, conquest, failure, finish, play, timed};

#[test]
fn a_code_is_forgiven_its_case_and_spaces_but_not_a_wrong_letter() {
    isolated(|host| {
        let url = host.server(&[]);
        let mut ann = host.peer("Ann", &url.url(), ROOM, &conquest(2, 2));
        ann.expect("joined");
        let wrong =
            timed("a wrong code", || failure(&mut host.peer("Eve", &url.url(), "K7QMX3PF", "")));
        assert!(wrong.contains("check the code"), "{wrong}");
        let mut bob = host.peer("Bob", &url.url(), " k7qm x3pd ", "");
        timed("joining", || bob.expect("joined"));
        finish([&mut ann, &mut bob]);
        assert_eq!(bob.all("warning"), [] as [Value; 0]);
    });
}

#[test]
fn a_server_that_is_absent_silent_or_something_else_is_named() {
    isolated(|host| {
        let (_server, _silent) = (host.server(&[]), TcpListener::bind("127.0.0.1:3001").unwrap());
        let mut attempts = [
            ("ws://127.0.0.1:3002/ws", "127.0.0.1:3002/ws: Connection refused"),
            ("ws://127.0.0.1:3001/ws", "does not answer"),
            ("ws://127.0.0.1:3000/elsewhere", "ends in /ws"),
            ("wss://127.0.0.1:3000/ws", "(wss://127.0.0.1:3000/ws: "),
        ]
        .map(|(url, words)| (host.peer("Ann", url, ROOM, &conquest(2, 2)), words));
        timed("no server", || {
            for (peer, words) in &mut attempts {
                let complaint = failure(peer);
                assert!(complaint.contains(*words), "{complaint}");
            }
        });
    });
}

#[test]
fn a_proxy_that_passes_no_websocket_is_told_from_a_stopped_server() {
    isolated(|host| {
        let server = host.server(&[]);
        let urls = [Upgrade::Cut, Upgrade::Ignored, Upgrade::Stripped]
            .map(|upgrade| format!("ws://{}/ws", server.behind_proxy(upgrade)));
        let complaints = || {
            urls.each_ref()
                .map(|url| host.peer("Bob", url, ROOM, ""))
                .map(|mut it| failure(&mut it))
        };
        for complaint in complaints() {
            assert!(complaint.contains("blocks WebSockets; try another network"), "{complaint}");
        }
        drop(server);
        for complaint in complaints() {
            assert!(complaint.contains("it has stopped"), "{complaint}");
        }
    });
}

#[test]
fn a_link_that_a_chat_program_has_changed_leads_into_the_room() {
    isolated(|host| {
        let server = host.server(&[]);
        let mut ann = host.peer("Ann", &server.url(), ROOM, &conquest(8, 2));
        ann.expect("joined");
        let page = server.page();
        let links = [
            format!("{page}?fbclid=x#{ROOM}"),
            format!("{page}#{ROOM}?fbclid=x"),
            format!("{page}%23{ROOM}"),
            format!("Come [here]({page}#\u{200b}{ROOM}), quick!"),
        ];
        for (link, name) in links.iter().zip(&NAMES[1..]) {
            assert_eq!(host.peer_by_link(name, link, "").link(), server.link(ROOM));
        }
    });
}

#[test]
fn a_full_room_says_so() {
    isolated(|host| {
        let server = host.server(&["--max-room-peers", "1"]);
        let mut ann = host.peer("Ann", &server.url(), ROOM, &conquest(2, 2));
        ann.expect("joined");
        let complaint =
            timed("a full room", || failure(&mut host.peer("Bob", &server.url(), ROOM, "")));
        assert!(complaint.contains("full"), "{complaint}");
    });
}

#[test]
fn a_machine_without_a_multicast_route_plays() {
    isolated(|host| {
        let server = host.server(&[]);
        host.sh("ip route delete default");
        finish(&mut play([host; 2], &server.url(), &conquest(2, 2)));
    });
}

#[test]
fn a_dead_stun_server_is_named_and_keeps_nobody_on_the_lan_waiting() {
    isolated(|host| {
        let server = host.server(&["--no-stun"]);
        let dead = UdpSocket::bind((host.address, 0)).unwrap();
        let stun = format!("stun:{}", dead.local_addr().unwrap());
        let mut ann =
            host.peer("Ann", &server.url(), ROOM, &format!("{} --ice {stun}", conquest(2, 6)));
        ann.expect("joined");
        let mut bob = host.peer("Bob", &server.url(), ROOM, &format!("--ice {stun}"));
        timed("joining past a dead STUN server", || bob.expect("joined"));
        assert!(bob.expect("warning")["text"].as_str().unwrap().contains(&stun));
        finish([&mut ann, &mut bob]);
    });
}

#[test]
fn a_guest_whose_signals_make_no_sense_costs_the_others_nothing() {
    isolated(|host| {
        let server = host.server(&[]);
        let mut guest = Guest::enter(&server);
        let mut ann = host.peer("Ann", &server.url(), ROOM, &conquest(2, 3));
        let anns_id = guest.expect("NewPeer");
        let cut_off = "v=0\r\nm=application 9 UDP/DTLS/SCTP webrtc-datachannel\r\na=ice-uf";
        let hollow = "v=0\r\nm=application \r\na=ice-ufrag:\r\na=ice-pwd:\r\na=fingerprint:\r\n";
        for data in [
            json!(null),
            json!({"Offer": "from another program"}),
            json!({"Call": [1, {"Answer": "to nothing"}]}),
            json!({"Call": [2, {"Offer": cut_off}]}),
            json!({"Call": [3, {"Offer": hollow}]}),
            json!({"Call": [3, {"IceCandidate": "{"}]}),
        ] {
            guest.signal(&anns_id, &data);
        }
        ann.expect("joined");
        let mut bob = host.peer("Bob", &server.url(), ROOM, "");
        finish([&mut ann, &mut bob]);
        assert_eq!(ann.process.stderr(), "");
    });
}
