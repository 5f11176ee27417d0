//! Runs cargo and other programs from the root of the checkout.

use std::env;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::target::Target;

/// The programs that Peercade ships.
pub const PROGRAMS: [&str; 3] = ["peercade", "peercade-cli", "peercade-signaling"];

/// The root of the checkout.
pub fn root() -> PathBuf {
    // Asked at run time first: checkouts that share a target folder share this program too.
    let manifest = env::var_os("CARGO_MANIFEST_DIR").unwrap_or(env!("CARGO_MANIFEST_DIR").into());
    Path::new(&manifest).ancestors().nth(1).expect("xtask lies in the checkout").to_owned()
}

/// Where cargo builds.
pub fn target_dir() -> PathBuf {
    root().join(env::var_os("CARGO_TARGET_DIR").unwrap_or("target".into()))
}

/// A program for this machine that was built with this profile.
pub fn binary(profile: &str, name: &str) -> PathBuf {
    Target::default().binary(profile, name)
}

/// `program`, to be run in the root.
pub fn command(program: impl AsRef<OsStr>) -> Command {
    let mut command = Command::new(program);
    command.current_dir(root());
    // Build scripts watch these, so handing down xtask's own would rebuild dependencies.
    for (name, _) in env::vars_os() {
        let text = name.to_string_lossy();
        if text.starts_with("CARGO_PKG_") || text.starts_with("CARGO_MANIFEST_") {
            command.env_remove(&name);
        }
    }
    command
}

/// Cargo with the space-separated `args`.
pub fn cargo(args: &str) -> Command {
    let mut cargo = command("cargo");
    cargo.env("CARGO_TARGET_DIR", target_dir()).args(args.split(' '));
    cargo
}

/// Builds `programs` for this machine.
pub fn build(profile: &str, programs: &[&str]) -> Result<()> {
    Target::default().build(profile, programs)
}

/// Runs a command so that a failure names it.
pub trait Run {
    /// Shows the command, and runs it to its end.
    fn run(&mut self) -> Result<()>;
    /// What the command prints, if it succeeds.
    fn read(&mut self) -> Option<String>;
}

impl Run for Command {
    fn run(&mut self) -> Result<()> {
        let words = [self.get_program()].into_iter().chain(self.get_args());
        let line = words.map(OsStr::to_string_lossy).collect::<Vec<_>>().join(" ");
        eprintln!("$ {line}");
        let status = self.status().with_context(|| format!("cannot start `{line}`"))?;
        ensure!(status.success(), "`{line}` failed ({status})");
        Ok(())
    }

    fn read(&mut self) -> Option<String> {
        let output = self.output().ok().filter(|output| output.status.success())?;
        Some(String::from_utf8_lossy(&output.stdout).trim().to_owned())
    }
}
