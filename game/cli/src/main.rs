//! Peercade without a window: bots, arena, network peers and benchmarks.

mod arena;
mod bench;
mod bots;
mod flags;
mod netsim;
mod output;
mod peer;
mod replay;
mod sim;
mod synctest;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::output::Output;

/// Peercade without a window.
#[derive(Parser)]
#[command(version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// Print JSON, one object a line
    #[arg(long, global = true)]
    json: bool,
}

#[derive(Subcommand)]
enum Command {
    /// Let bots play one match offline, at full speed
    Sim(sim::Args),
    /// Let bots play many matches, with seeds and seats rotated
    Arena(arena::Args),
    /// Tabulate how evenly equal bots win, by seat and by place in the turn order
    Fairness(arena::tables::Args),
    /// Tabulate how often each level of bot beats the one below
    Ladder(arena::tables::Args),
    /// Play every tick of a match several times, and check that it always comes out the same
    Synctest(synctest::Args),
    /// Play a replay file again, and check its hashes
    Replay(replay::Args),
    /// Measure what each game costs, and how small and quick its replays are
    Bench(bench::Args),
    /// Join or host a room as one real network player, steered by a bot
    Peer(Box<peer::Args>),
    /// Let whole clients play over a simulated network, and measure how it feels
    Netsim(netsim::Args),
}

fn main() -> ExitCode {
    let cli = match Cli::try_parse() {
        Ok(cli) => cli,
        Err(error) => return output::usage(&error),
    };
    let output = Output { json: cli.json };
    let done = match cli.command {
        Command::Sim(args) => sim::run(&args, output),
        Command::Arena(args) => arena::run(&args, output),
        Command::Fairness(args) => arena::tables::fairness(&args, output),
        Command::Ladder(args) => arena::tables::ladder(&args, output),
        Command::Synctest(args) => synctest::run(&args, output),
        Command::Replay(args) => replay::run(&args, output),
        Command::Bench(args) => bench::run(&args, output),
        Command::Netsim(args) => netsim::run(&args, output),
        Command::Peer(args) => peer::run(&args, output),
    };
    done.map_or_else(|error| output::failure(&error), |()| ExitCode::SUCCESS)
}
