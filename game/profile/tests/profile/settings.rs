//! The settings file, as people edit it.

use std::fs;

use peercade_profile::{Control, Device, Preferences, Profile};
use tempfile::TempDir;

use crate::{fresh, problems};

fn opened(file: impl AsRef<[u8]>) -> (TempDir, Profile) {
    let home = TempDir::new().unwrap();
    fs::write(home.path().join("settings.toml"), file).unwrap();
    let profile = Profile::open_in(home.path());
    (home, profile)
}

fn file(home: &TempDir) -> String {
    fs::read_to_string(home.path().join("settings.toml")).unwrap()
}

#[test]
fn a_new_player_has_a_made_up_name_that_lasts_and_a_file_to_edit() {
    let (home, profile) = fresh();
    let name = profile.change_settings(|settings| settings.full_screen = true).name;
    assert_eq!(name.split(' ').count(), 2);
    assert!(file(&home).contains("\nname = \"\"\n") && file(&home).contains("pad_primary = "));
    drop(profile);
    let again = Profile::open_in(home.path());
    assert_eq!(again.settings(), Preferences { name, full_screen: true, ..Default::default() });
    assert_eq!(problems(&again), [""; 0]);
}

#[test]
fn any_name_survives_the_file() {
    let (home, profile) = fresh();
    for typed in ["Zoë 猫 🎲", "<b>\"'\\ # = '''", "a\u{1b}\r\nb", &"é".repeat(10_000)] {
        let kept = profile.change_settings(|settings| settings.name = typed.into()).name;
        assert_eq!(kept, peercade_session::text::clean(typed, 20));
        assert_eq!(Profile::open_in(home.path()).settings().name, kept);
    }
}

#[test]
fn a_file_from_any_ordinary_editor_loads_the_same() {
    let clean = "name = \"Ada\"\nmusic_volume = 7\ncolour_blind = true\nkeys1_up = \"KeyZ\"\n";
    let mut expected = Preferences { music_volume: 7, colour_blind: true, ..Default::default() };
    expected.name = "Ada".into();
    expected.bind(Device::Keyboard(0), Control::Up, "KeyZ");
    for text in [
        clean,
        &format!("\u{feff}{}", clean.replace('\n', "\r\n")),
        &clean.replace('\n', " \t\n\n\t").replace(" = ", "="),
        "Name = ' Ada '\nMUSIC-VOLUME = '7%'\ncolor_blind = 'On' # why not\nkeys1_up = 'z'",
    ] {
        let (_home, profile) = opened(text);
        assert_eq!((profile.settings(), problems(&profile)), (expected.clone(), vec![]), "{text}");
    }
}

#[test]
fn a_wrong_key_or_value_is_named_with_its_line_and_the_rest_loads() {
    for (line, cause) in [
        ("volume = 3", "there is no setting \"volume\""),
        ("music_volume = 101", "music_volume must be a whole number from 0 to 100, not 101"),
        ("full_screen = 'maybe'", "full_screen must be true or false, not 'maybe'"),
        ("keys2_up = 'Escape'", "keys2_up must be a key such as"),
        ("pad_up = ['South']", "pad_up must be a single value"),
        ("server = ws://host", "string values must be quoted"),
    ] {
        let (_home, profile) = opened(format!("name = 'Ada'\n{line}\neffects_volume = 3\n"));
        let [problem] = &problems(&profile)[..] else { panic!("{line}") };
        assert!(problem.contains(&format!("settings.toml: line 2: {cause}")), "{problem}");
        let expected = Preferences { name: "Ada".into(), effects_volume: 3, ..Default::default() };
        assert_eq!(profile.settings(), expected);
    }
}

#[test]
fn saving_keeps_comments_line_ends_and_mistakes() {
    let (home, profile) = opened("\u{feff}# mine\r\nMusic_Volume = 7 # quiet\r\nvolum = 3");
    profile.change_settings(|settings| (settings.music_volume, settings.full_screen) = (200, true));
    let edited = "# mine\r\nMusic_Volume = 100 # quiet\r\nvolum = 3\r\nfull_screen = true\r\n";
    assert_eq!(file(&home), format!("\u{feff}{edited}"));
}

#[test]
fn a_file_that_cannot_be_understood_is_never_overwritten() {
    for (bytes, cause) in [
        (&b"version = 2\nname = 'Eve'"[..], "line 1: it has format 2"),
        (b"version = 1\nname = \"Ev", "line 2: "),
        (b"[sound]\nmusic = 1", "line 1: there is no setting \"sound\""),
        (b"name = 'Zo\xeb'", "it is not UTF-8 text"),
    ] {
        let (home, profile) = opened(bytes);
        assert!(problems(&profile)[0].contains(cause), "{cause}");
        assert_eq!(profile.change_settings(|settings| settings.name = "Ada".into()).name, "Ada");
        assert_eq!(fs::read(home.path().join("settings.toml")).unwrap(), bytes);
    }
}

#[test]
fn binding_a_key_that_is_in_use_swaps_the_two() {
    let mut settings = Preferences::default();
    settings.bind(Device::Keyboard(0), Control::Primary, "Enter");
    assert_eq!(settings.keys.map(|keys| keys[Control::Primary])[..2], ["Enter", "Space"]);
    settings.bind(Device::Pad, Control::Primary, "East");
    assert_eq!(
        [settings.pad[Control::Primary], settings.pad[Control::Secondary]],
        ["East", "South"]
    );
}

#[test]
fn a_name_counts_as_chosen_once_it_was_asked_for_even_if_it_is_the_made_up_one() {
    let (home, profile) = fresh();
    let made_up = profile.settings().name;
    profile.change_settings(|settings| settings.tips = false);
    assert!(!profile.has_name());
    profile.choose_name("");
    drop(profile);
    let profile = Profile::open_in(home.path());
    assert_eq!((profile.has_name(), profile.settings().name), (true, made_up));
}
