//! Whose each press is.

use super::*;

fn with_pads(ids: &[u64]) -> Devices {
    let mut devices = Devices::default();
    devices.set_pads(ids);
    devices
}

fn among(devices: &mut Devices, players: u64) -> &Devices {
    devices.set_players((0..players).map(LocalId));
    devices
}

#[test]
fn a_tap_shorter_than_a_frame_is_held_for_one() {
    let mut devices = with_pads(&[0]);
    devices.key("ArrowLeft", true);
    devices.key("ArrowLeft", false);
    assert_eq!(among(&mut devices, 1).of(LocalId(0)).held, [Control::Left]);
    devices.age(0.05);
    assert_eq!(among(&mut devices, 1).of(LocalId(0)).held, []);
}

#[test]
fn players_at_one_screen_have_their_own_keys_and_pads() {
    let mut devices = with_pads(&[0]);
    devices.key("KeyW", true);
    devices.key("ArrowDown", true);
    devices.pad_button(0, "South", true);
    assert_eq!(among(&mut devices, 2).of(LocalId(0)).held, [Control::Up]);
    assert_eq!(among(&mut devices, 2).of(LocalId(1)).held, [Control::Down, Control::Primary]);
    assert_eq!(
        among(&mut devices, 1).of(LocalId(0)).held,
        [Control::Up, Control::Down, Control::Primary]
    );
}

#[test]
fn a_held_direction_steps_again_and_a_held_button_does_not() {
    let mut devices = with_pads(&[0]);
    devices.key("KeyD", true);
    devices.key("Space", true);
    devices.age(0.25);
    devices.age(0.25);
    assert_eq!(devices.shared().steps, []);
    devices.age(0.25);
    assert_eq!(devices.shared().steps, [Control::Right]);
}

#[test]
fn a_stick_that_trembles_at_the_threshold_presses_once() {
    let mut devices = with_pads(&[0]);
    let mut presses = 0;
    for tilt in [0.45, 0.55, 0.45, 0.55, 0.2] {
        devices.pad_stick(0, Vec2::X * tilt);
        presses += among(&mut devices, 1).of(LocalId(0)).presses.len();
        devices.age(0.016);
    }
    assert_eq!((presses, among(&mut devices, 1).of(LocalId(0)).held), (1, vec![]));
}

#[test]
fn a_pad_keeps_its_player_while_another_is_unplugged_and_that_one_is_missed_until_it_is_back() {
    for id_on_return in [7, 9] {
        let mut devices = with_pads(&[7, 8]);
        devices.pad_button(7, "South", true);
        devices.set_pads(&[8]);
        devices.pad_button(8, "East", true);
        assert_eq!(
            [0, 1].map(|it| among(&mut devices, 2).of(LocalId(it)).held),
            [vec![Control::Secondary], vec![]]
        );
        assert_eq!(devices.missing_pad(), Some(LocalId(1)));

        devices.set_pads(&[8, id_on_return]);
        devices.pad_button(id_on_return, "South", true);
        assert_eq!(
            (devices.missing_pad(), among(&mut devices, 2).of(LocalId(1)).held),
            (None, vec![Control::Primary])
        );
    }
}

#[test]
fn a_pad_that_nobody_used_is_not_missed() {
    let mut devices = with_pads(&[7]);
    devices.set_pads(&[]);
    assert_eq!(devices.missing_pad(), None);
}

#[test]
fn in_turns_only_a_player_without_controls_of_their_own_borrows_the_others() {
    let mut devices = with_pads(&[0]);
    devices.note_device(Device::Pad);
    devices.pad_button(0, "South", true);
    assert_eq!(
        among(&mut devices, 2).in_turn(LocalId(0)).presses,
        [Control::Primary],
        "one pad is passed round"
    );
    devices.key("Enter", true);
    assert_eq!(among(&mut devices, 2).in_turn(LocalId(0)).presses, []);
    assert_eq!(
        among(&mut devices, 6).in_turn(LocalId(4)).presses.len(),
        2,
        "there are only four sets of keys"
    );
}

#[test]
fn a_touch_screen_steers_one_player_and_each_pad_one_more() {
    let mut devices = Devices::default();
    devices.note_device(Device::Touch);
    assert!(devices.can_steer(LocalId(0)) && !among(&mut devices, 1).can_add(LocalId(1)));
    devices.set_pads(&[0]);
    devices.note_device(Device::Pad);
    assert!(devices.can_add(LocalId(1)) && !among(&mut devices, 2).can_add(LocalId(2)));
    assert_eq!(
        [0, 1].map(|player| among(&mut devices, 2).device_of(LocalId(player))),
        [Device::Touch, Device::Pad]
    );
}

#[test]
fn a_player_who_joins_with_a_gamepad_has_that_one_and_the_others_share_the_rest() {
    let mut devices = with_pads(&[7, 8]);
    devices.set_players([LocalId(0)]);
    [true, false].into_iter().for_each(|down| devices.pad_button(8, SOCIAL_BUTTON, down));
    assert!(devices.is_joining());
    devices.admit(LocalId(1));
    assert!(!among(&mut devices, 2).is_joining());
    devices.pad_button(7, "DPadUp", true);
    devices.pad_button(8, "South", true);
    devices.key("ArrowLeft", true);
    let held = [0, 1].map(|player| devices.of(LocalId(player)).held);
    assert_eq!(held, [vec![Control::Up, Control::Left], vec![Control::Primary]]);
}

#[test]
fn with_the_social_button_held_a_control_shows_an_emote_and_neither_steers_nor_works_a_menu() {
    let mut devices = with_pads(&[0]);
    devices.pad_button(0, SOCIAL_BUTTON, true);
    devices.pad_button(0, "South", true);
    assert_eq!(Vec::from_iter(devices.emotes()), [(LocalId::OWNER, 4)]);
    assert!(devices.shared().held.is_empty() && devices.menu_keys.is_empty());
}
