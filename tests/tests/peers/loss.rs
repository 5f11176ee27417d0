//! Links that lose and reorder packets.

use peercade_tests::{Browser, Conditions, Host, Peer, Player, Uplink, isolated, wait_for};
use serde_json::Value;

use crate::party::{NAMES, ROOM, checkpoints, conquest, finish, maze, play};

/// Whether the figures of a link show a fault.
type Shows = fn(&Value) -> bool;

/// Each fault alone, with the figure that must show it. A reliable channel hides the first or
/// turns it into the second, and an ordered one hides the second.
const FAULTS: [(Conditions, Shows); 2] = [
    (Conditions::new(10, 20), |link| {
        link["loss_percent"].as_u64() >= Some(10) && link["reordered_percent"] == 0
    }),
    (Conditions { jitter_ms: 150, ..Conditions::new(10, 0) }, |link| {
        link["reordered_percent"].as_u64() >= Some(5)
    }),
];

/// Waits until `peer` reports that what `sender` sends `shows` a fault.
#[track_caller]
fn expect_link(peer: &Peer, sender: &str, shows: Shows) {
    wait_for(&format!("the fault on the link from {sender}"), || {
        peer.all("stats").iter().find(|link| link["name"] == sender && shows(link)).map(drop)
    });
}

fn set_all<'a>(uplinks: impl IntoIterator<Item = &'a Uplink>, conditions: Conditions) {
    uplinks.into_iter().for_each(|uplink| uplink.set(conditions));
}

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

fn drops_and_reorders_each_way_with(host: &Host, mut bob: Browser) {
    let (server, machine) = (host.server(&[]), host.neighbour());
    let uplinks = [host, &machine].map(|host| host.uplink(Conditions::default()));
    let mut ann = machine.peer("Ann", &server.url(), ROOM, &(conquest(2, 600) + " --stats"));
    ann.expect("joined");
    bob.open(&server.link(ROOM));
    bob.click("ready");
    ann.expect("checkpoint");
    let name = ann.expect("stats")["name"].take();
    for (conditions, shows) in FAULTS {
        set_all(&uplinks, conditions);
        expect_link(&ann, name.as_str().unwrap(), shows);
        bob.wait("the fault on the link from Ann", &|probe| shows(&probe["links"][0]));
    }
}

#[test]
fn the_unreliable_channel_drops_and_reorders_each_way_with_chromium() {
    isolated(|host| drops_and_reorders_each_way_with(host, host.chromium("Bob")));
}

#[test]
fn the_unreliable_channel_drops_and_reorders_each_way_with_firefox() {
    isolated(|host| drops_and_reorders_each_way_with(host, host.firefox("Bob")));
}
