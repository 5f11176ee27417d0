//! Moving, and swapping weapons.

use super::*;

#[test]
fn a_move_is_one_to_three_tiles_in_a_straight_line() {
    let duel = drawn(&["W", "", "", "", "....F"]);
    let lines = [
        [to(4, 3), to(4, 2), to(4, 1)],
        [to(5, 4), to(6, 4), to(7, 4)],
        [to(4, 5), to(4, 6), to(4, 7)],
        [to(3, 4), to(2, 4), to(1, 4)],
    ];
    assert_eq!(duel.position.legal_acts(), lines.as_flattened());
}

#[test]
fn obstacles_the_rival_and_the_edge_block_the_way() {
    let duel = drawn(&[
        "F.W.", //
        "....", //
        "#...",
    ]);
    assert_eq!(duel.position.legal_acts(), [to(1, 0), to(0, 1)]);
}

#[test]
fn a_move_ends_the_turn() {
    let mut duel = drawn(&["F......W"]);
    assert_eq!(duel.act(to(3, 0)), [Event::Moved(FAIRY, Tile::new(3, 0))]);
    assert!(duel.awaits(WITCH) && !duel.awaits(FAIRY));
}

#[test]
fn an_illegal_act_does_nothing() {
    let mut duel = drawn(&["F......W"]);
    let before = duel.position;
    let moves = [to(0, 0), to(1, 1), to(4, 0), to(255, 0)];
    for act in moves.into_iter().chain([Act::Pass, Act::Swap, Act::Attack, Act::Defend]) {
        assert_eq!((duel.ask(act), duel.position), (vec![], before), "{act:?}");
    }
}

#[test]
fn a_command_out_of_turn_does_nothing() {
    let mut duel = drawn(&["F......W"]);
    assert_eq!(duel.send(WITCH, duel.command(to(6, 0))), []);
    assert_eq!(duel.send(WITCH, duel.command(to(1, 0))), []);
}

#[test]
fn a_player_with_no_move_passes_without_being_asked() {
    let mut duel = drawn(&["F#...W", "#"]);
    assert_eq!(duel.idle(THINK_TICKS), [Event::Passed(FAIRY)]);
    assert!(duel.awaits(WITCH));
}

#[test]
fn swapping_leaves_the_old_weapon_on_the_tile() {
    let mut duel = drawn(&["F.*....W"]);
    duel.act(to(2, 0));
    assert_eq!(duel.act(Act::Swap), [Event::Swapped(FAIRY, Weapon::Sickle)]);
    assert_eq!(duel.position.duellists[0].weapon, Weapon::Sickle);
    assert_eq!(duel.position.weapon_at(Tile::new(2, 0)), Some(Weapon::Twig));
    assert!(duel.awaits(WITCH));
}

#[test]
fn a_swap_may_be_declined() {
    let mut duel = drawn(&["F.*....W"]);
    duel.act(to(2, 0));
    duel.act(Act::Keep);
    assert_eq!(duel.position.duellists[0].weapon, Weapon::Twig);
    assert_eq!(duel.position.weapon_at(Tile::new(2, 0)), Some(Weapon::Sickle));
}

#[test]
fn passing_over_a_weapon_offers_nothing() {
    let mut duel = drawn(&["F.*....W"]);
    duel.act(to(3, 0));
    assert_eq!((duel.position.phase, duel.position.actor), (Phase::Moving, WITCH));
}

#[test]
fn landing_beside_the_rival_starts_the_fight() {
    let mut duel = drawn(&["F...W"]);
    assert!(duel.act(to(3, 0)).contains(&Event::FightBegan(FAIRY)));
    assert_eq!(duel.position.legal_acts(), [Act::Attack, Act::Defend]);
}

#[test]
fn landing_diagonally_or_passing_by_starts_no_fight() {
    for x in [1, 3] {
        let mut duel = drawn(&["F", "..W"]);
        duel.act(to(x, 0));
        assert_eq!(duel.position.phase, Phase::Moving);
    }
}

#[test]
fn a_weapon_beside_the_rival_is_offered_before_the_fight() {
    let mut duel = drawn(&["F.*W"]);
    duel.act(to(2, 0));
    assert_eq!(
        duel.act(Act::Swap),
        [Event::Swapped(FAIRY, Weapon::Sickle), Event::FightBegan(FAIRY)]
    );
}

#[test]
fn a_tile_is_exposed_if_the_rival_can_land_beside_it() {
    let exposed = |row| [1, 2, 3].map(|x| drawn(&[row]).position.is_exposed(Tile::new(x, 0)));
    assert_eq!(exposed("F..*..W"), [false, true, true]);
    assert_eq!(exposed("F....#W"), [false; 3]);
}
