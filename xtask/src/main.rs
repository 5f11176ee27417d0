//! Builds, tests and runs Peercade.

fn main() {}
