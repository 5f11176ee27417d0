//! coturn, as a STUN or TURN server.

use crate::{Host, Process, scratch};

impl Host {
    /// Starts coturn on port 3478 with these further `flags`, such as `--stun-only`.
    pub fn coturn(&self, flags: &[&str]) -> Process {
        let mut command = self.command("turnserver");
        command
            .args("-n --no-cli --no-tls --no-dtls --realm=peercade --log-file=stdout".split(' '));
        command.arg(format!("--listening-ip={}", self.address)).args(flags);
        command.arg(format!("--userdb={}/turn.db", scratch().display()));
        let mut coturn = Process::start("coturn", &mut command);
        coturn.wait_for("the port", |_| {
            self.sh("ss -Hlun sport 3478").contains("3478").then_some(())
        });
        coturn
    }

    /// What `--ice` takes for that server.
    pub fn stun_url(&self) -> String {
        format!("stun:{}:3478", self.address)
    }
}
