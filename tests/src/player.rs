//! What a person can do with a client, on the desktop or in a browser.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::Duration;

use serde_json::Value;

use crate::{artifacts, wait_for};

thread_local! {
    static LAST_CLICK: Cell<Option<(f64, f64)>> = const { Cell::new(None) };
}

/// A key on the keyboard.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each is named after its key")]
pub enum Key {
    /// A small letter or a digit.
    Char(char),
    Space,
    Enter,
    Escape,
    Tab,
    Backspace,
    Left,
    Up,
    Right,
    Down,
}

/// A client with a screen. Tests read it through its probe, and act only as a person could.
pub trait Player {
    /// Who plays here.
    fn name(&self) -> &str;

    /// The client's report of its last frame: `screen`, `widgets`, `texts`, `link`, `members`,
    /// `links`, `seat`, `tick`, `hold`, `checkpoints`, `result` and `game`. Null before the first.
    fn probe(&mut self) -> Value;

    /// Clicks, or on a phone taps, at a point in logical pixels.
    fn click_at(&mut self, x: f64, y: f64);

    /// Presses `key`, or lets it go.
    fn set_key(&mut self, key: Key, down: bool);

    /// Types into the field that was clicked.
    fn type_text(&mut self, text: &str);

    /// Writes a PNG of the screen.
    fn capture(&mut self, path: &Path);

    /// Presses `key` and lets it go.
    fn press(&mut self, key: Key) {
        self.set_key(key, true);
        self.set_key(key, false);
    }

    /// Keeps a picture of the screen in [`artifacts`].
    fn screenshot(&mut self, label: &str) -> PathBuf {
        let path = artifacts().join(format!("{}-{label}.png", self.name()));
        self.capture(&path);
        path
    }

    /// Waits for a probe that is `wanted`, and gives it.
    #[track_caller]
    fn wait(&mut self, what: &str, wanted: &dyn Fn(&Value) -> bool) -> Value {
        let what = format!("{}: {what}", self.name());
        wait_for(&what, || Some(self.probe()).filter(|probe| !probe.is_null() && wanted(probe)))
    }

    /// Waits for a screen, such as `lobby`, `match` or `result`.
    #[track_caller]
    fn wait_screen(&mut self, screen: &str) -> Value {
        self.wait(&format!("the screen `{screen}`"), &|probe| probe["screen"] == screen)
    }

    /// Waits for a text on the screen that holds `words`.
    #[track_caller]
    fn wait_text(&mut self, words: &str) -> Value {
        self.wait(&format!("the text `{words}`"), &|probe| {
            list(probe, "texts").any(|text| text.as_str().is_some_and(|text| text.contains(words)))
        })
    }

    /// Waits for the widget `id`, and gives its centre.
    #[track_caller]
    fn locate(&mut self, id: &str) -> (f64, f64) {
        let find = |probe: &Value| {
            let widget = list(probe, "widgets").rfind(|widget| widget["id"] == id)?;
            widget["x"].as_f64().zip(widget["y"].as_f64())
        };
        find(&self.wait(&format!("the widget `{id}`"), &|probe| find(probe).is_some())).unwrap()
    }

    /// Waits for the widget `id`, and clicks or taps it.
    #[track_caller]
    fn click(&mut self, id: &str) {
        let (x, y) = self.locate(id);
        // Two quick clicks in one place would be a double click, which presses only once.
        if LAST_CLICK.replace(Some((x, y))).is_some_and(|at| (at.0 - x).hypot(at.1 - y) < 30.0) {
            thread::sleep(Duration::from_millis(550));
        }
        self.click_at(x, y);
    }
}

/// A player in a browser.
pub trait Page: Player {
    /// Opens a page or a room's link, with the probe switched on.
    fn open(&mut self, link: &str);

    /// The value of a JavaScript expression, or of the promise that it gives.
    #[track_caller]
    fn eval(&mut self, expression: &str) -> Value;
}

fn list<'a>(probe: &'a Value, key: &str) -> impl DoubleEndedIterator<Item = &'a Value> {
    probe[key].as_array().into_iter().flatten()
}

/// If the test is failing, leaves what `player` showed last.
pub(crate) fn report_failure(player: &mut dyn Player) {
    let report = || {
        player.screenshot("failure");
        let probe = player.probe();
        eprintln!("[{}] {probe}", player.name());
    };
    if thread::panicking() {
        // The client may be past answering, and the first panic is the one to read.
        panic::catch_unwind(AssertUnwindSafe(report)).ok();
    }
}
