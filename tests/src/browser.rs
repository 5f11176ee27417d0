//! The browser client in a real Chromium or Firefox.

use std::fs::{self, File, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::Command;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

use crate::bidi::Session;
use crate::desktop::{Display, FRAMES_PER_SECOND, WINDOW};
use crate::process::serial;
use crate::{Host, Key, Page, Player, Process, artifacts, player, sandbox, scratch, wait_for};

/// A test is always root in its namespace, and Chromium's sandbox refuses root.
const CHROMIUM_FLAGS: &str = "--headless --no-sandbox --use-angle=swiftshader \
    --enable-unsafe-swiftshader --disable-quic --no-first-run --disable-background-networking \
    --disable-component-update --disable-sync --disable-dev-shm-usage \
    --ignore-certificate-errors --remote-debugging-pipe";
/// chromedriver adds these, and with them a hidden tab would not behave as a player's does.
const UNLIKE_A_PLAYERS: [&str; 3] = [
    "disable-background-timer-throttling",
    "disable-backgrounding-occluded-windows",
    "disable-renderer-backgrounding",
];
const FIREFOX_PREFERENCES: &str = r#"
    user_pref("webgl.force-enabled", true);
    user_pref("layout.frame_rate", 15);
    user_pref("network.manage-offline-status", false);
"#;
/// An upright phone's screen, in CSS pixels.
const PHONE: (u32, u32) = (360, 640);

/// A running browser with one tab under control, and a fresh profile.
pub struct Browser {
    name: String,
    session: Session,
    tab: Value,
    pointer: &'static str,
    _process: Process,
    _display: Option<Display>,
}

impl Host {
    /// Starts Chromium, with a mouse. `name` is for logs and pictures.
    pub fn chromium(&self, name: &str) -> Browser {
        sandbox::take_turn_to_draw();
        let mut driver = Process::start(name, Command::new("chromedriver").arg("--port=0"));
        let port = driver.wait_for_line("started successfully on port ");
        let mut args: Vec<_> = CHROMIUM_FLAGS.split_whitespace().map(String::from).collect();
        args.push(format!("--user-data-dir={}/chromium-{}", scratch().display(), serial()));
        // The driver stays on the first host, and reaches the browser through a pipe.
        let chromium = self.command(which::which("chromium").expect("Chromium is not installed"));
        let binary = scratch().join(format!("chromium-{}.sh", serial()));
        fs::write(&binary, format!("#!/bin/sh\nexec {chromium:?} \"$@\"\n")).unwrap();
        fs::set_permissions(&binary, Permissions::from_mode(0o755)).unwrap();
        let options = json!({"binary": binary, "args": args, "excludeSwitches": UNLIKE_A_PLAYERS});
        let capabilities = json!({"goog:chromeOptions": options});
        Browser::attach(name, port.trim_end_matches('.'), capabilities, driver, None)
    }

    /// Starts Chromium as an upright phone, on which [`Player::click`] taps.
    pub fn phone(&self, name: &str) -> Browser {
        let mut phone = self.chromium(name);
        phone.pointer = "touch";
        phone.cdp(
            "Emulation.setTouchEmulationEnabled",
            json!({"enabled": true, "maxTouchPoints": 5}),
        );
        phone.resize(PHONE.0, PHONE.1, 1.0);
        phone
    }

    /// Starts Firefox, with a mouse. It has WebGL only on a display.
    pub fn firefox(&self, name: &str) -> Browser {
        assert!(self.is_first(), "Firefox runs on the first host");
        let display = Display::start();
        let profile = scratch().join(format!("firefox-{}", serial()));
        fs::create_dir(&profile).unwrap();
        fs::write(profile.join("user.js"), FIREFOX_PREFERENCES).unwrap();
        let mut firefox = Command::new("firefox-esr");
        firefox.args(["--no-remote", "--remote-debugging-port", "0", "--profile"]).arg(profile);
        let mut process = Process::start(name, display.attach(&mut firefox));
        let port = process.wait_for_line("WebDriver BiDi listening on ws://127.0.0.1:");
        Browser::attach(name, &port, json!({}), process, Some(display))
    }
}

impl Browser {
    fn attach(
        name: &str,
        port: &str,
        capabilities: Value,
        process: Process,
        display: Option<Display>,
    ) -> Self {
        let console = File::create(artifacts().join(format!("{name}-console.log"))).unwrap();
        let mut session = Session::open(port.trim().parse().unwrap(), capabilities, console);
        let tab = session.call("browsingContext.create", json!({"type": "tab"}))["context"].take();
        let name = name.to_owned();
        let mut browser =
            Self { name, session, tab, pointer: "mouse", _process: process, _display: display };
        browser.resize(WINDOW.0, WINDOW.1, 1.0);
        browser
    }

    /// Turns to the page inside the tab's first frame.
    pub fn enter_frame(&mut self) {
        self.tab = wait_for("a frame", || {
            let mut tree = self.session.call("browsingContext.getTree", json!({"root": self.tab}));
            Some(tree["contexts"][0]["children"].get_mut(0)?["context"].take())
        });
    }

    /// Opens exactly this address.
    pub fn navigate(&mut self, url: &str) {
        self.call("browsingContext.navigate", json!({"url": url, "wait": "interactive"}));
    }

    /// Presses the browser's Back.
    pub fn go_back(&mut self) {
        self.eval("history.back()");
    }

    /// Reloads the page.
    pub fn reload(&mut self) {
        self.call("browsingContext.reload", json!({"wait": "interactive"}));
    }

    /// Kills Chromium's process for the tab, which gets no last word, and goes on in a new tab.
    pub fn crash(&mut self) {
        let session = self.call("goog:cdp.getSession", json!({}))["session"].take();
        let command = json!({"method": "Page.crash", "params": {}, "session": session});
        self.session.send("goog:cdp.sendCommand", command);
        let tab = self.session.call("browsingContext.create", json!({"type": "tab"}));
        self.tab = tab["context"].clone();
        self.resize(WINDOW.0, WINDOW.1, 1.0);
    }

    /// Covers the tab with a new one.
    pub fn hide(&mut self) {
        let cover = self.session.call("browsingContext.create", json!({"type": "tab"}));
        self.session.call("browsingContext.activate", json!({"context": cover["context"]}));
    }

    /// Brings the tab to the front.
    pub fn show(&mut self) {
        self.call("browsingContext.activate", json!({}));
    }

    /// Sets the page's size in CSS pixels, and how many device pixels each is wide.
    pub fn resize(&mut self, width: u32, height: u32, pixel_ratio: f64) {
        let viewport = json!({"width": width, "height": height});
        self.call(
            "browsingContext.setViewport",
            json!({"viewport": viewport, "devicePixelRatio": pixel_ratio}),
        );
    }

    /// Presses the mouse or a finger at the first point, moves through the others, and lets go.
    pub fn drag(&mut self, points: &[(f64, f64)]) {
        let mut actions: Vec<_> = points.iter().copied().map(move_to).collect();
        actions.insert(1, button("pointerDown"));
        actions.push(button("pointerUp"));
        self.point(actions);
    }

    /// Presses the mouse or a finger at a point and stays there, or lets go.
    pub fn hold_at(&mut self, point: Option<(f64, f64)>) {
        self.point(match point {
            Some(point) => vec![move_to(point), button("pointerDown")],
            None => vec![button("pointerUp")],
        });
    }

    /// Clicks the mouse's second button where it is.
    pub fn right_click(&mut self) {
        self.point(["pointerDown", "pointerUp"].map(|it| json!({"type": it, "button": 2})).into());
    }

    /// Moves the mouse or the finger that is held down.
    pub fn slide_to(&mut self, point: (f64, f64)) {
        self.point(vec![move_to(point)]);
    }

    /// Has a script run in every page from now on, before the page's own.
    pub fn preload(&mut self, source: &str) {
        self.cdp("Page.addScriptToEvaluateOnNewDocument", json!({ "source": source }));
    }

    /// Sends a WebDriver BiDi command about the tab.
    #[track_caller]
    pub fn call(&mut self, method: &str, mut params: Value) -> Value {
        params["context"] = self.tab.clone();
        self.session.call(method, params)
    }

    /// Sends Chromium a DevTools command about the tab, to freeze it or slow its network, say.
    #[track_caller]
    pub fn cdp(&mut self, method: &str, params: Value) -> Value {
        let session = self.call("goog:cdp.getSession", json!({}))["session"].take();
        let command = json!({"method": method, "params": params, "session": session});
        self.session.call("goog:cdp.sendCommand", command)["result"].take()
    }

    fn evaluate(&mut self, script: &str) -> Result<String, Value> {
        let params =
            json!({"expression": script, "target": {"context": self.tab}, "awaitPromise": true});
        let outcome = self.session.try_call("script.evaluate", params)?;
        outcome["result"]["value"].as_str().map(String::from).ok_or(outcome)
    }

    fn point(&mut self, actions: Vec<Value>) {
        let (id, kind) = (self.pointer, json!({"pointerType": self.pointer}));
        self.perform(json!({"type": "pointer", "id": id, "parameters": kind, "actions": actions}));
    }

    fn perform(&mut self, source: Value) {
        self.call("input.performActions", json!({"actions": [source]}));
    }

    fn keys(&mut self, strokes: impl IntoIterator<Item = (char, bool)>) {
        let action =
            |(key, down)| json!({"type": if down { "keyDown" } else { "keyUp" }, "value": key});
        let actions = Value::from_iter(strokes.into_iter().map(action));
        self.perform(json!({"type": "key", "id": "keyboard", "actions": actions}));
    }
}

/// A player who has no name yet gets `name`, and so is not asked for one.
pub(crate) fn with_probe(link: &str, name: &str) -> String {
    let (page, fragment) = link.split_at(link.find('#').unwrap_or(link.len()));
    let before = if page.contains('?') { '&' } else { '?' };
    format!("{page}{before}probe&fps={FRAMES_PER_SECOND}&name={name}{fragment}")
}

fn move_to((x, y): (f64, f64)) -> Value {
    json!({"type": "pointerMove", "x": x.round(), "y": y.round()})
}

fn button(change: &str) -> Value {
    json!({"type": change, "button": 0})
}

/// WebDriver names keys by characters from Unicode's private area.
fn key_character(key: Key) -> char {
    match key {
        Key::Char(letter) => letter,
        Key::Space => ' ',
        Key::Backspace => '\u{e003}',
        Key::Tab => '\u{e004}',
        Key::Enter => '\u{e006}',
        Key::Escape => '\u{e00c}',
        Key::Left => '\u{e012}',
        Key::Up => '\u{e013}',
        Key::Right => '\u{e014}',
        Key::Down => '\u{e015}',
    }
}

impl Player for Browser {
    fn name(&self) -> &str {
        &self.name
    }

    fn probe(&mut self) -> Value {
        // There is none while a page loads.
        let report = self.evaluate("window.peercadeProbe");
        report.map_or(Value::Null, |report| serde_json::from_str(&report).unwrap())
    }

    fn click_at(&mut self, x: f64, y: f64) {
        self.drag(&[(x, y)]);
    }

    fn set_key(&mut self, key: Key, down: bool) {
        self.keys([(key_character(key), down)]);
    }

    fn press(&mut self, key: Key) {
        self.type_text(&key_character(key).to_string());
    }

    fn type_text(&mut self, text: &str) {
        self.keys(text.chars().flat_map(|key| [(key, true), (key, false)]));
    }

    fn capture(&mut self, path: &Path) {
        let picture = self.call("browsingContext.captureScreenshot", json!({}));
        fs::write(path, BASE64_STANDARD.decode(picture["data"].as_str().unwrap()).unwrap())
            .unwrap();
    }
}

impl Page for Browser {
    fn open(&mut self, link: &str) {
        // The page that an escaped `#` leads to goes on to another before it is interactive.
        let wait = if link.contains("/%23") { "none" } else { "interactive" };
        self.call(
            "browsingContext.navigate",
            json!({"url": with_probe(link, &self.name), "wait": wait}),
        );
    }

    fn eval(&mut self, expression: &str) -> Value {
        let script = format!("(async () => JSON.stringify(await ({expression}) ?? null))()");
        let text = self.evaluate(&script).unwrap_or_else(|error| panic!("{expression}: {error}"));
        serde_json::from_str(&text).unwrap()
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        player::report_failure(self);
    }
}
