//! Phones as controllers of a desktop.

use peercade_tests::{Desktop, Page, Player, isolated, wait_for};
use serde_json::{Value, json};

/// Opens the code for phones, and gives its link.
pub fn phone_link(desktop: &mut Desktop) -> String {
    desktop.click("phones");
    let probe = desktop.wait("a link for phones", &|probe| probe["phone_link"].is_string());
    probe["phone_link"].as_str().unwrap().to_owned()
}

fn column(probe: &Value) -> Option<i64> {
    probe["game"]["tiles"][1][0].as_i64()
}

#[test]
fn a_phone_steers_in_an_offline_maze_and_has_its_seat_back_after_it_was_locked() {
    isolated(|host| {
        let mut ann = host.desktop("Ann", "");
        ann.click("play-maze");
        assert!(
            ann.wait_screen("lobby")["phone_link"].is_null(),
            "offline play opens no socket unasked"
        );
        let link = phone_link(&mut ann);
        let mut bo = host.neighbour().controller("Bo", &link);
        bo.browser.screenshot("welcome");
        let mut bo = bo.join();
        ann.wait_text("In: Bo");
        ann.screenshot("code");
        assert_eq!(bo.browser.eval("performance.getEntriesByType('resource').length"), 0);
        ann.click("done");
        ann.click("start");

        for (control, way) in [("left", -1), ("right", 1)] {
            let from =
                column(&ann.wait("play", &|probe| probe["game"]["playing"] == true)).unwrap();
            bo.hold(Some(control));
            ann.wait("Bo to move", &|probe| {
                column(probe).is_some_and(|now| (now - from) * way > 0)
            });
            bo.hold(None);
        }
        bo.browser.screenshot("maze");
        let color = "getComputedStyle(document.querySelector('header')).backgroundColor";
        assert_eq!(bo.browser.eval(color), "rgb(76, 201, 240)");
        bo.wait("!awake.paused");
        bo.tap("[aria-label='Wow']");
        ann.wait_text("Bo");

        bo.browser.hide();
        let score = ann.wait_text("A bot plays for Bo")["game"]["scores"][1].as_u64().unwrap();
        ann.wait("the bot to eat", &|probe| {
            probe["game"]["scores"][1].as_u64() > Some(score + 100)
        });
        bo.browser.show();
        bo.wait_until_connected();
        let is_back = |probe: &Value| !probe["texts"].to_string().contains("A bot plays");
        assert_eq!(ann.wait("Bo to be back", &is_back)["players"], json!(["Ann", "Bo"]));
        wait_for("a ghost to catch Bo", || (bo.browser.eval("vibrations") != 0).then_some(()));
    });
}
