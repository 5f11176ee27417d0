//! A room over a whole evening, and again the week after.

use peercade_tests::{Key, Page, Player, isolated};
use serde_json::json;

#[test]
fn a_new_guest_gives_a_name_votes_and_talks_over_a_match_and_the_kept_room_has_its_wins_next_week()
{
    isolated(|host| {
        let server = host.server(&[]);
        let flags = format!("--size 800x720 --server {}", server.url());
        let mut ann = host.desktop("Ann", &format!("{flags} --create --game duel"));
        let link = ann.wait_screen("lobby")["link"].as_str().unwrap().to_owned();
        let mut bob = host.chromium("Bob");
        bob.navigate(&link.replace("/#", "/?probe&fps=10#"));
        bob.wait_screen("name");
        bob.screenshot("name");
        bob.type_text("Bobby");
        bob.press(Key::Enter);
        ann.wait("Bobby", &|probe| probe["members"] == json!(["Ann", "Bobby"]));
        bob.click("game");
        bob.click("pick-atoms");
        ann.wait_text("1 for Atoms");
        ann.scroll_to("keep-the-room", (400.0, 400.0));
        ann.click("keep-the-room");

        bob.click("ready");
        ann.click("start");
        ann.wait_screen("match");
        bob.click("open-chat");
        bob.locate("chat");
        bob.type_text("wands out");
        bob.press(Key::Enter);
        assert_eq!(ann.wait_text("wands out")["screen"], "match");
        ann.press(Key::Char('c'));
        ann.locate("chat");
        ann.type_text("spare me");
        ann.screenshot("answer");
        ann.press(Key::Enter);
        assert_eq!(bob.wait_text("spare me")["screen"], "match");

        ["menu", "pause"].into_iter().for_each(|id| ann.click(id));
        bob.click("keep-pause");
        ann.wait("the pause to be kept", &|probe| probe["hold"] == "KeptPause");
        ann.click("resume");
        ann.wait_screen("match");
        ["menu", "give-up", "confirm"].into_iter().for_each(|id| ann.click(id));
        for player in [&mut ann as &mut dyn Player, &mut bob] {
            player.wait_text("1 won");
        }
        ann.click("leave");
        bob.click("leave");
        ann.locate("kept-room");
        ann.screenshot("home");

        bob.navigate("about:blank");
        bob.open(&link);
        assert_eq!(bob.wait_text("1 won")["members"], json!(["Bobby"]));
        ann.click("kept-room");
        assert_eq!(ann.wait_text("1 won")["members"], json!(["Bobby", "Ann"]));
    });
}
