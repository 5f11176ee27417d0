//! Opens the game, and builds the browser client for its guests meanwhile.

use std::fs::File;
use std::process::{Child, Command};

use anyhow::{Context, Result, ensure};

use crate::packages;
use crate::shell::{self, Run};
use crate::web::{self, Effort};

/// Names the file that is locked while the browser client is built, so that the lobby can say so.
const BUILD_LOCK: &str = "PEERCADE_WEB_BUILD_LOCK";
const PROFILE: &str = "play";

/// Builds the game and runs it with `args`.
pub fn run(with_web: bool, args: &[String]) -> Result<()> {
    packages::install(&[packages::BUILD, packages::PLAY])?;
    shell::build(PROFILE, &["peercade"])?;
    let mut game = shell::command(shell::binary(PROFILE, "peercade"));
    game.args(args);
    if !with_web {
        return game.run();
    }
    let status = start_and_build_web(&mut game)?.wait()?;
    ensure!(status.success(), "the game failed ({status})");
    Ok(())
}

/// Starts `game`, and returns once the browser client is built or has failed to.
fn start_and_build_web(game: &mut Command) -> Result<Child> {
    let path = shell::target_dir().join("web-build.lock");
    let lock = File::create(&path).with_context(|| format!("cannot write {}", path.display()))?;
    lock.lock()?;
    let game = game.env(BUILD_LOCK, &path).spawn().context("cannot start the game")?;
    eprintln!("The game is open. Building the browser client for guests; Ctrl+C stops both.");
    match web::build(Effort::Quick) {
        Ok(()) => eprintln!("The browser client is ready."),
        Err(error) => eprintln!("error: the browser client was not built: {error:#}"),
    }
    Ok(game)
}
