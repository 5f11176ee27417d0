//! Runs a test in namespaces of its own.

use std::env;
use std::fs::{self, File};
use std::net::Ipv4Addr;
use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::process::Command;
use std::sync::OnceLock;

use crate::folders::{SCRATCH, artifacts, scratch, test_name};
use crate::process::run;
use crate::{Host, network};

/// Written by the inner run at its end, so that a run that found no test cannot pass.
const PASSED: &str = "passed";

/// Runs `test` on the first [`Host`] of a new network, and ends every process that it started.
///
/// The test binary runs again for this one test under `unshare`, so call this first and once.
pub fn isolated(test: impl FnOnce(&Host)) {
    isolated_at(network::ON_A_LAN, test);
}

/// As [`isolated`], with addresses that programs take for public ones. They still lead nowhere.
pub fn isolated_internet(test: impl FnOnce(&Host)) {
    isolated_at(network::ON_THE_INTERNET, test);
}

fn isolated_at(address: Ipv4Addr, test: impl FnOnce(&Host)) {
    if env::var_os(SCRATCH).is_some() {
        // Named namespaces and X displays of one test must not meet those of another.
        for folder in ["/run", "/tmp/.X11-unix"] {
            fs::create_dir_all(folder).unwrap();
            run(Command::new("mount").args(["-t", "tmpfs", "none", folder]));
        }
        fs::remove_dir_all(artifacts()).ok();
        test(&network::first_host(address));
        return fs::write(scratch().join(PASSED), "").unwrap();
    }

    let scratch = tempfile::tempdir().unwrap();
    let mut unshare = Command::new("unshare");
    if fs::metadata("/proc/self").unwrap().uid() != 0 {
        unshare.arg("--map-root-user");
    }
    unshare.args(["--net", "--mount", "--pid", "--fork", "--kill-child", "--mount-proc"]);
    unshare.arg(env::current_exe().unwrap()).args([&test_name(), "--exact", "--nocapture"]);
    let path = format!("{}:/usr/sbin:/sbin", env::var("PATH").unwrap());
    unshare.env_clear().env("PATH", path).env("HOME", scratch.path()).env(SCRATCH, scratch.path());
    let passed_on = |name: &str| name.starts_with("RUST_") || name.starts_with("PEERCADE_TEST_");
    unshare.envs(env::vars().filter(|(name, _)| passed_on(name)));

    let output = unshare.output().expect("cannot start unshare");
    print!("{}", String::from_utf8_lossy(&output.stdout));
    print!("{}", String::from_utf8_lossy(&output.stderr));
    let passed = output.status.success() && scratch.path().join(PASSED).exists();
    assert!(passed, "the test failed; its logs and pictures are in {}", artifacts().display());
}

/// Waits until no other test draws, and keeps it so until this one ends. Drawing in software takes
/// all the processor that there is.
pub(crate) fn take_turn_to_draw() {
    static TURN: OnceLock<File> = OnceLock::new();
    TURN.get_or_init(|| {
        let lock = Path::new("/tmp/peercade-test-screen.lock");
        let lock = File::open(lock).or_else(|_| File::create(lock)).unwrap();
        lock.lock().unwrap();
        lock
    });
}
