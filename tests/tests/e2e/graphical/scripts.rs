//! Names and chat in other scripts, between a desktop and a page.

use peercade_tests::{Key, Page, Player, isolated, wait_for};
use serde_json::json;

use crate::picture::count_colour;

/// Twenty letters, each with two accents.
fn accented() -> String {
    "e\u{323}\u{302}".repeat(20)
}

#[test]
fn names_and_chat_in_any_script_arrive_whole_and_emoji_have_their_colours() {
    isolated(|host| {
        let mut ann = host.desktop("محمد", "--create --game conquest --size 1100x680");
        let link = ann.wait("a link", &|probe| probe["link"].is_string())["link"].take();
        let link = link.as_str().unwrap();
        let names = ["नमस्ते दुनिया", "สวัสดี 猫", &accented()];
        let mut peers = names.map(|name| host.peer_by_link(name, link, ""));
        peers.iter_mut().for_each(|peer| _ = peer.expect("joined"));
        let mut bob = host.chromium("Bob");
        bob.resize(1100, 680, 1.0);
        bob.open(link);
        bob.click("chat");
        wait_for("the keyboard", || {
            (bob.eval("document.activeElement.id") == "chat").then_some(())
        });
        let lines = [
            "مرحبا يا أصدقاء، هل نلعب Conquest الآن؟ هذه جملة طويلة تحتاج إلى سطرين!",
            "こんにちは 한글 שלום 👨‍👩‍👧‍👦 🇯🇵 ★",
            "🍊🍊🍊🍊🍊🍊",
        ];
        for line in lines {
            bob.cdp("Input.insertText", json!({ "text": line }));
            bob.press(Key::Enter);
            ann.wait_text(line);
        }
        for player in [&mut ann as &mut dyn Player, &mut bob] {
            let members = player.wait_text(lines[2])["members"].take();
            assert!(
                names
                    .iter()
                    .chain(&["محمد"])
                    .all(|name| members.as_array().unwrap().contains(&json!(name))),
                "{members}"
            );
            wait_for("oranges", || {
                (count_colour(player, "lobby", "#ff9800") > 100.0).then_some(())
            });
        }
    });
}
