use super::*;

#[test]
fn the_last_player_left_wins_though_neutral_land_remains() {
    let Skirmish { mut state, me, home, front, far, .. } = Skirmish::new("");
    state.put(far, me, 1);
    state.put(home, me, 50);
    assert!(
        state.order(Order::Attack { from: home, to: front }).contains(&EventKind::Out(Some(me)))
    );
    assert_eq!((state.ending(), state.winners()), (Some(Ending::Conquest), Some(vec![me])));
}

#[test]
fn the_last_neutral_territory_falling_ends_nothing() {
    let Skirmish { mut state, me, home, front, far, .. } = Skirmish::new("");
    state.map.ids().filter(|&id| id != far).for_each(|id| state.put(id, me, 50));
    state.lands[front.index()] = Land::held(None, 5);
    state.order(Order::Attack { from: home, to: front });
    assert!(state.lands.iter().all(|land| land.owner.is_some()));
    assert_eq!(state.winners(), None);
}

#[test]
fn one_who_surrenders_leaves_neutral_land_and_gets_no_more_turns() {
    let mut state = start(3, "");
    let order: Vec<_> = state.turn_order().collect();
    let troops = |state: &Conquest| state.lands.iter().map(|land| land.troops).sum::<u16>();
    let before = troops(&state);
    state.surrender(order[0], &mut Vec::new());
    assert!(!state.is_in(order[0]) && state.awaits(order[1]));
    assert_eq!(troops(&state), before + 10, "only the next seat's growth is new");
    state.end_turns(2);
    assert_eq!((state.turn.round, state.turn.seat), (2, order[1]));

    state.surrender(order[0], &mut Vec::new());
    assert_eq!(state.winners(), None);
    state.surrender(order[2], &mut Vec::new());
    assert_eq!((state.ending(), state.winners()), (Some(Ending::Surrender), Some(vec![order[1]])));
}

#[test]
fn after_sixty_rounds_the_most_territories_win_whatever_the_troops() {
    let Skirmish { mut state, me, rival, home, .. } = Skirmish::new("");
    state.put(home, me, 5000);
    state.end_turns(2 * 60 - 1);
    assert_eq!(state.winners(), None);
    state.end_turns(1);
    assert_eq!(state.winners(), Some(vec![rival]));
    assert_eq!(
        state.stats()[..2],
        [("rounds", Stat::Number(60)), ("ended_by", Stat::Word("round_limit"))]
    );
}

#[test]
fn troops_break_a_tie_at_the_round_limit_and_equals_share_the_win() {
    let mut level = start(2, "round_limit=5");
    let mut ahead = level.clone();
    level.end_turns(10);
    assert_eq!(level.winners(), Some(vec![Seat(0), Seat(1)]));
    ahead.lands.iter_mut().find(|land| land.owner == Some(Seat(1))).unwrap().troops += 1;
    ahead.end_turns(10);
    assert_eq!(ahead.winners(), Some(vec![Seat(1)]));
}

#[test]
fn four_idle_players_finish_the_quick_preset_in_sixteen_minutes() {
    let quick = Conquest::INFO.presets.iter().find(|preset| preset.name == "quick").unwrap();
    let mut state = Conquest::new(&Setup { seed: 0, seats: 4, settings: quick.into() });
    state.wait(16 * 60 * TICKS_PER_SECOND);
    assert_eq!(state.ending(), Some(Ending::RoundLimit));
}

#[test]
fn the_history_holds_the_deal_and_the_end_of_every_round() {
    let mut state = start(2, "");
    state.end_turns(4);
    assert_eq!(
        state.history().iter().map(|row| row[0].troops).collect::<Vec<_>>(),
        [225, 240, 255]
    );
    state.play_out(at_level(Level::Hard), |_, _| {});
    assert_eq!(state.history().len(), usize::from(state.turn.round) + 1);
    assert_eq!(state.history().last(), Some(&state.holdings()));
}
