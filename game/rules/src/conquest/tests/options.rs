use super::*;

fn first_of(state: &Conquest, terrain: Terrain) -> TerritoryId {
    state.map.ids().find(|&id| state.map[id].terrain == terrain).unwrap()
}

fn armed_with(power_up: PowerUp) -> Skirmish {
    let mut skirmish = Skirmish::new("");
    skirmish.state.players[skirmish.me.index()].power_ups[power_up as usize] = 1;
    skirmish
}

#[test]
fn every_option_is_off_by_default() {
    let state = start(2, "");
    assert_eq!(state.map.hill(), None);
    for id in state.map.ids() {
        assert!(state.sees(Seat(0), id) && !state.is_capital(id));
        assert_eq!((state.map[id].terrain, state.land(id).power_up), (Terrain::Plain, None));
    }
}

#[test]
fn fog_shows_only_own_land_and_its_neighbours() {
    let Skirmish { state, me, home, .. } = Skirmish::new("fog=on");
    for id in state.map.ids() {
        assert_eq!(state.sees(me, id), id == home || state.map[home].neighbours.contains(&id));
    }
}

#[test]
fn mountains_defend_forests_recruit_and_water_strengthens_an_attack() {
    let state = start(2, "terrain=on");
    let effects = |terrain| {
        let id = first_of(&state, terrain);
        let battle = state.battle(id, id);
        (battle.attack_percent, battle.defence_percent, state.growth(id))
    };
    assert_eq!(effects(Terrain::Plain), (100, 100, 1));
    assert_eq!(effects(Terrain::Mountains), (100, 150, 1));
    assert_eq!(effects(Terrain::Forest), (100, 100, 2));
    assert_eq!(effects(Terrain::Water), (125, 100, 1));
}

#[test]
fn power_ups_of_every_kind_lie_on_neutral_land() {
    let state = start(4, "power_ups=on");
    let found: Vec<_> = state.lands.iter().filter(|land| land.power_up.is_some()).collect();
    assert!(found.iter().all(|land| land.owner.is_none()));
    assert!(PowerUp::ALL.iter().all(|&kind| found.iter().any(|land| land.power_up == Some(kind))));
}

#[test]
fn a_power_up_goes_to_its_conqueror_and_works_once() {
    let Skirmish { mut state, me, home, front, .. } = Skirmish::new("");
    state.lands[front.index()] = Land { power_up: Some(PowerUp::Recruits), ..Land::held(None, 1) };
    state.order(Order::Attack { from: home, to: front });
    assert_eq!(state.land(front).power_up, None);
    state.order(Order::Use(PowerUp::Recruits, home));
    assert_eq!(state.land(home).troops, 3 + 10);
    state.refuses(me, Order::Use(PowerUp::Recruits, home), Refusal::NotHeld);
}

#[test]
fn a_catapult_halves_a_foreign_stack_beside_own_land() {
    let Skirmish { mut state, me, home, front, far, .. } = armed_with(PowerUp::Catapult);
    state.refuses(me, Order::Use(PowerUp::Catapult, far), Refusal::TooFar);
    state.refuses(me, Order::Use(PowerUp::Catapult, home), Refusal::AlreadyYours);
    state.order(Order::Use(PowerUp::Catapult, front));
    assert_eq!(state.land(front).troops, 5);
}

#[test]
fn a_shield_stops_all_harm_until_its_owners_next_turn() {
    let Skirmish { mut state, rival, home, front, .. } = armed_with(PowerUp::Shield);
    state.players[rival.index()].power_ups = [1; 3];
    let attack = Order::Attack { from: front, to: home };
    state.order(Order::Use(PowerUp::Shield, home));
    state.end_turns(1);
    state.refuses(rival, attack, Refusal::Shielded);
    state.refuses(rival, Order::Use(PowerUp::Catapult, home), Refusal::Shielded);
    state.end_turns(2);
    state.order(attack);
}

#[test]
fn a_capital_defends_double_and_its_captor_takes_all_that_its_player_had() {
    let Skirmish { mut state, me, rival, home, front, far } = Skirmish::new("capture_the_flag=on");
    state.players[rival.index()].capital = Some(front);
    assert_eq!(state.battle(home, front).defence_percent, 200);
    state.put(home, me, 50);
    state.order(Order::Attack { from: home, to: front });
    assert_eq!(state.land(far), Land::held(Some(me), 10));
    assert_eq!((state.ending(), state.winners()), (Some(Ending::Capitals), Some(vec![me])));
}

#[test]
fn the_hill_defends_double_and_eight_turns_begun_on_it_beat_a_larger_holding() {
    let Skirmish { mut state, me, rival, home, .. } = Skirmish::new("king_of_the_hill=on");
    state.put(home, rival, 1);
    state.put(state.map.hill().unwrap(), me, 1);
    assert_eq!(state.battle(home, state.map.hill().unwrap()).defence_percent, 200);
    state.end_turns(2 * 8 - 1);
    assert_eq!(state.winners(), None);
    state.end_turns(1);
    assert_eq!((state.ending(), state.winners()), (Some(Ending::Hill), Some(vec![me])));
}
