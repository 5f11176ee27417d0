//! History, replays and the profile in real browsers.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use base64::prelude::{BASE64_STANDARD, Engine};
use peercade_tests::{Browser, Host, Player, isolated, program, scratch, wait_for};
use serde_json::{Value, json};

fn samples() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("samples")
}

/// Does what the browser's file dialog does when a file is chosen in it.
fn choose(browser: &mut Browser, name: &str, bytes: &[u8]) {
    let bytes = BASE64_STANDARD.encode(bytes);
    browser.eval(&format!(
        "(() => {{
            const [chosen, input] = [new DataTransfer(), document.getElementById('file')];
            const bytes = Uint8Array.from(atob('{bytes}'), (c) => c.charCodeAt(0));
            chosen.items.add(new File([bytes], '{name}'));
            input.files = chosen.files;
            input.dispatchEvent(new Event('change'));
        }})()"
    ));
}

/// Clicks `widget`, and gives the file with this ending that Chromium then downloads.
fn download(browser: &mut Browser, widget: &str, ending: &str) -> PathBuf {
    browser
        .cdp("Page.setDownloadBehavior", json!({"behavior": "allow", "downloadPath": scratch()}));
    browser.click(widget);
    browser.click("ok");
    wait_for("the download", || {
        let mut paths = fs::read_dir(scratch()).unwrap().map(|it| it.unwrap().path());
        paths.find(|path| path.extension().is_some_and(|it| it == ending))
    })
}

fn stored_keys(browser: &mut Browser) -> Value {
    browser.eval("Object.keys(localStorage).filter((it) => it.includes('/keys/')).sort()")
}

/// The viewer's place and its replay's length, as it shows them.
fn clock(probe: &Value) -> Option<(&str, &str)> {
    probe["texts"].as_array()?.iter().find_map(|text| text.as_str()?.split_once(" / "))
}

#[test]
fn a_finished_match_is_in_the_history_after_a_reload_and_its_replay_seeks() {
    isolated(|host| {
        let (server, mut ann) = (host.server(&[]), host.chromium("Ann"));
        ann.open(&server.page());
        ann.click("play-duel");
        ann.click("start");
        ann.wait("four seconds of play", &|probe| probe["tick"].as_u64() > Some(80));
        ann.click("menu");
        ann.click("give-up");
        let result = ann.wait_screen("result")["result"].take();

        ann.reload();
        ann.click("history");
        ann.wait_text("Lost");
        assert_eq!(stored_keys(&mut ann), json!(["peercade/keys/0.json"]));
        ann.click("match-0");
        ann.wait_text("Verified");
        ann.click("forward");
        ann.wait("the end", &|probe| clock(probe).is_some_and(|(now, end)| now == end));
        ann.click("seek");
        let probe = ann.wait("a seek back", &|it| clock(it).is_some_and(|(now, end)| now < end));
        assert_ne!(clock(&probe).unwrap().0, "0:00");
        ann.screenshot("replay");

        let file = download(&mut ann, "export", "pcreplay");
        let played =
            Command::new(program("peercade-cli")).args(["--json", "replay"]).arg(file).output();
        let played: Value = serde_json::from_slice(&played.unwrap().stdout).unwrap();
        assert_eq!((&played["hash"], &played["ticks"]), (&result["hash"], &result["ticks"]));
    });
}

/// Each sample holds the native hash of every tick, and the viewer compares them all.
fn verify_the_samples(host: &Host, mut browser: Browser) {
    let server = host.server(&[]);
    browser.open(&server.page());
    browser.click("history");
    let paths = fs::read_dir(samples().join("replays")).unwrap().map(|it| it.unwrap().path());
    let files: Vec<_> = paths.map(|path| fs::read(path).unwrap()).collect();
    for file in &files {
        browser.wait_screen("history");
        choose(&mut browser, "sample.pcreplay", file);
        browser.wait_text("Verified");
        browser.click("back");
    }
    browser.wait_screen("history");
    choose(&mut browser, "longer.pcreplay", &[&files[0][..], b"!"].concat());
    browser.wait_text("damaged");
}

#[test]
fn the_sample_replays_give_the_native_hash_on_every_tick_in_chromium() {
    isolated(|host| verify_the_samples(host, host.chromium("Ann")));
}

#[test]
fn the_sample_replays_give_the_native_hash_on_every_tick_in_firefox() {
    isolated(|host| verify_the_samples(host, host.firefox("Ann")));
}

#[test]
fn a_browser_reports_full_storage_imports_and_exports_and_gives_a_second_tab_its_own_key() {
    isolated(|host| {
        let (server, mut ann) = (host.server(&[]), host.chromium("Ann"));
        let sample = fs::read(samples().join("export.pcprofile")).unwrap();
        let import = |browser: &mut Browser, answer| {
            choose(browser, "mine.pcprofile", &sample);
            browser.click("import");
            browser.wait_text(answer);
            browser.click("ok");
        };
        ann.open(&server.page());
        ann.click("settings");
        ann.wait_screen("settings");
        ann.eval(
            "(() => {
                for (let size = 1 << 23; size > 0; size >>= 1) {
                    try { localStorage.filler = (localStorage.filler ?? '') + 'x'.repeat(size); } catch {}
                }
            })()",
        );
        import(&mut ann, "full");
        ann.eval("localStorage.removeItem('filler')");
        import(&mut ann, "New matches: 1");

        let exported = fs::read(download(&mut ann, "export-profile", "pcprofile")).unwrap();
        let [exported, sample]: [Value; 2] =
            [exported, sample].map(|file| serde_json::from_slice(&file).unwrap());
        assert_eq!((&exported["key"], &exported["matches"]), (&sample["key"], &sample["matches"]));

        ann.eval("void open(location.href)");
        let lease = "localStorage.getItem('peercade/locks/key-1')";
        wait_for("the second tab to take a key", || ann.eval(lease).as_str().map(drop));
    });
}
