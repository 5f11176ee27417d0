//! Storage that is linked, on another file system, or not writable.

use std::fs;
use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};

use peercade_profile::Profile;

use crate::{Sample, fresh, problems};

const OTHER_FILE_SYSTEM: &str = "/dev/shm";

#[test]
fn a_linked_file_or_folder_on_another_file_system_stays_linked_and_is_written() {
    let (home, elsewhere) =
        (tempfile::tempdir().unwrap(), tempfile::tempdir_in(OTHER_FILE_SYSTEM).unwrap());
    let (home, elsewhere) = (home.path(), elsewhere.path());
    assert_ne!(home.metadata().unwrap().dev(), elsewhere.metadata().unwrap().dev());
    fs::write(elsewhere.join("mine.toml"), "name = \"Zoë\"\n").unwrap();
    symlink("mine.toml", elsewhere.join("current.toml")).unwrap();
    symlink(elsewhere.join("current.toml"), home.join("settings.toml")).unwrap();
    for folder in ["keys", "matches", "replays"] {
        fs::create_dir(elsewhere.join(folder)).unwrap();
        symlink(elsewhere.join(folder), home.join(folder)).unwrap();
    }

    let profile = Profile::open_in(home);
    profile.change_settings(|settings| settings.music_volume = 3);
    let (record, key) = (Sample::default().record(&profile), profile.identity().key());
    assert_eq!(problems(&profile), [""; 0]);
    drop(profile);
    assert!(home.join("settings.toml").is_symlink());
    let written = fs::read_to_string(elsewhere.join("mine.toml")).unwrap();
    assert_eq!(written, "name = \"Zoë\"\nmusic_volume = 3\n");
    let profile = Profile::open_in(home);
    assert_eq!((profile.identity().key(), profile.history().matches), (key, vec![record]));
}

#[test]
fn a_read_only_file_is_left_as_it_is_and_named() {
    let (home, profile) = fresh();
    let path = home.path().join("settings.toml");
    let before = fs::read(&path).unwrap();
    fs::set_permissions(&path, fs::Permissions::from_mode(0o444)).unwrap();
    assert_eq!(profile.change_settings(|settings| settings.music_volume = 3).music_volume, 3);
    assert_eq!(
        problems(&profile),
        [format!("{}: cannot be saved: it is read-only", path.display())]
    );
    assert_eq!(fs::read(&path).unwrap(), before);
}

#[test]
fn a_profile_that_cannot_be_written_keeps_its_key_and_history_and_names_what_is_not_saved() {
    let (home, profile) = fresh();
    let (record, key) = (Sample::default().record(&profile), profile.identity().key());
    drop(profile);
    // Unlike permissions, this stops root too.
    fs::remove_dir_all(home.path().join("locks")).unwrap();
    fs::write(home.path().join("locks"), "in the way").unwrap();

    let profile = Profile::open_in(home.path());
    assert_eq!((profile.identity().key(), profile.history().matches), (key, vec![record]));
    assert_ne!(Profile::open_in(home.path()).identity().key(), key);
    profile.change_settings(|settings| settings.music_volume = 3);
    Sample::default().try_record(&profile);
    let unsaved: Vec<_> = profile.take_problems().into_iter().map(|it| it.file).collect();
    assert_eq!(
        unsaved,
        ["settings.toml", "matches"].map(|it| home.path().join(it).display().to_string())
    );
}
