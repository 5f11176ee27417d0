//! Drives real processes, windows and browsers for the tests that cross crates.
