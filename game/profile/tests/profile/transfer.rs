//! Export and import.

use peercade_profile::{Backup, ImportError, Imported, Profile, Tally};
use serde_json::{Value, json};

use crate::{Sample, fresh, import, person, problems};

#[test]
fn an_import_brings_everything_and_loses_nothing() {
    let (_old_home, old) = fresh();
    let settings = old.change_settings(|s| (s.name, s.music_volume) = ("Zoë".into(), 3));
    let brought = Sample::default().record(&old);
    let (home, new) = fresh();
    let (own, own_key) = (Sample::default().record(&new), new.identity().key());

    assert_eq!(import(&new, &old.export_with_key()), Ok(1));
    assert_eq!(import(&new, &old.export_with_key()), Ok(0));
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
        (&export.replacen("\"version\":2", "\"version\":3", 1), "format 3, which needs a newer"),
        (&export.replace("\"replay\":\"", "\"replay\":\"!"), "is damaged"),
        (&export.replace(&id.to_string(), "../../somewhere/"), "not a whole Peercade profile"),
    ] {
        let refusal = import(&new, file.as_bytes()).unwrap_err().to_string();
        assert!(refusal.contains(cause), "{refusal}");
    }
    assert_eq!(import(&new, &vec![0; (100 << 20) + 1]), Err(ImportError::Oversized));
    assert_eq!(new.export(), before);
}

#[test]
fn scores_travel_without_the_key_a_turn_password_or_consent_to_relays() {
    let (old_home, old) = fresh();
    old.change_settings(|it| (it.name, it.ice) = ("Zoë".into(), "turn:zoe:hunter2@host:1".into()));
    old.change_settings(|it| (it.relays, it.allow_relays) = ("wss://a.test".into(), true));
    old.change_settings(|it| (it.forwarded, it.allow_internet) = ("a.test:1".into(), true));
    Sample::default().record(&old);
    let key = std::fs::read(old_home.path().join("keys/0.json")).unwrap();
    let key: Value = serde_json::from_slice(&key).unwrap();
    for secret in [key["secret"].as_str().unwrap(), "hunter2"] {
        let holds = |file| String::from_utf8(file).unwrap().contains(secret);
        assert_eq!([holds(old.export()), holds(old.export_with_key())], [false, true]);
    }

    let declined = Backup::read(&old.export_with_key()).unwrap().without_key();
    for backup in [Backup::read(&old.export()).unwrap(), declined] {
        let (home, new) = fresh();
        let (key, ice) =
            (new.identity().key(), new.change_settings(|it| it.ice = "stun:a:1".into()).ice);
        assert_eq!(new.import(backup).unwrap().matches, 1);
        drop(new);
        let new = Profile::open_in(home.path());
        assert_eq!((new.identity().key(), new.settings().ice), (key, ice));
        assert_eq!((new.settings().relays, new.settings().allow_relays), (String::new(), false));
        assert_eq!(
            (new.settings().forwarded, new.settings().allow_internet),
            (String::new(), false)
        );
        assert_eq!(new.settings().name, "Zoë");
    }
}

#[test]
fn an_import_that_overfills_the_history_says_so_and_totals_neither_shrink_nor_double() {
    let (_old_home, old) = fresh();
    Sample { players: vec![person("Ada"), person("Bob")], ..Sample::default() }.record(&old);
    let mut export: Value = serde_json::from_slice(&old.export()).unwrap();
    let copy = |number: u64| {
        let mut record = export["matches"][0]["record"].clone();
        (record["id"], record["played_at_ms"]) = (json!(format!("{number:016x}")), json!(number));
        json!({"record": record, "replay": ""})
    };
    export["matches"] = (0..10_003).map(copy).collect();
    let export = export.to_string();

    // In memory, where ten thousand files are quickly flushed.
    let homes = [(); 2].map(|()| crate::quick_folder());
    let [new, next] = homes.each_ref().map(|home| Profile::open_in(home.path()));
    let imported = new.import(Backup::read(export.as_bytes()).unwrap());
    assert_eq!(imported, Ok(Imported { matches: 10_003, dropped_records: 3, dropped_replays: 0 }));
    assert_eq!(import(&new, export.as_bytes()), Ok(0));
    Sample::default().record(&new);
    import(&next, &new.export()).unwrap();
    for history in [new.history(), next.history()] {
        assert_eq!(history.matches.len(), 10_000);
        assert_eq!(history.tally("duel"), Tally { played: 10_004, won: 10_004, lost: 0 });
        assert_eq!(history.rivals()[0].tally.won, 10_003);
    }
}
