//! Large text, the browser's zoom and the system's wish for less motion.

use peercade_tests::{Browser, Key, Page, Player, isolated, wait_for};
use serde_json::{Value, json};

/// In CSS pixels.
fn height_of(probe: &Value, id: &str) -> Option<f64> {
    probe["widgets"].as_array()?.iter().find(|it| it["id"] == id)?["h"].as_f64().map(f64::round)
}

#[track_caller]
fn expect_back_button(browser: &mut Browser, pixels: f64) {
    browser.wait(&format!("a button of {pixels} px"), &|it| height_of(it, "back") == Some(pixels));
}

#[test]
fn the_text_size_and_the_browsers_zoom_enlarge_the_screens_and_outlast_a_reload() {
    isolated(|host| {
        let (server, mut ann) = (host.server(&[]), host.chromium("Ann"));
        ann.resize(1200, 748, 1.0);
        ann.cdp(
            "Emulation.setEmulatedMedia",
            json!({"features": [{"name": "prefers-reduced-motion", "value": "reduce"}]}),
        );
        ann.open(&server.page());
        ann.click("settings");
        ann.wait_text("Reduced motion is on");
        expect_back_button(&mut ann, 48.0);
        let wheel = "document.getElementById('game').dispatchEvent(new WheelEvent('wheel', {ctrlKey: true, cancelable: true}))";
        assert_eq!(ann.eval(wheel), true, "Ctrl and the wheel are kept from the browser");
        assert_eq!(
            ann.eval("getComputedStyle(document.getElementById('game')).touchAction"),
            "pinch-zoom"
        );

        // What a zoom of 200% does: half the CSS pixels, each twice as large.
        ann.resize(600, 374, 2.0);
        wait_for("the zoom", || (ann.eval("peercadePage.zoom()") == 2).then_some(()));
        ann.reload();
        ann.wait_screen("home");
        assert_eq!(ann.eval("peercadePage.zoom()"), 2);
        ann.resize(1200, 748, 1.0);
        wait_for("no zoom", || (ann.eval("peercadePage.zoom()") == 1).then_some(()));
        ann.reload();
        ann.click("settings");
        ann.click("text-size-more");
        (0..3).for_each(|_| ann.press(Key::Enter));
        ann.wait_text("200%");
        ann.reload();
        ann.click("settings");
        expect_back_button(&mut ann, 93.0);
        ann.screenshot("large");
    });
}
