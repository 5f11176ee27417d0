//! `peercade-signaling` as a process.

use crate::{Host, Process, scratch};

/// A running signaling server. It serves the browser client too.
pub struct Server {
    /// To signal it, or read its log.
    pub process: Process,
    /// `HOST:PORT`.
    pub address: String,
}

impl Host {
    /// Starts a signaling server, on port 3000 unless `flags` say otherwise. To restart one, drop
    /// it and start another.
    pub fn server(&self, flags: &[&str]) -> Server {
        let mut command = self.program("peercade-signaling");
        command.env("PEERCADE_HOME", scratch().join("server"));
        let mut process = Process::start("server", command.args(flags).env_remove("RUST_LOG"));
        let listening = process.wait_for_line("listening on ");
        let port = listening.rsplit(':').next().unwrap();
        Server { address: format!("{}:{port}", self.address), process }
    }
}

impl Server {
    /// What `--server` takes.
    pub fn url(&self) -> String {
        format!("ws://{}/ws", self.address)
    }

    /// The browser client's home screen.
    pub fn page(&self) -> String {
        format!("http://{}/", self.address)
    }

    /// The link to the room `code`.
    pub fn link(&self, code: &str) -> String {
        format!("{}#{code}", self.page())
    }
}
