//! The desktop game as a screen reader on Linux gets it, through AT-SPI.

use peercade_tests::{Key, Player, SessionBus, isolated};
use serde_json::Value;

fn is(node: &Value, state: &str) -> bool {
    node["states"].as_array().unwrap().iter().any(|it| it == state)
}

#[test]
fn a_screen_reader_reads_presses_and_hears_the_window_and_the_system_asks_for_less_motion() {
    isolated(|host| {
        let mut bus = SessionBus::start();
        let mut ann =
            host.desktop_with_env("Ann", "", &[("DBUS_SESSION_BUS_ADDRESS", &bus.address)]);
        bus.find_where("push button", "Create a room", |it| is(it, "focused"));
        assert_eq!(bus.find("entry", "Your name")["text"], "Ann");
        ann.press(Key::Tab);
        bus.find_where("push button", "Join a room", |it| is(it, "focused"));

        bus.press("push button", "Settings");
        bus.hear("Settings");
        ann.wait_text("Reduced motion is on");
        assert_eq!(bus.find("slider", "Music")["value"], 50.0);
        bus.press("toggle button", "Colour-blind palette");
        bus.find_where("toggle button", "Colour-blind palette", |it| {
            is(it, "checked") || is(it, "pressed")
        });

        for name in ["Back", "Duel, Fairy against witch, turn by turn", "Start"] {
            bus.press("push button", name);
        }
        bus.hear("Your turn. Medium bot is ");
        ann.press(Key::Escape);
        bus.find("dialog", "Paused");
    });
}
