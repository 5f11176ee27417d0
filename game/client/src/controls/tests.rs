//! Whose each press is.

use super::*;

fn with_pads(ids: &[u64]) -> Devices {
    let mut devices = Devices::default();
    devices.set_pads(ids);
    devices
}

#[test]
fn a_tap_shorter_than_a_frame_is_held_for_one() {
    let mut devices = with_pads(&[0]);
    devices.key("ArrowLeft", true);
    devices.key("ArrowLeft", false);
    assert_eq!(devices.of(0, 1).held, [Control::Left]);
    devices.age(0.05);
    assert_eq!(devices.of(0, 1).held, []);
}

#[test]
fn players_at_one_screen_have_their_own_keys_and_pads() {
    let mut devices = with_pads(&[0]);
    devices.key("KeyW", true);
    devices.key("ArrowDown", true);
    devices.pad_button(0, "South", true);
    assert_eq!(devices.of(0, 2).held, [Control::Up]);
    assert_eq!(devices.of(1, 2).held, [Control::Down, Control::Primary]);
    assert_eq!(devices.of(0, 1).held, [Control::Up, Control::Down, Control::Primary]);
}

#[test]
fn a_held_direction_steps_again_and_a_held_button_does_not() {
    let mut devices = with_pads(&[0]);
    devices.key("KeyD", true);
    devices.key("Space", true);
    devices.age(0.25);
    devices.age(0.25);
    assert_eq!(devices.shared(1).steps, []);
    devices.age(0.25);
    assert_eq!(devices.shared(1).steps, [Control::Right]);
}

#[test]
fn a_stick_that_trembles_at_the_threshold_presses_once() {
    let mut devices = with_pads(&[0]);
    let mut presses = 0;
    for tilt in [0.45, 0.55, 0.45, 0.55, 0.2] {
        devices.pad_stick(0, Vec2::X * tilt);
        presses += devices.of(0, 1).presses.len();
        devices.age(0.016);
    }
    assert_eq!((presses, devices.of(0, 1).held), (1, vec![]));
}

#[test]
fn a_pad_keeps_its_player_while_another_is_unplugged_and_that_one_is_missed_until_it_is_back() {
    for id_on_return in [7, 9] {
        let mut devices = with_pads(&[7, 8]);
        devices.pad_button(7, "South", true);
        devices.set_pads(&[8]);
        devices.pad_button(8, "East", true);
        assert_eq!([0, 1].map(|it| devices.of(it, 2).held), [vec![Control::Secondary], vec![]]);
        assert_eq!(devices.missing_pad(2), Some(1));

        devices.set_pads(&[8, id_on_return]);
        devices.pad_button(id_on_return, "South", true);
        assert_eq!((devices.missing_pad(2), devices.of(1, 2).held), (None, vec![Control::Primary]));
    }
}

#[test]
fn a_pad_that_nobody_used_is_not_missed() {
    let mut devices = with_pads(&[7]);
    devices.set_pads(&[]);
    assert_eq!(devices.missing_pad(1), None);
}

#[test]
fn in_turns_only_a_player_without_controls_of_their_own_borrows_the_others() {
    let mut devices = with_pads(&[0]);
    devices.note_device(Device::Pad);
    devices.pad_button(0, "South", true);
    assert_eq!(devices.in_turn(0, 2).presses, [Control::Primary], "one pad is passed round");
    devices.key("Enter", true);
    assert_eq!(devices.in_turn(0, 2).presses, []);
    assert_eq!(devices.in_turn(4, 6).presses.len(), 2, "there are only four sets of keys");
}

#[test]
fn a_phone_steers_one_player_and_each_pad_one_more() {
    let mut devices = Devices::default();
    devices.note_device(Device::Touch);
    assert!(devices.all_can_steer(1) && !devices.all_can_steer(2));
    devices.set_pads(&[0]);
    devices.note_device(Device::Pad);
    assert!(devices.all_can_steer(2) && !devices.all_can_steer(3));
    assert_eq!([0, 1].map(|player| devices.device_of(player, 2)), [Device::Touch, Device::Pad]);
}
