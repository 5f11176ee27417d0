//! `arena`: many matches among bots, with seeds and seats rotated.

mod report;
pub mod tables;

use std::num::NonZeroUsize;
use std::thread;

use anyhow::{Context, Result, anyhow, bail};
use indicatif::ProgressBar;
use peercade_session::MatchResult;
use peercade_sim::{Seat, SetupError, Tick};

use self::report::Report;
use crate::bots::{Bot, BotMatch};
use crate::flags::MatchFlags;
use crate::output::{Output, ResultReport};

/// Every result is kept, for the medians.
const MAX_MATCHES: i64 = 1_000_000;

#[derive(clap::Args)]
pub struct Args {
    /// How many to play. Each takes the next seed, and moves every bot on by one seat
    #[arg(long, value_name = "N", default_value_t = 100)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=MAX_MATCHES))]
    matches: u32,
    /// Print each match's result before the summary
    #[arg(long)]
    each: bool,
    /// Let the stand-in for an absent player have the first bot's seat between these seconds
    #[arg(long, value_name = "FROM-UNTIL", value_parser = seconds)]
    away: Option<(u16, u16)>,
    #[command(flatten)]
    flags: MatchFlags,
}

fn seconds(typed: &str) -> Result<(u16, u16)> {
    let span = typed
        .split_once('-')
        .and_then(|(from, until)| from.trim().parse().ok().zip(until.trim().parse().ok()));
    span.filter(|(from, until)| from < until)
        .context("it takes two times in seconds, such as 30-90")
}

/// One match at its end.
struct Played {
    result: MatchResult,
    turn_order: Vec<Seat>,
}

pub fn run(args: &Args, output: Output) -> Result<()> {
    let mut bot_match = args.flags.bot_match()?;
    if let Some((from, until)) = args.away {
        let Bot::Level(level) = bot_match.bots[0] else {
            bail!("--away needs a level as the first bot")
        };
        let tick = |second| Tick(u32::from(second) * bot_match.game.info.ticks_per_second);
        bot_match.bots[0] = Bot::Away(level, tick(from), tick(until));
    }
    let progress = output.progress(Some(args.matches.into()), "matches");
    let results = play_all(&bot_match, args.matches as usize, &progress)?;
    drop(progress);
    if args.each {
        results.iter().try_for_each(|it| output.print(&ResultReport::from(&it.result)))?;
    }
    output.print(&Report::of(&bot_match, &results))
}

/// The results in order of their seeds, however many cores shared the work.
fn play_all(bot_match: &BotMatch, matches: usize, progress: &ProgressBar) -> Result<Vec<Played>> {
    let share = matches.div_ceil(thread::available_parallelism().map_or(1, NonZeroUsize::get));
    let play_from = |first: usize| -> Result<Vec<_>, SetupError> {
        let rounds = first..matches.min(first + share);
        rounds.map(|round| play(bot_match, round)).inspect(|_| progress.inc(1)).collect()
    };
    thread::scope(|scope| {
        let firsts = (0..matches).step_by(share);
        let workers: Vec<_> = firsts.map(|first| scope.spawn(move || play_from(first))).collect();
        let mut results = Vec::new();
        for worker in workers {
            results.extend(worker.join().map_err(|_| anyhow!("a match broke off"))??);
        }
        Ok(results)
    })
}

fn play(bot_match: &BotMatch, round: usize) -> Result<Played, SetupError> {
    let mut rotated = bot_match.clone();
    rotated.setup.seed = bot_match.setup.seed.wrapping_add(round as u64);
    rotated.bots.rotate_right(round % bot_match.bots.len());
    let last = rotated.play(|_, _| {})?;
    Ok(Played { result: MatchResult::from(&last), turn_order: last.turn_order() })
}
