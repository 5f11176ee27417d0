//! Export and import.

use peercade_profile::{ImportError, Profile};

use crate::{Sample, fresh, problems};

#[test]
fn an_import_brings_everything_and_loses_nothing() {
    let (_old_home, old) = fresh();
    let settings = old.change_settings(|s| (s.name, s.music_volume) = ("Zoë".into(), 3));
    let brought = Sample::default().record(&old);
    let (home, new) = fresh();
    let (own, own_key) = (Sample::default().record(&new), new.identity().key());

    assert_eq!(new.import(&old.export()), Ok(1));
    assert_eq!(new.import(&old.export()), Ok(0));
    assert_eq!(new.settings(), settings);
    drop(new);
    let (first, second) = (Profile::open_in(home.path()), Profile::open_in(home.path()));
    assert_eq!([first.identity().key(), second.identity().key()], [old.identity().key(), own_key]);
    assert_eq!(first.settings(), settings);
    assert_eq!(first.replay(brought.id), Some(old.replay(brought.id).unwrap()));
    let matches = first.history().matches;
    assert!(matches.len() == 2 && matches.contains(&own) && matches.contains(&brought));
    assert_eq!(problems(&first), [""; 0]);
}

#[test]
fn a_faulty_export_is_refused_with_its_cause_and_changes_nothing() {
    let (_old_home, old) = fresh();
    let id = Sample::default().record(&old).id;
    let export = String::from_utf8(old.export()).unwrap();
    let (_home, new) = fresh();
    let before = new.export();
    for (file, cause) in [
        (&export[..export.len() - 9], "not a whole Peercade profile: EOF while parsing"),
        ("PEERCADE", "not a whole Peercade profile: expected value"),
        (&export.replacen("\"version\":1", "\"version\":2", 1), "format 2, which needs a newer"),
        (&export.replace("\"replay\":\"", "\"replay\":\"!"), "is damaged"),
        (&export.replace(&id.to_string(), "../../somewhere/"), "not a whole Peercade profile"),
    ] {
        let refusal = new.import(file.as_bytes()).unwrap_err().to_string();
        assert!(refusal.contains(cause), "{refusal}");
    }
    assert_eq!(new.import(&vec![0; (100 << 20) + 1]), Err(ImportError::Oversized));
    assert_eq!(new.export(), before);
}
