//! Poisson-disc points and their Voronoi cells, in exact integer arithmetic.

use super::Point;
use crate::dice::Dice;

/// The least distance between two sites, as a share of their mean spacing. Random darts cannot
/// pack closer than about 83%.
const DISC_PERCENT: i32 = 76;
/// How many darts in a row may miss before the discs shrink.
const PATIENCE: u32 = 200;

/// Throws darts at the rectangle from `low` to `high` until it holds one to each square of
/// `spacing`, and keeps those that land clear of the others.
pub(super) fn scatter(low: Point, high: Point, spacing: i32, dice: &mut Dice) -> Vec<Point> {
    let count = ((high.x - low.x) * (high.y - low.y) / spacing.pow(2)) as usize;
    let mut radius = i64::from(spacing * DISC_PERCENT / 100);
    let mut sites = Vec::<Point>::with_capacity(count);
    let mut misses = 0;
    while sites.len() < count {
        let dart = Point { x: dice.between(low.x, high.x), y: dice.between(low.y, high.y) };
        if sites.iter().all(|site| site.distance_squared(dart) >= radius.pow(2)) {
            sites.push(dart);
            misses = 0;
        } else if misses == PATIENCE {
            (radius, misses) = (radius - 1, 0);
        } else {
            misses += 1;
        }
    }
    sites
}

/// The corners, clockwise on a screen, of the part of the rectangle that is nearest to `site`.
pub(super) fn cell(site: Point, sites: &[Point], low: Point, high: Point) -> Vec<Point> {
    let side = |a, b, c: i32| HalfPlane { a, b, c: c.into() };
    let mut sides =
        vec![side(0, -1, -low.y), side(1, 0, high.x), side(0, 1, high.y), side(-1, 0, -low.x)];
    let mut corners = corners_of(&sides);
    for &other in sites.iter().filter(|&&other| other != site) {
        let cut = HalfPlane::nearer(site, other);
        let count = sides.len();
        let lost = |at: usize| cut.excludes(corners[at % count]);
        // Corner `i` ends side `i`. A side stays if either of its corners does.
        let Some(first) = (0..count).find(|&at| lost(at) && !lost(at + 1)) else { continue };
        let kept = (1..=count).take_while(|step| !lost(first + step)).count();
        sides = (1..=kept + 1).map(|step| sides[(first + step) % count]).chain([cut]).collect();
        corners = corners_of(&sides);
    }
    corners.into_iter().map(Corner::rounded).collect()
}

fn corners_of(sides: &[HalfPlane]) -> Vec<Corner> {
    sides.iter().zip(sides.iter().cycle().skip(1)).map(|(side, next)| side.meet(*next)).collect()
}

/// The points with `a·x + b·y < c`.
#[derive(Clone, Copy)]
struct HalfPlane {
    a: i64,
    b: i64,
    c: i64,
}

impl HalfPlane {
    fn nearer(site: Point, other: Point) -> HalfPlane {
        let norm = |point: Point| point.distance_squared(Point::default());
        let twice = |length: i32| 2 * i64::from(length);
        let (a, b) = (twice(other.x - site.x), twice(other.y - site.y));
        HalfPlane { a, b, c: norm(other) - norm(site) }
    }

    /// Successive sides of a convex cell always turn the same way, so `w` is positive.
    fn meet(self, next: HalfPlane) -> Corner {
        Corner {
            x: self.c * next.b - next.c * self.b,
            y: self.a * next.c - next.a * self.c,
            w: self.a * next.b - next.a * self.b,
        }
    }

    fn excludes(self, corner: Corner) -> bool {
        self.a * corner.x + self.b * corner.y >= self.c * corner.w
    }
}

/// The exact point `(x / w, y / w)`. All cells that meet there therefore round it alike.
#[derive(Clone, Copy)]
struct Corner {
    x: i64,
    y: i64,
    w: i64,
}

impl Corner {
    fn rounded(self) -> Point {
        Point { x: self.x.div_euclid(self.w) as i32, y: self.y.div_euclid(self.w) as i32 }
    }
}
