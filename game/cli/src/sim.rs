//! `sim`: bots play one match offline, at full speed.

use std::num::NonZeroU32;
use std::path::PathBuf;

use anyhow::Result;
use peercade_session::MatchResult;

use crate::flags::MatchFlags;
use crate::output::{Output, ResultReport};
use crate::replay;

#[derive(clap::Args)]
pub struct Args {
    /// Write the match's replay to this file
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Put a hash in the replay every N ticks, instead of every second
    #[arg(long, value_name = "N", requires = "record")]
    hash_every: Option<NonZeroU32>,
    #[command(flatten)]
    flags: MatchFlags,
}

pub fn run(args: &Args, output: Output) -> Result<()> {
    let bot_match = args.flags.bot_match()?;
    let progress = output.progress(None, "ticks");
    let (timeline, last) = bot_match.record(args.hash_every, || progress.inc(1))?;
    drop(progress);
    let result = MatchResult::from(&last);
    if let Some(path) = &args.record {
        replay::save(path, &timeline, &result)?;
    }
    output.print(&ResultReport::from(&result))
}
