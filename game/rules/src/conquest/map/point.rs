//! A point of the map.

/// A place on the map, from its top left corner.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Point {
    /// To the right.
    pub x: i32,
    /// Downwards.
    pub y: i32,
}

impl Point {
    pub(in crate::conquest) fn distance_squared(self, other: Point) -> i64 {
        i64::from(self.x - other.x).pow(2) + i64::from(self.y - other.y).pow(2)
    }

    /// Twice the area of the triangle with `a` and `b`: positive if it runs clockwise on a screen.
    pub(in crate::conquest) fn turn(self, a: Point, b: Point) -> i64 {
        i64::from(a.x - self.x) * i64::from(b.y - self.y)
            - i64::from(a.y - self.y) * i64::from(b.x - self.x)
    }
}

pub(super) fn edges(corners: &[Point]) -> impl Iterator<Item = (Point, Point)> {
    corners.iter().copied().zip(corners.iter().copied().cycle().skip(1))
}
