//! Real processes, windows and browsers, each test in a network namespace of its own.
//!
//! Times are printed, not asserted; see them with `--show-output`.
#![cfg(target_os = "linux")]

mod faults;
mod graphical;
mod headless;
mod party;
mod picture;
