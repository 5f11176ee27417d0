//! A desktop's session bus, with a screen reader's end of AT-SPI and a portal for its settings.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use serde_json::Value;

use crate::{Process, scratch, wait_for};

const SCRIPT: &str = include_str!("session_bus.py");

/// A bus on which a screen reader is switched on, and less motion is asked for.
pub struct SessionBus {
    /// What `DBUS_SESSION_BUS_ADDRESS` is to be.
    pub address: PathBuf,
    reader: Process,
    _bus: Process,
}

impl SessionBus {
    /// Starts it.
    pub fn start() -> SessionBus {
        let mut daemon = Command::new("dbus-daemon");
        daemon.args(["--session", "--print-address"]).env("XDG_RUNTIME_DIR", scratch());
        let mut bus = Process::start("bus", &mut daemon);
        let address = PathBuf::from(format!("unix:{}", bus.wait_for_line("unix:")));
        let mut python = Command::new("/usr/bin/python3");
        python.args(["-u", "-c", SCRIPT]).arg(scratch()).env("DBUS_SESSION_BUS_ADDRESS", &address);
        let mut reader = Process::start("screen-reader", &mut python);
        reader.wait_for_line("ready");
        SessionBus { address, reader, _bus: bus }
    }

    /// Waits for a node of this role and name, and gives its `states`, `text` and `value`.
    #[track_caller]
    pub fn find(&self, role: &str, name: &str) -> Value {
        self.find_where(role, name, |_| true)
    }

    /// The same, once it is as `wanted`.
    #[track_caller]
    pub fn find_where(&self, role: &str, name: &str, wanted: impl Fn(&Value) -> bool) -> Value {
        wait_for(&format!("the {role} `{name}`"), || {
            let nodes: Vec<Value> =
                serde_json::from_slice(&fs::read(scratch().join("tree.json")).ok()?).ok()?;
            nodes.into_iter().find(|it| it["role"] == role && it["name"] == name && wanted(it))
        })
    }

    /// Presses it as a screen reader does.
    #[track_caller]
    pub fn press(&self, role: &str, name: &str) {
        self.find(role, name);
        let (draft, order) = (scratch().join("press.draft"), scratch().join("press"));
        fs::write(&draft, format!("{role}/{name}"))
            .and_then(|()| fs::rename(draft, &order))
            .unwrap();
        wait_for("the press", || (!order.exists()).then_some(()));
    }

    /// Waits for an announcement that holds `words`.
    #[track_caller]
    pub fn hear(&mut self, words: &str) {
        self.reader.wait_for(&format!("the announcement `{words}`"), |it| {
            it.stdout().contains(words).then_some(())
        });
    }
}
