//! The server goes away, or the network does.

use std::io::{self, Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::thread;

use peercade_tests::isolated;

use crate::party::{ROOM, conquest, expect_seat, finish, maze, play, play_on, timed};

#[test]
fn a_match_outlives_the_server_and_the_room_opens_again_with_it() {
    isolated(|host| {
        let server = host.server(&[]);
        let url = server.url();
        let [mut ann, mut bob, cleo] = play([host; 3], &url, &conquest(3, 16));
        drop(server);
        assert!(ann.expect("warning")["text"].as_str().unwrap().contains(&url));
        drop(cleo);
        expect_seat(&mut ann, "left", 2);
        ann.expect("checkpoint");

        let _server = host.server(&[]);
        let [mut cleo, mut dev] = ["Cleo", "Dev"].map(|name| host.peer(name, &url, ROOM, ""));
        timed("from the server's return to a rejoin", || expect_seat(&mut cleo, "started", 2));
        finish([&mut ann, &mut bob, &mut cleo, &mut dev]);
        assert!(ann.all("left").iter().all(|event| event["seat"] == 2));
    });
}

#[test]
fn a_match_outlives_a_server_that_knows_only_the_matchbox_protocol() {
    isolated(|host| {
        let (server, url) = (host.server(&[]), plain_matchbox_door());
        let [mut ann, mut bob] = play([host; 2], &url, &conquest(2, 10));
        drop(server);
        ann.expect("warning");
        let _server = host.server(&[]);
        let mut cleo = host.peer("Cleo", &url, ROOM, "");
        finish([&mut ann, &mut bob, &mut cleo]);
        assert_eq!(ann.all("left").len(), 0);
    });
}

/// A way into the local server that hides the request to resume. The server then acts like a stock
/// `matchbox_server`: no welcome, no ICE servers, and a new id for each connection.
fn plain_matchbox_door() -> String {
    fn pass(mut from: &TcpStream, mut to: &TcpStream) -> io::Result<()> {
        io::copy(&mut from, &mut to).ok();
        to.shutdown(Shutdown::Both)
    }
    fn serve(mut client: TcpStream) -> io::Result<()> {
        let mut server = TcpStream::connect("127.0.0.1:3000")?;
        let mut request = [0; 2048];
        let length = client.read(&mut request)?;
        let request = String::from_utf8_lossy(&request[..length]);
        assert!(request.contains("?resume="), "{request}");
        server.write_all(request.replace("?resume=", "?unknown=").as_bytes())?;
        thread::scope(|scope| {
            scope.spawn(|| pass(&client, &server));
            pass(&server, &client)
        })
    }
    let door = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("ws://{}/ws", door.local_addr().unwrap());
    thread::spawn(move || {
        door.incoming().flatten().for_each(|it| drop(thread::spawn(|| serve(it))))
    });
    url
}

#[test]
fn a_player_whose_websocket_alone_is_cut_plays_on_and_meets_newcomers_later() {
    isolated(|host| {
        let (server, bobs) = (host.server(&[]), host.neighbour());
        let [mut ann, mut bob] = play([host, &bobs], &server.url(), &conquest(2, 28));
        bobs.block(&["tcp dport 3000", "tcp sport 3000"]);
        bob.expect("warning");
        play_on(&bob, 1);
        assert_eq!(ann.all("left").len(), 0);
        bobs.unblock();

        // Only Bob is left to let her in.
        ann.process.signal("KILL");
        ann.process.wait();
        let mut cleo = host.peer("Cleo", &server.url(), ROOM, "");
        finish([&mut bob, &mut cleo]);
    });
}

#[test]
fn a_player_whose_network_drops_and_returns_at_another_address_gets_the_seat_back() {
    isolated(|host| {
        let (server, cleos) = (host.server(&[]), host.neighbour());
        let [mut ann, mut bob, mut cleo] =
            play([host, host, &cleos], &server.url(), &conquest(3, 24));
        cleos.sh("ip address flush dev eth0");
        timed("from the drop until a bot steers", || expect_seat(&mut ann, "left", 2));
        play_on(&ann, 3);
        cleos.sh("ip address add 10.77.0.99/24 dev eth0; ip route add default via 10.77.0.254");
        timed("from the return until the seat is back", || expect_seat(&mut ann, "rejoined", 2));
        finish([&mut ann, &mut bob, &mut cleo]);
        assert_eq!(cleo.all("left").iter().find(|event| event["seat"] != 2), None);
    });
}

#[test]
fn two_sides_that_both_played_on_end_with_one_history() {
    isolated(|host| {
        let (server, cleos) = (host.server(&[]), host.neighbour());
        let [mut ann, mut bob, mut cleo] =
            play([host, host, &cleos], &server.url(), &conquest(3, 24));
        cleos.block(&["meta l4proto udp"]);
        expect_seat(&mut ann, "left", 2);
        expect_seat(&mut cleo, "left", 0);
        play_on(&cleo, 3);
        cleos.unblock();
        timed("from the healing until the seat is back", || expect_seat(&mut ann, "rejoined", 2));
        finish([&mut ann, &mut bob, &mut cleo]);
    });
}

#[test]
fn when_both_sides_of_a_split_finish_only_that_of_most_players_counts() {
    isolated(|host| {
        let (server, cleos) = (host.server(&[]), host.neighbour());
        let mut peers = play([host, host, &cleos], &server.url(), &conquest(3, 4));
        cleos.block(&["meta l4proto udp"]);
        assert_eq!(
            peers.each_mut().map(|peer| peer.finish()["counts"].take()),
            [true, true, false]
        );
    });
}

#[test]
fn a_peer_that_stays_cut_off_goes_on_with_bots() {
    isolated(|host| {
        let (server, bobs) = (host.server(&[]), host.neighbour());
        let [mut ann, mut bob] = play([host, &bobs], &server.url(), &conquest(2, 5));
        bobs.block(&[""]);
        assert_eq!(ann.finish()["counts"], false);
        assert_eq!(bob.all("left").len(), 0, "he waits, since the fault may be his own");
        expect_seat(&mut bob, "left", 0);
        let result = bob.finish();
        assert_eq!((&result["ticks"], &result["counts"]), (&100.into(), &false.into()));
    });
}

#[test]
fn two_who_have_no_path_are_named_and_play_once_they_have() {
    isolated(|host| {
        // Each reaches only the next, and a path has at most one forwarder.
        let (server, machines) = (host.server(&[]), [(); 4].map(|()| host.neighbour()));
        let [bobs, anns, cleos, devs] = &machines;
        for (machine, others) in [(bobs, [cleos, devs].as_slice()), (anns, &[devs])] {
            for other in others {
                machine.block(&[&format!("ip saddr {}", other.address)]);
            }
        }
        let mut ann = anns.peer("Ann", &server.url(), ROOM, &conquest(4, 2));
        ann.expect("joined");
        let [mut bob, mut cleo, mut dev] = [(bobs, "Bob"), (cleos, "Cleo"), (devs, "Dev")]
            .map(|(machine, name)| machine.peer(name, &server.url(), ROOM, ""));
        let warning = timed("naming the pair", || ann.expect("warning"))["text"].to_string();
        for words in ["Bob", "Dev", "another network would help"] {
            assert!(warning.contains(words), "{warning}");
        }
        anns.unblock();
        dev.expect_path("Bob", "player");
        finish([&mut ann, &mut bob, &mut cleo, &mut dev]);
    });
}

#[test]
fn a_fifth_of_the_packets_may_be_lost() {
    isolated(|host| {
        let (server, bobs) = (host.server(&[]), host.neighbour());
        let [mut ann, mut bob] = play([host, &bobs], &server.url(), &maze(2, 8));
        bobs.block(&["meta l4proto udp numgen inc mod 5 0"]);
        timed("seven seconds of play", || finish([&mut ann, &mut bob]));
    });
}
