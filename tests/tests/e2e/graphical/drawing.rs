//! The two ways of drawing: their pictures, a GPU that is lost, and a window that nobody sees.

use std::path::PathBuf;
use std::thread;
use std::time::Duration;

use peercade_tests::{Page, Player, isolated, wait_for};

use crate::party::{ROOM, conquest, expect_no_bot, maze, play_on};
use crate::picture::{expect_a_picture, expect_the_same};

const LOSE_CONTEXT: &str = "document.querySelector('canvas').getContext('webgl2')
    .getExtension('WEBGL_lose_context').loseContext()";

/// Opens a screen that stands still, and has art, shapes and text. Gives its picture.
fn open_rules(player: &mut dyn Player) -> PathBuf {
    player.click("play-conquest");
    player.click("rules");
    player.wait_screen("rules");
    // The mouse would light a button up.
    player.click_at(1.0, 1.0);
    thread::sleep(Duration::from_secs(2));
    expect_a_picture(player, "rules");
    player.screenshot("rules")
}

#[test]
fn the_page_draws_what_the_desktop_draws_and_both_do_again_after_losing_the_gpu() {
    isolated(|host| {
        let mut ann = host.desktop_with_shaky_gpu("Ann", "");
        let picture = open_rules(&mut ann);
        ann.lose_gpu();
        ann.follow_new_window();
        expect_the_same(&mut ann, "restored", &picture);
        drop(ann);

        let (server, mut bob) = (host.server(&[]), host.chromium("Bob"));
        bob.open(&server.page());
        open_rules(&mut bob);
        expect_the_same(&mut bob, "first", &picture);
        bob.eval(&format!("(window.lost = document.querySelector('canvas'), {LOSE_CONTEXT})"));
        wait_for("a new canvas", || (bob.eval("lost.isConnected") == false).then_some(()));
        expect_the_same(&mut bob, "restored", &picture);
    });
}

#[test]
fn a_page_keeps_its_seat_without_a_context_and_says_so_while_it_can_get_none() {
    isolated(|host| {
        let (server, mut bob) = (host.server(&[]), host.chromium("Bob"));
        let mut ann = host.peer("Ann", &server.url(), ROOM, &conquest(2, 600));
        ann.expect("joined");
        bob.open(&server.link(ROOM));
        bob.click("ready");
        ann.expect("checkpoint");

        let canvas = "HTMLCanvasElement.prototype";
        bob.eval(&format!(
            "({LOSE_CONTEXT}, window.getContext = {canvas}.getContext, {canvas}.getContext = () => null, 0)"
        ));
        let says_so = "document.body.innerText.includes('stopped drawing')";
        wait_for("the message", || (bob.eval(says_so) == true).then_some(()));
        bob.eval(&format!("void ({canvas}.getContext = getContext)"));
        wait_for("the message to go", || (bob.eval(says_so) == false).then_some(()));
        expect_a_picture(&mut bob, "restored");
        play_on(&ann, 2);
        expect_no_bot([&ann]);
    });
}

#[test]
fn a_gpu_that_keeps_failing_ends_the_game_with_a_message_and_a_saved_match() {
    isolated(|host| {
        let mut ann = host.desktop_with_shaky_gpu("Ann", "--game maze --bots easy");
        ann.wait("play", &|probe| probe["tick"].as_u64() > Some(30));
        (0..4).for_each(|_| {
            let frame = ann.probe()["frame"].as_u64().unwrap();
            ann.wait("more frames", &|probe| probe["frame"].as_u64() > Some(frame + 10));
            ann.lose_gpu();
        });
        assert_eq!(ann.process.wait().code(), Some(2));
        assert!(ann.process.stderr().contains("the GPU keeps failing"));
        host.desktop("Ann", "").locate("continue");
    });
}

#[test]
fn a_minimised_window_plays_on_and_shows_the_match_when_it_is_back() {
    isolated(|host| {
        let server = host.server(&[]);
        let mut ann = host.peer("Ann", &server.url(), ROOM, &maze(2, 600));
        ann.expect("joined");
        let mut bob = host.desktop("Bob", &format!("{} --fps 30", server.link(ROOM)));
        bob.click("ready");
        ann.expect("checkpoint");

        bob.set_minimised(true);
        play_on(&ann, 1);
        let before = bob.probe();
        play_on(&ann, 4);
        let after = bob.probe();
        let [frames, ticks] =
            ["frame", "tick"].map(|it| after[it].as_u64().unwrap() - before[it].as_u64().unwrap());
        assert!(frames * 10 < ticks, "{frames} frames in {ticks} ticks");
        bob.set_minimised(false);
        expect_a_picture(&mut bob, "back");
        expect_no_bot([&ann]);
    });
}
