//! The map's geometry: winding borders, names, and decorations at sea.

use peercade_rules::conquest::{Border, Map, Point, TerritoryId};
use peercade_sim::{Hash, codec};
use peercade_ui::{Rect, Vec2, noise, vec2};

/// The pieces that each border is bent into, and fewer on a map of more than this many territories.
const BENDS: u32 = 5;
const CROWDED: (usize, u32) = (120, 3);
/// How far a border strays from the straight line, as a share of its length.
const INLAND_SWAY: f32 = 0.065;
const COAST_SWAY: f32 = 0.11;
/// The sea that is kept round the island, in [`MapGeometry::unit`]s.
const MARGIN: f32 = 0.3;

const NAME_STARTS: [&str; 20] = [
    "Ash", "Briar", "Cold", "Dun", "Elm", "Fox", "Gull", "Hazel", "Iron", "Kings", "Lark", "Mist",
    "Nettle", "Otter", "Pike", "Rook", "Salt", "Thorn", "Wren", "Yew",
];
const NAME_ENDS: [&str; 13] = [
    "moor", "ford", "wick", "dale", "march", "holm", "reach", "by", "stead", "combe", "gate",
    "field", "barrow",
];

/// One territory's shape.
pub struct Region {
    pub name: String,
    pub centre: Vec2,
    pub outline: Vec<Vec2>,
    /// Each border's course, and the territory across it.
    pub borders: Vec<(Option<TerritoryId>, Vec<Vec2>)>,
    /// For choosing its ornaments.
    pub seed: u32,
}

impl Region {
    /// Where it begins and ends, from left to right, at the height `y`.
    pub fn span(&self, y: f32) -> Option<(f32, f32)> {
        let xs = crossings(&self.outline, y);
        xs.map(|x| (x, x)).reduce(|(left, right), (x, _)| (left.min(x), right.max(x)))
    }
}

/// Where an outline crosses the height `y`.
fn crossings(outline: &[Vec2], y: f32) -> impl Iterator<Item = f32> {
    let edges = outline.iter().zip(outline.iter().cycle().skip(1));
    let crossing = edges.filter(move |(a, b)| (a.y > y) != (b.y > y));
    crossing.map(move |(a, b)| a.x + (y - a.y) / (b.y - a.y) * (b.x - a.x))
}

#[derive(Default)]
pub struct MapGeometry {
    /// Tells it from other charts.
    pub key: Hash,
    /// Whether it lies on its side, to fill a screen of the other shape.
    pub turned: bool,
    pub size: Vec2,
    /// The width of an average territory, by which all on the map is sized.
    pub unit: f32,
    /// Open water, the most open first.
    pub waters: Vec<Vec2>,
    regions: Vec<Region>,
}

impl MapGeometry {
    /// Whether the map would be clearly larger in `area` on its side.
    pub fn should_turn(map: &Map, area: Rect) -> bool {
        let size = vec2(map.size().x as f32, map.size().y as f32);
        area.fit(vec2(size.y, size.x)).w / size.y > 1.15 * area.fit(size).w / size.x
    }

    pub fn new(map: &Map, turned: bool) -> MapGeometry {
        let orient = |point: Point| {
            let flat = vec2(point.x as f32, point.y as f32);
            if turned { flat.perp() } else { flat }
        };
        let borders = || map.ids().flat_map(|id| &map[id].borders);
        let area: f32 = borders().map(|it| orient(it.from).perp_dot(orient(it.to)) / 2.0).sum();
        let unit = (area / map.ids().count() as f32).sqrt();
        let corners = || borders().map(|border| orient(border.from));
        let low = corners().fold(Vec2::MAX, Vec2::min) - unit * MARGIN;
        let size = corners().fold(Vec2::MIN, Vec2::max) + unit * MARGIN - low;
        let place = |point| orient(point) - low;

        let bends = if map.ids().count() > CROWDED.0 { CROWDED.1 } else { BENDS };
        let first_name = seed_of(map[TerritoryId(0)].centre) as usize % 1000;
        let region = |id: TerritoryId| {
            let borders: Vec<_> = map[id]
                .borders
                .iter()
                .map(|border| (border.across, wind(border, bends, place)))
                .collect();
            // The lists' lengths share no factor, so no two of 260 territories share a name.
            let number = first_name + id.index() * 7;
            Region {
                name: [
                    NAME_STARTS[number % NAME_STARTS.len()],
                    NAME_ENDS[number % NAME_ENDS.len()],
                ]
                .concat(),
                centre: place(map[id].centre),
                outline: borders.iter().flat_map(|(_, course)| &course[1..]).copied().collect(),
                borders,
                seed: seed_of(map[id].centre),
            }
        };
        let regions = map.ids().map(region).collect();
        let key = Hash::of(&codec::encode(&(
            turned,
            Vec::from_iter(map.ids().map(|id| seed_of(map[id].centre))),
        )));
        let mut geometry = MapGeometry { key, turned, size, unit, waters: Vec::new(), regions };
        geometry.waters = geometry.sound_waters();
        geometry
    }

    pub fn is_blank(&self) -> bool {
        self.regions.is_empty()
    }

    pub fn region(&self, id: TerritoryId) -> &Region {
        &self.regions[id.index()]
    }

    pub fn centre(&self, id: TerritoryId) -> Vec2 {
        self.region(id).centre
    }

    pub fn regions(&self) -> impl Iterator<Item = (TerritoryId, &Region)> {
        self.regions.iter().zip(0..).map(|(region, id)| (TerritoryId(id), region))
    }

    /// The course of every stretch of coast.
    pub fn coast(&self) -> impl Iterator<Item = &[Vec2]> {
        let borders = self.regions.iter().flat_map(|region| &region.borders);
        borders.filter(|(across, _)| across.is_none()).map(|(_, course)| course.as_slice())
    }

    /// The territory at a point.
    pub fn at(&self, point: Vec2) -> Option<TerritoryId> {
        let holds = |outline| crossings(outline, point.y).filter(|&x| point.x < x).count() % 2 == 1;
        self.regions().find(|(_, region)| holds(&region.outline)).map(|(id, _)| id)
    }

    /// Where a cursor on `from` goes when it is pushed one `way`: to the nearest centre in that
    /// quarter of the compass. Favouring those straight ahead would leave some out of reach.
    pub fn step(&self, from: TerritoryId, way: Vec2) -> TerritoryId {
        let cost = |(id, region): (TerritoryId, &Region)| {
            let offset = region.centre - self.centre(from);
            let (ahead, aside) = (offset.dot(way), offset.perp_dot(way).abs());
            (id != from && ahead >= aside).then_some((id, offset.length()))
        };
        let best = self.regions().filter_map(cost).min_by(|a, b| a.1.total_cmp(&b.1));
        best.map_or(from, |(id, _)| id)
    }

    /// Spots of sea that are clear of the coast and of each other.
    fn sound_waters(&self) -> Vec<Vec2> {
        let inside = Rect::between(Vec2::ZERO, self.size).inset(self.unit * 0.45);
        let clearance = |spot: Vec2| {
            self.coast().flatten().map(|&point| point.distance(spot)).fold(f32::MAX, f32::min)
        };
        let spots = (0..400).map(|n| inside.at(noise(2 * n), noise(2 * n + 1)));
        let mut spots: Vec<_> =
            spots.filter(|&spot| self.at(spot).is_none()).map(|it| (clearance(it), it)).collect();
        spots.sort_by(|a, b| b.0.total_cmp(&a.0));
        let mut waters = Vec::<Vec2>::new();
        for (_, spot) in spots.into_iter().take_while(|&(clear, _)| clear > self.unit * 0.42) {
            let apart = self.unit * if waters.len() < 3 { 3.0 } else { 0.75 };
            if waters.iter().all(|other| other.distance(spot) > apart) {
                waters.push(spot);
            }
        }
        waters
    }
}

fn seed_of(point: Point) -> u32 {
    (point.x * 7919 + point.y * 31).unsigned_abs()
}

/// A border's course from end to end. Both of its territories get the same one.
fn wind(border: &Border, bends: u32, place: impl Fn(Point) -> Vec2) -> Vec<Vec2> {
    let (first, last) = (border.from.min(border.to), border.from.max(border.to));
    let (start, end) = (place(first), place(last));
    let sway = if border.across.is_some() { INLAND_SWAY } else { COAST_SWAY };
    let bend = |step: u32| {
        let along = step as f32 / bends as f32;
        let swing = 2.0 * noise(seed_of(first) + 3 * seed_of(last) + step) - 1.0;
        start.lerp(end, along) + (end - start).perp() * swing * sway * 4.0 * along * (1.0 - along)
    };
    let mut course: Vec<_> = (0..=bends).map(bend).collect();
    if first != border.from {
        course.reverse();
    }
    course
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::super::tests::start;
    use super::*;

    #[test]
    fn every_territory_has_its_own_name_and_is_found_under_its_centre() {
        let state = start(&[("territories", 240)]);
        for turned in [false, true] {
            let geometry = MapGeometry::new(state.map(), turned);
            assert!(geometry.regions().all(|(id, region)| geometry.at(region.centre) == Some(id)));
            assert_eq!(
                geometry.regions().map(|(_, it)| &it.name).collect::<BTreeSet<_>>().len(),
                240
            );
            assert_eq!(geometry.at(Vec2::ZERO), None);
        }
    }

    #[test]
    fn the_arrow_keys_reach_every_territory() {
        for count in [20, 21, 22, 40, 59, 60, 61, 120, 240] {
            let geometry = MapGeometry::new(start(&[("territories", count)]).map(), false);
            let (mut reached, mut open) = (BTreeSet::new(), vec![TerritoryId(0)]);
            while let Some(id) = open.pop() {
                if reached.insert(id) {
                    open.extend(
                        [Vec2::X, Vec2::Y, -Vec2::X, -Vec2::Y].map(|way| geometry.step(id, way)),
                    );
                }
            }
            assert_eq!(reached.len(), count as usize);
        }
    }
}
