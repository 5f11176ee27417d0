//! Attacking and defending.

use super::Act::{Attack, Defend};
use super::Variant::{Classic, Tactics};
use super::Weapon::{Sceptre, Sickle, Thorn, Twig};
use super::*;

fn lives_after(mut duel: Duel, acts: &[Act]) -> [u8; 2] {
    for &act in acts {
        duel.act(act);
    }
    duel.lives()
}

#[test]
fn whoever_started_the_fight_acts_first() {
    assert!(fight(Classic, [Twig; 2]).awaits(FAIRY));

    let mut duel = drawn(&["F....W"]);
    duel.act(to(1, 0));
    duel.act(to(2, 0));
    assert_eq!((duel.position.phase, duel.position.actor), (Phase::Fighting { turns: 0 }, WITCH));
}

#[test]
fn nobody_walks_away_from_a_fight() {
    assert_eq!(fight(Classic, [Twig; 2]).ask(to(1, 1)), []);
}

#[test]
fn an_attack_takes_the_weapons_damage() {
    assert_eq!(lives_after(fight(Classic, [Sickle, Twig]), &[Attack, Attack]), [90, 80]);
}

#[test]
fn defending_halves_only_the_next_attack() {
    let duel = || fight(Classic, [Twig, Sickle]);
    assert_eq!(lives_after(duel(), &[Defend, Attack])[0], 90);
    assert_eq!(lives_after(duel(), &[Defend, Attack, Attack, Attack])[0], 70);
}

#[test]
fn a_ward_waits_for_the_next_attack() {
    assert_eq!(
        lives_after(fight(Classic, [Twig, Sickle]), &[Defend, Defend, Attack, Attack])[0],
        90
    );
}

#[test]
fn defending_does_not_stack() {
    let acts = [Defend, Defend, Defend, Attack, Attack, Attack];
    assert_eq!(lives_after(fight(Classic, [Twig, Sickle]), &acts[..4])[0], 90);
    assert_eq!(lives_after(fight(Classic, [Twig, Sickle]), &acts)[0], 70);
}

#[test]
fn the_count_of_hits_to_win_allows_for_a_ward() {
    let mut duel = fight(Classic, [Twig, Sickle]);
    let hits = |duel: &Duel| duel.position.duellists[1].hits_to_beat(&duel.position.duellists[0]);
    assert_eq!(hits(&duel), 5);
    duel.act(Defend);
    assert_eq!(hits(&duel), 6);
}

#[test]
fn half_of_odd_damage_rounds_down() {
    assert_eq!(lives_after(fight(Classic, [Twig, Thorn]), &[Defend, Attack])[0], 93);
}

#[test]
fn at_no_life_the_match_is_over_and_the_winner_is_named() {
    let mut duel = fight(Classic, [Sceptre, Twig]);
    let events: Vec<Event> = (0..7).flat_map(|_| duel.act(Attack)).collect();
    assert_eq!(events.last(), Some(&Event::Won(FAIRY)));
    assert_eq!((duel.winners(), duel.scores()), (Some(vec![FAIRY]), vec![70, 0]));
    assert!(duel.stats().contains(&("ended_by", Stat::Word("knockout"))));
    assert_eq!(duel.ask(Attack), []);
}

#[test]
fn two_who_only_defend_must_attack_after_ten_rounds() {
    let mut duel = fight(Classic, [Twig; 2]);
    for _ in 0..20 {
        duel.act(Defend);
    }
    assert_eq!(duel.position.legal_acts(), [Attack]);
    assert_eq!(duel.play_out([yardstick("always-defend"); 2]), FAIRY);
}

#[test]
fn the_default_is_classic_where_defending_charges_nothing() {
    assert_eq!(Duel::new(&setup(0, &[])).position.variant, Classic);
    assert_eq!(lives_after(fight(Classic, [Sickle, Twig]), &[Defend, Attack, Attack])[1], 80);
}

#[test]
fn under_tactics_defending_charges_the_next_attack_at_most_twice() {
    let damage_after = |defences: usize| {
        let mut acts = [Defend, Attack].repeat(defences);
        acts.push(Attack);
        FULL_LIFE - lives_after(fight(Tactics, [Sickle, Twig]), &acts)[1]
    };
    assert_eq!([0, 1, 2, 3].map(damage_after), [20, 40, 60, 60]);
}

#[test]
fn under_tactics_an_attack_spends_its_charges_even_on_a_ward() {
    let acts = [Defend, Defend, Attack, Attack, Attack];
    assert_eq!(lives_after(fight(Tactics, [Sickle, Twig]), &acts)[1], 100 - 20 - 20);
}

#[test]
fn who_surrenders_loses_once() {
    let (mut duel, mut events) = (drawn(&["F......W"]), Vec::new());
    duel.surrender(FAIRY, &mut events);
    duel.surrender(WITCH, &mut events);
    assert_eq!((events, duel.winners()), (vec![Event::Won(WITCH)], Some(vec![WITCH])));
    assert!(duel.stats().contains(&("ended_by", Stat::Word("surrender"))));
}
