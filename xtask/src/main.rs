//! Builds, tests and runs Peercade.

mod archive;
mod dist;
mod packages;
mod play;
mod shell;
mod target;
mod test;
mod test_index;
mod toolchain;
mod web;

use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;

use crate::shell::{Run, cargo};
use crate::target::Target;
use crate::web::Effort;

/// Builds, tests and runs Peercade. Each task installs what it is missing, and says so.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Builds the game and opens it, and then builds the browser client for guests.
    Play {
        /// Skips the browser client, which guests without the game need.
        #[arg(long)]
        no_web: bool,
        /// Passed on to the game.
        #[arg(last = true)]
        args: Vec<String>,
    },
    /// Runs the lints and the tests. With a choice of tests, builds and runs only those.
    Test(test::Choice),
    /// Builds the browser client and runs the signaling server with it.
    Serve {
        /// Passed on to the server.
        #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
        args: Vec<String>,
    },
    /// Builds the browser client into dist/web.
    Web {
        /// As small as it gets, which takes many times as long.
        #[arg(long)]
        small: bool,
    },
    /// Packs the programs for this platform, browser client inside, into one archive in dist.
    Dist {
        /// For another platform, such as x86_64-pc-windows-gnu.
        #[arg(long, value_name = "TRIPLE")]
        target: Option<String>,
    },
    /// Puts a picture of each game and of a lobby in docs/pictures.
    Pictures,
    /// Runs the benchmarks, on the builds that players get.
    Bench {
        /// Measures only real peers on bad networks.
        #[arg(long, conflicts_with = "args")]
        transport: bool,
        /// Passed on to `peercade-cli bench`; the real clients are then not measured.
        #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
        args: Vec<String>,
    },
}

fn main() -> ExitCode {
    let done = match Task::parse() {
        Task::Play { no_web, args } => play::run(!no_web, &args),
        Task::Test(choice) => test::run(&choice),
        Task::Serve { args } => serve(&args),
        Task::Web { small } => web::build(if small { Effort::Small } else { Effort::Quick }),
        Task::Dist { target } => dist::build(&Target(target)),
        Task::Pictures => pictures(),
        Task::Bench { transport: true, .. } => bench_transport(),
        Task::Bench { args, .. } => bench(&args),
    };
    match done {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn serve(args: &[String]) -> Result<()> {
    web::build(Effort::Quick)?;
    shell::build("play", &["peercade-signaling"])?;
    let mut server = shell::command(shell::binary("play", "peercade-signaling"));
    server.arg("--web").arg(web::folder()).args(args).run()
}

fn pictures() -> Result<()> {
    const TEST: &str = "graphical::screens::bots_play_each_game_on_the_screen";
    packages::install(&[packages::BUILD, packages::PLAY, packages::TEST])?;
    shell::build("dev", &["peercade"])?;
    cargo("test --workspace --locked --test e2e")
        .arg(TEST)
        .env("PEERCADE_TEST_PICTURES", "1")
        .run()?;
    let (taken, kept) = (
        shell::target_dir().join("test-output").join(TEST.replace("::", "-")),
        shell::root().join("docs/pictures"),
    );
    std::fs::create_dir_all(&kept)?;
    for picture in std::fs::read_dir(taken)? {
        let picture = picture?;
        let name = picture.file_name().to_string_lossy().into_owned();
        if let Some(game) = name.strip_prefix("Ann-").filter(|it| it.ends_with(".png")) {
            std::fs::copy(picture.path(), kept.join(game))?;
        }
    }
    Ok(())
}

fn bench(args: &[String]) -> Result<()> {
    let mut cli = shell::command(shell::binary(dist::PROFILE, "peercade-cli"));
    if !args.is_empty() {
        shell::build(dist::PROFILE, &["peercade-cli"])?;
        return cli.arg("bench").args(args).run();
    }
    packages::install(&[packages::BUILD, packages::PLAY, packages::TEST, packages::FULL_TEST])?;
    dist::build_release(&Target::default(), Effort::Small, &shell::PROGRAMS)?;
    cli.arg("bench").run()?;
    ["transport", "loading", "clients", "controller"].into_iter().try_for_each(run_bench)
}

fn bench_transport() -> Result<()> {
    packages::install(&[packages::BUILD, packages::PLAY, packages::TEST])?;
    dist::build_release(
        &Target::default(),
        Effort::Quick,
        &["peercade-cli", "peercade-signaling"],
    )?;
    run_bench("transport")
}

/// Runs a benchmark of `tests/benches`, one part at a time.
fn run_bench(name: &str) -> Result<()> {
    let mut bench = cargo("test --workspace --locked --profile");
    bench.args([dist::PROFILE, "--bench", name, "--", "--nocapture", "--test-threads", "1"]).run()
}
