//! Who a window plays as.

use peercade_profile::{LastRoom, Profile};

use crate::{fresh, problems};

#[test]
fn two_windows_at_once_are_two_players_and_a_restarted_one_is_the_same() {
    let (home, first) = fresh();
    let second = Profile::open_in(home.path());
    let keys = [first.identity().key(), second.identity().key()];
    assert_ne!(keys[0], keys[1]);
    drop(second);
    assert_eq!(Profile::open_in(home.path()).identity().key(), keys[1]);
    drop(first);
    assert_eq!(Profile::open_in(home.path()).identity().key(), keys[0]);
}

#[test]
fn each_key_remembers_its_own_room() {
    let (home, first) = fresh();
    let (server, code) = ("ws://127.0.0.1:3000/ws".into(), "ABCD".into());
    let room = LastRoom {
        server,
        code,
        hosted: true,
        setup: None,
        internet: Default::default(),
        cup: None,
    };
    first.set_room(Some(&room));
    assert_eq!(Profile::open_in(home.path()).room(), None);
    drop(first);
    let again = Profile::open_in(home.path());
    assert_eq!(again.room(), Some(room));
    again.set_room(None);
    assert_eq!(again.room(), None);
}

#[test]
fn a_room_of_long_ago_is_not_offered() {
    let (home, profile) = fresh();
    let file =
        r#"{"version":1,"room":{"server":"","code":"ABCD","hosted":false},"saved_at_ms":1000}"#;
    std::fs::create_dir(home.path().join("rooms")).unwrap();
    std::fs::write(home.path().join("rooms/0.json"), file).unwrap();
    assert_eq!((profile.room(), problems(&profile)), (None, vec![]));
}
