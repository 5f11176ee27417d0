//! `replay`: plays a replay file again and checks its hashes.

use std::fmt;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use peercade_rules::GAMES;
use peercade_session::replay::{self, MAX_BYTES, Playback, Replay};
use peercade_session::{MatchResult, Timeline};
use serde::Serialize;

use crate::output::{Output, ResultReport};

/// How many ticks are checked between two moves of the progress bar.
const PROGRESS_TICKS: u32 = 1000;

#[derive(clap::Args)]
pub struct Args {
    /// A file from `--record`, or one exported from the game
    file: PathBuf,
}

pub fn run(args: &Args, output: Output) -> Result<()> {
    let report = play(&args.file, output);
    output.print(&report.with_context(|| format!("cannot play {}", args.file.display()))?)
}

/// Writes the file that `--record` asks for.
pub fn save(path: &Path, timeline: &Timeline, result: &MatchResult) -> Result<()> {
    fs::write(path, replay::write(timeline, result.hash))
        .with_context(|| format!("cannot write {}", path.display()))
}

fn play(path: &Path, output: Output) -> Result<Report> {
    let mut file = Vec::new();
    File::open(path)?.take(MAX_BYTES as u64 + 1).read_to_end(&mut file)?;
    let mut playback = Playback::new(GAMES, Replay::read(&file)?)?;
    let end = playback.replay().timeline.end();
    let progress = output.progress(Some(end.0.into()), "ticks");
    while !playback.check(PROGRESS_TICKS)? {
        progress.set_position(playback.checked().0.into());
    }
    playback.seek(end);
    Ok(Report {
        result: ResultReport::from(&MatchResult::from(playback.current().as_ref())),
        cut_off: playback.replay().last_hash.is_none(),
    })
}

#[derive(Serialize)]
struct Report {
    #[serde(flatten)]
    result: ResultReport,
    /// Left out when false, so that a whole replay prints exactly what its match did.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    cut_off: bool,
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let note =
            if self.cut_off { "The file is cut off; this is as far as it goes." } else { "" };
        write!(f, "{}{note}", self.result)
    }
}
