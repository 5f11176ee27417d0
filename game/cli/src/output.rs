//! How every command prints: reports, progress and failures.

use std::collections::BTreeMap;
use std::fmt;
use std::io::{self, Write};
use std::process::ExitCode;

use clap::error::ErrorKind;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use peercade_session::{MatchResult, text};
use peercade_sim::{Seat, Stat, Tick};
use serde::Serialize;

/// The most characters in a failure's line, which may quote what was typed.
const FAILURE_CHARS: usize = 1000;

/// Prints for a person or for a script.
#[derive(Clone, Copy)]
pub struct Output {
    /// Whether a script reads it.
    pub json: bool,
}

impl Output {
    /// Prints a report as text or as one line of JSON, and flushes it.
    pub fn print(self, report: &(impl Serialize + fmt::Display)) -> anyhow::Result<()> {
        let text = if self.json { serde_json::to_string(report)? } else { report.to_string() };
        let mut stdout = io::stdout().lock();
        writeln!(stdout, "{}", text.trim_end())?;
        Ok(stdout.flush()?)
    }

    /// Begins a table for a person, in the Markdown of the docs.
    pub fn print_heading(self, cells: &str) -> anyhow::Result<()> {
        let rule = "| --- ".repeat(cells.matches('|').count() - 1);
        if self.json { Ok(()) } else { self.print(&format!("\n{cells}\n{rule}|")) }
    }

    /// A bar, or a counter if the `total` is unknown. It shows only to a person at a terminal.
    pub fn progress(self, total: Option<u64>, unit: &'static str) -> ProgressBar {
        if self.json {
            return ProgressBar::hidden();
        }
        let (bar, template) = match total {
            Some(total) => (ProgressBar::new(total), "{wide_bar} {pos}/{len} {msg}, {eta} left"),
            None => (ProgressBar::no_length(), "{spinner} {pos} {msg}"),
        };
        let style = ProgressStyle::with_template(template).expect("the templates are valid");
        bar.with_style(style).with_message(unit).with_finish(ProgressFinish::AndClear)
    }
}

/// Reports a failed command in one line.
pub fn failure(error: &anyhow::Error) -> ExitCode {
    // A reader such as `head` has seen enough, which is no failure.
    if error.downcast_ref().is_some_and(|io: &io::Error| io.kind() == io::ErrorKind::BrokenPipe) {
        return ExitCode::SUCCESS;
    }
    complain(&format!("error: {error:#}"));
    ExitCode::FAILURE
}

/// Prints the help that was asked for, or one line on what is wrong with the arguments.
pub fn usage(error: &clap::Error) -> ExitCode {
    if !error.use_stderr() || error.kind() == ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand {
        error.exit();
    }
    let text = error.to_string();
    let causes = text
        .split("\n\n")
        .filter(|part| !part.starts_with("Usage:") && !part.starts_with("For more information"));
    complain(&causes.map(str::trim).collect::<Vec<_>>().join("; "));
    ExitCode::from(2)
}

fn complain(message: &str) {
    // With standard error closed there is nobody left to tell.
    let _ = writeln!(io::stderr(), "{}", text::clean(message, FAILURE_CHARS));
}

/// `items` with commas between them.
pub fn list(items: impl IntoIterator<Item = impl ToString>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}

/// How a match stood at its end, as `sim`, `replay` and `peer` print it.
#[derive(Serialize)]
pub struct ResultReport {
    game: &'static str,
    seed: u64,
    ticks: Tick,
    hash: String,
    finished: bool,
    winners: Vec<Seat>,
    scores: Vec<i64>,
    stats: BTreeMap<&'static str, Stat>,
}

impl From<&MatchResult> for ResultReport {
    fn from(result: &MatchResult) -> ResultReport {
        ResultReport {
            game: result.game,
            seed: result.seed,
            ticks: result.ticks,
            hash: result.hash.to_string(),
            finished: result.finished,
            winners: result.winners.clone(),
            scores: result.scores.clone(),
            stats: result.stats.iter().copied().collect(),
        }
    }
}

impl fmt::Display for ResultReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let outcome = match self.winners.as_slice() {
            _ if !self.finished => "unfinished".to_owned(),
            [] => "over with no winner".to_owned(),
            [winner] => format!("won by seat {}", winner.0),
            winners => format!("won by seats {}", list(winners.iter().map(|seat| seat.0))),
        };
        writeln!(f, "{}, seed {}: {outcome} after {} ticks", self.game, self.seed, self.ticks)?;
        writeln!(f, "  scores: {}", list(&self.scores))?;
        for (name, stat) in &self.stats {
            match stat {
                Stat::Number(number) => writeln!(f, "  {name}: {number}")?,
                Stat::Word(word) => writeln!(f, "  {name}: {word}")?,
            }
        }
        writeln!(f, "  hash: {}", self.hash)
    }
}
