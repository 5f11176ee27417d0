//! A phone on the controller page.

use serde_json::{Value, json};

use crate::{Browser, Host, Page, Player, wait_for};

/// Counts the vibrations that a page asks for.
const COUNT_VIBRATIONS: &str = "window.vibrations = 0; navigator.vibrate = () => vibrations++;";

/// Chromium as a phone that has scanned a desktop's code. Its elements are named by CSS selectors.
pub struct Controller {
    /// For what any browser can do.
    pub browser: Browser,
}

impl Host {
    /// Opens the controller page at `link` on a new phone.
    pub fn controller(&self, name: &str, link: &str) -> Controller {
        let mut browser = self.phone(name);
        browser.preload(COUNT_VIBRATIONS);
        browser.navigate(link);
        Controller { browser }
    }
}

impl Controller {
    /// Types the player's name into the page's box.
    pub fn give_name(&mut self) {
        self.tap("#name");
        let name = self.browser.name().to_owned();
        self.browser.type_text(&name);
    }

    /// Gives the name, chooses to be a controller, and waits until the desktop shows the pad.
    pub fn join(mut self) -> Controller {
        self.give_name();
        self.tap("#join");
        self.wait_until_connected();
        self
    }

    /// Waits until the desktop has sent the pad.
    #[track_caller]
    pub fn wait_until_connected(&mut self) {
        self.wait("player.textContent !== '' && !pad.classList.contains('lost')");
    }

    /// Waits until a JavaScript expression is true.
    #[track_caller]
    pub fn wait(&mut self, condition: &str) {
        let what = format!("{}: {condition}", self.browser.name());
        wait_for(&what, || (self.browser.eval(condition) == true).then_some(()));
    }

    /// The centre of an element, if it shows and can be pressed.
    pub fn find(&mut self, selector: &str) -> Option<(f64, f64)> {
        let place: Value = self.browser.eval(&format!(
            "(it => it?.checkVisibility() && !it.disabled && it.getBoundingClientRect())(document.querySelector({}))",
            json!(selector)
        ));
        let side = |name: &str| place[name].as_f64();
        Some((side("x")? + side("width")? / 2.0, side("y")? + side("height")? / 2.0))
    }

    /// Waits for an element, and gives its centre.
    #[track_caller]
    pub fn locate(&mut self, selector: &str) -> (f64, f64) {
        wait_for(&format!("{}: {selector}", self.browser.name()), || self.find(selector))
    }

    /// Waits for an element, and taps it.
    #[track_caller]
    pub fn tap(&mut self, selector: &str) {
        let (x, y) = self.locate(selector);
        self.browser.click_at(x, y);
    }

    /// Holds a finger on a control such as `left` or `primary`, or lets go.
    #[track_caller]
    pub fn hold(&mut self, control: Option<&str>) {
        let place = control.map(|control| self.locate(&format!("[data-control={control}]")));
        self.browser.hold_at(place);
    }

    /// Taps a control.
    #[track_caller]
    pub fn press(&mut self, control: &str) {
        self.tap(&format!("[data-control={control}]"));
    }
}
