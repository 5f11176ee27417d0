//! The desktop client under Wayland.

use std::fs;

use peercade_tests::{isolated, scratch};

use crate::graphical::profile::samples;

#[test]
fn a_replay_that_is_dropped_on_the_window_plays() {
    isolated(|host| {
        let (ann, file) = (host.wayland_desktop(), scratch().join("my match.pcreplay"));
        let mut replays = fs::read_dir(samples().join("replays")).unwrap();
        fs::copy(replays.next().unwrap().unwrap().path(), &file).unwrap();
        ann.drop_file(&file, |probe| probe["screen"] == "replay");
    });
}
