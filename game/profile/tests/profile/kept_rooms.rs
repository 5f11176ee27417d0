//! Rooms that are kept for another day.

use peercade_profile::{LastRoom, Profile};
use peercade_session::{Identity, Wins};

use crate::fresh;
use crate::samples::copy_sample;

fn room(server: &str, code: &str) -> LastRoom {
    let (server, code) = (server.into(), code.into());
    LastRoom { server, code, ..LastRoom::default() }
}

fn wins(counts: &[u32]) -> Wins {
    (1..)
        .map(|it| Identity::from_secret([it; 32]).key().into())
        .zip(counts.iter().copied())
        .collect()
}

#[test]
fn a_kept_room_keeps_its_first_address_and_loses_no_win_or_friend() {
    let (_home, profile) = fresh();
    profile.keep_room(&room("ws://10.0.0.2/ws", "A"), vec!["Bob".into()], &wins(&[3, 1]));
    profile.keep_room(&room("embedded:3000", "A"), vec!["Cy".into()], &wins(&[0, 2, 5]));
    let kept = profile.kept_room("A").unwrap();
    assert_eq!((&*kept.room.server, kept.wins()), ("ws://10.0.0.2/ws", wins(&[3, 2, 5])));
    assert_eq!(kept.friends, ["Cy", "Bob"]);
    profile.forget_room("A");
    assert_eq!(profile.kept_rooms(), []);
}

#[test]
fn the_sample_is_found_by_its_code_however_old_it_is() {
    let home = copy_sample("profile-2");
    let kept = Profile::open_in(home.path()).kept_room("FRIDAY").unwrap();
    assert_eq!((kept.wins(), kept.friends), (wins(&[3]), vec!["Bob".into()]));
}
