//! Lints and tests, building no more than the chosen tests need.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::process::{Command, Stdio};
use std::thread;

use anyhow::{Result, ensure};

use crate::shell::{self, Run, cargo};
use crate::target::Target;
use crate::web::{self, Effort};
use crate::{packages, test_index, toolchain};

/// Tests in a module of this name run only with `--full`, or when they alone are named.
const FULL: &str = "full::";
/// The two modules of the end-to-end tests, which run side by side.
const GRAPHICAL: &str = "graphical::";
const HEADLESS: &str = "headless::";
const CLIENT: &str = "peercade";
const TOOLKIT: &str = "peercade-ui";
/// The tests in a module of this name run the programs for Windows.
const WINDOWS: &str = "full::windows::";
const NEEDS_LINUX: &str = "the tests of real processes, windows and browsers need Linux";
const END_TO_END: &str = "peercade-tests";

/// Which tests to run.
#[derive(clap::Args)]
pub struct Choice {
    /// Also runs the slow tests: further browsers, long waits and many more seeds.
    #[arg(long)]
    full: bool,
    /// Tests only this crate, such as peercade-session.
    #[arg(short, long)]
    package: Option<String>,
    /// Passed on to `cargo test`. A name that comes first picks the tests that have it in theirs.
    #[arg(last = true)]
    args: Vec<String>,
}

/// Runs the chosen tests, or without a choice the lints and all tests.
pub fn run(choice: &Choice) -> Result<()> {
    let name = choice.args.first().filter(|it| !it.starts_with('-'));
    if name.is_some() || choice.package.is_some() {
        return run_matching(choice, name.map_or("", String::as_str));
    }
    install(choice.full)?;
    if choice.args.is_empty() {
        lint()?;
        if choice.full && cfg!(target_os = "linux") {
            lint_other_systems()?;
        }
    }
    build_programs()?;
    if choice.full && cfg!(target_os = "linux") {
        build_for_windows()?;
    }
    if choice.args.is_empty() {
        run_all(choice.full)
    } else {
        cargo_test("--workspace", &choice.args, choice.full).run()
    }
}

fn install(full: bool) -> Result<()> {
    let further = if full { packages::FULL_TEST } else { &[] };
    packages::install(&[
        packages::BUILD,
        packages::PLAY,
        packages::FONTS,
        packages::TEST,
        further,
    ])?;
    packages::unpack(packages::ROUTER)
}

/// Building the browser client checks the source for wasm, so that needs no step here.
fn lint() -> Result<()> {
    toolchain::install_linters()?;
    cargo("fmt --all --check").run()?;
    cargo("clippy --workspace --locked --all-targets -- --deny warnings").run()
}

/// Type-checks all code, tests too, for Windows and macOS. The C in some dependencies needs Apple's
/// headers, and is not needed for that, so `true` stands in for its compiler.
fn lint_other_systems() -> Result<()> {
    for target in [Target::windows(), Target(Some("aarch64-apple-darwin".into()))] {
        target.install()?;
        let mut clippy = cargo("clippy --workspace --locked --all-targets");
        clippy.envs([("CC_aarch64_apple_darwin", "true"), ("AR_aarch64_apple_darwin", "true")]);
        clippy.args(target.flags()).args(["--", "--deny", "warnings"]).run()?;
    }
    Ok(())
}

fn build_programs() -> Result<()> {
    web::build(Effort::Quick)?;
    shell::build("dev", &shell::PROGRAMS)
}

fn build_for_windows() -> Result<()> {
    let windows = Target::windows();
    windows.install()?;
    windows.build("dev", &shell::PROGRAMS)
}

/// `cargo test` on the crates and targets of `scope`. Further arguments go to the test programs.
fn cargo_test(scope: &str, args: &[String], full: bool) -> Command {
    let mut test = cargo(&format!("test --locked --no-fail-fast {scope}"));
    test.args(args);
    if !args.iter().any(|it| it == "--") {
        test.arg("--");
    }
    if !full {
        test.args(["--skip", FULL]);
    }
    test
}

fn run_all(full: bool) -> Result<()> {
    cargo("test --locked --workspace --no-run").run()?;
    let rest =
        cargo_test("--workspace", &[], full).args(["--skip", GRAPHICAL, "--skip", HEADLESS]).run();
    if !cfg!(target_os = "linux") {
        eprintln!("Not run: {NEEDS_LINUX}");
        return rest;
    }
    let end_to_end = |module, threads| {
        let mut test = cargo_test("--workspace --test e2e", &[], full);
        test.args([module, "--test-threads", threads]);
        test
    };
    // Its report is held back, so that the two do not mix.
    let headless = end_to_end(HEADLESS, "2").stdout(Stdio::piped()).spawn()?;
    let headless = thread::spawn(|| headless.wait_with_output());
    let graphical = end_to_end(GRAPHICAL, "1").run();
    let headless = headless.join().expect("waiting does not panic")?;
    io::stdout().write_all(&headless.stdout)?;
    ensure!(headless.status.success(), "the headless end-to-end tests failed");
    rest.and(graphical)
}

fn run_matching(choice: &Choice, name: &str) -> Result<()> {
    let mut tests = test_index::all()?;
    if let Some(package) = &choice.package {
        tests.retain(|test| test.package == *package);
        ensure!(!tests.is_empty(), "no crate with tests is called `{package}`");
    }
    tests.retain(|test| test.name.contains(name));
    ensure!(!tests.is_empty(), "no test has `{name}` in its name");
    let full = choice.full || tests.iter().all(|test| test.name.contains(FULL));
    tests.retain(|test| full || !test.name.contains(FULL));

    let mut outcome = Ok(());
    for package in BTreeSet::from_iter(tests.iter().map(|test| test.package.as_str())) {
        // Bevy is built for the workspace alone, as other features would build it a second time.
        let scope = match package {
            CLIENT => {
                packages::install(&[packages::BUILD, packages::FONTS])?;
                format!("--workspace --bin {CLIENT}")
            }
            END_TO_END => {
                ensure!(cfg!(target_os = "linux"), "{NEEDS_LINUX}");
                install(full)?;
                if tests.iter().any(|test| test.name.starts_with(GRAPHICAL)) {
                    build_programs()?;
                } else {
                    shell::build("dev", &["peercade-cli", "peercade-signaling"])?;
                }
                if tests.iter().any(|test| test.name.contains(WINDOWS)) {
                    build_for_windows()?;
                }
                let mut own = tests.iter().filter(|test| test.package == END_TO_END);
                let lib = if own.all(|test| is_end_to_end(&test.name)) { "" } else { " --lib" };
                format!("--workspace --test e2e{lib}")
            }
            TOOLKIT => {
                packages::install(&[packages::FONTS])?;
                format!("--package {package}")
            }
            _ => format!("--package {package}"),
        };
        outcome = outcome.and(cargo_test(&scope, &choice.args, full).run());
    }
    outcome
}

fn is_end_to_end(name: &str) -> bool {
    name.contains(GRAPHICAL) || name.contains(HEADLESS)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Otherwise [`run_all`] would leave it out.
    #[test]
    fn no_test_outside_the_end_to_end_ones_is_named_like_them() {
        for test in test_index::all().unwrap() {
            assert!(
                !is_end_to_end(&test.name) || test.package == END_TO_END,
                "rename {}",
                test.name
            );
        }
    }
}
