//! Saving while the game is killed, or while another copy saves.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{env, thread};

use peercade_profile::Profile;
use peercade_session::replay::Replay;
use peercade_sim::Hash;
use tempfile::TempDir;

use crate::{Sample, problems};

const TEST: &str = "kills::after_200_kills_the_profile_opens_with_everything_saved_before";
/// Set for the copy of this test that is killed: the folder in which it saves.
const VICTIM_HOME: &str = "PEERCADE_TEST_VICTIM_HOME";

/// Saves each match twice, as a running one is, and prints its number once all of it is saved.
fn save_until_killed(home: &Path) -> ! {
    let profile = Profile::open_in(home);
    let mut number = profile.settings().server.parse().unwrap_or(0);
    loop {
        println!("\nsaved {number}");
        number += 1;
        let whole = Sample { seed: number as u64, scores: vec![number], ..Sample::default() };
        Sample { buttons: vec![1; 50], winners: None, ..whole.clone() }.record(&profile);
        whole.record(&profile);
        profile.change_settings(|settings| settings.server = number.to_string());
    }
}

/// The last number that it reported as saved.
fn kill_while_saving(home: &Path, after: Duration) -> i64 {
    let mut command = Command::new(env::current_exe().unwrap());
    command.args([TEST, "--exact", "--nocapture"]).env(VICTIM_HOME, home).stdout(Stdio::piped());
    let mut victim = command.spawn().unwrap();
    let lines = BufReader::new(victim.stdout.take().unwrap()).lines().map(Result::unwrap);
    let mut saved = lines.filter_map(|line| line.strip_prefix("saved ")?.parse().ok());
    let first = saved.next().expect("the victim begins to save");
    thread::sleep(after);
    assert_eq!(victim.try_wait().unwrap(), None, "the victim ended by itself");
    victim.kill().unwrap();
    victim.wait().unwrap();
    saved.last().unwrap_or(first)
}

#[test]
fn after_200_kills_the_profile_opens_with_everything_saved_before() {
    if let Some(home) = env::var_os(VICTIM_HOME) {
        save_until_killed(home.as_ref());
    }
    let mut checked = 0;
    for folder in 0..20u8 {
        let home = TempDir::new().unwrap();
        let key = Profile::open_in(home.path()).identity().key();
        for kill in 0..10 {
            let after = Duration::from_micros(Hash::of(&[folder, kill]).0 % 20_000);
            let saved = kill_while_saving(home.path(), after);
            let profile = Profile::open_in(home.path());
            let history = profile.history();
            assert_eq!(profile.identity().key(), key);
            assert!(profile.settings().server.parse().unwrap_or(0) >= saved);
            for number in 1..=saved {
                let mut kept = history.matches.iter();
                let kept = kept.find(|m| m.finished && m.seats[0].score == number).unwrap();
                let replay = Replay::read(&profile.replay(kept.id).unwrap()).unwrap();
                assert_eq!(replay.last_hash, Some(Hash(number as u64)));
                checked += 1;
            }
            assert_eq!(problems(&profile), [""; 0]);
        }
    }
    assert!(checked > 0, "no victim got as far as one save");
}

#[test]
fn two_copies_that_save_at_once_lose_nothing_of_each_other() {
    let home = TempDir::new().unwrap();
    thread::scope(|scope| {
        for copy in 0..2 {
            let profile = Profile::open_in(home.path());
            scope.spawn(move || {
                for round in 1..=20 {
                    Sample::default().record(&profile);
                    profile.change_settings(|settings| match copy {
                        0 => settings.music_volume = round,
                        _ => settings.effects_volume = round,
                    });
                }
                assert_eq!(problems(&profile), [""; 0]);
            });
        }
    });
    let profile = Profile::open_in(home.path());
    assert_eq!(profile.history().tally("duel").won, 40);
    assert_eq!((profile.settings().music_volume, profile.settings().effects_volume), (20, 20));
}
