//! Child processes, and waiting.

use std::fs::{self, File};
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::{Duration, Instant};
use std::{env, thread};

use super::folders::build_folder;
use crate::artifacts;

/// How long anything is waited for. Tests show that things happen; benchmarks show how fast.
pub const PATIENCE: Duration = Duration::from_secs(120);
const LOOK: Duration = Duration::from_millis(50);
const LOG_TAIL_LINES: usize = 15;

/// Looks until `look` finds something. Panics, naming `what`, after [`PATIENCE`].
#[track_caller]
pub fn wait_for<T>(what: &str, mut look: impl FnMut() -> Option<T>) -> T {
    let deadline = Instant::now() + PATIENCE;
    loop {
        if let Some(found) = look() {
            return found;
        }
        assert!(Instant::now() < deadline, "waited in vain for {what}");
        thread::sleep(LOOK);
    }
}

/// One of Peercade's programs, as built beside this test, or in the folder `PEERCADE_TEST_PROGRAMS`.
pub fn program(name: &str) -> PathBuf {
    let path =
        env::var_os("PEERCADE_TEST_PROGRAMS").map_or_else(build_folder, PathBuf::from).join(name);
    assert!(path.exists(), "{} is not built; run `cargo xtask test`", path.display());
    path
}

/// Runs `command`, which must succeed, and gives what it printed.
#[track_caller]
pub(crate) fn run(command: &mut Command) -> String {
    let output = command.output().unwrap_or_else(|error| panic!("cannot run {command:?}: {error}"));
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8_lossy(&output.stdout).into_owned()
}

/// A number that this test has not used yet, from 1.
pub(crate) fn serial() -> u32 {
    static NEXT: AtomicU32 = AtomicU32::new(1);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

/// A running program, whose output is kept in [`artifacts`]. Dropping it kills it and its children.
pub struct Process {
    name: String,
    child: Child,
    stdout: PathBuf,
    stderr: PathBuf,
}

impl Process {
    /// Starts `command`; `name` is for its logs.
    pub fn start(name: &str, command: &mut Command) -> Self {
        let log = artifacts().join(format!("{}-{name}", serial()));
        let (stdout, stderr) = (log.with_extension("out"), log.with_extension("err"));
        command.stdout(File::create(&stdout).unwrap()).stderr(File::create(&stderr).unwrap());
        let child = command.stdin(Stdio::null()).process_group(0).spawn();
        let child = child.unwrap_or_else(|error| panic!("cannot start {command:?}: {error}"));
        Self { name: name.to_owned(), child, stdout, stderr }
    }

    /// Its process id.
    pub fn id(&self) -> u32 {
        self.child.id()
    }

    /// Its standard output so far.
    pub fn stdout(&self) -> String {
        String::from_utf8_lossy(&fs::read(&self.stdout).unwrap()).into_owned()
    }

    /// Its standard error so far.
    pub fn stderr(&self) -> String {
        String::from_utf8_lossy(&fs::read(&self.stderr).unwrap()).into_owned()
    }

    /// Sends it and its children a signal, such as `KILL`, `TERM`, `STOP` or `CONT`.
    pub fn signal(&self, signal: &str) {
        run(&mut self.kill_command(signal));
    }

    /// How it ended, if it has.
    pub fn exit_status(&mut self) -> Option<ExitStatus> {
        self.child.try_wait().unwrap()
    }

    /// Waits for it to end.
    #[track_caller]
    pub fn wait(&mut self) -> ExitStatus {
        wait_for(&format!("{} to end", self.name), || self.exit_status())
    }

    /// As [`wait_for`], but fails at once if the program ends first.
    #[track_caller]
    pub fn wait_for<T>(&mut self, what: &str, mut look: impl FnMut(&Self) -> Option<T>) -> T {
        let what = format!("{what} of {}", self.name);
        wait_for(&what, || {
            let ended = self.exit_status();
            let found = look(self);
            assert!(found.is_some() || ended.is_none(), "it ended before {what}: {ended:?}");
            found
        })
    }

    /// Waits for a line on either stream that holds `words`, and gives the rest of that line.
    #[track_caller]
    pub fn wait_for_line(&mut self, words: &str) -> String {
        self.wait_for(&format!("the line `{words}`"), |process| {
            let output = process.stdout() + &process.stderr();
            Some(output.split_once(words)?.1.split_once('\n')?.0.to_owned())
        })
    }

    pub(crate) fn assert_running(&mut self) {
        let ended = self.exit_status();
        assert!(ended.is_none(), "{} has ended: {ended:?}", self.name);
    }

    fn kill_command(&self, signal: &str) -> Command {
        let mut kill = Command::new("sh");
        kill.args(["-c", &format!("kill -s {signal} -- -{}", self.child.id())]);
        kill
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if matches!(self.child.try_wait(), Ok(None)) {
            self.kill_command("KILL").output().ok();
            self.child.wait().ok();
        }
        if thread::panicking() {
            for output in [self.stdout(), self.stderr()] {
                let skipped = output.lines().count().saturating_sub(LOG_TAIL_LINES);
                output.lines().skip(skipped).for_each(|line| eprintln!("[{}] {line}", self.name));
            }
        }
    }
}
