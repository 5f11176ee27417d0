//! A test's folders.

use std::fs;
use std::path::PathBuf;
use std::{env, thread};

/// Set for the inner run: its folder for temporary files.
pub(super) const SCRATCH: &str = "PEERCADE_TEST_SCRATCH";

/// A folder that is removed after the test.
pub fn scratch() -> PathBuf {
    env::var_os(SCRATCH).expect("this works only inside `isolated`").into()
}

/// Gives the player called `name` these lines as their `settings.toml`.
pub fn write_settings(name: &str, lines: &str) {
    fs::create_dir_all(scratch().join(name)).unwrap();
    fs::write(scratch().join(name).join("settings.toml"), lines).unwrap();
}

/// Where the test's logs and screenshots are kept: `test-output/<test>` in the target folder.
pub fn artifacts() -> PathBuf {
    let folder = build_folder().with_file_name("test-output");
    let folder = folder.join(test_name().replace("::", "-"));
    fs::create_dir_all(&folder).unwrap();
    folder
}

pub(super) fn test_name() -> String {
    thread::current().name().expect("call this on the test's own thread").to_owned()
}

pub(crate) fn build_folder() -> PathBuf {
    env::current_exe().unwrap().ancestors().nth(2).unwrap().to_owned()
}
