use std::collections::BTreeSet;

use super::super::spawner::MAX_TAKERS_IN_A_ROW;
use super::*;

/// The first `count` atoms of a level, each taken off the field as it enters.
fn arrivals(seed: u64, level: u8, ammo: u8, count: usize) -> Vec<Element> {
    let mut state = Atoms::new(&setup(Mode::Coop, 1, level, seed));
    state.fields[0].ships[0].ammo = ammo;
    let mut seen = Vec::new();
    while seen.len() < count {
        state.clock = 0;
        state.step(&[Input::NONE], &mut Vec::new());
        seen.extend(state.fields[0].atoms.drain(..).map(|atom| atom.element));
    }
    seen
}

#[test]
fn a_match_opens_with_one_hit_of_each_weapon_and_then_two() {
    let states: Vec<_> = arrivals(7, 1, MAX_AMMO, 4).iter().map(|it| it.oxidation()).collect();
    assert_eq!(states, [1, -1, 2, -2]);
}

#[test]
fn larger_elements_enter_as_time_passes_until_all_fall() {
    let pool = |level| arrivals(1, level, MAX_AMMO, 1500).into_iter().collect::<BTreeSet<_>>();
    let pools = [1, 2, 4, 6, 8].map(pool);
    let largest = pools.each_ref().map(|pool| pool.iter().map(|it| it.facts().radius_pm).max());
    assert!(largest.is_sorted_by(|a, b| a < b), "{largest:?}");
    assert_eq!(pools[4], Element::all().filter(|element| element.falls()).collect());
}

#[test]
fn each_level_is_faster_and_denser_than_the_last() {
    for level in 1..MAX_LEVEL {
        assert!(targets().all(|element| element.speed(level + 1) > element.speed(level)));
        assert!(spawn_ticks(level + 1, 1) < spawn_ticks(level, 1), "level {level}");
    }
    let mut lab = Lab::solo();
    lab.wait(LEVEL_TICKS);
    assert_eq!((lab.state.level(), lab.events), (2, vec![Event::Level(2)]));
}

#[test]
fn at_the_last_level_atoms_come_faster_than_any_crew_can_fire() {
    assert!(
        (1..=4).all(|ships| spawn_ticks(MAX_LEVEL, ships) * u16::from(ships) < u16::from(RELOAD_TICKS))
    );
}

#[test]
fn at_most_two_atoms_in_a_row_cost_ammunition() {
    let mut atoms = arrivals(3, 10, MAX_AMMO, 1000);
    atoms.retain(|element| !element.is_noble());
    let longest = atoms.split(|element| element.oxidation() > 0).map(<[_]>::len).max();
    assert_eq!(longest, Some(MAX_TAKERS_IN_A_ROW.into()));
}

#[test]
fn a_player_without_ammunition_has_an_atom_to_earn_it_from_within_3_seconds() {
    for seed in 0..20 {
        let mut state = Atoms::new(&setup(Mode::Coop, 1, 1, seed));
        let mut dry_ticks = 0;
        for _ in 0..60 * SECOND {
            let ship = &mut state.fields[0].ships[0];
            (ship.ammo, ship.health) = (0, MAX_HEALTH);
            state.step(&[state.bot(Seat(0), Level::Hard)], &mut Vec::new());
            let can_earn = state.fields[0].atoms.iter().any(|atom| atom.element.oxidation() > 0);
            dry_ticks = if can_earn { 0 } else { dry_ticks + 1 };
            assert!(dry_ticks < 3 * SECOND, "seed {seed}");
        }
    }
}
