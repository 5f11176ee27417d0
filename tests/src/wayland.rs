//! The desktop client under Wayland: in Weston, which itself is a window on an X display.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::thread;
use std::time::Duration;

use serde_json::Value;

use crate::desktop::Display;
use crate::process::run;
use crate::{Host, Process, artifacts, program, scratch, wait_for};

const SOCKET: &str = "wayland-test";
/// A magenta window from which the file that it is given can be dragged, as from a file manager.
const FILE_MANAGER: &str = "
import gi, sys
gi.require_version('Gtk', '3.0')
from gi.repository import Gdk, Gio, Gtk
window, icon = Gtk.Window(decorated=False, default_width=80, default_height=80), Gtk.EventBox()
icon.override_background_color(Gtk.StateFlags.NORMAL, Gdk.RGBA(1, 0, 1, 1))
icon.drag_source_set(Gdk.ModifierType.BUTTON1_MASK, [], Gdk.DragAction.COPY)
icon.drag_source_add_uri_targets()
uri = Gio.File.new_for_path(sys.argv[1]).get_uri()
icon.connect('drag-data-get', lambda _, context, data, *rest: data.set_uris([uri]))
window.add(icon)
window.show_all()
Gtk.main()";

/// A client that fills a Wayland desktop.
pub struct WaylandDesktop {
    probe: PathBuf,
    _processes: [Process; 2],
    display: Display,
}

fn on_wayland(command: &mut Command) -> &mut Command {
    command.env("XDG_RUNTIME_DIR", scratch()).env("WAYLAND_DISPLAY", SOCKET)
}

impl Host {
    /// Starts Weston and the desktop client in it, and waits for the first frame.
    pub fn wayland_desktop(&self) -> WaylandDesktop {
        let (display, mut weston) = (Display::start(), Command::new("weston"));
        weston.args(["--backend=x11-backend.so", "--use-pixman", "--width=640", "--height=480"]);
        weston.args(["--no-config", "--socket", SOCKET]).env("XDG_RUNTIME_DIR", scratch());
        let mut weston = Process::start("weston", display.attach(&mut weston));
        weston.wait_for("its socket", |_| scratch().join(SOCKET).exists().then_some(()));

        let (probe, mut game) = (scratch().join("probe.json"), self.command(program("peercade")));
        game.args(["--size", "640x480", "--fps", "5"]).env("PEERCADE_PROBE", &probe);
        let mut game = Process::start("game", on_wayland(&mut game));
        game.wait_for("the first frame", |_| probe.exists().then_some(()));
        WaylandDesktop { probe, _processes: [game, weston], display }
    }
}

impl WaylandDesktop {
    /// The client's report of its last frame.
    pub fn probe(&self) -> Value {
        serde_json::from_slice(&fs::read(&self.probe).unwrap()).unwrap()
    }

    /// Drags `file` from another program's window onto the client's, and waits until it is `taken`.
    pub fn drop_file(&self, file: &Path, taken: impl Fn(&Value) -> bool) {
        wait_for("the window", || (self.probe()["frame"].as_u64() > Some(8)).then_some(()));
        let mut python = Command::new("/usr/bin/python3");
        let _source =
            Process::start("files", on_wayland(python.args(["-c", FILE_MANAGER]).arg(file)));
        let (x, y) = wait_for("the file manager", || self.find_magenta());
        let to = (if x < 320 { x + 200 } else { x - 200 }, 260);
        let steps = (0..=8).map(|step| (x + (to.0 - x) * step / 8, y + (to.1 - y) * step / 8));
        let mut script = Vec::from_iter(steps.map(|(x, y)| format!("mousemove {x} {y}")));
        script.insert(1, "mousedown 1".into());
        for line in script.iter().map(String::as_str).chain(["mouseup 1"]) {
            run(self.display.attach(Command::new("xdotool").args(line.split(' '))));
            thread::sleep(Duration::from_millis(200));
        }
        wait_for("the drop", || taken(&self.probe()).then_some(()));
        self.screenshot();
    }

    fn screenshot(&self) -> PathBuf {
        let path = artifacts().join("screen.png");
        run(self
            .display
            .attach(Command::new("import").args(["-silent", "-window", "root"]).arg(&path)));
        path
    }

    /// The middle of the file manager.
    fn find_magenta(&self) -> Option<(i32, i32)> {
        let only_magenta = ["-fill", "black", "+opaque", "#ff00ff", "-format", "%@", "info:"];
        let bounds = run(Command::new("convert").arg(self.screenshot()).args(only_magenta));
        let numbers = Vec::from_iter(bounds.trim().split(['x', '+']).flat_map(str::parse::<i32>));
        let [width @ (60..), height, x, y] = numbers[..] else { return None };
        Some((x + width / 2, y + height / 2))
    }
}
