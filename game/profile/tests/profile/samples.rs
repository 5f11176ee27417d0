//! A sample of each format, which every later build must still read.

use std::fs;
use std::path::Path;

use peercade_profile::{Control, Device, Outcome, Preferences, Profile, Tally};
use peercade_session::replay::Replay;
use peercade_session::{Action, HostAction, Identity};
use peercade_sim::Level;
use tempfile::TempDir;

use crate::{fresh, import, problems};

pub const SAMPLES: &str = "../../tests/samples";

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

/// A folder with a copy of this sample profile.
pub fn copy_sample(name: &str) -> TempDir {
    let home = TempDir::new().unwrap();
    copy(&Path::new(SAMPLES).join(name), home.path());
    home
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
    assert_holds_the_sample(&copy_sample("profile"));
}

#[test]
fn the_sample_export_imports() {
    let (home, profile) = fresh();
    let export = fs::read(Path::new(SAMPLES).join("export.pcprofile")).unwrap();
    assert_eq!(import(&profile, &export), Ok(1));
    drop(profile);
    assert_holds_the_sample(&home);
}

fn assert_holds_the_second_sample(profile: &Profile) {
    let history = profile.history();
    let outcomes: Vec<_> = history.matches.iter().map(|record| record.outcome()).collect();
    assert_eq!(outcomes, [Outcome::Lost, Outcome::Left]);
    assert_eq!(history.tally("conquest"), Tally { played: 2, won: 1, lost: 1 });
    let bob = history.rivals().remove(0);
    assert_eq!((bob.name.as_str(), bob.tally), ("Bob", Tally { played: 1, won: 1, lost: 0 }));
    assert_eq!(problems(profile), [""; 0]);
}

#[test]
fn the_sample_folder_of_format_2_opens() {
    let home = copy_sample("profile-2");
    let room = home.path().join("rooms/0.json");
    let now_ms = std::time::UNIX_EPOCH.elapsed().unwrap().as_millis();
    let recent = fs::read_to_string(&room).unwrap().replace(":1000}", &format!(":{now_ms}}}"));
    fs::write(room, recent).unwrap();
    let profile = Profile::open_in(home.path());
    assert_holds_the_second_sample(&profile);
    let choices = profile.restore(profile.room().unwrap());
    assert!(matches!(&choices[0], Action::Host(HostAction::Game(game)) if game == "conquest"));
    assert!(matches!(choices.last(), Some(Action::Host(HostAction::AddBot(Level::Hard)))));
}

#[test]
fn the_sample_export_of_format_2_imports() {
    let (_home, profile) = fresh();
    let export = fs::read(Path::new(SAMPLES).join("export-2.pcprofile")).unwrap();
    assert_eq!(import(&profile, &export), Ok(2));
    assert_holds_the_second_sample(&profile);
}
