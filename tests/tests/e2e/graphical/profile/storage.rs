//! The browser's store: what it takes over from format 1, imports, exports, and a full disk.

use std::fs;

use base64::prelude::{BASE64_STANDARD, Engine};
use peercade_tests::{Browser, Page, Player, isolated, wait_for};
use serde_json::{Value, json};

use super::{choose, download, samples, stored};

const RECORD: &str = "matches/00112233aabbccdd.json";
const REPLAY: &str = "replays/00112233aabbccdd.pcreplay";

fn sample(name: &str) -> Vec<u8> {
    fs::read(samples().join("profile").join(name)).unwrap()
}

fn export(browser: &mut Browser, widget: &str) -> Value {
    let path = download(browser, widget, "pcprofile");
    let file = fs::read(&path).unwrap();
    fs::remove_file(path).unwrap();
    serde_json::from_slice(&file).unwrap()
}

#[test]
fn a_browser_takes_its_profile_over_from_local_storage_and_exports_the_key_only_when_asked() {
    isolated(|host| {
        let (server, mut ann) = (host.server(&[]), host.chromium("Ann"));
        let texts = ["keys/0.json", "rooms/0.json", "settings.toml", RECORD];
        let text = |name| String::from_utf8(sample(name)).unwrap();
        let replay = (REPLAY, BASE64_STANDARD.encode(sample(REPLAY)));
        ann.open(&format!("{}health", server.page()));
        for (name, text) in texts.map(|name| (name, text(name))).into_iter().chain([replay]) {
            ann.eval(&format!("localStorage.setItem('peercade/{name}', {})", json!(text)));
        }
        ann.open(&server.page());
        ann.wait_screen("home");
        let left = "Object.keys(localStorage).filter((key) => key.startsWith('peercade/')).length";
        wait_for("the move", || (ann.eval(left) == 0).then_some(()));
        let files = stored(&mut ann);
        texts.into_iter().for_each(|name| assert_eq!(files[name], text(name)));

        // An older page at the same address has made itself a key meanwhile.
        ann.eval("localStorage.setItem('peercade/keys/0.json', 'another')");
        ann.reload();
        ann.click("settings");
        ann.click("backup");
        ann.screenshot("backup");
        let whole = fs::read(samples().join("export.pcprofile")).unwrap();
        let whole: Value = serde_json::from_slice(&whole).unwrap();
        let [plain, with_key] = ["export-profile", "export-key"].map(|id| export(&mut ann, id));
        assert_eq!((&plain["key"], &plain["matches"]), (&Value::Null, &whole["matches"]));
        assert_eq!((&with_key["key"], &with_key["matches"]), (&whole["key"], &whole["matches"]));
    });
}

#[test]
fn a_browser_reports_full_storage_imports_a_key_only_when_asked_and_gives_a_second_tab_its_own() {
    isolated(|host| {
        let (server, mut ann) = (host.server(&[]), host.chromium("Ann"));
        let import = |browser: &mut Browser, file: &str, button: &str| {
            choose(browser, "mine.pcprofile", &fs::read(samples().join(file)).unwrap());
            browser.locate(button);
            browser.screenshot(button);
            browser.click(button);
            browser.click("ok");
        };
        let origin = server.page().trim_end_matches('/').to_owned();
        ann.cdp("Storage.overrideQuotaForOrigin", json!({"origin": origin, "quotaSize": 1}));
        ann.open(&server.page());
        ann.wait_text("cannot be saved: the storage is full");
        ann.cdp("Storage.overrideQuotaForOrigin", json!({"origin": origin}));
        ann.reload();
        ann.click("settings");
        ann.wait_screen("settings");

        let key =
            wait_for("the key", || stored(&mut ann)["keys/0.json"].as_str().map(String::from));
        import(&mut ann, "export.pcprofile", "import");
        let files = stored(&mut ann);
        assert!(files[RECORD].is_string() && files["keys/0.json"] == key, "{files}");
        import(&mut ann, "export.pcprofile", "import-key");
        let files = stored(&mut ann);
        let imported = String::from_utf8(sample("keys/0.json")).unwrap();
        assert_eq!([&files["keys/0.json"], &files["keys/1.json"]], [&imported, &key]);

        let second = "new Promise((done) => {
            const tab = open(location.href);
            setInterval(() => tab.peercadeStore?.slot() >= 0 && done(tab.peercadeStore.slot()), 100);
        })";
        assert_eq!(ann.eval(second), 1);
    });
}

#[test]
fn a_secure_page_asks_to_keep_its_storage_once_it_has_a_match() {
    isolated(|host| {
        let (_server, mut ann) = (host.server(&[]), host.chromium("Ann"));
        ann.preload("window.asked = 0; navigator.storage.persist = async () => ++asked > 0");
        ann.open("http://localhost:3000/");
        ann.click("play-duel");
        assert_eq!(ann.eval("asked"), 0);
        ["start", "menu", "give-up", "confirm"].into_iter().for_each(|id| ann.click(id));
        ann.wait_screen("result");
        assert_eq!(ann.eval("asked"), 1);
    });
}
