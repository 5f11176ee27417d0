//! Two who cannot reach each other play through a third, over real WebRTC.

use peercade_tests::isolated;

use crate::party::{conquest, expect_no_bot, finish, maze, play, play_on};

#[test]
fn two_behind_symmetric_nats_and_a_third_finish_a_match_with_no_turn_and_no_bot() {
    isolated(|internet| {
        let (relay, _stun) = (internet.relay(7000), internet.coturn(&["--stun-only"]));
        let [anns, bobs] = [(); 2].map(|()| internet.behind_symmetric_nat());
        let mut ann = anns.peer_on_relays("Ann", &relay.url, &internet.stun_url(), &maze(3, 15));
        let link = ann.link();
        let mut cleo = internet.neighbour().peer_by_link("Cleo", &link, "");
        cleo.expect("joined");
        let mut peers = [ann, bobs.peer_by_link("Bob", &link, ""), cleo];

        assert_eq!(finish(&mut peers)["counts"], true);
        expect_no_bot(&peers);
        for (peer, name, via) in [(0, "Bob", "player"), (1, "Ann", "player"), (1, "Cleo", "direct")]
        {
            peers[peer].expect_path(name, via);
        }
    });
}

#[test]
fn a_pair_goes_through_a_third_while_its_link_is_blocked_and_then_directly_again() {
    isolated(|host| {
        let (server, machines) = (host.server(&[]), [(); 3].map(|()| host.neighbour()));
        let mut peers = play(machines.each_ref(), &server.url(), &conquest(3, 600));
        let other = machines[1].address;
        machines[0].block(&[&format!("ip saddr {other}"), &format!("ip daddr {other}")]);
        peers[0].expect_path("Bob", "player");
        play_on(&peers[1], 5);
        machines[0].unblock();
        peers[0].expect_path("Bob", "direct");
        play_on(&peers[1], 2);
        assert!(peers.iter().all(|peer| peer.all("desync").is_empty()));
    });
}

#[test]
fn a_guest_who_loses_udp_goes_on_through_the_hosts_socket_until_it_is_back() {
    isolated(|host| {
        let (mut ann, bobs) =
            (host.peer_serving("Ann", "lan", &conquest(2, 600)), host.neighbour());
        let mut bob = bobs.peer_by_link("Bob", &ann.link(), "");
        bob.expect("checkpoint");
        bob.expect_path("Ann", "direct");
        bobs.block(&["meta l4proto udp"]);
        ann.expect_path("Bob", "socket");
        play_on(&bob, 3);
        bobs.unblock();
        bob.expect_path("Ann", "direct");
        play_on(&bob, 2);
    });
}
