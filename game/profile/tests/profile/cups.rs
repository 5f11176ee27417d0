//! Cups in the history.

use std::sync::Arc;

use peercade_profile::Profile;
use peercade_session::cup::{Contestant, Cup, Entrant, Heat};
use peercade_session::{Action, HostAction};
use peercade_sim::Level;

use crate::samples::copy_sample;
use crate::{Sample, fresh, import, problems};

/// Ada against a bot, with a match of each of these ids, of which the last has no points yet.
fn cup(profile: &Profile, matches: &[u64]) -> Arc<Cup> {
    let entrants = [
        (Contestant::Person(profile.identity().key().into()), "Ada"),
        (Contestant::Bot(Level::Easy, 0), "Easy bot"),
    ];
    let heat = |(round, &match_id): (u8, _)| Heat {
        round,
        match_id,
        seats: vec![Some(0), Some(1)],
        waiting: Vec::new(),
        points: (Some(&match_id) != matches.last()).then(|| vec![10, 2]),
    };
    Arc::new(Cup {
        id: 7,
        games: vec!["maze".into(); 3],
        round: matches.len() as u8 - 1,
        entrants: entrants.map(|(who, name)| Entrant { who, name: name.into() }).into(),
        heats: (0..).zip(matches).map(heat).collect(),
    })
}

#[test]
fn a_cup_has_one_record_that_leads_to_its_replays_and_never_goes_back() {
    for online in [false, true] {
        let (_home, profile) = fresh();
        let first = Sample { id: 1, online, ..Sample::default() }.record(&profile);
        [&[1][..], &[1, 2], &[1]]
            .into_iter()
            .for_each(|it| profile.record_cup(cup(&profile, it), online));
        let [record] = &profile.cups()[..] else { panic!("{:?}", profile.cups()) };
        assert_eq!(record.cup, cup(&profile, &[1, 2]));
        assert_eq!(record.match_id(&record.cup.heats[0]), first.id);
    }
}

#[test]
fn an_offline_cup_goes_on_with_its_unfinished_match_on_another_device() {
    let ((_home, profile), (_other, moved)) = (fresh(), fresh());
    Sample { id: 2, winners: None, online: false, ..Sample::default() }.record(&profile);
    profile.record_cup(cup(&profile, &[1, 2]), false);
    import(&moved, &profile.export()).unwrap();
    let actions = moved.resume_cup(&moved.cups()[0]);
    let [Action::Resume(resume), Action::Host(HostAction::ResumeCup(resumed))] = &actions[..]
    else {
        panic!("{actions:?}");
    };
    assert_eq!((resume.id, resumed), (Some(2), &cup(&moved, &[1, 2])));
}

#[test]
fn the_sample_opens_and_one_that_names_a_missing_entrant_is_reported_and_left() {
    let home = copy_sample("profile-2");
    let cups = Profile::open_in(home.path()).cups();
    let table = Vec::from_iter(
        cups[0].cup.standings().into_iter().map(|it| (&*it.entrant.name, it.points)),
    );
    assert_eq!(table, [("Zoë", 12), ("Bob", 10), ("Hard bot", 2)]);

    let file = home.path().join("cups/0000000000000007.json");
    let damaged = std::fs::read_to_string(&file).unwrap().replace("[0,1]", "[0,9]");
    std::fs::write(&file, &damaged).unwrap();
    let profile = Profile::open_in(home.path());
    profile.record_cup(cups[0].cup.clone(), false);
    assert!(profile.cups().is_empty() && problems(&profile).concat().contains("it is damaged"));
    assert_eq!(std::fs::read_to_string(&file).unwrap(), damaged);
}
