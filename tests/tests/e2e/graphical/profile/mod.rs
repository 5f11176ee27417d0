//! What a player keeps, in real browsers and windows: history, replays, keys and settings.

mod loading;
mod reloads;
mod replays;
mod screens;
mod storage;

use std::fs;
use std::path::{Path, PathBuf};

use base64::prelude::{BASE64_STANDARD, Engine};
use peercade_tests::{Browser, Page, Player, scratch, wait_for};
use serde_json::{Value, json};

pub fn samples() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("samples")
}

/// Does what the browser's file dialog does when a file is chosen in it.
fn choose(browser: &mut dyn Page, name: &str, bytes: &[u8]) {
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

/// The files that the page has in IndexedDB, by name, as text.
fn stored(browser: &mut Browser) -> Value {
    browser.eval(
        "(async () => {
            const result = (it) => new Promise((done) => (it.onsuccess = () => done(it.result)));
            const database = await result(indexedDB.open('peercade'));
            const store = database.transaction('files').objectStore('files');
            const [names, files] = await Promise.all([store.getAllKeys(), store.getAll()].map(result));
            database.close();
            return Object.fromEntries(names.map((it, at) => [it, new TextDecoder().decode(files[at])]));
        })()",
    )
}

/// How many of the texts on the screen are exactly `text`.
fn count(probe: &Value, text: &str) -> usize {
    probe["texts"].as_array().unwrap().iter().filter(|it| *it == text).count()
}

fn has_widget(probe: &Value, id: &str) -> bool {
    probe["widgets"].as_array().unwrap().iter().any(|widget| widget["id"] == id)
}
