//! Builds the browser client.

use std::path::PathBuf;

use anyhow::Result;

use crate::shell::{self, Run, root};
use crate::toolchain::WasmToolchain;

const BUNDLE: &str = "peercade-bundle";

/// How much time to spend on making the download small.
#[derive(Clone, Copy, PartialEq, Eq)]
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
    let (mut rustc, mut bundle) =
        (toolchain.cargo("rustc")?, shell::command(shell::binary("debug", BUNDLE)));
    if effort == Effort::Small {
        // For the last step alone, so that both efforts start from the same built dependencies.
        rustc.args(["--", "-Clto=fat", "-Ccodegen-units=1"]);
        bundle.arg("--small");
    }
    rustc.run()?;
    shell::build("dev", &[BUNDLE])?;
    bundle.args([toolchain.output(), root().join("assets/web"), folder()]).run()
}
