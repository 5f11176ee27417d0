//! Two builds that cannot play together say which must update.

use std::time::Duration;

use peercade_rules::GAMES;
use peercade_rules::sticks::Sticks;
use peercade_session::netsim::{Network, Route};
use peercade_session::*;
use peercade_sim::{Game, Info, Simulation};

#[test]
fn a_room_of_the_first_release_is_named_as_the_older() {
    let (now, link) = (Duration::ZERO, LinkId(1));
    let (identity, name) = (Identity::from_secret([2; 32]), "Bo".to_owned());
    let config = Config {
        games: GAMES,
        identity,
        name,
        entry: Entry::Join,
        spectate: false,
        entropy: [0; 32],
    };
    let mut room = Room::new(now, config);
    let hello = include_bytes!("../../../../tests/samples/hello-1.bin").to_vec();
    room.handle(now, NetEvent::Connected(link, Endpoints { here: 2, there: 1 }));
    room.handle(now, NetEvent::Packet(link, Channel::Reliable, hello));
    assert_eq!(room.view(now).status, Status::Closed(Closed::RoomOutdated));
}

#[test]
fn builds_that_differ_only_in_their_bots_do_not_play_together() {
    static OLD: [Game; 1] = [Game::of::<Sticks>()];
    static NEW: [Game; 1] = [Game::earlier::<Sticks>(Info { bots_version: 2, ..Sticks::INFO })];
    for (host, guest, why) in [(&NEW, &OLD, Closed::Outdated), (&OLD, &NEW, Closed::RoomOutdated)] {
        let mut network = Network::new(host, 2, Route::default(), 1);
        network.start(0, Entry::Create);
        network.step(Duration::from_millis(100), |_| {});
        network.start_build(1, Entry::Join, guest);
        (0..100).for_each(|_| network.step(Duration::from_millis(10), |_| {}));
        assert_eq!(network.view(1).unwrap().status, Status::Closed(why));
    }
}
