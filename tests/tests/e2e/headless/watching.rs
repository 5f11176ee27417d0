//! Spectators.

use peercade_tests::isolated;

use crate::party::{ROOM, checkpoints, conquest, expect_seat, finish, maze, play, play_on, timed};

#[test]
fn a_late_spectator_freezes_loses_its_source_and_still_sees_the_end() {
    isolated(|host| {
        let server = host.server(&[]);
        let [mut ann, mut bob, mut cleo] = play([host; 3], &server.url(), &maze(3, 28));
        let mut dev = host.peer("Dev", &server.url(), ROOM, "--spectate");
        assert!(timed("joining to watch", || dev.expect("started"))["seat"].is_null());
        dev.expect("checkpoint");

        dev.process.signal("STOP");
        timed("ten seconds of play", || play_on(&cleo, 10));
        assert_eq!(cleo.all("left").len(), 0);
        dev.process.signal("CONT");

        // Whichever of the two fed Dev, it is gone.
        for (seat, player) in [&mut ann, &mut bob].into_iter().enumerate() {
            player.process.signal("KILL");
            expect_seat(&mut cleo, "left", seat);
        }
        finish([&mut cleo, &mut dev]);
        let played = checkpoints(&cleo);
        assert!(checkpoints(&dev).iter().all(|(tick, hash)| played[tick] == *hash));
    });
}

#[test]
fn eight_spectators_watch_one_match() {
    isolated(|host| {
        let server = host.server(&[]);
        let mut players = play([host; 2], &server.url(), &conquest(2, 15));
        let watch = |number| host.peer(&format!("Fan{number}"), &server.url(), ROOM, "--spectate");
        let mut fans: Vec<_> = (0..8).map(watch).collect();
        timed("fourteen seconds of play", || finish(players.iter_mut().chain(&mut fans)));
        assert_eq!(players[0].all("left").len(), 0);
    });
}
