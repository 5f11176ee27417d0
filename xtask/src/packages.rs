//! System packages: installed on Debian and Ubuntu, named on other kinds of Linux.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, bail};

use crate::shell::{self, Run, command};

/// A Debian package, and how to tell that it is there.
#[derive(Clone, Copy)]
pub enum Package {
    /// The package, and a program that it puts on the `PATH`.
    Program(&'static str, &'static str),
    /// The package, and its name for `pkg-config`.
    Headers(&'static str, &'static str),
    /// Loaded at run time, and part of any desktop; only dpkg is asked.
    Library(&'static str),
}

use Package::{Headers, Library, Program};

/// What the desktop client is built with.
pub const BUILD: &[Package] = &[
    Program("build-essential", "cc"),
    Program("pkg-config", "pkg-config"),
    Headers("libasound2-dev", "alsa"),
    Headers("libudev-dev", "libudev"),
    Headers("libwayland-dev", "wayland-client"),
    Headers("libxkbcommon-dev", "xkbcommon"),
];

/// What the desktop client opens its window with.
pub const PLAY: &[Package] = &[
    Library("libfontconfig1"),
    Library("libvulkan1"),
    Library("libx11-xcb1"),
    Library("libxcursor1"),
    Library("libxi6"),
    Library("libxkbcommon-x11-0"),
    Library("mesa-vulkan-drivers"),
];

/// What the programs for Windows are built with.
pub const WINDOWS_BUILD: &[Package] = &[Program("gcc-mingw-w64-x86-64", "x86_64-w64-mingw32-gcc")];

/// What the tests of other scripts draw with.
pub const FONTS: &[Package] = &[
    Library("fonts-noto-cjk"),
    Library("fonts-noto-color-emoji"),
    Library("fonts-noto-core"),
    Library("libfontconfig1"),
];

/// What the tests drive.
pub const TEST: &[Package] = &[
    Program("chromium", "chromium"),
    Program("chromium-driver", "chromedriver"),
    Program("coturn", "turnserver"),
    Program("imagemagick", "import"),
    Program("iproute2", "ip"),
    Program("nftables", "nft"),
    Program("openssl", "openssl"),
    Program("pebble", "pebble"),
    Program("python3", "python3"),
    Program("x11-xkb-utils", "setxkbmap"),
    Program("xdotool", "xdotool"),
    Program("xvfb", "Xvfb"),
    Library("libegl1"),
    Library("libgl1-mesa-dri"),
    Library("python3-xlib"),
];

/// What the tests drive, and whose package would set up a service. Its libraries come with nftables.
pub const ROUTER: &str = "miniupnpd-nftables";

/// What only `--full` drives.
pub const FULL_TEST: &[Package] = &[
    Program("dbus", "dbus-daemon"),
    Program("firefox-esr", "firefox-esr"),
    Program("webkit2gtk-driver", "WebKitWebDriver"),
    Program("weston", "weston"),
    Program("wine", "wine"),
    Library("at-spi2-core"),
    Library("gir1.2-atspi-2.0"),
    Library("gir1.2-gtk-3.0"),
    Library("python3-gi"),
    Library("wine64"),
];

impl Package {
    fn name(self) -> &'static str {
        let (Program(name, _) | Headers(name, _) | Library(name)) = self;
        name
    }

    fn is_missing(self, apt: bool) -> bool {
        match self {
            Program(_, program) => {
                which::which(program).or(which::which(format!("/usr/sbin/{program}"))).is_err()
            }
            Headers(_, module) => command("pkg-config").args(["--exists", module]).read().is_none(),
            Library(name) => {
                let mut query = command("dpkg-query");
                let status = query.args(["--show", "--showformat=${Status}", name]).read();
                apt && !status.is_some_and(|status| status.contains("ok installed"))
            }
        }
    }
}

/// Installs those of `groups` that are missing. Windows and macOS need none.
pub fn install(groups: &[&[Package]]) -> Result<()> {
    if !cfg!(target_os = "linux") {
        return Ok(());
    }
    let apt = which::which("apt-get").is_ok();
    let missing = groups.concat().into_iter().filter(|package| package.is_missing(apt));
    let missing: Vec<&str> = missing.map(Package::name).collect();
    if missing.is_empty() {
        return Ok(());
    }
    let names = missing.join(" ");
    if !apt {
        bail!("install your system's equivalent of these Debian packages: {names}");
    }
    eprintln!("Installing system packages: {names}");
    let apt_get = |verb| as_root(&["apt-get", "--yes", "-qq", "--no-install-recommends", verb]);
    apt_get("update")
        .run()
        .and_then(|()| apt_get("install").args(&missing).run())
        .with_context(|| format!("install these packages, then try again: {names}"))?;
    if missing.contains(&"coturn") && Path::new("/run/systemd/system").exists() {
        // The package starts a relay that is open to the network. The tests run their own.
        as_root(&["systemctl", "disable", "--now", "coturn"]).run()?;
    }
    Ok(())
}

/// Unpacks a package into `unpacked` in the target folder, unless it is there.
pub fn unpack(name: &str) -> Result<()> {
    let folder = shell::target_dir().join("unpacked").join(name);
    if !cfg!(target_os = "linux") || folder.exists() {
        return Ok(());
    }
    eprintln!("Unpacking the system package {name}");
    let draft = folder.with_added_extension("draft");
    fs::remove_dir_all(&draft).ok();
    fs::create_dir_all(&draft)?;
    let download = || command("apt-get").args(["-qq", "download", name]).current_dir(&draft).run();
    // The list of packages may be missing, or too old.
    download()
        .or_else(|_| as_root(&["apt-get", "-qq", "update"]).run().and_then(|()| download()))
        .with_context(|| format!("unpack Debian's {name} into {}", folder.display()))?;
    let archive = fs::read_dir(&draft)?.next().context("apt-get has fetched nothing")??.path();
    command("dpkg-deb").arg("--extract").arg(archive).arg(&draft).run()?;
    Ok(fs::rename(draft, folder)?)
}

fn as_root(words: &[&str]) -> Command {
    let root = command("id").arg("-u").read().is_some_and(|id| id == "0");
    let mut command = command(if root { "env" } else { "sudo" });
    command.arg("DEBIAN_FRONTEND=noninteractive").args(words);
    command
}
