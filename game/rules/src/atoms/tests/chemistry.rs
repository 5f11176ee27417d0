use super::*;

#[test]
fn the_textbook_elements_need_the_textbook_hits() {
    let needs = |symbol| (element(symbol).weapon().unwrap(), element(symbol).hits());
    assert_eq!(["Na", "Mg", "Al"].map(needs), [1, 2, 3].map(|hits| (Weapon::Ioniser, hits)));
    assert_eq!(["Cl", "O", "N"].map(needs), [1, 2, 3].map(|hits| (Weapon::ElectronGun, hits)));
}

#[test]
fn the_right_weapon_neutralises_each_element_in_as_many_hits_as_its_oxidation_state() {
    for element in targets() {
        let Shell { oxidation, valence } = element.facts().shell.unwrap();
        let weapon = if oxidation > 0 { Weapon::Ioniser } else { Weapon::ElectronGun };
        let mut lab = Lab::solo();
        lab.drop(element, 50);
        for hit in 0..oxidation.abs() {
            let shown = valence.checked_add_signed(-hit * oxidation.signum());
            assert_eq!(lab.field().atoms.first().map(Atom::valence), shown, "{element:?}");
            assert_eq!(lab.ship(0).score, 0);
            lab.shoot(weapon);
        }
        assert_eq!(lab.field().atoms, [], "{element:?}");
        assert_eq!(lab.ship(0).score, 50 * u32::from(oxidation.unsigned_abs()));
    }
}

#[test]
fn the_wrong_weapon_does_nothing_to_any_element() {
    for element in targets() {
        let wrong = if element.oxidation() > 0 { Weapon::ElectronGun } else { Weapon::Ioniser };
        let [mut shot_at, mut left_alone] = [Lab::solo(), Lab::solo()];
        shot_at.drop(element, 50);
        left_alone.drop(element, 50);
        shot_at.ship(0).ammo = 10;
        (0..5).for_each(|_| shot_at.shoot(wrong));
        left_alone.wait(shot_at.state.clock);
        assert_eq!(shot_at.field().atoms, left_alone.field().atoms, "{element:?}");
        assert_eq!(shot_at.count(|event| matches!(event, Event::Deflected { .. })), 5);
        assert_eq!(shot_at.ship(0).score, 0);
        assert!(shot_at.ship(0).ammo <= 10);
    }
}

#[test]
fn every_neutralised_atom_has_the_electrons_of_a_noble_gas() {
    assert!(targets().all(|element| element.ends_like().is_noble()));
    let ends_like = |symbol| element(symbol).ends_like();
    assert_eq!(["H", "Li", "Na", "Cl"].map(ends_like), ["He", "He", "Ne", "Ar"].map(element));
}

#[test]
fn a_larger_radius_is_a_larger_and_faster_atom() {
    let mut by_radius: Vec<_> = Element::all().filter(|element| element.falls()).collect();
    by_radius.sort_by_key(|element| element.facts().radius_pm);
    assert!(by_radius.is_sorted_by_key(|element| element.size()));
    assert!(by_radius.is_sorted_by_key(|element| element.speed(1)));
    assert!(element("Cs").size() > element("F").size());
    assert!(element("Cs").speed(1) > element("F").speed(1));
}

#[test]
fn a_heavier_atom_fires_more_often_and_hydrogen_has_no_neutron_to_fire() {
    let mut by_mass: Vec<_> = targets().collect();
    by_mass.sort_by_key(|element| element.facts().mass_milli_u);
    let intervals: Vec<_> = by_mass.iter().map(|element| element.neutron_ticks()).collect();
    assert_eq!((by_mass[0], intervals[0]), (element("H"), None));
    assert!(intervals[1..].iter().rev().is_sorted());
    assert!(intervals[1] > intervals[intervals.len() - 1]);
}

#[test]
fn a_compound_balances_its_oxidation_states() {
    let counts = |a, b| Compound::of(element(a), element(b)).map(|it| it.parts.map(|part| part.1));
    assert_eq!(counts("Na", "Cl"), Some([1, 1]));
    assert_eq!(counts("O", "Al"), Some([2, 3]));
    assert_eq!(counts("Mg", "O"), Some([1, 1]));
    assert_eq!(counts("Si", "O"), Some([1, 2]));
    assert_eq!(counts("Li", "S"), Some([2, 1]));
    assert_eq!([counts("Na", "K"), counts("O", "F"), counts("Cs", "C")], [None; 3]);
}

#[test]
fn two_atoms_in_quick_succession_score_their_compound_once() {
    let mut lab = Lab::solo();
    ["Na", "Cl", "Cl"].into_iter().for_each(|symbol| lab.neutralise(symbol));
    assert_eq!(lab.ship(0).score, 3 * POINTS_PER_HIT + COMPOUND_POINTS);
    lab.wait(COMPOUND_TICKS);
    lab.neutralise("Na");
    assert_eq!(lab.ship(0).score, 4 * POINTS_PER_HIT + COMPOUND_POINTS);
}
