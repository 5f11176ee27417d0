//! Files that are cut short, edited or newer, and storage that cannot be written.

use std::fs;

use peercade_profile::{LastRoom, Profile};
use peercade_sim::Seat;

use crate::{Sample, fresh, import, problems};

#[test]
fn a_file_that_cannot_be_read_is_named_with_the_cause_and_never_overwritten() {
    let huge = " ".repeat(70_000);
    for (content, cause) in [
        (r#"{"version":1,"sec"#, "it is damaged: EOF while parsing"),
        (r#"{"version":1,"secret":5,"room":5}"#, "it is damaged: "),
        (r#"{"version":9}"#, "format 9, which needs a newer Peercade"),
        (&huge, "larger than 64 kB"),
    ] {
        let (home, profile) = fresh();
        let (bad, good) = (Sample::default().record(&profile), Sample::default().record(&profile));
        let export = profile.export_with_key();
        let room = LastRoom {
            server: "".into(),
            code: "A".into(),
            hosted: false,
            setup: None,
            internet: Default::default(),
            cup: None,
        };
        drop(profile);
        fs::create_dir(home.path().join("rooms")).unwrap();
        let names = ["keys/0.json", "rooms/1.json", &format!("matches/{}.json", bad.id)];
        let paths = names.map(|name| home.path().join(name));
        paths.iter().for_each(|path| fs::write(path, content).unwrap());

        let profile = Profile::open_in(home.path());
        profile.set_room(Some(&room));
        profile.sign_score(bad.id, Seat(0), "Eve");
        assert!(import(&profile, &export).is_err());
        assert_eq!(profile.history().matches, [good]);
        assert!(profile.replay(bad.id).is_some());
        let reported = profile.take_problems();
        assert_eq!(reported.len(), paths.len(), "{reported:?}");
        for (problem, path) in reported.iter().zip(paths) {
            assert!(path == problem.file && problem.cause.contains(cause), "{problem}");
            assert_eq!(fs::read_to_string(path).unwrap(), content);
        }
    }
}

#[test]
fn blocked_storage_is_reported_once_and_play_goes_on() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let profile = Profile::open_in(file.path().join("home"));
    assert!(problems(&profile)[0].contains("cannot be saved: "));
    assert_eq!(profile.change_settings(|settings| settings.name = "Ada".into()).name, "Ada");
    (0..2).for_each(|_| assert_eq!(Sample::default().try_record(&profile), None));
    let unsaved = profile.take_problems().into_iter().filter(|it| it.cause.contains("be saved"));
    let unsaved: Vec<_> =
        unsaved.map(|it| it.file.rsplit('/').next().unwrap().to_owned()).collect();
    assert_eq!(unsaved, ["settings.toml", "matches"]);
}

#[test]
fn a_result_is_kept_when_its_replay_cannot_be() {
    let (home, profile) = fresh();
    fs::write(home.path().join("replays"), "in the way").unwrap();
    let record = Sample::default().record(&profile);
    assert!(problems(&profile).iter().any(|problem| problem.contains("replays: cannot be saved")));
    assert!(!profile.history().has_replay(record.id));
    assert_eq!(profile.history().matches, [record]);
}
