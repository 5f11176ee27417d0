//! A room on a LAN outlives the game that served it.

use peercade_signaling::LanBrowser;
use peercade_tests::{Host, Peer, isolated, wait_for};

use crate::party::{NAMES, conquest, expect_seat, play_on, timed};

/// Three who play, on `machines`. The first serves the room, at the link that is given too.
fn playing(machines: [&Host; 3]) -> ([Peer; 3], String) {
    let mut ann = machines[0].peer_serving("Ann", "lan", &conquest(3, 600));
    let link = ann.link();
    let [bob, mut cleo] = [1, 2].map(|seat| {
        let mut guest = machines[seat].peer_by_link(NAMES[seat], &link, "");
        assert_eq!(guest.link(), link);
        guest
    });
    cleo.expect("checkpoint");
    ([ann, bob, cleo], link)
}

#[test]
fn the_next_game_takes_over_and_its_link_lets_players_return_and_newcomers_in() {
    isolated(|host| {
        let machines = [(); 3].map(|()| host.neighbour());
        let ([ann, mut bob, mut cleo], old) = playing(machines.each_ref());
        drop(ann);
        let link = timed("the takeover", || {
            cleo.expect_new_link(&format!("{}:3000", machines[1].address))
        });
        assert_eq!(bob.expect_new_link(&link), link);
        let browser = LanBrowser::start().unwrap();
        wait_for("the listing", || browser.rooms().iter().find(|room| room.link == link).map(drop));
        drop(cleo);
        let mut cleo = machines[2].peer_by_link("Cleo", &old, "");
        assert_eq!(cleo.expect("started")["seat"], 2);
        let mut dev = host.peer_by_link("Dev", &link, "");
        dev.expect("checkpoint");

        // The first game comes back, and those who never knew its address find it too.
        let mut ann = machines[0].peer_serving("Ann", "lan", &conquest(3, 600));
        assert_eq!(ann.link(), old);
        expect_seat(&mut bob, "rejoined", 0);
        bob.expect_new_link(&old);
        dev.expect_path("Ann", "direct");
        play_on(&dev, 2);
    });
}

#[test]
fn on_one_machine_each_game_keeps_its_port_and_its_seat_when_it_restarts() {
    isolated(|host| {
        let ([ann, mut bob, mut cleo], old) = playing([host; 3]);
        drop(ann);
        let link = bob.expect_new_link(":3001/");
        cleo.expect_new_link(&link);
        drop(bob);
        let mut bob = host.peer_by_link("Bob", &old, "");
        assert_eq!((bob.link(), bob.expect("started")["seat"].take()), (link, 1.into()));
        let mut ann = host.peer_serving("Ann", "lan", &conquest(3, 600));
        assert_eq!((ann.link(), ann.expect("started")["seat"].take()), (old, 0.into()));
    });
}
