//! `sim`: bots play one match offline, at full speed.

use anyhow::Result;
use peercade_session::MatchResult;

use crate::flags::MatchFlags;
use crate::output::{Output, ResultReport};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    flags: MatchFlags,
}

pub fn run(args: &Args, output: Output) -> Result<()> {
    let plan = args.flags.bot_match()?;
    let progress = output.progress(None, "ticks");
    let last = plan.play(|_, _| progress.inc(1))?;
    drop(progress);
    output.print(&ResultReport::from(&MatchResult::from(&last)))
}
