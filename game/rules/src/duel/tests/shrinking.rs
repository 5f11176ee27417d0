//! The island falls away until the two meet.

use super::*;

/// Keeps as far from the rival as it can, and never swaps or defends.
const EVASIVE: Policy<Duel> = |duel, _| {
    let rival = duel.position.waiting().tile;
    let acts = duel.position.legal_acts().into_iter();
    let farthest = acts.max_by_key(|&act| match act {
        Act::Move(tile) => tile.distance(rival),
        act => u16::from(act != Act::Defend),
    });
    duel.command(farthest.unwrap()).into()
};

fn about_to_fall(rows: &[&str]) -> Duel {
    let mut duel = drawn(rows);
    duel.position.next_fall_turn = 1;
    duel
}

#[test]
fn the_edge_falls_as_round_ten_begins_and_again_every_three_turns() {
    let mut duel = drawn(&["", "", "", "...F", "", "", "......W"]);
    let mut falls = Vec::new();
    for act in [to(4, 3), to(5, 6), to(3, 3), to(6, 6)].into_iter().cycle().take(24) {
        if let [_, Event::RingFell(ring)] = duel.act(act)[..] {
            falls.push((ring, duel.position.turns, duel.position.round()));
        }
    }
    assert_eq!(falls, [(4, 18, 10), (3, 21, 11), (2, 24, 13)]);
}

#[test]
fn who_stands_on_the_edge_as_it_falls_is_hurt_and_blown_inland() {
    let mut duel = about_to_fall(&["F", "", "", "", "", ".....W"]);
    assert_eq!(duel.act(to(3, 0))[1..], [Event::RingFell(4), Event::Blown(FAIRY, Tile::new(3, 1))]);
    assert_eq!(duel.lives(), [90, 100]);
}

#[test]
fn a_fall_neither_kills_nor_starts_the_fight() {
    let mut duel = about_to_fall(&["F", "....W"]);
    duel.position.duellists[0].life = 5;
    duel.act(to(3, 0));
    assert_eq!((duel.lives()[0], duel.position.phase), (1, Phase::Moving));
    assert!(duel.position.duellists[0].tile.distance(Tile::new(4, 1)) > 1);
}

#[test]
fn fallen_tiles_take_their_weapons_and_cannot_be_entered() {
    let mut duel = about_to_fall(&[".*", ".W", "", "", "", ".....F"]);
    duel.act(to(6, 5));
    assert_eq!(duel.position.weapon_at(Tile::new(1, 0)), None);
    assert_eq!(duel.ask(to(1, 0)), []);
}

#[test]
fn two_who_flee_each_other_meet_by_round_17_and_neither_seat_gains() {
    let mut fairy_wins = 0;
    for seed in 0..400 {
        let mut duel = Duel::new(&setup(seed, &[]));
        fairy_wins += u32::from(duel.play_out([EVASIVE; 2]) == FAIRY);
        assert!(duel.position.round() <= 17, "{seed}");
    }
    assert!((170..=230).contains(&fairy_wins), "{fairy_wins}");
}
