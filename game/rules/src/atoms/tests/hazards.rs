use super::*;

#[test]
fn health_starts_at_100_and_a_landed_atom_costs_some() {
    let mut lab = Lab::solo();
    assert_eq!(lab.ship(0).health, 100);
    lab.drop(element("O"), 500);
    lab.hold(LEFT, 5 * SECOND);
    assert_eq!(lab.ship(0).health, 100 - LANDING_DAMAGE);
    assert_eq!(lab.field().atoms, []);
}

#[test]
fn an_atom_fires_at_its_interval_until_it_is_too_close_to_dodge() {
    let (mut lab, caesium) = (Lab::solo(), element("Cs"));
    let atom = Atom::new(Id { field: 0, serial: 0 }, caesium, Fx::from_num(100), 1);
    lab.field().atoms.push(atom);
    let mut fired_at = Vec::new();
    while let Some(&Atom { fired, y, .. }) = lab.field().atoms.first() {
        if usize::from(fired) > fired_at.len() {
            assert!(y < CEASEFIRE_Y);
            fired_at.push(lab.state.clock);
        }
        lab.wait(1u8);
    }
    let interval = u32::from(caesium.neutron_ticks().unwrap());
    assert_eq!(fired_at, [interval, 2 * interval]);
}

#[test]
fn a_neutron_costs_health_unless_it_is_dodged() {
    for (buttons, health) in [(0, MAX_HEALTH - NEUTRON_DAMAGE), (LEFT, MAX_HEALTH)] {
        let mut lab = Lab::solo();
        lab.drop(element("Na"), 300).fuse = Some(1);
        lab.wait(1u8);
        lab.hold(buttons, 2 * SECOND);
        assert_eq!(lab.ship(0).health, health);
        assert_eq!(lab.field().neutrons, []);
    }
}

#[test]
fn two_neutrons_at_once_cost_as_one() {
    let mut lab = Lab::solo();
    lab.drop(element("Na"), 300).fuse = Some(1);
    lab.drop(element("Na"), 290).fuse = Some(1);
    lab.wait(2 * SECOND);
    assert_eq!(lab.ship(0).health, MAX_HEALTH - NEUTRON_DAMAGE);
}

#[test]
fn a_caught_noble_gas_restores_health_up_to_100() {
    for (before, after) in [(50, 50 + NOBLE_HEALING), (95, 100)] {
        let mut lab = Lab::solo();
        lab.ship(0).health = before;
        lab.drop(element("Ne"), 500);
        lab.wait(3 * SECOND);
        assert_eq!(lab.ship(0).health, after);
    }
}

#[test]
fn a_noble_gas_ignores_shots_never_attacks_and_costs_nothing_if_missed() {
    for gas in Element::all().filter(|element| element.is_noble()) {
        let mut lab = Lab::solo();
        lab.ship(0).health = 50;
        let atom = Atom::new(Id { field: 0, serial: 0 }, gas, lab.ship(0).x, 1);
        lab.field().atoms.push(atom);
        lab.wait(2 * SECOND);
        WEAPONS.into_iter().for_each(|weapon| lab.shoot(weapon));
        assert_eq!(lab.field().atoms.len(), 1);
        lab.hold(LEFT, 15 * SECOND);
        assert_eq!((lab.ship(0).health, lab.field().atoms.len()), (50, 0));
        assert_eq!(lab.count(|event| !matches!(event, Event::Fired { .. })), 0);
    }
}

#[test]
fn at_0_health_the_game_is_over() {
    let mut lab = Lab::solo();
    lab.ship(0).health = LANDING_DAMAGE;
    assert_eq!(lab.state.winners(), None);
    lab.drop(element("Na"), FLOOR);
    lab.wait(1u8);
    assert_eq!(lab.state.winners(), Some(Vec::new()));
}
