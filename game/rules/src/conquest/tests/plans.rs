use super::*;

#[test]
fn a_waiting_players_plan_starts_from_their_next_turn_and_takes_each_attack_as_won() {
    let Skirmish { state, rival, home, front, .. } = Skirmish::new("");
    let mut plan = Plan::new(&state, rival);
    assert_eq!(plan.outlook().land(front).troops, 11);
    assert_eq!(plan.add(Order::Attack { from: front, to: home }), Ok(()));
    assert_eq!(plan.outlook().land(home), Land::held(Some(rival), 4));
}

#[test]
fn a_plan_holds_three_moves_and_fifteen_orders() {
    let mut state = start(2, "simultaneous=on starting_troops=50");
    let ids = state.map.ids();
    ids.clone().filter(|id| id.0 % 2 == 0).for_each(|id| state.put(id, Seat(0), 900));
    let mut plan = Plan::new(&state, Seat(0));
    let pairs = ids.flat_map(|from| state.map[from].neighbours.iter().map(move |&to| (from, to)));
    let moves = pairs.clone().map(|(from, to)| plan.add(Order::Move { from, to, troops: 1 }));
    assert_eq!(moves.filter(Result::is_ok).count(), 3);
    state.turn.round = 2;
    let mut plan = Plan::new(&state, Seat(0));
    let answers = Vec::from_iter(pairs.map(|(from, to)| plan.add(Order::Attack { from, to })));
    assert!(plan.orders().len() == MAX_ORDERS && answers.contains(&Err(Refusal::TooMany)));
}

#[test]
fn a_plan_holds_nothing_that_fog_hides() {
    let state = start(4, "fog=on power_ups=on simultaneous=on");
    let mut other = state.clone();
    let hidden = Vec::from_iter(state.map.ids().filter(|&id| !state.sees(Seat(0), id)));
    for (id, mirrored) in hidden.iter().zip(hidden.iter().rev()) {
        other.lands[id.index()] = Land { troops: 77, ..state.land(*mirrored) };
    }
    let [one, other] = [state, other].map(|it| Plan::new(&it, Seat(0)).outlook().lands.clone());
    assert_eq!(one, other);
}
