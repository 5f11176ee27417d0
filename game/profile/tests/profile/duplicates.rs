//! Matches that format 1 recorded once for each reload.

use std::fs;
use std::path::Path;

use peercade_profile::Profile;
use serde_json::{Value, json};

use crate::samples::{SAMPLES, copy_sample};
use crate::{Sample, fresh, import, person, problems};

const ID: &str = "00112233aabbccdd";

/// Stores the sample's match again, later and with these fields changed.
fn record_again(home: &Path, number: u64, change: impl FnOnce(&mut Value)) {
    let file = |id: &str| home.join(format!("matches/{id}.json"));
    let replay = |id: &str| home.join(format!("replays/{id}.pcreplay"));
    let mut record: Value = serde_json::from_slice(&fs::read(file(ID)).unwrap()).unwrap();
    let id = format!("{number:016x}");
    (record["id"], record["played_at_ms"]) = (json!(id), json!(1_798_200_000_000 + number));
    change(&mut record);
    fs::write(file(&id), record.to_string()).unwrap();
    fs::copy(replay(ID), replay(&id)).unwrap();
}

#[test]
fn they_are_one_match_with_the_name_that_was_entered_and_other_matches_stay() {
    let (home, (_other_home, other)) = (copy_sample("profile"), fresh());
    let played = Sample { players: vec![person("Zoë"), person("Bob")], ..Sample::default() };
    let replay = other.replay(played.record(&other).id).unwrap();
    fs::write(home.path().join(format!("replays/{ID}.pcreplay")), replay).unwrap();
    record_again(home.path(), 1, |record| record["seats"][0]["name"] = json!("ZZZ"));
    record_again(home.path(), 2, |_| ());
    record_again(home.path(), 3, |record| record["origin"] = json!("another seed"));
    record_again(home.path(), 4, |record| record["seconds"] = json!(3));
    let profile = Profile::open_in(home.path());
    let check = || {
        let history = profile.history();
        let atoms = history.matches.iter().filter(|record| record.game == "atoms");
        let names: Vec<_> = atoms.map(|record| record.seats[0].name.as_str()).collect();
        assert_eq!(names, ["Zoë", "Zoë", "ZZZ"]);
        assert_eq!((history.tally("atoms").played, history.rivals()[0].tally.played), (3, 3));
    };
    check();
    Sample::default().record(&profile);
    check();
    let files =
        ["matches", "replays"].map(|it| fs::read_dir(home.path().join(it)).unwrap().count());
    assert_eq!((files, problems(&profile)), ([4, 4], vec![]));
}

#[test]
fn a_backup_does_not_bring_them_back() {
    let file = fs::read(Path::new(SAMPLES).join("export.pcprofile")).unwrap();
    let mut export: Value = serde_json::from_slice(&file).unwrap();
    let mut again = export["matches"][0].clone();
    again["record"]["id"] = json!("ffffffffffffffff");
    export["matches"].as_array_mut().unwrap().push(again);
    let (_home, profile) = fresh();
    for new in [1, 0] {
        assert_eq!(import(&profile, export.to_string().as_bytes()), Ok(new));
        assert_eq!(profile.history().tally("atoms").played, 1);
    }
}
