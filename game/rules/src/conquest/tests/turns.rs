use super::*;

#[test]
fn each_territory_gains_a_troop_when_its_owners_turn_begins() {
    for (settings, grown) in [("", 11), ("growth=3", 13)] {
        let Skirmish { mut state, home, front, far, .. } = Skirmish::new(settings);
        state.end_turns(1);
        assert_eq!([home, front, far].map(|id| state.land(id).troops), [10, grown, grown]);
        assert!(state.lands.iter().all(|land| land.owner.is_some() || land.troops == 5));
    }
}

#[test]
fn a_turn_passes_after_forty_five_seconds() {
    let Skirmish { mut state, me, rival, .. } = Skirmish::new("");
    state.wait(45 * TICKS_PER_SECOND - 1);
    assert!(state.awaits(me));
    assert_eq!(state.send(me, Input::NONE), [EventKind::TimedOut, EventKind::TurnBegan(2)]);
    assert!(state.awaits(rival) && !state.awaits(me));
}

#[test]
fn an_order_out_of_turn_is_refused() {
    let Skirmish { state, rival, home, front, .. } = Skirmish::new("");
    state.refuses(rival, Order::Attack { from: front, to: home }, Refusal::NotYourTurn);
    state.refuses(rival, Order::EndTurn, Refusal::NotYourTurn);
}

#[test]
fn a_command_sent_twice_counts_once() {
    let Skirmish { mut state, me, rival, home, front, .. } = Skirmish::new("");
    state.put(front, rival, 100);
    let attack = state.command(me, Order::Attack { from: home, to: front }).into();
    assert_eq!(state.send(me, attack).len(), 1);
    assert_eq!(state.send(me, attack), []);
    assert_eq!(state.land(home).troops, 5);
}

#[test]
fn a_command_that_misses_the_clock_does_not_land_in_the_next_turn() {
    let Skirmish { mut state, me, .. } = Skirmish::new("");
    let late = state.command(me, Order::EndTurn).into();
    state.wait(state.rules.turn_ticks);
    state.end_turns(1);
    assert_eq!(state.send(me, late), []);
    assert!(state.awaits(me));
}

#[test]
fn troops_move_any_distance_through_own_land_three_times_a_turn() {
    let Skirmish { mut state, me, home, front, far, .. } = Skirmish::new("");
    state.map.ids().filter(|&id| id != front).for_each(|id| state.put(id, me, 10));
    let order = Order::Move { from: home, to: far, troops: 2 };
    (0..3).for_each(|_| drop(state.order(order)));
    assert_eq!([home, far].map(|id| state.land(id).troops), [4, 16]);
    state.refuses(me, order, Refusal::NoMovesLeft);
    state.end_turns(2);
    state.order(order);
}

#[test]
fn troops_do_not_move_through_foreign_land_or_leave_a_territory_empty() {
    let Skirmish { mut state, me, home, front, far, .. } = Skirmish::new("");
    state.refuses(me, Order::Move { from: home, to: front, troops: 1 }, Refusal::NotYours);
    state.put(far, me, 1);
    state.refuses(me, Order::Move { from: home, to: far, troops: 1 }, Refusal::CutOff);
    state.put(front, me, 1);
    state.refuses(me, Order::Move { from: home, to: front, troops: 10 }, Refusal::MustStay);
}

#[test]
fn a_territory_never_holds_more_than_the_limit() {
    let Skirmish { mut state, me, home, front, .. } = Skirmish::new("");
    state.put(front, me, MAX_TROOPS);
    state.refuses(me, Order::Move { from: home, to: front, troops: 1 }, Refusal::Full);
    state.end_turns(2);
    assert_eq!(state.land(front).troops, MAX_TROOPS);
}

#[test]
fn any_seat_may_be_drawn_to_open_and_a_round_gives_each_one_turn() {
    let mut opened = [0; 4];
    for seed in 0..200 {
        let mut state = Conquest::new(&setup(seed, 4, "territories=20"));
        opened[state.turn.seat.index()] += 1;
        for seat in state.turn_order() {
            assert_eq!((state.turn.round, state.turn.seat), (1, seat));
            state.end_turns(1);
        }
        assert_eq!(state.turn.round, 2);
    }
    assert!(opened.iter().all(|times| (30..70).contains(times)), "{opened:?}");
}

#[test]
fn the_host_limits_the_players() {
    assert_eq!(Conquest::seats(&Settings::default()), 2..=8);
    assert_eq!(Conquest::seats(&setup(0, 2, "max_players=3").settings), 2..=3);
}

#[test]
fn in_the_first_round_only_neutral_land_can_be_attacked() {
    let Skirmish { mut state, me, home, front, .. } = Skirmish::new("");
    state.turn.round = 1;
    state.refuses(me, Order::Attack { from: home, to: front }, Refusal::Truce);
    state.lands[front.index()].owner = None;
    state.order(Order::Attack { from: home, to: front });
}
