//! A sample of each format, which every later build must still read.

use std::fs;
use std::path::Path;

use peercade_profile::{Control, Device, Preferences, Profile};
use peercade_session::Identity;
use peercade_session::replay::Replay;
use tempfile::TempDir;

use crate::{fresh, problems};

const SAMPLES: &str = "../../tests/samples";

fn copy(from: &Path, to: &Path) {
    if from.is_file() {
        fs::copy(from, to).unwrap();
        return;
    }
    fs::create_dir_all(to).unwrap();
    for name in fs::read_dir(from).unwrap().map(|entry| entry.unwrap().file_name()) {
        copy(&from.join(&name), &to.join(name));
    }
}

fn assert_holds_the_sample(home: &TempDir) {
    let profile = Profile::open_in(home.path());
    let mut settings = Preferences { music_volume: 20, colour_blind: true, ..Default::default() };
    (settings.name, settings.server) = ("Zoë".into(), "wss://peercade.example/ws".into());
    settings.bind(Device::Keyboard(0), Control::Primary, "KeyF");
    settings.bind(Device::Pad, Control::Secondary, "West");
    assert_eq!(profile.settings(), settings);
    assert_eq!(profile.identity().key(), Identity::from_secret([1; 32]).key());
    assert_eq!(profile.room(), None, "the room is from long ago");

    let history = profile.history();
    let scores = history.boards().remove(0).scores;
    let places: Vec<_> = scores.iter().map(|place| (place.name.as_str(), place.score)).collect();
    assert_eq!(places, [("Zoë", 1200), ("Bob", 800)]);
    assert_eq!(history.rivals()[0].name, "Bob");
    let replay = Replay::read(&profile.replay(scores[0].record.id).unwrap()).unwrap();
    assert_eq!(replay.timeline.end().0, 120);
    assert_eq!(problems(&profile), [""; 0]);
}

#[test]
fn the_sample_folder_opens() {
    let home = TempDir::new().unwrap();
    copy(&Path::new(SAMPLES).join("profile"), home.path());
    assert_holds_the_sample(&home);
}

#[test]
fn the_sample_export_imports() {
    let (home, profile) = fresh();
    let export = fs::read(Path::new(SAMPLES).join("export.pcprofile")).unwrap();
    assert_eq!(profile.import(&export), Ok(1));
    drop(profile);
    assert_holds_the_sample(&home);
}
