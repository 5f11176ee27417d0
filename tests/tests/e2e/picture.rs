//! What a screenshot shows. The probe says what is meant to be drawn; only pixels show that it is.

use std::process::Command;

use peercade_tests::{Player, wait_for};

/// The colours in a screenshot of `player`, once ImageMagick's `operators` are applied to it.
fn colours(player: &mut dyn Player, label: &str, operators: &[&str]) -> u32 {
    let mut convert = Command::new("convert");
    convert.arg(player.screenshot(label)).args(operators).args(["-format", "%k", "info:"]);
    String::from_utf8(convert.output().unwrap().stdout).unwrap().parse().unwrap()
}

/// Waits until the screen is not blank.
#[track_caller]
pub fn expect_a_picture(player: &mut dyn Player, label: &str) {
    wait_for("a picture of many colours", || (colours(player, label, &[]) > 1000).then_some(()));
}

/// Waits until the middle of a match's screen is not blank.
#[track_caller]
pub fn expect_a_board(player: &mut dyn Player, label: &str) {
    let middle = ["-gravity", "center", "-crop", "50%x50%+0+0"];
    wait_for("a board", || (colours(player, label, &middle) > 100).then_some(()));
}
