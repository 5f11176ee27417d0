//! The programs for Windows, under Wine.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;

use crate::folders::build_folder;
use crate::process::run;
use crate::{Host, Process, program, scratch};

const TARGET: &str = "x86_64-pc-windows-gnu";
/// Rust takes random numbers from a library that every Windows 10 has, and Debian 12's Wine 8 lacks.
const RANDOM_LIBRARY: &str = r#"
#include <windows.h>
#include <ntsecapi.h>
__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE bytes, SIZE_T count) { return RtlGenRandom(bytes, count); }
"#;
/// Windows says of an IPv4 socket that it is "IPv6 only", and WebRTC's UDP library asks every
/// socket. Wine 8 passes the question on to Linux, which refuses it.
const SOCKET_LIBRARY: &str = r#"
#include <errno.h>
#include <netinet/in.h>
#include <sys/syscall.h>
#include <unistd.h>
int getsockopt(int socket, int level, int name, void *value, socklen_t *length) {
    if (syscall(SYS_getsockopt, socket, level, name, value, length) == 0) return 0;
    if (errno != EOPNOTSUPP || level != IPPROTO_IPV6 || name != IPV6_V6ONLY) return -1;
    *(int *)value = 1;
    return 0;
}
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
        // Wine 8 cannot compile the shaders for Direct3D 12.
        command.env("LD_PRELOAD", prefix().join("socket.so")).env("WGPU_BACKEND", "vulkan");
        command.arg(self.windows_program(name));
        command
    }

    /// Where a program for Windows has been built.
    pub fn windows_program(&self, name: &str) -> PathBuf {
        let profile = build_folder();
        let folder = profile.with_file_name(TARGET).join(profile.file_name().unwrap());
        let path = folder.join(name).with_extension("exe");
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
        let prefix = scratch().join("wine");
        // Xvfb's screen has no refresh rate, and winit insists on the one that Wine then lacks.
        let script = r"wineboot --init && wine reg add 'HKCU\Software\Wine\X11 Driver' /v UseXRandR /d N &&
            wineserver --wait";
        let mut shell = wine(Command::new("sh"), &prefix);
        assert!(Process::start("wine", shell.args(["-c", script])).wait().success());
        let library = prefix.join("drive_c/windows/system32/bcryptprimitives.dll");
        if !library.exists() {
            compile("x86_64-w64-mingw32-gcc", RANDOM_LIBRARY, &library);
        }
        compile("cc", SOCKET_LIBRARY, &prefix.join("socket.so"));
        prefix
    })
}

fn compile(compiler: &str, source: &str, library: &Path) {
    let file = scratch().join("library.c");
    std::fs::write(&file, source).unwrap();
    run(Command::new(compiler).arg(file).args(["-shared", "-fPIC", "-o"]).arg(library));
}
