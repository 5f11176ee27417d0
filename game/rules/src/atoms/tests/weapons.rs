use super::*;

fn fired(lab: &Lab) -> usize {
    lab.count(|event| matches!(event, Event::Fired { .. }))
}

#[test]
fn a_ship_moves_along_the_bottom_and_stops_at_the_walls() {
    let mut lab = Lab::solo();
    lab.hold(LEFT, 200u8);
    assert_eq!(lab.ship(0).x, SHIP_RADIUS);
    lab.hold(RIGHT, 200u8);
    assert_eq!(lab.state.width - SHIP_RADIUS, lab.ship(0).x);
}

#[test]
fn the_ioniser_never_runs_out() {
    let mut lab = Lab::solo();
    lab.ship(0).ammo = 0;
    lab.hold(IONISER, 100 * u32::from(RELOAD_TICKS));
    assert_eq!(fired(&lab), 100);
}

#[test]
fn the_electron_gun_fires_25_rounds_and_then_cannot() {
    let mut lab = Lab::solo();
    lab.hold(ELECTRON_GUN, 30 * u32::from(RELOAD_TICKS));
    assert_eq!((fired(&lab), lab.ship(0).ammo), (25, 0));
    assert_eq!(lab.count(|event| matches!(event, Event::Empty { .. })), 5);
}

#[test]
fn each_electron_taken_gives_a_round_back_up_to_a_full_gun() {
    let mut lab = Lab::solo();
    lab.ship(0).ammo = 0;
    lab.shoot(Weapon::Ioniser);
    assert_eq!(lab.ship(0).ammo, 0);
    lab.neutralise("Al");
    assert_eq!(lab.ship(0).ammo, 3);
    lab.ship(0).ammo = MAX_AMMO - 1;
    lab.neutralise("Al");
    assert_eq!(lab.ship(0).ammo, MAX_AMMO);
}

#[test]
fn a_tap_while_reloading_fires_as_soon_as_it_can() {
    let mut lab = Lab::solo();
    lab.hold(IONISER, 1u8);
    lab.hold(ELECTRON_GUN, 1u8);
    assert_eq!(fired(&lab), 1);
    lab.wait(RELOAD_TICKS);
    assert_eq!((fired(&lab), lab.ship(0).ammo), (2, MAX_AMMO - 1));
}

#[test]
fn a_shot_stops_at_the_lowest_atom_in_its_way() {
    let mut lab = Lab::solo();
    lab.drop(element("Na"), 100);
    lab.drop(element("Cl"), 140);
    lab.shoot(Weapon::Ioniser);
    assert_eq!(lab.field().atoms.len(), 2);
}

#[test]
fn no_shot_tunnels_through_an_atom_at_the_highest_speed_even_at_its_edge() {
    for element in targets() {
        for phase in 0..25 {
            let mut lab = Lab::solo();
            let atom = lab.drop(element, 100 + phase);
            atom.speed = element.speed(MAX_LEVEL);
            atom.x += Fx::from_num(i32::from(atom.size) + SHOT_RADIUS);
            lab.shoot(element.weapon().unwrap());
            assert_eq!(lab.count(|event| matches!(event, Event::Hit { .. })), 1, "{element:?}");
        }
    }
}

#[test]
fn a_shot_just_beside_an_atom_misses() {
    let mut lab = Lab::solo();
    let atom = lab.drop(element("Na"), 100);
    atom.x += Fx::from_num(i32::from(atom.size) + SHOT_RADIUS + 1);
    lab.shoot(Weapon::Ioniser);
    assert_eq!(lab.field().atoms.len(), 1);
}

#[test]
fn a_streak_multiplies_points_until_the_ship_is_harmed() {
    let mut lab = Lab::solo();
    (0..=STREAK_STEP).for_each(|_| lab.neutralise("Na"));
    assert_eq!(lab.ship(0).score, POINTS_PER_HIT * (u32::from(STREAK_STEP) + 2));
    lab.drop(element("Na"), FLOOR);
    lab.wait(1u8);
    assert_eq!(lab.ship(0).multiplier(), 1);
}
