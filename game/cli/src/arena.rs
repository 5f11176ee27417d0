//! `arena`: many matches among bots, with seeds and seats rotated.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::{fmt, thread};

use anyhow::{Result, anyhow};
use indicatif::ProgressBar;
use peercade_session::MatchResult;
use peercade_sim::{Seat, SetupError, Stat};
use serde::Serialize;

use crate::bots::BotMatch;
use crate::flags::MatchFlags;
use crate::output::{Output, ResultReport, list};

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
    #[command(flatten)]
    flags: MatchFlags,
}

pub fn run(args: &Args, output: Output) -> Result<()> {
    let bot_match = args.flags.bot_match()?;
    let progress = output.progress(Some(args.matches.into()), "matches");
    let results = play_all(&bot_match, args.matches as usize, &progress)?;
    drop(progress);
    if args.each {
        results.iter().try_for_each(|result| output.print(&ResultReport::from(result)))?;
    }
    output.print(&Report::of(&bot_match, &results))
}

/// The results in order of their seeds, however many cores shared the work.
fn play_all(
    bot_match: &BotMatch,
    matches: usize,
    progress: &ProgressBar,
) -> Result<Vec<MatchResult>> {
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

fn play(bot_match: &BotMatch, round: usize) -> Result<MatchResult, SetupError> {
    let mut rotated = bot_match.clone();
    rotated.setup.seed = bot_match.setup.seed.wrapping_add(round as u64);
    rotated.bots.rotate_right(round % bot_match.bots.len());
    Ok(MatchResult::from(&rotated.play(|_, _| {})?))
}

#[derive(Serialize)]
struct Report {
    game: &'static str,
    matches: usize,
    bots: Vec<String>,
    /// By bot. A shared win counts for each who shares it.
    wins: Vec<usize>,
    wins_by_seat: Vec<usize>,
    /// Ended by the rules, with no winner.
    draws: usize,
    /// Cut short by `--max-ticks`.
    unfinished: usize,
    median_scores: Vec<i64>,
    ticks: Percentiles,
    stats: BTreeMap<&'static str, Summary>,
}

impl Report {
    fn of(bot_match: &BotMatch, results: &[MatchResult]) -> Report {
        let seats = bot_match.bots.len();
        let seated = |bot: usize| {
            let rounds = results.iter().enumerate();
            rounds.map(move |(round, result)| (Seat(((bot + round) % seats) as u8), result))
        };
        let count =
            |test: &dyn Fn(&MatchResult) -> bool| results.iter().filter(|r| test(r)).count();
        let wins = |bot| seated(bot).filter(|(seat, result)| result.winners.contains(seat)).count();
        let scores =
            |bot| seated(bot).filter_map(|(seat, result)| result.scores.get(seat.index()).copied());
        let mut stats = BTreeMap::<_, Vec<_>>::new();
        for &(name, stat) in results.iter().flat_map(|result| &result.stats) {
            stats.entry(name).or_default().push(stat);
        }
        Report {
            game: bot_match.game.info.id,
            matches: results.len(),
            bots: bot_match.bots.iter().map(ToString::to_string).collect(),
            wins: (0..seats).map(wins).collect(),
            wins_by_seat: Seat::all(bot_match.setup.seats)
                .map(|seat| count(&|result| result.winners.contains(&seat)))
                .collect(),
            draws: count(&|result| result.finished && result.winners.is_empty()),
            unfinished: count(&|result| !result.finished),
            median_scores: (0..seats).map(|bot| Percentiles::of(scores(bot)).median).collect(),
            ticks: Percentiles::of(results.iter().map(|result| result.ticks.0.into())),
            stats: stats.into_iter().map(|(name, all)| (name, Summary::of(&all))).collect(),
        }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let share = |n: usize| format!("{n} ({:.1}%)", 100.0 * n as f64 / self.matches as f64);
        writeln!(f, "{} matches of {}\n", self.matches, self.game)?;
        writeln!(f, "  {:<16}{:>16}{:>16}", "bot", "wins", "median score")?;
        for ((bot, &wins), score) in self.bots.iter().zip(&self.wins).zip(&self.median_scores) {
            writeln!(f, "  {bot:<16}{:>16}{score:>16}", share(wins))?;
        }
        writeln!(f, "\n  wins by seat: {}", list(self.wins_by_seat.iter().map(|&n| share(n))))?;
        writeln!(f, "  no winner: {}", share(self.draws))?;
        writeln!(f, "  unfinished: {}", share(self.unfinished))?;
        writeln!(f, "  ticks: {}", self.ticks)?;
        self.stats.iter().try_for_each(|(name, summary)| match summary {
            Summary::Numbers(spread) => writeln!(f, "  {name}: {spread}"),
            Summary::Words(counts) => {
                let words = counts.iter().map(|(word, &n)| format!("{word} {}", share(n)));
                writeln!(f, "  {name}: {}", list(words))
            }
        })
    }
}

/// What one stat came to over all matches.
#[derive(Serialize)]
#[serde(untagged)]
enum Summary {
    Numbers(Percentiles),
    Words(BTreeMap<&'static str, usize>),
}

impl Summary {
    fn of(stats: &[Stat]) -> Summary {
        let (mut numbers, mut words) = (Vec::new(), BTreeMap::new());
        for &stat in stats {
            match stat {
                Stat::Number(number) => numbers.push(number),
                Stat::Word(word) => *words.entry(word).or_default() += 1,
            }
        }
        if words.is_empty() {
            Summary::Numbers(Percentiles::of(numbers))
        } else {
            Summary::Words(words)
        }
    }
}

/// Nearest-rank percentiles, so each is a value that occurred.
#[derive(Debug, PartialEq, Serialize)]
struct Percentiles {
    min: i64,
    p10: i64,
    median: i64,
    p90: i64,
    max: i64,
}

impl Percentiles {
    fn of(values: impl IntoIterator<Item = i64>) -> Percentiles {
        let mut values: Vec<_> = values.into_iter().collect();
        values.sort_unstable();
        let at = |percent: usize| {
            let rank = (values.len() * percent).div_ceil(100);
            values.get(rank.saturating_sub(1)).copied().unwrap_or_default()
        };
        Percentiles { min: at(0), p10: at(10), median: at(50), p90: at(90), max: at(100) }
    }
}

impl fmt::Display for Percentiles {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Percentiles { min, p10, median, p90, max } = self;
        write!(f, "median {median}, middle 80% from {p10} to {p90}, all from {min} to {max}")
    }
}

#[cfg(test)]
mod tests {
    use super::Percentiles;

    #[test]
    fn percentiles_are_values_that_occurred() {
        let spread = Percentiles::of((1..=20).rev().map(|n| n * 10));
        assert_eq!(spread, Percentiles { min: 10, p10: 20, median: 100, p90: 180, max: 200 });
        assert_eq!(Percentiles::of([7]), Percentiles { min: 7, p10: 7, median: 7, p90: 7, max: 7 });
    }
}
