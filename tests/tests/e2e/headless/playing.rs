//! Whole matches, and players who vanish from them and come back.

use std::process::Command;

use peercade_tests::{isolated, program, scratch};
use serde_json::Value;

use crate::party::{ROOM, checkpoints, conquest, expect_seat, finish, maze, play, play_on, timed};

#[test]
fn eight_players_finish_a_conquest_with_one_hash() {
    isolated(|host| {
        let server = host.server(&[]);
        let flags = "--host --humans 8 --game conquest --seed 1 \
                     --set territories=20 --set round_limit=5 --set bot_pace=fast";
        let mut peers = timed("eight joining", || play([host; 8], &server.url(), flags));
        let result = timed("the match", || finish(&mut peers));
        assert_eq!(result["finished"], true);
        assert!(peers.iter().all(|peer| checkpoints(peer) == checkpoints(&peers[0])));
    });
}

#[test]
fn peers_with_several_players_each_fill_the_seats_and_one_that_is_killed_gets_all_of_its_own_back()
{
    isolated(|host| {
        let (server, flags) = (host.server(&[]), format!("{} --local-players 2", maze(6, 15)));
        let mut ann = host.peer("Ann", &server.url(), ROOM, &flags);
        ann.expect("joined");
        let mut bob = host.peer("Bob", &server.url(), ROOM, "--local-players 4");
        assert_eq!(bob.expect("started")["seat"], 2);
        bob.expect("checkpoint");
        drop(bob);
        let left = [2, 3, 4, 5].map(|seat| expect_seat(&mut ann, "left", seat));
        let mut bob = host.peer("Bob", &server.url(), ROOM, "--local-players 4");
        let back = [2, 3, 4, 5].map(|seat| expect_seat(&mut ann, "rejoined", seat));
        assert_eq!((left, back), ([left[0]; 4], [back[0]; 4]));
        let result = finish([&mut ann, &mut bob]);
        assert_eq!(
            (result["scores"].as_array().unwrap().len(), &result["counts"]),
            (6, &true.into())
        );
    });
}

#[test]
fn every_game_is_played_in_the_other_sync_mode_too() {
    isolated(|host| {
        let server = host.server(&[]);
        let games = [
            ("duel", "rollback"),
            ("conquest", "rollback"),
            ("maze", "lockstep"),
            ("atoms", "lockstep"),
        ];
        let rooms = games.map(|(game, mode)| {
            let flags = format!("--host --humans 2 --game {game} --mode {mode} --max-ticks 100");
            let mut ann = host.peer("Ann", &server.url(), game, &flags);
            ann.expect("joined");
            (game, [ann, host.peer("Bob", &server.url(), game, "")])
        });
        for (game, mut peers) in rooms {
            let result = finish(&mut peers);
            assert_eq!((&result["game"], &result["ticks"]), (&game.into(), &100.into()));
        }
    });
}

#[test]
fn a_host_that_is_killed_gets_its_seat_back_and_the_whole_replay() {
    isolated(|host| {
        let (server, flags) = (host.server(&[]), maze(4, 20));
        let [ann, mut others @ ..] = play([host; 4], &server.url(), &flags);

        ann.process.signal("KILL");
        timed("from the kill until all have confirmed a new checkpoint", || {
            timed("of which until a bot has the seat", || {
                others.iter_mut().for_each(|peer| _ = expect_seat(peer, "left", 0));
            });
            others.iter_mut().for_each(|peer| _ = peer.expect("checkpoint"));
        });
        drop(ann);

        let file = scratch().join("match.replay");
        let flags = format!("{flags} --record {}", file.display());
        let mut ann = timed("from the restart until the host has its seat", || {
            let mut ann = host.peer("Ann", &server.url(), ROOM, &flags);
            expect_seat(&mut ann, "started", 0);
            others.iter_mut().for_each(|peer| _ = expect_seat(peer, "rejoined", 0));
            ann
        });
        let result = finish(others.iter_mut().chain([&mut ann]));

        let replay =
            Command::new(program("peercade-cli")).args(["replay", "--json"]).arg(file).output();
        let replayed: Value = serde_json::from_slice(&replay.unwrap().stdout).unwrap();
        assert_eq!(replayed["hash"], result["hash"]);
    });
}

#[test]
fn a_stranger_of_the_same_name_does_not_get_the_seat() {
    isolated(|host| {
        let server = host.server(&[]);
        let [mut ann, bob] = play([host; 2], &server.url(), &conquest(2, 12));
        drop(bob);
        expect_seat(&mut ann, "left", 1);
        std::fs::remove_dir_all(scratch().join("Bob")).unwrap();
        let mut stranger = host.peer("Bob", &server.url(), ROOM, "");
        finish([&mut ann, &mut stranger]);
        assert!(stranger.all("started").iter().all(|event| event["seat"].is_null()));
        assert_eq!(ann.all("rejoined").len(), 0);
    });
}

#[test]
fn a_bot_steers_for_a_frozen_player_until_it_thaws() {
    isolated(|host| {
        let server = host.server(&[]);
        let [mut ann, mut bob, mut cleo] = play([host; 3], &server.url(), &maze(3, 15));
        cleo.process.signal("STOP");
        timed("from the freeze until a bot steers", || expect_seat(&mut ann, "left", 2));
        play_on(&ann, 4);
        cleo.process.signal("CONT");
        timed("from the thaw until the seat is back", || expect_seat(&mut ann, "rejoined", 2));
        finish([&mut ann, &mut bob, &mut cleo]);
    });
}
