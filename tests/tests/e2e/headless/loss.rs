//! Links that lose and reorder packets.

use peercade_tests::{Conditions, Peer, isolated, wait_for};

use crate::faults::{FAULTS, expect_link, set_all};
use crate::party::{NAMES, ROOM, checkpoints, conquest, finish, maze, play};

#[test]
fn a_match_under_heavy_loss_drops_no_seat_and_ends_with_one_hash() {
    isolated(|host| {
        let server = host.server(&[]);
        let machines = [(); 4].map(|()| host.neighbour());
        let uplinks = machines.each_ref().map(|machine| machine.uplink(Conditions::new(10, 5)));
        let mut peers = play(machines.each_ref(), &server.url(), &maze(4, 12));
        set_all(&uplinks, Conditions::new(10, 20));
        assert_eq!(finish(&mut peers)["ticks"], 12 * 60);
        for peer in &peers {
            assert!(peer.all("left").is_empty() && peer.all("desync").is_empty());
            assert_eq!(checkpoints(peer), checkpoints(&peers[0]));
        }
    });
}

#[test]
fn a_connection_to_the_server_that_gets_no_answer_is_overtaken_by_another() {
    isolated(|host| {
        let (server, machine) = (host.server(&[]), host.neighbour());
        // The first two connections never get through, however often TCP repeats their first packet.
        machine.sh("nft 'table ip first { set lost { type inet_service; flags dynamic; size 2; }
                chain out { type filter hook output priority 0;
                    tcp flags syn add @lost { tcp sport }; tcp sport @lost drop; }; }'");
        machine.peer("Ann", &server.url(), ROOM, &conquest(2, 2)).expect("joined");
        assert!(machine.sh("nft list set ip first lost").contains(','), "two were lost");
    });
}

#[test]
fn the_unreliable_channel_drops_and_reorders_each_way_between_desktops() {
    isolated(|host| {
        let server = host.server(&[]);
        let machines = [(); 4].map(|()| host.neighbour());
        // Links are made without delay, where their two ends are most likely to race.
        let uplinks = machines.each_ref().map(|machine| machine.uplink(Conditions::default()));
        let peers: [Peer; 4] = std::array::from_fn(|seat| {
            let flags = if seat == 0 { maze(4, 600) } else { String::new() };
            let flags = format!("{flags} --stats");
            let mut peer = machines[seat].peer(NAMES[seat], &server.url(), ROOM, &flags);
            peer.expect("joined");
            peer
        });
        wait_for("the match", || peers[0].all("checkpoint").pop());
        for (conditions, shows) in FAULTS {
            set_all(&uplinks, conditions);
            for (peer, name) in peers.iter().zip(NAMES) {
                let senders = NAMES[..peers.len()].iter().filter(|&&sender| sender != name);
                senders.for_each(|sender| expect_link(peer, sender, shows));
            }
        }
    });
}
