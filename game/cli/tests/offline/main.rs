//! The offline commands, through the real binary.

mod commands;
mod duel;
mod failures;
mod netsim;
mod replays;

use std::process::{Command, Output};

use peercade_rules::GAMES;
use peercade_sim::{Game, SettingKind};
use serde_json::Value;

fn run(line: &str) -> Output {
    Command::new(env!("CARGO_BIN_EXE_peercade-cli")).args(line.split(' ')).output().unwrap()
}

/// What a command that must succeed prints.
fn text(line: &str) -> String {
    let output = run(line);
    assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn json_lines(line: &str) -> Vec<Value> {
    let printed = text(&format!("{line} --json"));
    printed.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn json(line: &str) -> Value {
    json_lines(line).pop().unwrap()
}

/// The one line with which a command must fail.
fn failure(line: &str) -> String {
    let output = run(line);
    let message = String::from_utf8(output.stderr).unwrap();
    assert!(matches!(output.status.code(), Some(1 | 2)), "{line}: {}", output.status);
    assert_eq!(message.lines().count(), 1, "{line}: {message}");
    message
}

/// The flags of each game as it comes, and with each other value of each of its choices.
fn every_mode() -> Vec<(&'static Game, String)> {
    let mut modes = Vec::new();
    for game in GAMES {
        let plain = format!("--game {} --rules {}", game.info.id, game.info.version);
        for setting in game.info.settings {
            let SettingKind::Choice(names) = setting.kind else { continue };
            for (_, name) in (0..).zip(names).filter(|(value, _)| *value != setting.default) {
                let name = name.replace(' ', "-");
                modes.push((game, format!("{plain} --set {}={name}", setting.key)));
            }
        }
        modes.push((game, plain));
    }
    assert!(!modes.is_empty());
    modes
}
