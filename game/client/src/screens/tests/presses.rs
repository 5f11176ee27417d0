//! Presses that were not meant the way they could be taken.

use peercade_session::{Blocker, Event, Status};
use peercade_transport::Invite;
use peercade_ui::{Device, InputEvent, Key, Phase, vec2};

use super::rig::Rig;
use super::rooms::{Played, members};
use crate::screens::{Request, Screen};

fn invite() -> Invite {
    Invite::parse("http://10.0.0.2:3000/#K7QMX3PD", None).unwrap()
}

/// A lone host, whose Start is disabled.
fn lobby(width: f32) -> Rig {
    let mut rig = Rig::new(vec2(width, 680.0), Device::Mouse);
    rig.enter(Some(invite().into()));
    rig.change(|view| view.lobby.blocker = Some(Blocker::TooFew(1)));
    rig
}

fn playing(online: bool) -> Rig {
    let mut rig = Rig::new(vec2(1100.0, 680.0), Device::Mouse);
    rig.enter(online.then(|| invite().into()));
    rig.change(|view| view.play = Some(Played::new("duel", 2, "").view(1)));
    rig
}

/// The text of the box that has the keyboard.
fn typed(rig: &Rig) -> Option<&str> {
    rig.output.fields.iter().find(|field| field.typing).map(|field| field.text.as_str())
}

#[test]
fn what_is_typed_into_a_lobby_goes_to_the_chat_which_keeps_the_keyboard_however_a_line_is_sent() {
    for width in [1100.0, 360.0] {
        let mut rig = lobby(width);
        assert_ne!(rig.output.selected.as_deref(), Some("leave"));
        rig.type_text("  hi all");
        assert_eq!((typed(&rig), rig.requests.len()), (Some("hi all"), 0));
        rig.press(Key::Enter);
        assert_eq!(typed(&rig), Some(""));
        rig.type_text("two");
        rig.click("send");
        assert_eq!(typed(&rig), Some(""));
        rig.client().events.push(Event::Refused("too fast".into()));
        rig.settle();
        assert_eq!(typed(&rig), Some("two"), "a refused line is not lost");
    }
}

#[test]
fn a_room_is_left_only_after_a_yes_which_no_second_press_gives() {
    let mut rig = lobby(1100.0);
    for first in [Key::Escape, Key::Back] {
        for second in [Key::Enter, Key::Space, Key::Escape, Key::Back] {
            rig.ui.push(InputEvent::Used(Device::Keys));
            rig.ui.push(InputEvent::Key(first, Device::Keys));
            rig.settle();
            assert!(rig.shows("Leave the room?"));
            rig.ui.push(InputEvent::Key(second, Device::Keys));
            rig.settle();
            assert!(rig.requests.is_empty() && !rig.shows("Leave the room?"));
        }
    }
    rig.click("leave");
    rig.click("confirm");
    assert!(matches!(rig.requests[..], [Request::Leave]));
}

#[test]
fn text_goes_to_the_chat_of_a_match_from_the_click_that_opens_it_even_within_one_frame() {
    let mut rig = playing(true);
    let at = rig.place_of("open-chat").unwrap();
    rig.ui.push(InputEvent::Text("wasd".into()));
    rig.ui.push(InputEvent::Mouse(Phase::Down, at));
    rig.ui.push(InputEvent::Mouse(Phase::Up, at));
    rig.ui.push(InputEvent::Text("go north".into()));
    rig.settle();
    assert_eq!(typed(&rig), Some("go north"));
}

#[test]
fn a_line_is_answered_over_the_match_and_its_letters_open_no_menu() {
    let mut rig = playing(true);
    rig.type_text("cpop");
    assert_eq!((rig.screen, typed(&rig)), (Screen::Match, Some("pop")));
    rig.press(Key::Escape);
    assert_eq!((rig.screen, typed(&rig)), (Screen::Match, None));
}

#[test]
fn the_arrow_in_the_lobby_beside_a_match_leads_back_to_the_match() {
    let mut rig = playing(true);
    ["menu", "room"].into_iter().for_each(|id| rig.click(id));
    assert_eq!((rig.screen, rig.place_of("leave")), (Screen::Lobby, None));
    rig.click("back");
    assert_eq!((rig.screen, rig.requests.len()), (Screen::Match, 0));
}

#[test]
fn back_closes_one_screen_at_a_time_and_asks_before_it_leaves_a_match() {
    for online in [true, false] {
        let mut rig = playing(online);
        rig.click("rules");
        rig.press(Key::Back);
        assert_eq!(rig.screen, Screen::Match);
        rig.press(Key::Back);
        assert!(rig.shows("Leave the match?") && rig.requests.is_empty());
        rig.press(Key::Back);
        assert_eq!(rig.screen, Screen::Match);
        rig.press(Key::Back);
        rig.click("confirm");
        assert!(matches!(rig.requests[..], [Request::Leave]));
    }
}

#[test]
fn whatever_throws_a_match_or_a_player_away_asks_first() {
    for (online, item) in
        [(false, "restart"), (false, "give-up"), (true, "end-match"), (true, "leave")]
    {
        let mut rig = playing(online);
        rig.click("menu");
        rig.click(item);
        assert_eq!(
            (rig.output.selected.as_deref(), rig.place_of("confirm").is_some()),
            (Some("cancel"), true)
        );
    }
    let mut rig = lobby(1100.0);
    rig.change(|view| view.lobby.members = members(2));
    rig.click("kick");
    assert!(rig.shows("Remove this player?"));
}

#[test]
fn a_wrong_code_is_corrected_where_it_is_waited_for() {
    let mut rig = lobby(360.0);
    rig.join_form.name_room(&Invite { code: "K7QMX3PF".parse().unwrap(), ..invite() });
    rig.change(|view| view.status = Status::Waiting);
    rig.click("code");
    rig.press(Key::Backspace);
    rig.type_text("!");
    rig.press(Key::Enter);
    assert!(rig.shows("only the letters") && rig.shows("K7QM X3P!"));
    rig.click("code");
    rig.press(Key::Backspace);
    rig.type_text("d");
    rig.click("join-room");
    assert!(matches!(&rig.requests[..], [Request::Join(to)] if *to == invite()));
}

#[test]
fn a_trigger_that_is_still_being_tapped_starts_no_rematch() {
    let (mut rig, mut played) = (playing(false), Played::new("atoms", 1, ""));
    played.finish();
    rig.change(|view| view.play = Some(played.view(1)));
    for _ in 0..20 {
        [true, false].into_iter().for_each(|down| _ = rig.devices.key("Enter", down));
        rig.frame(0.2);
        assert_eq!(rig.output.selected, None);
    }
    rig.wait(1);
    assert_eq!(rig.output.selected.as_deref(), Some("rematch"));
}
