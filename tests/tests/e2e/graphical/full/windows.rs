//! The programs for Windows, under Wine.

use std::fs;
use std::net::{TcpListener, UdpSocket};

use peercade_tests::{Host, Key, Player, Process, isolated};
use serde_json::Value;

use crate::graphical::profile::samples;
use crate::party::{self, ROOM, expect_no_bot, expect_seat, finish, maze};
use crate::picture::expect_a_picture;

fn cli(host: &Host, args: &[&str]) -> Value {
    let mut process = Process::start("cli", host.program("peercade-cli").arg("--json").args(args));
    assert!(process.wait().success());
    serde_json::from_str(&process.stdout()).unwrap()
}

/// `replay` fails unless every tick has the hash that the sample holds.
#[test]
fn the_sample_replays_give_the_same_hashes_and_bots_play_the_same_match() {
    isolated(|linux| {
        let samples = Vec::from_iter(
            fs::read_dir(samples().join("replays")).unwrap().map(|it| it.unwrap().path()),
        );
        assert!(samples.len() >= 4);
        let replays = samples.iter().map(|sample| vec!["replay", sample.to_str().unwrap()]);
        let games = ["duel", "maze", "atoms", "conquest"];
        let matches =
            games.map(|game| vec!["sim", "--game", game, "--seed", "7", "--max-ticks", "3000"]);
        for args in replays.chain(matches) {
            assert_eq!(cli(&linux.under_wine(), &args), cli(linux, &args), "{args:?}");
        }
    });
}

#[test]
fn a_peer_has_its_seat_back_after_a_crash_and_finishes_a_match_against_linux() {
    isolated(|windows| {
        let (linux, windows) = (windows.neighbour(), windows.under_wine());
        let server = linux.server(&[]);
        let [mut ann, mut bob, cleo] =
            party::play([&linux, &linux, &windows], &server.url(), &maze(3, 40));
        drop(cleo);
        expect_seat(&mut ann, "left", 2);
        // The seat belongs to the key in its profile.
        let mut cleo = windows.peer("Cleo", &server.url(), ROOM, "");
        assert_eq!(cleo.expect("started")["seat"], 2);
        cleo.expect_path("Ann", "direct");
        expect_seat(&mut ann, "rejoined", 2);
        assert_eq!(finish([&mut ann, &mut cleo, &mut bob])["counts"], true);
    });
}

#[test]
fn the_server_notices_a_port_that_another_program_has_on_loopback() {
    isolated(|host| {
        let _taken = (
            TcpListener::bind("127.0.0.1:3000").unwrap(),
            UdpSocket::bind("127.0.0.1:3000").unwrap(),
        );
        let mut server =
            Process::start("server", &mut host.under_wine().program("peercade-signaling"));
        assert!(!server.wait().success());
        assert!(server.stderr().contains("3000"), "{}", server.stderr());
    });
}

#[test]
fn the_game_has_an_icon_and_no_console_hosts_a_match_and_keeps_its_history() {
    isolated(|host| {
        let headers = host.sh(&format!(
            "x86_64-w64-mingw32-objdump -p {:?} | grep -E 'Subsystem|ID: 0x00000e'",
            host.windows_program("peercade")
        ));
        assert!(headers.contains("Windows GUI") && headers.contains("ID: 0x00000e"), "{headers}");

        let mut ann = host.under_wine().desktop_with_layout("Ann", "", "fr");
        expect_a_picture(&mut ann, "home");
        ["settings", "controls"].into_iter().for_each(|id| ann.click(id));
        ann.wait("French keys", &|probe| probe["texts"].as_array().unwrap().contains(&"Z".into()));
        ["back", "create"].into_iter().for_each(|id| ann.click(id));
        let link = ann.wait("a link", &|probe| probe["link"].is_string())["link"].take();
        let mut bob = host.neighbour().peer_by_link("محمد 猫🍊", link.as_str().unwrap(), "");
        ann.wait_text("محمد");
        expect_a_picture(&mut ann, "lobby");
        ann.click("start");
        bob.expect("checkpoint");
        expect_a_picture(&mut ann, "duel");
        ann.press(Key::Escape);
        ["give-up", "confirm"].into_iter().for_each(|id| ann.click(id));
        assert_eq!(ann.wait_screen("result")["result"]["hash"], bob.finish()["hash"]);
        expect_no_bot([&bob]);
        ann.close();
        assert!(ann.process.wait().success());

        let mut ann = host.under_wine().desktop("Ann", "");
        ["history", "match-0"].into_iter().for_each(|id| ann.click(id));
        ann.wait_text("Verified");
    });
}
