//! The programs for Windows, under Wine.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::OnceLock;

use crate::folders::build_folder;
use crate::process::run;
use crate::{Host, program, scratch};

const TARGET: &str = "x86_64-pc-windows-gnu";
/// Rust takes random numbers from a library that every Windows 10 has, and Debian 12's Wine 8 lacks.
const RANDOM_LIBRARY: &str = r#"
#include <windows.h>
#include <ntsecapi.h>
__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE bytes, SIZE_T count) { return RtlGenRandom(bytes, count); }
"#;

impl Host {
    /// The same machine, on which Peercade's programs are those for Windows.
    pub fn under_wine(&self) -> Host {
        let mut host = self.clone();
        host.is_windows = true;
        host
    }

    /// One of Peercade's programs, to be run on this host.
    pub fn program(&self, name: &str) -> Command {
        if !self.is_windows {
            return self.command(program(name));
        }
        let mut command = wine(self.command("wine"), prefix());
        command.arg(self.windows_program(name));
        command
    }

    /// Where a program for Windows has been built.
    pub fn windows_program(&self, name: &str) -> PathBuf {
        let path =
            build_folder().with_file_name(TARGET).join("debug").join(name).with_extension("exe");
        assert!(path.exists(), "{} is not built; run `cargo xtask test --full`", path.display());
        path
    }
}

fn wine(mut command: Command, prefix: &Path) -> Command {
    // It would offer to download .NET and a browser.
    command
        .env("WINEPREFIX", prefix)
        .env("WINEDLLOVERRIDES", "mscoree,mshtml=")
        .env("WINEDEBUG", "-all");
    command
}

/// The test's Windows, which is set up when it is first needed.
fn prefix() -> &'static PathBuf {
    static PREFIX: OnceLock<PathBuf> = OnceLock::new();
    PREFIX.get_or_init(|| {
        let (prefix, source) = (scratch().join("wine"), scratch().join("random.c"));
        for (program, args) in [("wineboot", ["--init"]), ("wineserver", ["--wait"])] {
            let mut command = wine(Command::new(program), &prefix);
            assert!(
                command
                    .args(args)
                    .stdout(Stdio::null())
                    .stderr(Stdio::null())
                    .status()
                    .unwrap()
                    .success()
            );
        }
        let library = prefix.join("drive_c/windows/system32/bcryptprimitives.dll");
        if !library.exists() {
            std::fs::write(&source, RANDOM_LIBRARY).unwrap();
            run(Command::new("x86_64-w64-mingw32-gcc")
                .arg(source)
                .args(["-shared", "-o"])
                .arg(library));
        }
        prefix
    })
}
