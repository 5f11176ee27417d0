//! A server as a process, and what `/proc` says about it.

use std::net::{TcpListener, TcpStream};
use std::process::{Child, Command, Stdio};
use std::time::Duration;
use std::{fs, thread};

pub struct Server(Child);

impl Server {
    /// Runs `command`, and waits until it listens on `port`.
    pub fn start(mut command: Command, port: u16) -> Self {
        command.env("RUST_LOG", "error").stdout(Stdio::null());
        let mut server = Self(command.spawn().expect("cannot start the server"));
        while TcpStream::connect(("127.0.0.1", port)).is_err() {
            assert!(server.0.try_wait().unwrap().is_none(), "{command:?} did not start");
            thread::sleep(Duration::from_millis(50));
        }
        server
    }

    pub fn proc(&self, file: &str) -> String {
        fs::read_to_string(format!("/proc/{}/{file}", self.0.id())).expect("the server has ended")
    }

    /// A number from the process's status; sizes are in KiB.
    pub fn status(&self, name: &str) -> f64 {
        let status = self.proc("status");
        let line = status.lines().find_map(|line| line.strip_prefix(name)).unwrap();
        line.trim_matches(|c: char| !c.is_ascii_digit()).parse().unwrap()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

pub fn ours(port: u16) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_peercade-signaling"));
    command.args(["--bind", "127.0.0.1", "--port", &port.to_string()]);
    command
}

pub fn free_port() -> u16 {
    TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port()
}
