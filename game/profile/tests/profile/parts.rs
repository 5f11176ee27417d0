//! A long match that is saved while it runs.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use peercade_profile::{Outcome, Profile};
use peercade_session::replay::Replay;
use peercade_session::{Recording, Timeline};
use peercade_sim::Tick;

use crate::samples::copy_sample;
use crate::{Sample, fresh, import, problems};

fn running(ticks: u32) -> Recording {
    let buttons = Vec::from_iter((0..ticks).map(|tick| (tick * tick / 977) as u8));
    let sample = Sample { id: 7, buttons, winners: None, ..Sample::default() };
    Recording { is_running: true, ..sample.recording() }
}

/// Saves it after each 600 ticks.
fn play(profile: &Profile, from: u32, to: u32) {
    (from..=to).step_by(600).for_each(|ticks| _ = profile.record(&running(ticks)).unwrap());
}

fn files(home: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let folders = ["replays", "parts"].into_iter().flat_map(|it| fs::read_dir(home.join(it)));
    let paths = folders.flatten().map(|entry| entry.unwrap().path());
    paths.map(|path| (path.clone(), fs::read(path).unwrap())).collect()
}

/// That of the newest match, as the next start finds it.
fn stored(home: &Path) -> Timeline {
    let profile = Profile::open_in(home);
    Replay::read(&profile.replay(profile.history().matches[0].id).unwrap()).unwrap().timeline
}

#[test]
fn each_save_writes_one_short_file_also_after_a_restart_and_the_last_leaves_one_replay() {
    let (home, mut profile) = fresh();
    for ticks in (600..20_000).step_by(600) {
        if ticks % 4200 == 0 {
            profile = Profile::open_in(home.path());
            let resume = profile.resume(&profile.history().matches[0]).unwrap();
            assert_eq!(resume.timeline.end(), Tick(ticks - 600));
        }
        let before = files(home.path());
        profile.record(&running(ticks)).unwrap();
        let mut written = files(home.path());
        written.retain(|path, bytes| before.get(path) != Some(bytes));
        let lengths = written.values().map(|file| Replay::read(file).unwrap().timeline.end().0);
        assert_eq!(Vec::from_iter(lengths), [(ticks - 600) % 3600 + 600]);
        assert!(stored(home.path()) == running(ticks).timeline);
    }
    profile.record(&Recording { is_running: false, ..running(20_000) }).unwrap();
    assert_eq!((files(home.path()).len(), profile.history().matches.len()), (1, 1));
    assert!(stored(home.path()) == running(20_000).timeline);
    assert_eq!(problems(&profile), [""; 0]);
}

#[test]
fn a_save_of_a_running_match_reads_no_other_record() {
    let (home, profile) = fresh();
    fs::create_dir(home.path().join("matches")).unwrap();
    fs::write(home.path().join("matches/00000000000000aa.json"), "damaged").unwrap();
    play(&profile, 600, 1200);
    assert_eq!(problems(&profile), [""; 0]);
    profile.history();
    assert_eq!(problems(&profile).len(), 1);
}

#[test]
fn an_online_match_that_takes_another_history_keeps_no_part_of_the_old_one() {
    let (home, profile) = fresh();
    let online = |recording| Recording { online: true, ..recording };
    [3600, 7200, 7800].iter().for_each(|&ticks| _ = profile.record(&online(running(ticks))));
    let mut other = running(5000);
    other.timeline.push(&[]);
    profile.record(&online(other.clone())).unwrap();
    assert!(stored(home.path()) == other.timeline && files(home.path()).len() == 1);
}

#[test]
fn an_export_holds_all_its_parts() {
    let ((_home, profile), (other_home, other)) = (fresh(), fresh());
    play(&profile, 600, 9000);
    assert_eq!(import(&other, &profile.export()), Ok(1));
    assert!(stored(other_home.path()) == running(9000).timeline);
}

#[test]
fn a_damaged_part_is_named_and_kept_and_what_came_before_plays_on_as_another_match() {
    let (home, profile) = fresh();
    play(&profile, 600, 6000);
    let part = files(home.path()).into_keys().find(|it| it.iter().any(|it| it == "parts")).unwrap();
    fs::write(&part, "damaged").unwrap();
    let profile = Profile::open_in(home.path());
    let resume = profile.resume(&profile.history().matches[0]).unwrap();
    assert_eq!(resume.timeline.end(), Tick(3600));
    assert!(problems(&profile)[0].contains("parts"));
    profile.record(&Recording { is_running: false, ..running(4200) }).unwrap();
    assert_eq!((fs::read(part).unwrap(), profile.history().matches.len()), (b"damaged".into(), 2));
}

#[test]
fn the_sample_of_a_match_in_parts_plays_on() {
    let home = copy_sample("profile-parts");
    let profile = Profile::open_in(home.path());
    let record = profile.history().matches.remove(0);
    assert_eq!(record.outcome(), Outcome::Unfinished);
    let timeline = profile.resume(&record).unwrap().timeline;
    let wanted = running(7800).timeline;
    assert!((0..=7800).map(Tick).all(|tick| timeline.inputs(tick) == wanted.inputs(tick)));
}
