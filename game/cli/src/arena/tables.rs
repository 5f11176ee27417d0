//! `fairness` and `ladder`: the arena's tables on each game's page.

use std::fmt;

use anyhow::{Result, ensure};
use peercade_sim::{Level, Setup};
use serde::Serialize;

use super::report::Report;
use super::{MAX_MATCHES, play_all};
use crate::bots::{Bot, BotMatch};
use crate::flags::MatchFlags;
use crate::output::Output;

#[derive(clap::Args)]
pub struct Args {
    /// How many to play for each row
    #[arg(long, value_name = "N", default_value_t = 4000)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=MAX_MATCHES))]
    matches: u32,
    #[command(flatten)]
    flags: MatchFlags,
}

/// Equal bots of each level, as two, four and the most players.
pub fn fairness(args: &Args, output: Output) -> Result<()> {
    let first = args.first_match()?;
    let allowed = first.game.seats(&first.setup.settings);
    let mut seats = vec![2, 4, *allowed.end()];
    seats.retain(|seats| allowed.contains(seats));
    seats.dedup();
    output.print_heading("| Players | Level | A seat wins | A place in the order wins |")?;
    for (players, &level) in
        seats.into_iter().flat_map(|n| Level::ALL.iter().map(move |it| (n, it)))
    {
        let report = args.play(&first, &vec![level; players.into()], output)?;
        output.print(&Fairness {
            players,
            level: level.to_string(),
            matches: args.matches,
            wins_by_seat: report.wins_by_seat,
            wins_by_order: report.wins_by_order,
        })?;
    }
    Ok(())
}

/// Each level against the one below.
pub fn ladder(args: &Args, output: Output) -> Result<()> {
    let first = args.first_match()?;
    output.print_heading("| Level | Against | Wins | Scores more |")?;
    for &[lower, upper] in Level::ALL.array_windows() {
        let report = args.play(&first, &[upper, lower], output)?;
        output.print(&Rung {
            level: upper.to_string(),
            against: lower.to_string(),
            matches: args.matches,
            wins: report.wins[0],
            top_scores: report.top_scores[0],
        })?;
    }
    Ok(())
}

impl Args {
    fn first_match(&self) -> Result<BotMatch> {
        ensure!(!self.flags.has_bots(), "a table chooses its own bots; leave --bots out");
        self.flags.bot_match()
    }

    fn play(&self, first: &BotMatch, levels: &[Level], output: Output) -> Result<Report> {
        let setup = Setup { seats: levels.len() as u8, ..first.setup.clone() };
        first.game.check(&setup)?;
        let bots = levels.iter().copied().map(Bot::Level).collect();
        let bot_match = BotMatch { setup, bots, ..first.clone() };
        let progress = output.progress(Some(self.matches.into()), "matches");
        Ok(Report::of(&bot_match, &play_all(&bot_match, self.matches as usize, &progress)?))
    }
}

#[derive(Serialize)]
struct Fairness {
    players: u8,
    level: String,
    matches: u32,
    wins_by_seat: Vec<usize>,
    wins_by_order: Vec<usize>,
}

#[derive(Serialize)]
struct Rung {
    level: String,
    against: String,
    matches: u32,
    wins: usize,
    top_scores: usize,
}

fn percent(count: usize, matches: u32) -> String {
    format!("{:.1}%", 100.0 * count as f64 / f64::from(matches))
}

impl fmt::Display for Fairness {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let span = |wins: &[usize]| match wins.iter().min().zip(wins.iter().max()) {
            Some((&least, &most)) => [least, most].map(|it| percent(it, self.matches)).join(" to "),
            None => String::new(),
        };
        let (seat, place) = (span(&self.wins_by_seat), span(&self.wins_by_order));
        write!(f, "| {} | {} | {seat} | {place} |", self.players, self.level)
    }
}

impl fmt::Display for Rung {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [wins, top] = [self.wins, self.top_scores].map(|it| percent(it, self.matches));
        write!(f, "| {} | {} | {wins} | {top} |", self.level, self.against)
    }
}
