//! The browser client in WebKitGTK, which has Safari's engine. It is driven by classic WebDriver,
//! and pressed through its X display.

use std::path::Path;
use std::process::Command;

use serde_json::{Value, json};

use crate::browser::with_probe;
use crate::desktop::{Display, key_name};
use crate::process::run;
use crate::{Host, Key, PATIENCE, Page, Player, Process, player, scratch, wait_for};

const DRIVER: &str = "http://127.0.0.1:4444";

/// WebKitGTK's own browser, with a fresh profile.
pub struct WebKit {
    name: String,
    session: String,
    _driver: Process,
    display: Display,
}

impl Host {
    /// Starts it. `name` is for logs and pictures.
    pub fn webkit(&self, name: &str) -> WebKit {
        assert!(self.is_first(), "WebKit runs on the first host");
        let (display, mut driver) = (Display::start(), Command::new("WebKitWebDriver"));
        driver.arg("--port=4444").env("XDG_RUNTIME_DIR", scratch());
        let mut driver = Process::start(name, display.attach(&mut driver));
        driver.wait_for("its port", |_| ureq::get(format!("{DRIVER}/status")).call().ok());
        let session = post("/session", json!({"capabilities": {}})).unwrap()["sessionId"].take();
        let session = format!("/session/{}", session.as_str().unwrap());
        WebKit { name: name.into(), session, _driver: driver, display }
    }
}

fn post(path: &str, body: Value) -> Result<Value, Value> {
    let request = ureq::post(format!("{DRIVER}{path}")).config().http_status_as_error(false);
    let mut response =
        request.timeout_global(Some(PATIENCE)).build().send(body.to_string()).unwrap();
    let mut answer: Value =
        serde_json::from_slice(&response.body_mut().read_to_vec().unwrap()).unwrap();
    if response.status().is_success() { Ok(answer["value"].take()) } else { Err(answer) }
}

impl WebKit {
    fn evaluate(&self, expression: &str) -> Result<Value, Value> {
        let script = format!("return (async () => JSON.stringify(await ({expression}) ?? null))()");
        let text =
            post(&format!("{}/execute/sync", self.session), json!({"script": script, "args": []}))?;
        Ok(serde_json::from_str(text.as_str().unwrap_or("null")).unwrap())
    }

    fn xdotool(&self, args: &[&str]) -> String {
        run(self.display.attach(Command::new("xdotool").args(args)))
    }
}

impl Page for WebKit {
    fn open(&mut self, link: &str) {
        post(&format!("{}/url", self.session), json!({"url": with_probe(link, self.name())}))
            .unwrap();
        // There is no window manager to do it.
        let found = wait_for("its window", || {
            let mut search = Command::new("xdotool");
            search.args(["search", "--onlyvisible", "--name", "Peercade"]);
            let found =
                String::from_utf8(self.display.attach(&mut search).output().unwrap().stdout);
            found.unwrap().lines().next().map(String::from)
        });
        self.xdotool(&["windowfocus", "--sync", &found]);
    }

    fn eval(&mut self, expression: &str) -> Value {
        self.evaluate(expression).unwrap_or_else(|error| panic!("{expression}: {error}"))
    }
}

impl Player for WebKit {
    fn name(&self) -> &str {
        &self.name
    }

    fn probe(&mut self) -> Value {
        self.evaluate("JSON.parse(window.peercadeProbe)").unwrap_or_default()
    }

    fn click_at(&mut self, x: f64, y: f64) {
        // The page lies under the browser's own bar, in the display's corner.
        let top = self.eval("outerHeight - innerHeight").as_f64().unwrap();
        self.xdotool(&[
            "mousemove",
            &x.round().to_string(),
            &(top + y).round().to_string(),
            "click",
            "1",
        ]);
    }

    fn set_key(&mut self, key: Key, down: bool) {
        self.xdotool(&[if down { "keydown" } else { "keyup" }, &key_name(key)]);
    }

    fn type_text(&mut self, text: &str) {
        self.xdotool(&["type", "--", text]);
    }

    fn capture(&mut self, path: &Path) {
        // A frame is reported before WebKit has put it on the display.
        std::thread::sleep(std::time::Duration::from_millis(500));
        run(self.display.attach(
            Command::new("import").args(["-silent", "-window", "root", "-trim"]).arg(path),
        ));
    }
}

impl Drop for WebKit {
    fn drop(&mut self) {
        player::report_failure(self);
    }
}
