//! Records, boards and tallies.

use std::fs;

use peercade_profile::{BOARD_PLACES, Outcome, Profile, Rival, Tally};
use peercade_rules::GAMES;
use peercade_sim::{Game, Seat, Setting};

use crate::{Sample, fresh, person};

fn maze(score: i64) -> Sample {
    Sample { game: "maze", scores: vec![score, 99_999], winners: Some(vec![]), ..Sample::default() }
}

fn running(ticks: usize) -> Sample {
    Sample { buttons: vec![1; ticks], winners: None, ..Sample::default() }
}

fn outcomes(profile: &Profile) -> Vec<Outcome> {
    profile.history().matches.iter().map(|record| record.outcome()).collect()
}

#[test]
fn only_finished_matches_that_count_are_wins_or_losses() {
    let (_home, profile) = fresh();
    for (seed, (sample, outcome)) in (0..).zip([
        (Sample::default(), Outcome::Won),
        (Sample { winners: Some(vec![Seat(1)]), ..Sample::default() }, Outcome::Lost),
        (Sample { winners: Some(vec![]), ..Sample::default() }, Outcome::Played),
        (Sample { local: vec![Seat(0), Seat(1)], ..Sample::default() }, Outcome::Played),
        (Sample { counts: false, ..Sample::default() }, Outcome::Practice),
        (Sample { local: vec![], ..Sample::default() }, Outcome::Watched),
        (Sample { left: vec![Seat(0)], ..Sample::default() }, Outcome::Left),
        (Sample { people_out: true, ..running(9) }, Outcome::Lost),
        (running(9), Outcome::Unfinished),
    ]) {
        assert_eq!(Sample { seed, ..sample }.record(&profile).outcome(), outcome);
    }
    assert_eq!(profile.history().tally("duel"), Tally { played: 5, won: 1, lost: 2 });
    assert_eq!(profile.history().tally("maze"), Tally::default());
}

#[test]
fn a_friend_is_known_by_key_and_shown_by_their_latest_name() {
    let (_home, profile) = fresh();
    for (friend, winner) in [("Bob", 0), ("Bob", 0), ("Cy", 1), ("Bobby", 1)] {
        let (players, winners) = (vec![person("Ada"), person(friend)], Some(vec![Seat(winner)]));
        Sample { players, winners, online: true, ..Sample::default() }.record(&profile);
    }
    let rival = |name: &str, won, lost| Rival {
        name: name.into(),
        tally: Tally { played: won + lost, won, lost },
    };
    assert_eq!(profile.history().rivals(), [rival("Bobby", 2, 1), rival("Cy", 0, 1)]);
}

#[test]
fn each_mode_has_a_board_of_the_ten_best_scores_by_people() {
    let (_home, profile) = fresh();
    (1..=12).for_each(|score| drop(maze(score).record(&profile)));
    let tied = maze(12).record(&profile);
    Sample { counts: false, ..maze(500) }.record(&profile);
    Sample::default().record(&profile);
    let mut other = maze(7);
    let mode = Setting::find(Game::newest(GAMES, "maze").unwrap().info.settings, "mode").unwrap();
    other.settings.set(mode, mode.parse("hunt").unwrap()).unwrap();
    other.record(&profile);

    let mut boards = profile.history().boards();
    boards.sort_by_key(|board| board.scores.len());
    let [hunt, usual] = &boards[..] else { panic!("{boards:?}") };
    assert_eq!((hunt.mode.as_str(), hunt.scores.len()), ("hunt", 1));
    let scores: Vec<_> = usual.scores.iter().map(|place| place.score).collect();
    assert_eq!(scores, [12, 12, 11, 10, 9, 8, 7, 6, 5, 4]);
    assert_eq!(usual.scores[1].record, tied);
}

#[test]
fn a_name_on_the_board_stays_text_within_its_limit() {
    let (home, profile) = fresh();
    let id = maze(5).record(&profile).id;
    let name = |profile: &Profile| profile.history().boards()[0].scores[0].name.clone();
    profile.sign_score(id, Seat(0), " \n");
    assert_eq!(name(&profile), "Ada");
    profile.sign_score(id, Seat(0), &format!("Zoë\u{7} \"<b>猫🎲\n{}", "x".repeat(10_000)));
    assert_eq!(name(&profile), "Zoë \"<b>猫🎲 xxxxxxxxx");
    assert_eq!(name(&Profile::open_in(home.path())), name(&profile));
}

#[test]
fn a_running_match_saved_again_and_again_is_one_record() {
    let (_home, profile) = fresh();
    let first = Sample { id: 7, ..running(10) }.record(&profile);
    Sample { id: 7, ..running(20) }.record(&profile);
    assert_eq!(profile.history().unfinished().map(|record| record.id), Some(first.id));
    Sample { id: 7, ..Sample::default() }.record(&profile);
    assert_eq!(outcomes(&profile), [Outcome::Won]);
    assert_eq!(profile.history().unfinished(), None);
}

#[test]
fn a_result_that_counts_is_kept_as_it_is_and_one_that_does_not_gives_way() {
    let (_home, profile) = fresh();
    let won = Sample { online: true, ..Sample::default() };
    Sample { counts: false, ..won.clone() }.record(&profile);
    let id = won.clone().record(&profile).id;
    profile.sign_score(id, Seat(0), "Zed");
    assert_eq!(won.clone().record(&profile).seats[0].name, "Zed");
    Sample { winners: Some(vec![Seat(1)]), ..won }.record(&profile);
    assert_eq!(outcomes(&profile), [Outcome::Won]);
}

#[test]
fn of_two_windows_that_continue_one_match_only_the_first_can_win_it() {
    let (_home, profile) = fresh();
    let then = |buttons, ticks| Sample {
        id: 7,
        buttons: [vec![1; 50], vec![buttons; ticks]].concat(),
        ..Sample::default()
    };
    Sample { winners: None, ..then(2, 10) }.record(&profile);
    Sample { winners: None, ..then(3, 10) }.record(&profile);
    then(3, 20).record(&profile);
    then(2, 20).record(&profile);
    assert_eq!(outcomes(&profile), [Outcome::Won, Outcome::Practice]);
}

#[test]
fn only_a_match_of_ones_own_that_was_no_practice_counts_when_continued() {
    let (_home, profile) = fresh();
    let with_bob = vec![person("Ada"), person("Bob")];
    for (sample, keeps_id, practice) in [
        (running(50), true, false),
        (Sample { counts: false, ..running(50) }, true, true),
        (Sample { online: true, counts: false, ..running(50) }, true, false),
        (Sample { online: true, players: with_bob, ..running(50) }, false, true),
    ] {
        let resume = profile.resume(&sample.record(&profile)).unwrap();
        assert_eq!((resume.id.is_some(), resume.practice), (keeps_id, practice));
    }
    assert!(profile.resume(&Sample::default().record(&profile)).is_none());
}

#[test]
fn a_friend_who_left_has_neither_the_win_nor_the_score_of_their_bot() {
    let (_home, profile) = fresh();
    let (players, left) = (vec![person("Ada"), person("Bob")], vec![Seat(1)]);
    for winner in [0, 1] {
        let (players, left, winners) = (players.clone(), left.clone(), Some(vec![Seat(winner)]));
        Sample { players, left, winners, online: true, ..maze(5) }.record(&profile);
    }
    let history = profile.history();
    assert_eq!(history.rivals()[0].tally, Tally { played: 2, won: 1, lost: 0 });
    assert!(history.boards()[0].scores.iter().all(|place| place.name == "Ada"));
}

#[test]
fn old_replays_go_when_over_the_limit_but_never_a_high_scores() {
    let (home, profile) = fresh();
    let scored: Vec<_> = (1..=11).map(|score| maze(score).record(&profile).id).collect();
    let big = Sample::default().record(&profile).id;
    assert!(scored.iter().all(|&id| profile.history().has_replay(id)));
    let path = home.path().join(format!("matches/{big}.json"));
    let mut record: serde_json::Value = serde_json::from_slice(&fs::read(&path).unwrap()).unwrap();
    record["replay_bytes"] = 50_000_000.into();
    fs::write(path, record.to_string()).unwrap();

    let profile = Profile::open_in(home.path());
    let newest = Sample::default().record(&profile).id;
    let history = profile.history();
    assert_eq!(history.matches.len(), 13);
    assert_eq!([newest, big, scored[0]].map(|id| history.has_replay(id)), [true, false, false]);
    assert_eq!(scored.iter().filter(|&&id| history.has_replay(id)).count(), BOARD_PLACES);
}
