//! Builds the browser client.

use std::path::PathBuf;

use anyhow::Result;

use crate::shell::{self, Run, root};
use crate::toolchain::WasmToolchain;

const BUNDLE: &str = "peercade-bundle";

/// How much time to spend on making the download small.
#[derive(Clone, Copy)]
pub enum Effort {
    /// For every day.
    Quick,
    /// For handing out.
    Small,
}

/// Where the browser client is built.
pub fn folder() -> PathBuf {
    root().join("dist/web")
}

/// Builds the browser client into [`folder`], unless it is there already.
pub fn build(effort: Effort) -> Result<()> {
    let toolchain = WasmToolchain::install()?;
    let mut rustc = toolchain.cargo("rustc")?;
    // Unoptimised, the bundler would take many minutes over its best compression.
    let (profile, flags): (_, &[&str]) = match effort {
        Effort::Quick => ("dev", &[]),
        Effort::Small => {
            // For the last step alone, so that both efforts start from the same built dependencies.
            rustc.args(["--", "-Clto=fat", "-Ccodegen-units=1"]);
            ("release", &["--small"])
        }
    };
    rustc.run()?;
    shell::build(profile, &[BUNDLE])?;
    let paths = [toolchain.output(), root().join("assets/web"), folder()];
    shell::command(shell::binary(profile, BUNDLE)).args(flags).args(paths).run()
}
