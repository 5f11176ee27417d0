//! The system that programs are built for.

use std::env::consts::{ARCH, OS};
use std::path::PathBuf;

use anyhow::{Context, Result};

use crate::shell::{self, Run, cargo};
use crate::{packages, toolchain};

/// The one that Linux can build for, and try under Wine.
const WINDOWS: &str = "x86_64-pc-windows-gnu";

/// This machine, or else the system of this triple.
#[derive(Clone, Default)]
pub struct Target(pub Option<String>);

impl Target {
    /// Windows, as it is built on Linux.
    pub fn windows() -> Target {
        Target(Some(WINDOWS.into()))
    }

    /// `linux`, `windows` or `macos`.
    pub fn os(&self) -> Result<&str> {
        let Some(triple) = &self.0 else { return Ok(OS) };
        let known = [("linux", "linux"), ("windows", "windows"), ("apple-darwin", "macos")];
        let found = known.into_iter().find(|(part, _)| triple.contains(part));
        found
            .map(|(_, os)| os)
            .with_context(|| format!("`{triple}` is not for Linux, Windows or macOS"))
    }

    /// Its processor, such as `x86_64`.
    pub fn arch(&self) -> &str {
        self.0.as_ref().and_then(|triple| triple.split('-').next()).unwrap_or(ARCH)
    }

    /// Installs what building for it takes.
    pub fn install(&self) -> Result<()> {
        if self.os()? == "linux" {
            packages::install(&[packages::BUILD])?;
        } else if self.0.as_deref() == Some(WINDOWS) {
            packages::install(&[packages::BUILD, packages::WINDOWS_BUILD])?;
        }
        self.0.as_deref().map_or(Ok(()), toolchain::install_target)
    }

    /// Builds `programs`. Always as a workspace: with `--package`, features differ from those of
    /// the tests, and the dependencies would be built twice.
    pub fn build(&self, profile: &str, programs: &[&str]) -> Result<()> {
        let bins = programs.iter().flat_map(|name| ["--bin", name]);
        cargo("build --workspace --locked --profile")
            .arg(profile)
            .args(self.flags())
            .args(bins)
            .run()
    }

    /// What names it to cargo.
    pub fn flags(&self) -> impl Iterator<Item = &str> {
        self.0.iter().flat_map(|triple| ["--target", triple])
    }

    /// A program that was built with this profile.
    pub fn binary(&self, profile: &str, name: &str) -> PathBuf {
        let folder = if profile == "dev" { "debug" } else { profile };
        let extension = if matches!(self.os(), Ok("windows")) { "exe" } else { "" };
        let built = shell::target_dir().join(self.0.as_deref().unwrap_or_default());
        built.join(folder).join(name).with_extension(extension)
    }
}
