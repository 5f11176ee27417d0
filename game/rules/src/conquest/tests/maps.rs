use std::collections::BTreeSet;

use super::*;

/// How many default maps are checked, unless `CONQUEST_MAPS` says otherwise.
const MAPS: u64 = 300;

fn map(seed: u64, settings: &str) -> Map {
    Map::new(seed, &Rules::new(&setup(seed, 2, settings), 2))
}

/// Whether two borders lie on one line and have more than a point in common.
fn overlap(a: &Border, b: &Border) -> bool {
    let span = |border: &Border| (border.from.min(border.to), border.from.max(border.to));
    let in_line = a.from.turn(a.to, b.from) == 0 && a.from.turn(a.to, b.to) == 0;
    in_line && span(a).0.max(span(b).0) < span(a).1.min(span(b).1)
}

fn cross(a: &Border, b: &Border) -> bool {
    let parts = |line: &Border, ends: &Border| {
        line.from.turn(line.to, ends.from).signum() * line.from.turn(line.to, ends.to).signum() < 0
    };
    parts(a, b) && parts(b, a)
}

/// Judges a map by its polygons alone, as a player would.
fn assert_sound(seed: u64, settings: &str, territories: usize, shortest_border: i64) {
    let (map, context) = (map(seed, settings), format!("seed {seed} {settings}"));
    assert_eq!(map.ids().count(), territories, "{context}");
    assert!(map.distances([TerritoryId(0)], |_| true).iter().all(Option::is_some), "{context}");
    for id in map.ids() {
        for Border { from, to, .. } in &map[id].borders {
            assert!(from.distance_squared(*to) >= shortest_border.pow(2), "{context}");
            assert!((0..=map.size().x).contains(&from.x), "{context}");
            assert!((0..=map.size().y).contains(&from.y), "{context}");
        }
        for other in map.ids().filter(|&other| other != id) {
            let any = |test: fn(&Border, &Border) -> bool| {
                map[id].borders.iter().any(|a| map[other].borders.iter().any(|b| test(a, b)))
            };
            assert_eq!(map[id].neighbours.contains(&other), any(overlap), "{context}");
            assert!(!any(cross), "{context}");
        }
        let distinct: BTreeSet<_> = map[id].neighbours.iter().collect();
        assert!(distinct.len() >= 2 && distinct.len() == map[id].neighbours.len(), "{context}");
    }
}

#[test]
fn a_map_has_sixty_connected_territories_that_are_neighbours_where_a_border_shows() {
    let maps = std::env::var("CONQUEST_MAPS").map_or(MAPS, |count| count.parse().unwrap());
    (0..maps).for_each(|seed| assert_sound(seed, "", 60, 25));
    assert_eq!(map(0, "").size(), Point { x: 1200, y: 800 });
}

#[test]
fn every_count_of_territories_fits_every_shape_of_map() {
    let shapes = [(600, 600), (2400, 600), (600, 1600), (2400, 1600), (1200, 800)];
    let counts = (20..=240).step_by(4).chain([20; 50]).chain([21, 239]);
    for ((seed, count), (width, height)) in (0..).zip(counts).zip(shapes.into_iter().cycle()) {
        let settings = format!("territories={count} map_width={width} map_height={height}");
        assert_sound(seed, &settings, count, 8);
    }
}

#[test]
fn the_seed_decides_the_map() {
    assert_eq!(map(1, ""), map(1, ""));
    assert_ne!(map(1, ""), map(2, ""));
}

#[test]
fn up_to_half_is_dealt_in_equal_shares_of_fifteen_troops_and_the_rest_is_neutral_with_five() {
    for (seats, each) in [(2, 15), (3, 10), (4, 7), (5, 6), (6, 5), (7, 4), (8, 3)] {
        let state = start(seats, "simultaneous=on");
        let share = Holding { territories: each, troops: 15 * u32::from(each) };
        assert_eq!(state.history()[0], vec![share; seats.into()]);
        assert!(state.lands.iter().all(|land| land.owner.is_some() || land.troops == 5));
    }
}

#[test]
fn a_few_extra_troops_make_up_for_each_place_in_the_order_of_play() {
    for extra in [&[0, 8][..], &[2, 1, 0], &[2, 1, 1, 0], &[2, 2, 1, 1, 1, 1, 0, 0]] {
        let state = start(extra.len() as u8, "");
        let dealt = state.turn_order().into_iter().map(|seat| state.history()[0][seat.index()]);
        assert_eq!(
            Vec::from_iter(dealt.map(|it| it.troops - 15 * u32::from(it.territories))),
            extra
        );
    }
}

#[test]
fn eight_players_each_get_a_capital_on_the_smallest_map() {
    for seed in 0..200 {
        let state = Conquest::new(&setup(seed, 8, &format!("territories=20 {EVERY_OPTION}")));
        for seat in state.seated() {
            assert_eq!(state.land(state.player(seat).capital.unwrap()).owner, Some(seat));
        }
    }
}
