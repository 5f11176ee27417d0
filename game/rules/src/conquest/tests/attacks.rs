use super::*;

fn battle(stack: u16, defenders: u16) -> Battle {
    Battle { stack, defenders, attack_percent: 100, defence_percent: 100 }
}

#[test]
fn attack_power_counts_all_troops_but_one_and_must_exceed_the_defence() {
    let rolls = |attack, defence| Rolls { attack, defence };
    assert_eq!(battle(11, 10).powers(rolls(120, 80)), (120_000, 80_000));
    assert!(battle(11, 10).is_won(rolls(101, 100)));
    assert!(!battle(11, 10).is_won(rolls(100, 100)));
}

#[test]
fn on_success_seventy_percent_march_and_sixty_percent_of_those_survive() {
    let Skirmish { mut state, me, home, front, .. } = Skirmish::new("");
    state.put(home, me, 100);
    state.order(Order::Attack { from: home, to: front });
    assert_eq!(state.land(home), Land::held(Some(me), 30));
    assert_eq!(state.land(front), Land::held(Some(me), 42));
    assert!(state.stats().contains(&("attacks_won_percent", Stat::Number(100))));
}

#[test]
fn on_failure_half_the_attackers_and_thirty_percent_of_the_defenders_fall() {
    let Skirmish { mut state, me, rival, home, front, .. } = Skirmish::new("");
    state.put(home, me, 21);
    state.put(front, rival, 100);
    state.order(Order::Attack { from: home, to: front });
    assert_eq!(state.land(home), Land::held(Some(me), 11));
    assert_eq!(state.land(front), Land::held(Some(rival), 70));
}

#[test]
fn the_smallest_battle_leaves_a_troop_on_each_side() {
    let one_each = BattleResult { behind: 1, there: 1 };
    assert_eq!([battle(2, 1).won(), battle(2, 1).lost()], [one_each; 2]);
}

#[test]
fn a_territory_with_one_troop_cannot_attack() {
    let Skirmish { mut state, me, home, front, .. } = Skirmish::new("");
    state.put(home, me, 1);
    state.refuses(me, Order::Attack { from: home, to: front }, Refusal::MustStay);
}

#[test]
fn an_attack_goes_from_own_land_to_a_foreign_neighbour() {
    let Skirmish { state, me, home, front, far, .. } = Skirmish::new("");
    state.refuses(me, Order::Attack { from: front, to: home }, Refusal::NotYours);
    state.refuses(me, Order::Attack { from: home, to: home }, Refusal::AlreadyYours);
    state.refuses(me, Order::Attack { from: home, to: far }, Refusal::TooFar);
    state.refuses(me, Order::Attack { from: home, to: TerritoryId(60) }, Refusal::Nonsense);
}

#[test]
fn the_odds_shown_agree_with_a_hundred_thousand_attacks_to_within_a_point() {
    const ATTACKS: u32 = 100_000;
    let Skirmish { mut state, me, rival, home, front, .. } = Skirmish::new("");
    for (stack, defenders) in [(2, 1), (6, 5), (8, 5), (10, 12), (13, 10), (200, 180)] {
        let (mut wins, mut extremes) = (0, (u8::MAX, 0));
        for _ in 0..ATTACKS {
            state.put(home, me, stack);
            state.put(front, rival, defenders);
            let mut events = Vec::new();
            state.obey(me, Order::Attack { from: home, to: front }, Conquest::roll, &mut events);
            wins += u32::from(state.land(front).owner == Some(me));
            let EventKind::Attacked { rolls, .. } = events[0].what else { panic!("{events:?}") };
            extremes = (extremes.0.min(rolls.attack), extremes.1.max(rolls.defence));
        }
        let shown = battle(stack, defenders).odds().percent();
        assert!(wins.abs_diff(shown * ATTACKS / 100) <= ATTACKS / 100, "{shown}% but {wins} wins");
        assert_eq!(extremes, (80, 120));
    }
}

#[test]
fn only_a_certain_result_is_shown_as_zero_or_a_hundred_percent() {
    let shown = |stack| battle(stack, 120).odds().percent();
    assert_eq!([shown(81), shown(82), shown(181), shown(182)], [0, 1, 99, 100]);
}
