//! What a match opens with.

use std::collections::BTreeSet;

use super::*;

/// Walks one tile at a time, so that it shares no code with the generator's own check.
fn reachable(board: &Board, start: Tile) -> usize {
    let (mut seen, mut frontier) = (BTreeSet::from([start]), vec![start]);
    while let Some(tile) = frontier.pop() {
        let around = [(0, 1), (1, 0), (0, -1), (-1, 0)].map(|(x, y)| tile.shifted(x, y));
        frontier.extend(around.into_iter().filter(|&it| board.is_free(it) && seen.insert(it)));
    }
    seen.len()
}

fn assert_legal(setup: &Setup, tiles: usize) {
    let duel = Duel::new(setup);
    let Position { board, duellists: [fairy, witch], pickups, .. } = duel.position;
    let seed = setup.seed;
    assert_eq!(board.tiles().count(), tiles);
    assert_eq!(board.tiles().filter(|&it| board.is_obstacle(it)).count(), tiles / 5, "{seed}");
    assert_eq!(reachable(&board, fairy.tile), tiles - tiles / 5, "{seed}");
    assert!(fairy.tile.distance(witch.tile) > 1, "{seed}");
    let taken: BTreeSet<Tile> =
        pickups.iter().map(|it| it.tile).chain([fairy.tile, witch.tile]).collect();
    assert!(taken.len() == 6 && taken.iter().all(|&it| board.is_free(it)), "{seed}");
    assert_eq!(duel.check(setup), Ok(()), "{seed}");
}

#[test]
fn ten_thousand_seeds_give_legal_connected_boards() {
    (0..10_000).for_each(|seed| assert_legal(&setup(seed, &[]), 100));
}

#[test]
fn the_large_board_is_legal_and_connected_too() {
    (0..200).for_each(|seed| assert_legal(&setup(seed, &[("board", "15x15")]), 225));
}

#[test]
fn the_seed_alone_decides_the_board() {
    let opening = |seed| Duel::new(&setup(seed, &[]));
    assert_eq!(opening(1), opening(1));
    assert_ne!(opening(1).position.board, opening(2).position.board);
}

#[test]
fn both_start_with_100_life_and_damage_10_and_every_weapon_on_the_board_does_more() {
    let Position { duellists, pickups, .. } = Duel::new(&setup(0, &[])).position;
    assert_eq!(duellists.map(|it| (it.life, it.weapon.damage())), [(100, 10); 2]);
    let mut damages = pickups.map(|it| it.weapon.damage());
    damages.sort_unstable();
    assert_eq!(damages, [15, 20, 25, 30]);
}

#[test]
fn the_first_seat_draws_one_of_three_fairies_and_the_second_one_of_three_witches() {
    let titles = |seat: Seat| -> Vec<&str> {
        let cast = |seed| Duel::new(&setup(seed, &[])).position.duellists[seat.index()].character;
        (0..40).map(|seed| cast(seed).title()).collect::<BTreeSet<_>>().into_iter().collect()
    };
    assert_eq!(titles(FAIRY), ["Fairy of Fire", "Fairy of Flowers", "Fairy of the Sun"]);
    assert_eq!(titles(WITCH), ["Witch of Darkness", "Witch of Ice", "Witch of Storm"]);
    let names: BTreeSet<_> = Character::BY_SEAT.as_flattened().iter().map(|it| it.name()).collect();
    assert_eq!(names.len(), 6);
}

#[test]
fn a_toss_decides_who_moves_first() {
    let openers = (0..400).map(|seed| Duel::new(&setup(seed, &[])).position.actor);
    assert!((170..=230).contains(&openers.filter(|&seat| seat == FAIRY).count()));
}

#[test]
fn the_sceptre_lies_on_the_side_of_whoever_lost_the_toss() {
    let is_so = |&seed: &u64| {
        let position = Duel::new(&setup(seed, &[])).position;
        let sceptre = position.pickups.iter().find(|it| it.weapon == Weapon::Sceptre).unwrap();
        let moves = position.board.moves_from(sceptre.tile);
        moves[position.waiting().tile] < moves[position.acting().tile]
    };
    let times = (0..500).filter(is_so).count();
    assert!(times >= 450, "{times}");
}
