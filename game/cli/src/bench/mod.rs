//! `bench`: what each game costs, how small and quick its replays are, and how the netcode fares.

mod case;
mod endless;
mod network;
mod replays;
mod saving;
mod ticks;
mod timing;

use anyhow::Result;
use peercade_rules::{atoms::Atoms, conquest::Conquest, duel::Duel, maze::Maze};
use peercade_sim::{Game, Simulation};

use self::case::Case;
use self::timing::{time, time_on};
use crate::output::Output;
use endless::EndlessMatch;

#[derive(clap::Args)]
pub struct Args {
    /// Only the cases whose name contains this, such as "maze", "saving" or "network"
    #[arg(long, value_name = "TEXT", default_value = "")]
    only: String,
    /// How much play the costs and the replay's size are taken from
    #[arg(long, value_name = "N", default_value_t = 10)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=240))]
    minutes: u32,
    /// How long the replay is in which seeks are timed
    #[arg(long, value_name = "N", default_value_t = 60)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=240))]
    seek_minutes: u32,
}

const fn case<S: Simulation>(
    name: &'static str,
    seats: u8,
    settings: &'static [(&'static str, &'static str)],
) -> Case {
    Case { name, endless: const { &[Game::of::<EndlessMatch<S>>()] }, seats, settings }
}

const LARGEST_REPLAY: Case = case::<Atoms>("Atoms co-op, 8", 8, &[]);
const CASES: &[Case] = &[
    case::<Duel>("Duel", 2, &[]),
    case::<Duel>("Duel tactics, 15x15", 2, &[("variant", "tactics"), ("board", "15x15")]),
    case::<Maze>("Maze co-op, 4", 4, &[]),
    case::<Maze>("Maze co-op, 8", 8, &[]),
    case::<Maze>("Maze hunt, 8", 8, &[("mode", "hunt")]),
    LARGEST_REPLAY,
    case::<Atoms>("Atoms versus, 8", 8, &[("mode", "versus")]),
    case::<Conquest>("Conquest 24, 4", 4, &[("territories", "24")]),
    case::<Conquest>("Conquest 60, 4", 4, &[]),
    case::<Conquest>("Conquest 240, 4", 4, &[("territories", "240")]),
    case::<Conquest>("Conquest 240, 8", 8, &[("territories", "240")]),
    case::<Conquest>(
        "Conquest 240, 2, simultaneous",
        2,
        &[("territories", "240"), ("simultaneous", "on")],
    ),
];

pub fn run(args: &Args, output: Output) -> Result<()> {
    let wanted = args.only.trim().to_lowercase();
    let cases: Vec<_> =
        CASES.iter().filter(|it| it.name.to_lowercase().contains(&wanted)).collect();
    let [saving, network] = ["saving", "network"].map(|it| it.contains(&wanted));
    anyhow::ensure!(
        saving || network || !cases.is_empty(),
        "no case is called {:?}; try a game's name",
        args.only
    );
    let progress = output.progress(Some(cases.len() as u64), "cases");
    let (mut costs, mut replays) = (Vec::new(), Vec::new());
    for case in progress.wrap_iter(cases.into_iter()) {
        costs.push(ticks::measure(case, args.minutes)?);
        replays.push(replays::measure(case, args.minutes, args.seek_minutes)?);
    }
    drop(progress);
    print_table(output, ticks::HEADINGS, &costs)?;
    print_table(output, replays::HEADINGS, &replays)?;
    let rows = if saving { saving::measure(&LARGEST_REPLAY)? } else { Vec::new() };
    print_table(output, saving::HEADINGS, &rows)?;
    let rows = if network { network::measure()? } else { Vec::new() };
    print_table(output, network::HEADINGS, &rows)
}

fn print_table(
    output: Output,
    headings: &str,
    rows: &[impl serde::Serialize + std::fmt::Display],
) -> Result<()> {
    if !rows.is_empty() {
        output.print_heading(headings)?;
    }
    rows.iter().try_for_each(|row| output.print(row))
}
