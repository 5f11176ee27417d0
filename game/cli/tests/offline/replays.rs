//! `sim --record`, `replay` and `bench`, and the sample replays.

use std::fs;
use std::path::Path;

use peercade_rules::GAMES;
use peercade_session::replay::Replay;
use peercade_sim::SettingKind;

use crate::{failure, json, json_lines, text};

/// A file for one test, by a path without spaces.
fn scratch() -> (tempfile::TempDir, String) {
    let folder = tempfile::TempDir::new().unwrap();
    let path = folder.path().join("match.pcreplay").display().to_string();
    (folder, path)
}

#[test]
fn a_recorded_match_replays_to_the_same_result() {
    let (_folder, path) = scratch();
    for game in GAMES {
        let played = json(&format!("sim --game {} --max-ticks 2001 --record {path}", game.info.id));
        assert_eq!(json(&format!("replay {path}")), played);
    }
}

#[test]
fn a_cut_off_replay_plays_as_far_as_it_goes_and_says_so() {
    let (_folder, path) = scratch();
    json(&format!("sim --game maze --max-ticks 2000 --record {path}"));
    let file = fs::read(&path).unwrap();
    fs::write(&path, &file[..file.len() * 2 / 3]).unwrap();
    let result = json(&format!("replay {path}"));
    let ticks = result["ticks"].as_u64().unwrap();
    assert!((240..2000).contains(&ticks) && result["cut_off"] == true, "{result}");
    assert_eq!(result["hash"], json(&format!("sim --game maze --max-ticks {ticks}"))["hash"]);
    assert!(text(&format!("replay {path}")).contains("cut off"));
}

#[test]
fn a_faulty_replay_is_refused_with_its_name_and_the_cause() {
    let (folder, path) = scratch();
    assert!(failure(&format!("replay {path}")).contains("cannot play"));
    assert!(failure(&format!("sim --record {}", folder.path().display())).contains("cannot write"));
    json(&format!("sim --record {path}"));
    let sound = fs::read(&path).unwrap();
    for (at, cause) in [(0, "not a Peercade replay"), (9, "newer Peercade"), (40, "damaged")] {
        let mut file = sound.clone();
        file[at] ^= 1;
        fs::write(&path, file).unwrap();
        let message = failure(&format!("replay {path}"));
        assert!(message.contains(&path) && message.contains(cause), "{message}");
    }
}

/// If this fails, the rules have changed under the players' replays: make the change a new version.
#[test]
fn a_sample_replay_of_every_game_and_mode_gives_its_hash_on_every_tick() {
    let (folder, mut headers) = ("../../tests/samples/replays", Vec::new());
    for entry in fs::read_dir(folder).unwrap() {
        let path = Path::new(folder).join(entry.unwrap().file_name());
        let timeline = Replay::read(&fs::read(&path).unwrap()).unwrap().timeline;
        assert_eq!(timeline.checkpoints.len(), timeline.end().0 as usize);
        assert_eq!(json(&format!("replay {}", path.display()))["ticks"], timeline.end().0);
        headers.push(timeline.header);
    }
    for info in GAMES.iter().map(|game| game.info) {
        let samples = headers.iter().filter(|it| it.game == info.id && it.version == info.version);
        assert!(samples.clone().next().is_some(), "no sample of {}", info.id);
        for setting in info.settings {
            let SettingKind::Choice(names) = setting.kind else { continue };
            for (value, name) in (0..).zip(names) {
                let found = samples.clone().any(|it| it.setup.settings.get(setting) == value);
                assert!(found, "no sample of {} with {}={name}", info.id, setting.key);
            }
        }
    }
}

#[test]
fn the_benchmark_reports_costs_and_replay_figures_for_a_case() {
    let [costs, replay] = &json_lines("bench --only TACTICS --minutes 1 --seek-minutes 2")[..]
    else {
        panic!("one case makes two lines");
    };
    assert!(costs["rollback_us"].as_f64() > costs["tick_us"].as_f64(), "{costs}");
    assert!((500..5000).contains(&replay["replay_bytes"].as_u64().unwrap()), "{replay}");
    assert!(failure("bench --only chess").contains("no case is called"));
}
