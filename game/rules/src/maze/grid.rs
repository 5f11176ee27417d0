//! Tiles, directions, and movement along the corridors.

use serde::{Deserialize, Serialize};

/// The tiles across every maze.
pub const COLUMNS: u8 = 25;
/// The tiles down a maze for up to four players.
pub(super) const SMALL_ROWS: u8 = 25;
/// The tiles down a maze for more.
pub(super) const ROWS: u8 = 32;
/// The width of a tile in the unit of places and speeds: a hundredth of an arcade pixel.
pub const TILE: i32 = 800;
/// The most tiles in a maze.
pub(super) const TILES: usize = COLUMNS as usize * ROWS as usize;
const WIDTH: i32 = COLUMNS as i32 * TILE;

/// A way to go.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Dir {
    /// Towards row 0.
    Up,
    /// Towards column 0.
    Left,
    /// Away from row 0.
    Down,
    /// Away from column 0.
    Right,
}

impl Dir {
    /// All four, in the order that breaks ties.
    pub const ALL: [Dir; 4] = [Dir::Up, Dir::Left, Dir::Down, Dir::Right];

    /// Its bit in [`Input::buttons`](peercade_sim::Input::buttons).
    pub const fn button(self) -> u8 {
        1 << self as u8
    }

    /// One step this way, in columns and rows.
    pub const fn delta(self) -> (i32, i32) {
        [(0, -1), (-1, 0), (0, 1), (1, 0)][self as usize]
    }

    pub(super) const fn opposite(self) -> Dir {
        Dir::ALL[(self as usize + 2) % 4]
    }

    /// Those whose button bits are set in `buttons`.
    pub(super) fn among(buttons: u8) -> impl Iterator<Item = Dir> + Clone {
        Dir::ALL.into_iter().filter(move |dir| buttons & dir.button() != 0)
    }
}

/// One square of a maze.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tile {
    /// Its column, from the left.
    pub x: u8,
    /// Its row, from the top.
    pub y: u8,
}

impl Tile {
    /// Every tile of so many rows, row by row.
    pub fn all(rows: u8) -> impl Iterator<Item = Tile> {
        (0..rows).flat_map(|y| (0..COLUMNS).map(move |x| Tile { x, y }))
    }

    /// The neighbour that way. The sides wrap. The top and the bottom are walled in.
    pub fn next(self, dir: Dir) -> Tile {
        let Tile { x, y } = self;
        match dir {
            Dir::Up => Tile { x, y: y.saturating_sub(1) },
            Dir::Left => Tile { x: if x == 0 { COLUMNS - 1 } else { x - 1 }, y },
            Dir::Down => Tile { x, y: y + 1 },
            Dir::Right => Tile { x: if x == COLUMNS - 1 { 0 } else { x + 1 }, y },
        }
    }

    pub(super) const fn index(self) -> usize {
        self.y as usize * COLUMNS as usize + self.x as usize
    }
}

/// A set of tiles, small enough to copy on every tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct TileSet([u32; ROWS as usize]);

impl TileSet {
    /// Whether `tile` is in it.
    pub fn contains(&self, tile: Tile) -> bool {
        self.0[usize::from(tile.y)] >> tile.x & 1 != 0
    }

    /// How many tiles it holds.
    pub fn count(&self) -> u32 {
        self.0.iter().map(|row| row.count_ones()).sum()
    }

    /// Its tiles, row by row.
    pub fn iter(&self) -> impl Iterator<Item = Tile> + use<> {
        (0..).zip(self.0).flat_map(|(y, row)| {
            let without_first = |rest: &u32| Some(rest & rest.wrapping_sub(1));
            let rests = std::iter::successors(Some(row), without_first);
            rests
                .take_while(|&rest| rest != 0)
                .map(move |rest| Tile { x: rest.trailing_zeros() as u8, y })
        })
    }

    pub(super) fn insert(&mut self, tile: Tile) {
        self.0[usize::from(tile.y)] |= 1 << tile.x;
    }

    pub(super) fn remove(&mut self, tile: Tile) {
        self.0[usize::from(tile.y)] &= !(1 << tile.x);
    }

    /// The rows that a small maze has.
    pub(super) fn small_rows(&self) -> Option<&[u32; SMALL_ROWS as usize]> {
        self.0.first_chunk()
    }

    pub(super) fn is_within(&self, other: &TileSet) -> bool {
        self.0.iter().zip(other.0).all(|(row, other)| row & !other == 0)
    }
}

impl FromIterator<Tile> for TileSet {
    fn from_iter<I: IntoIterator<Item = Tile>>(tiles: I) -> TileSet {
        let mut set = TileSet::default();
        tiles.into_iter().for_each(|tile| set.insert(tile));
        set
    }
}

/// Something on the line between the centres of two neighbouring tiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Body {
    /// Rightwards from the centre of column 0, at [`TILE`] a column.
    pub x: i32,
    /// Downwards from the centre of row 0.
    pub y: i32,
    /// The way it faces.
    pub dir: Dir,
}

impl Body {
    /// At the centre of `tile`.
    pub fn at(tile: Tile, dir: Dir) -> Body {
        Body { x: i32::from(tile.x) * TILE, y: i32::from(tile.y) * TILE, dir }
    }

    /// The tile whose centre is nearest.
    pub fn tile(self) -> Tile {
        let nearest = |place: i32| ((place + TILE / 2) / TILE) as u8;
        Tile { x: nearest(self.x) % COLUMNS, y: nearest(self.y) }
    }

    /// How far it is past the last centre.
    pub(super) fn past_centre(self) -> i32 {
        let (dx, dy) = self.dir.delta();
        (self.x * dx + self.y * dy).rem_euclid(TILE)
    }

    /// The centre that it is on or reaches next, and how far off that is.
    pub(super) fn ahead(mut self) -> (Tile, i32) {
        let rest = (TILE - self.past_centre()) % TILE;
        self.shift(rest);
        (self.tile(), rest)
    }

    pub(super) fn is_at(self, tile: Tile) -> bool {
        self == Body::at(tile, self.dir)
    }

    pub(super) fn reversed(self) -> Body {
        Body { dir: self.dir.opposite(), ..self }
    }

    /// The distance across plus the distance down, through the tunnels if that is shorter.
    pub(super) fn gap(self, other: Body) -> i32 {
        let across = (self.x - other.x).abs();
        across.min(WIDTH - across) + (self.y - other.y).abs()
    }

    /// Goes `distance` on. At each centre `choose` gives the way on from the tile and the present
    /// heading, or `None` to stop there.
    pub(super) fn advance(
        &mut self,
        mut distance: i32,
        mut choose: impl FnMut(Tile, Dir) -> Option<Dir>,
    ) {
        while distance > 0 {
            let past = self.past_centre();
            if past == 0 {
                let Some(dir) = choose(self.tile(), self.dir) else { return };
                self.dir = dir;
            }
            let stride = distance.min(TILE - past);
            self.shift(stride);
            distance -= stride;
        }
    }

    fn shift(&mut self, distance: i32) {
        let (dx, dy) = self.dir.delta();
        self.x = (self.x + dx * distance).rem_euclid(WIDTH);
        self.y += dy * distance;
    }
}
