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
    let order = state.turn_order();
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
    state.end_turns(2 * 59 - 1);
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
    level.lands.iter_mut().for_each(|land| land.troops = 9);
    level.grow(level.opener);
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
        state.history().iter().map(|row| row[state.opener.index()].troops).collect::<Vec<_>>(),
        [225, 240, 255]
    );
    state.play_out(at_level(Level::Hard), |_, _| {});
    assert_eq!(state.history().len(), usize::from(state.turn.round) + 1);
    assert_eq!(state.history().last(), Some(&state.holdings()));
}

/// Three players, of whom the first has most of the land.
fn decided() -> (Conquest, Vec<Seat>) {
    let mut state = start(3, "");
    let order = state.turn_order();
    state.map.ids().for_each(|id| state.put(id, order[0], 10));
    (1..3).for_each(|place| state.put(TerritoryId(place), order[usize::from(place)], 10));
    (state, order)
}

#[test]
fn a_decided_match_ends_once_all_agree_and_bots_agree_only_when_asked() {
    let (mut state, order) = decided();
    assert_ne!(state.bot(order[2], Level::Easy).command, Some(Conquest::AGREE));
    assert_eq!(state.send(order[1], Conquest::AGREE.into()), [EventKind::Agreed]);
    state.send(order[2], state.bot(order[2], Level::Easy));
    assert_eq!(state.ending(), None);
    state.send(order[0], state.stand_in(order[0]));
    assert_eq!((state.ending(), state.winners()), (Some(Ending::Agreement), Some(vec![order[0]])));
}

#[test]
fn nobody_can_agree_to_end_an_open_match_and_an_agreement_lapses_with_the_lead() {
    assert_eq!(start(2, "").send(Seat(0), Conquest::AGREE.into()), []);
    let (mut state, order) = decided();
    state.send(order[0], Conquest::AGREE.into());
    state.put(TerritoryId(1), order[1], 500);
    state.wait(1);
    assert!(!state.is_decided() && !state.agrees(order[0]));
}

#[test]
fn the_leader_of_a_decided_match_nearly_always_goes_on_to_win_it() {
    let holds = |&seed: &u64| {
        let (mut state, mut leaders) = (Conquest::new(&setup(seed, 4, "bot_pace=fast")), None);
        state.play_out(at_level(Level::Medium), |state, _| {
            if leaders.is_none() && state.is_decided() {
                leaders = Some(state.leaders());
            }
        });
        leaders.is_none() || leaders == state.winners()
    };
    assert!((0..100).filter(holds).count() >= 95);
}
