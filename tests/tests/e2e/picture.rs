//! What a screenshot shows. The probe says what is meant to be drawn; only pixels show that it is.

use std::path::Path;
use std::process::Command;

use peercade_tests::{Player, wait_for};

/// The number that ImageMagick's `operators` print for a screenshot of `player`.
fn measure(player: &mut dyn Player, label: &str, operators: &str) -> f64 {
    let mut convert = Command::new("convert");
    convert.arg(player.screenshot(label)).args(operators.split(' ')).arg("info:");
    String::from_utf8(convert.output().unwrap().stdout).unwrap().parse().unwrap()
}

/// Waits until the screen is not blank.
#[track_caller]
pub fn expect_a_picture(player: &mut dyn Player, label: &str) {
    wait_for("many colours", || (measure(player, label, "-format %k") > 1000.0).then_some(()));
}

/// Expects a hundredth of the screen to have about this `colour`. Only the first picture counts, as
/// a later scene may happen to have the colour.
#[track_caller]
pub fn expect_colour(player: &mut dyn Player, label: &str, colour: &str) {
    let share = format!("{} -format %[fx:mean]", only(colour, 2));
    // By then the frame that was reported has reached the screen.
    let shown = player.probe()["frame"].as_u64().unwrap() + 3;
    player.wait("more frames", &|probe| probe["frame"].as_u64() >= Some(shown));
    let share = measure(player, label, &share);
    assert!(share > 0.01, "only {share} of {label} is {colour}");
}

/// Waits until fewer than one pixel in a thousand differs visibly from the picture in `file`.
#[track_caller]
pub fn expect_the_same(player: &mut dyn Player, label: &str, file: &Path) {
    let difference = "-compose difference -composite -colorspace gray -threshold 3%";
    let share = format!("{} {difference} -format %[fx:mean]", file.display());
    wait_for("the same picture", || (measure(player, label, &share) < 0.001).then_some(()));
}

/// How many pixels have about this `colour`.
pub fn count_colour(player: &mut dyn Player, label: &str, colour: &str) -> f64 {
    measure(player, label, &format!("{} -format %[fx:mean*w*h]", only(colour, 6)))
}

/// What turns pixels within `percent` of `colour` white, and all others black.
fn only(colour: &str, percent: u8) -> String {
    format!("-fuzz {percent}% -fill black +opaque {colour} -fill white -opaque {colour}")
}
