//! The island: what never changes in a match.

mod island;
mod point;
mod voronoi;

use std::collections::VecDeque;
use std::ops::Index;

use serde::{Deserialize, Serialize};

pub use self::point::Point;
use self::point::edges;
use super::Rules;
use crate::dice::Dice;

const DICE_STREAM: u64 = 1;

/// A territory's number on its map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct TerritoryId(pub u8);

impl TerritoryId {
    /// Its position in a list by territory.
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// The ground of a territory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Terrain {
    /// No effect.
    Plain,
    /// Defends with half as much power again.
    Mountains,
    /// Gains one more troop each turn.
    Forest,
    /// Attacks from it have a quarter more power.
    Water,
}

/// One straight piece of a territory's outline.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Border {
    /// Where it starts.
    pub from: Point,
    /// Where it ends, and the next one starts.
    pub to: Point,
    /// The territory on its other side, or none for the sea.
    pub across: Option<TerritoryId>,
}

/// One polygon of the map.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Territory {
    /// A point from which its whole outline is in view.
    pub centre: Point,
    /// Its outline, clockwise on a screen.
    pub borders: Vec<Border>,
    /// The territories across its borders.
    pub neighbours: Vec<TerritoryId>,
    /// Its ground.
    pub terrain: Terrain,
}

/// A connected island of territories.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Map {
    size: Point,
    territories: Vec<Territory>,
    hill: Option<TerritoryId>,
}

impl Map {
    pub(super) fn new(seed: u64, rules: &Rules) -> Map {
        let mut dice = Dice::new(seed, DICE_STREAM);
        let cells = loop {
            if let Some(cells) = island::raise(rules.size, rules.territories, &mut dice) {
                break cells;
            }
        };
        let territory = |(cell, across): (&island::Outline, Vec<Option<usize>>)| {
            let across = across.into_iter().map(|other| other.map(|at| TerritoryId(at as u8)));
            let borders = edges(cell).zip(across.clone());
            Territory {
                centre: island::centre(cell),
                borders: borders.map(|((from, to), across)| Border { from, to, across }).collect(),
                neighbours: across.flatten().collect(),
                terrain: Terrain::Plain,
            }
        };
        let mut map = Map {
            size: Point { x: rules.size.0, y: rules.size.1 },
            territories: cells.iter().zip(island::across(&cells)).map(territory).collect(),
            hill: None,
        };
        if rules.terrain {
            map.lay_terrain(&mut dice);
        }
        if rules.hill {
            let middle = Point { x: map.size.x / 2, y: map.size.y / 2 };
            map.hill = map.ids().min_by_key(|&id| map[id].centre.distance_squared(middle));
        }
        map
    }

    /// Gives an eighth of the map to each special ground, in ranges, woods and lakes of a few.
    fn lay_terrain(&mut self, dice: &mut Dice) {
        const PATCH: usize = 3;
        let mut starts: Vec<_> = self.ids().collect();
        dice.shuffle(&mut starts);
        for terrain in [Terrain::Mountains, Terrain::Forest, Terrain::Water] {
            let mut left = self.territories.len() / 8;
            while left > 0
                && let Some(start) = starts.pop()
            {
                let patch = [start].into_iter().chain(self[start].neighbours.iter().copied());
                let plain = patch.filter(|&id| self[id].terrain == Terrain::Plain);
                for id in plain.take(PATCH.min(left)).collect::<Vec<_>>() {
                    self.territories[id.index()].terrain = terrain;
                    left -= 1;
                }
            }
        }
    }

    /// Its bottom right corner.
    pub fn size(&self) -> Point {
        self.size
    }

    /// Every territory's number, in order.
    pub fn ids(&self) -> impl DoubleEndedIterator<Item = TerritoryId> + Clone + use<> {
        (0..self.territories.len() as u8).map(TerritoryId)
    }

    /// A number that differs from map to map, and that every player knows.
    pub(super) fn fingerprint(&self) -> u64 {
        let centres = self.territories.iter().take(4).map(|territory| territory.centre);
        centres.fold(0, |mix, Point { x, y }| (mix * 4099 + x as u64) % (1 << 40) * 61 + y as u64)
    }

    /// The centre, in king of the hill.
    pub fn hill(&self) -> Option<TerritoryId> {
        self.hill
    }

    /// By territory, the steps from the nearest of `starts` over land that is `open`.
    pub(super) fn distances(
        &self,
        starts: impl IntoIterator<Item = TerritoryId>,
        open: impl Fn(TerritoryId) -> bool,
    ) -> Vec<Option<u8>> {
        let mut distances = vec![None; self.territories.len()];
        let mut queue: VecDeque<_> = starts.into_iter().map(|id| (id, 0)).collect();
        queue.iter().for_each(|(id, _)| distances[id.index()] = Some(0));
        while let Some((id, steps)) = queue.pop_front() {
            for &next in &self[id].neighbours {
                if distances[next.index()].is_none() && open(next) {
                    distances[next.index()] = Some(steps + 1);
                    queue.push_back((next, steps + 1));
                }
            }
        }
        distances
    }
}

impl Index<TerritoryId> for Map {
    type Output = Territory;

    fn index(&self, id: TerritoryId) -> &Territory {
        &self.territories[id.index()]
    }
}
