//! The parts of Rust that a plain installation may lack.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::shell::{self, Run, cargo, command};

const WASM: &str = "wasm32-unknown-unknown";
const PROFILE: &str = "web";
/// The oldest Rust that builds Peercade and for which conda-forge has the wasm target.
const CONDA_RUST: &str = "1.96.0";

/// Installs rustfmt and clippy if they are missing.
pub fn install_linters() -> Result<()> {
    if cargo("fmt --version").read().and(cargo("clippy --version").read()).is_some() {
        return Ok(());
    }
    eprintln!("Installing rustfmt and clippy");
    command("rustup").args(["component", "add", "rustfmt", "clippy"]).run()
}

/// Installs Rust's standard library for a target, if it is missing.
pub fn install_target(triple: &str) -> Result<()> {
    if has_target(triple) {
        return Ok(());
    }
    eprintln!("Installing Rust's {triple} target");
    command("rustup").args(["target", "add", triple]).run()
}

fn has_target(triple: &str) -> bool {
    let libdir = command("rustc").args(["--print", "target-libdir", "--target", triple]).read();
    libdir.is_some_and(|libdir| Path::new(&libdir).exists())
}

/// A Rust that can build for browsers.
pub enum WasmToolchain {
    /// The one on the `PATH`.
    Usual,
    /// One from conda-forge in this folder, for machines where rustup cannot fetch the target.
    Conda(PathBuf),
}

impl WasmToolchain {
    /// Finds one, or installs one.
    pub fn install() -> Result<Self> {
        if has_target(WASM) {
            return Ok(Self::Usual);
        }
        let home = env::home_dir().context("cannot find the home folder")?;
        let prefix = home.join(".cache/peercade/wasm-toolchain");
        if prefix.join("lib/rustlib").join(WASM).exists() {
            return Ok(Self::Conda(prefix));
        }
        if install_target(WASM).is_ok() {
            return Ok(Self::Usual);
        }
        ensure!(
            which::which("micromamba").is_ok(),
            "Rust's {WASM} target is missing and rustup cannot fetch it: install it, or install \
             micromamba to get it from conda-forge (`play --no-web` needs neither)"
        );
        eprintln!("Installing Rust {CONDA_RUST} from conda-forge into {}", prefix.display());
        command("micromamba")
            .args(["create", "--yes", "--quiet", "--channel", "conda-forge", "--prefix"])
            .arg(&prefix)
            .args([format!("rust={CONDA_RUST}"), format!("rust-std-{WASM}={CONDA_RUST}")])
            .run()?;
        Ok(Self::Conda(prefix))
    }

    /// Cargo's `verb` on the browser client.
    pub fn cargo(&self, verb: &str) -> Result<Command> {
        let mut cargo = match self {
            Self::Usual => command("cargo"),
            Self::Conda(prefix) => {
                let bin = prefix.join("bin");
                let mut cargo = command(bin.join("cargo"));
                let path = env::var_os("PATH").unwrap_or_default();
                let path = env::join_paths([bin].into_iter().chain(env::split_paths(&path)))?;
                // Build scripts link against this system's C library, not conda's.
                let arch = env::consts::ARCH.to_uppercase();
                cargo.env(format!("CARGO_TARGET_{arch}_UNKNOWN_LINUX_GNU_LINKER"), "cc");
                cargo.env("PATH", path);
                cargo
            }
        };
        cargo.env("CARGO_TARGET_DIR", self.target_dir());
        cargo.args([verb, "--package", "peercade", "--target", WASM, "--profile", PROFILE]);
        Ok(cargo)
    }

    /// The browser client as `cargo build` leaves it.
    pub fn output(&self) -> PathBuf {
        self.target_dir().join(WASM).join(PROFILE).join("peercade.wasm")
    }

    fn target_dir(&self) -> PathBuf {
        match self {
            Self::Usual => shell::target_dir(),
            // Two compilers in one folder would each rebuild the other's work.
            Self::Conda(_) => shell::target_dir().join("wasm-toolchain"),
        }
    }
}
