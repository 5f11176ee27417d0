//! The desktop client in a real window, on an X display of its own.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

use crate::process::{run, serial};
use crate::{Host, Key, Player, Process, player, sandbox, scratch, wait_for};

/// Small, since every pixel is drawn in software.
pub(crate) const WINDOW: (u32, u32) = (640, 480);
pub(crate) const FRAMES_PER_SECOND: u32 = 15;

/// What each of [`Desktop::xlib`]'s scripts begins with.
const XLIB: &str = "
import sys
from Xlib import X, Xatom, display, protocol
server = display.Display()
window, atom = server.create_resource_object('window', int(sys.argv[1])), server.intern_atom
";
const CLOSE: &str = "
data = (32, [atom('WM_DELETE_WINDOW'), 0, 0, 0, 0])
window.send_event(protocol.event.ClientMessage(window=window, client_type=atom('WM_PROTOCOLS'), data=data))";
const MINIMISE: &str = "
window.change_property(atom('_NET_WM_STATE'), Xatom.ATOM, 32, [atom('_NET_WM_STATE_HIDDEN')])
window.unmap()";
const RESTORE: &str = "
window.delete_property(atom('_NET_WM_STATE'))
window.map()
window.set_input_focus(X.RevertToParent, X.CurrentTime)";

/// An X server with nothing on it.
pub(crate) struct Display {
    name: String,
    _server: Process,
}

impl Display {
    pub fn start() -> Self {
        sandbox::take_turn_to_draw();
        let mut xvfb = Command::new("Xvfb");
        xvfb.args(["-displayfd", "1", "-noreset", "-screen", "0", "1280x960x24"]);
        let mut server = Process::start("xvfb", &mut xvfb);
        let number =
            server.wait_for("the display", |it| it.stdout().strip_suffix('\n').map(String::from));
        Self { name: format!(":{number}"), _server: server }
    }

    fn set_layout(&self, layout: &str) {
        run(self.attach(Command::new("setxkbmap").arg(layout)));
    }

    pub fn attach<'a>(&self, command: &'a mut Command) -> &'a mut Command {
        command.env("DISPLAY", &self.name)
    }
}

/// A running desktop client.
pub struct Desktop {
    /// To signal it, or read its log.
    pub process: Process,
    name: String,
    probe: PathBuf,
    window: String,
    display: Display,
}

impl Host {
    /// Starts the desktop client for a player called `name`, with the space-separated `flags`,
    /// and waits for its first frame. The same name is the same player.
    pub fn desktop(&self, name: &str, flags: &str) -> Desktop {
        self.desktop_with_env(name, flags, &[])
    }

    /// As [`Host::desktop`], with these variables in its environment.
    pub fn desktop_with_env(&self, name: &str, flags: &str, env: &[(&str, &Path)]) -> Desktop {
        self.desktop_on(Display::start(), name, flags, env)
    }

    /// As [`Host::desktop`], at a keyboard with this XKB layout, such as `fr`.
    pub fn desktop_with_layout(&self, name: &str, flags: &str, layout: &str) -> Desktop {
        let display = Display::start();
        display.set_layout(layout);
        self.desktop_on(display, name, flags, &[])
    }

    fn desktop_on(
        &self,
        display: Display,
        name: &str,
        flags: &str,
        env: &[(&str, &Path)],
    ) -> Desktop {
        let probe = scratch().join(format!("probe-{}.json", serial()));
        let mut command = self.program("peercade");
        command.args(["--name", name]).args(flags.split_whitespace()).envs(env.iter().copied());
        for (flag, usual) in [
            ("--size", format!("{}x{}", WINDOW.0, WINDOW.1)),
            ("--fps", FRAMES_PER_SECOND.to_string()),
        ] {
            if !flags.contains(flag) {
                command.args([flag, &usual]);
            }
        }
        command.env("PEERCADE_HOME", scratch().join(name)).env("PEERCADE_PROBE", &probe);
        command.env("WINIT_X11_SCALE_FACTOR", "1").env("XDG_RUNTIME_DIR", scratch());
        let mut process = Process::start(name, display.attach(&mut command));
        process.wait_for("the first frame", |_| probe.exists().then_some(()));

        let mut desktop =
            Desktop { process, name: name.into(), probe, window: String::new(), display };
        desktop.follow_new_window();
        desktop
    }
}

impl Desktop {
    /// Waits for a window other than the one that it has had, and turns to that.
    pub fn follow_new_window(&mut self) {
        self.window = wait_for("a window", || {
            self.process.assert_running();
            let mut search = Command::new("xdotool");
            search.args(["search", "--onlyvisible", "--name", "Peercade"]);
            let found =
                String::from_utf8(self.display.attach(&mut search).output().unwrap().stdout);
            found.unwrap().lines().find(|&it| it != self.window).map(String::from)
        });
        // There is no window manager to do it.
        self.xdotool(&["windowfocus", "--sync", &self.window]);
    }

    /// Runs `xdotool` on this client's display, for drags, wheels and the like.
    pub fn xdotool(&self, args: &[&str]) -> String {
        run(self.display.attach(Command::new("xdotool").args(args)))
    }

    /// Turns the wheel at a point until the widget `id` shows.
    #[track_caller]
    pub fn scroll_to(&mut self, id: &str, (x, y): (f64, f64)) {
        wait_for(&format!("`{id}` to scroll into view"), || {
            let frame = self.probe()["frame"].take();
            self.xdotool(&["mousemove", &x.to_string(), &y.to_string(), "click", "5"]);
            let probe = self.wait("a frame", &|probe| probe["frame"] != frame);
            probe["widgets"].as_array()?.iter().any(|widget| widget["id"] == id).then_some(())
        });
    }

    /// Changes the keyboard's layout.
    pub fn set_layout(&self, layout: &str) {
        self.display.set_layout(layout);
    }

    /// Asks the window to close, as its Close button does.
    pub fn close(&self) {
        self.xlib(CLOSE);
    }

    /// Minimises the window or brings it back, as a window manager does.
    pub fn set_minimised(&self, minimised: bool) {
        self.xlib(if minimised { MINIMISE } else { RESTORE });
    }

    /// Runs Python that has Xlib's `server` and this `window`, and gives what it printed.
    pub fn xlib(&self, script: &str) -> String {
        let (mut python, script) =
            (Command::new("/usr/bin/python3"), format!("{XLIB}{script}\nserver.sync()"));
        run(self.display.attach(python.args(["-c", &script, &self.window])))
    }
}

/// What xdotool calls a key.
pub(crate) fn key_name(key: Key) -> String {
    match key {
        Key::Char(letter) => letter.to_string(),
        Key::Space => "space".into(),
        Key::Enter => "Return".into(),
        Key::Backspace => "BackSpace".into(),
        named => format!("{named:?}"),
    }
}

impl Player for Desktop {
    fn name(&self) -> &str {
        &self.name
    }

    fn probe(&mut self) -> Value {
        self.process.assert_running();
        serde_json::from_slice(&fs::read(&self.probe).unwrap()).unwrap()
    }

    fn click_at(&mut self, x: f64, y: f64) {
        let (x, y) = (x.round().to_string(), y.round().to_string());
        self.xdotool(&["mousemove", "--window", &self.window, &x, &y, "click", "1"]);
    }

    fn set_key(&mut self, key: Key, down: bool) {
        self.xdotool(&[if down { "keydown" } else { "keyup" }, &key_name(key)]);
    }

    fn type_text(&mut self, text: &str) {
        self.xdotool(&["type", "--", text]);
    }

    fn capture(&mut self, path: &Path) {
        let mut import = Command::new("import");
        run(self.display.attach(import.args(["-silent", "-window", &self.window]).arg(path)));
    }
}

impl Drop for Desktop {
    fn drop(&mut self) {
        // Without its window, a screenshot would wait for somebody to pick another.
        if self.process.exit_status().is_none() {
            player::report_failure(self);
        }
    }
}
