//! Shapes Voronoi cells into one island with a ragged coast.

use std::collections::BTreeMap;

use super::{Point, edges, voronoi};
use crate::dice::Dice;

/// How many more cells are made than wanted. The sea takes them back as bays.
const SPARE_PERCENT: i32 = 14;

/// The corners of one cell.
pub(super) type Outline = Vec<Point>;

/// The mean distance between sites at which `count` cells, and the spare ones, fit clear of the frame.
fn spacing((width, height): (i32, i32), count: u8) -> i32 {
    let wanted = i32::from(count) * (100 + SPARE_PERCENT) / 100 + 1;
    let fits = |spacing: &i32| (width - spacing) * (height - spacing) >= wanted * spacing.pow(2);
    (1..).take_while(fits).last().unwrap_or(1)
}

/// No border on such a map is shorter than this.
fn shortest_border(size: (i32, i32), count: u8) -> i32 {
    spacing(size, count) / 4
}

/// One try at an island of exactly `count` connected cells. Nearly every try succeeds.
pub(super) fn raise(size: (i32, i32), count: u8, dice: &mut Dice) -> Option<Vec<Outline>> {
    let spacing = spacing(size, count);
    // Sites beyond the frame give the outermost cells a coast instead of a straight edge.
    let low = Point { x: -spacing / 2, y: -spacing / 2 };
    let high = Point { x: size.0 - low.x, y: size.1 - low.y };
    let sites = voronoi::scatter(low, high, spacing, dice);
    let framed = |at: &Point| (0..=size.0).contains(&at.x) && (0..=size.1).contains(&at.y);
    let cells = sites.iter().map(|&site| voronoi::cell(site, &sites, low, high));
    let mut cells: Vec<Outline> = cells.filter(|cell| cell.iter().all(framed)).collect();

    close_slivers(&mut cells, shortest_border(size, count));
    let land = erode(&across(&cells), count.into(), dice)?;
    let mut island: Vec<_> =
        cells.into_iter().zip(land).filter_map(|(cell, land)| land.then_some(cell)).collect();
    // Reading order, so that neighbouring numbers are near each other on the map.
    island.sort_by_key(|cell| (centre(cell).y / spacing, centre(cell)));
    island.iter().all(|cell| is_fan(cell)).then_some(island)
}

/// Shrinks each border too short to see to a point, so that it makes no neighbours.
fn close_slivers(cells: &mut [Outline], shortest: i32) {
    let is_sliver = |&(a, b): &(Point, Point)| a.distance_squared(b) < i64::from(shortest).pow(2);
    let find = |cells: &[Outline]| {
        cells.iter().filter(|cell| cell.len() > 1).flat_map(|cell| edges(cell)).find(is_sliver)
    };
    while let Some((a, b)) = find(cells) {
        let middle = Point { x: a.x.midpoint(b.x), y: a.y.midpoint(b.y) };
        for cell in cells.iter_mut().filter(|cell| cell.contains(&a) || cell.contains(&b)) {
            cell.iter_mut().filter(|at| [a, b].contains(at)).for_each(|at| *at = middle);
            cell.dedup();
            if cell.len() > 1 && cell.first() == cell.last() {
                cell.pop();
            }
        }
    }
}

/// For each edge of each cell, the cell on its other side.
pub(super) fn across(cells: &[Outline]) -> Vec<Vec<Option<usize>>> {
    let owners: BTreeMap<_, _> = (0..)
        .zip(cells)
        .flat_map(|(index, cell)| edges(cell).map(move |edge| (edge, index)))
        .collect();
    let other_sides =
        |cell: &Outline| edges(cell).map(|(a, b)| owners.get(&(b, a)).copied()).collect();
    cells.iter().map(other_sides).collect()
}

/// Sinks coastal cells until `count` are left, and says which those are.
fn erode(across: &[Vec<Option<usize>>], count: usize, dice: &mut Dice) -> Option<Vec<bool>> {
    let mut land = vec![true; across.len()];
    for _ in 0..across.len().checked_sub(count)? {
        let on_coast = |&cell: &usize| {
            land[cell] && across[cell].iter().any(|other| other.is_none_or(|other| !land[other]))
        };
        let mut coast: Vec<_> = (0..across.len()).filter(on_coast).collect();
        dice.shuffle(&mut coast);
        let sunk = coast.into_iter().find(|&cell| {
            let mut rest = land.clone();
            rest[cell] = false;
            is_sound(across, &rest)
        })?;
        land[sunk] = false;
    }
    is_sound(across, &land).then_some(land)
}

/// Whether the land is in one piece, with no dead end in which a player could hide.
fn is_sound(across: &[Vec<Option<usize>>], land: &[bool]) -> bool {
    let mut unseen = land.to_vec();
    let mut open: Vec<_> = land.iter().position(|&land| land).into_iter().collect();
    while let Some(cell) = open.pop() {
        if std::mem::take(&mut unseen[cell]) {
            let before = open.len();
            open.extend(across[cell].iter().flatten().filter(|&&other| land[other]));
            if open.len() < before + 2 {
                return false;
            }
        }
    }
    !unseen.contains(&true)
}

/// The centre of gravity.
pub(super) fn centre(cell: &[Point]) -> Point {
    let (mut x, mut y, mut area) = (0, 0, 0);
    for (a, b) in edges(cell) {
        let weight = Point::default().turn(a, b);
        x += i64::from(a.x + b.x) * weight;
        y += i64::from(a.y + b.y) * weight;
        area += 3 * weight;
    }
    Point { x: (x / area.max(1)) as i32, y: (y / area.max(1)) as i32 }
}

/// Whether every edge faces the centre, so that the cell can be drawn as a fan of triangles.
fn is_fan(cell: &[Point]) -> bool {
    let centre = centre(cell);
    edges(cell).all(|(a, b)| centre.turn(a, b) > 0)
}
