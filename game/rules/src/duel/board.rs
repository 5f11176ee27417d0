//! The island: its tiles, its obstacles and the rings that fall away.

use std::collections::VecDeque;
use std::ops::Index;

use serde::{Deserialize, Serialize};

/// The side of the largest board.
pub(super) const MAX_SIZE: u8 = 15;
/// The most tiles that one move covers.
pub const MAX_STRIDE: u8 = 3;

const COMPASS: [(i8, i8); 4] = [(0, -1), (1, 0), (0, 1), (-1, 0)];

/// A square of the grid, counted from the north-west corner.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Tile {
    /// The column, from the west.
    pub x: u8,
    /// The row, from the north.
    pub y: u8,
}

impl Tile {
    /// The tile in column `x` and row `y`.
    pub const fn new(x: u8, y: u8) -> Tile {
        Tile { x, y }
    }

    /// The columns plus the rows between two tiles.
    pub fn distance(self, other: Tile) -> u16 {
        u16::from(self.x.abs_diff(other.x)) + u16::from(self.y.abs_diff(other.y))
    }

    /// Whether the two share an edge.
    pub fn is_beside(self, other: Tile) -> bool {
        self.distance(other) == 1
    }

    /// The tile this far east and south. Past the north or west edge, it is on no board.
    pub const fn shifted(self, east: i8, south: i8) -> Tile {
        Tile::new(self.x.wrapping_add_signed(east), self.y.wrapping_add_signed(south))
    }
}

/// The ground that a match is played on.
///
/// Its *heart* is the 2×2 square in the middle, which holds no obstacle and never falls. Every
/// other tile is in one of the rings round the heart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Board {
    size: u8,
    /// One bit for each tile of each row.
    obstacles: [u16; MAX_SIZE as usize],
    /// The outermost ring that still stands.
    rim: u8,
}

impl Board {
    pub(super) fn bare(size: u8) -> Board {
        Board { size, obstacles: [0; MAX_SIZE as usize], rim: (size - 1) / 2 }
    }

    pub(super) fn with_obstacle(mut self, tile: Tile) -> Board {
        self.obstacles[usize::from(tile.y)] |= 1 << tile.x;
        self
    }

    pub(super) fn drop_rim(&mut self) {
        self.rim = self.rim.saturating_sub(1);
    }

    /// The tiles along one side, fallen ones included.
    pub fn size(&self) -> u8 {
        self.size
    }

    /// The outermost ring that still stands. The heart is ring 0.
    pub fn rim(&self) -> u8 {
        self.rim
    }

    /// Every tile, fallen ones included, row by row.
    pub fn tiles(&self) -> impl Iterator<Item = Tile> + use<> {
        let size = self.size;
        (0..size).flat_map(move |y| (0..size).map(move |x| Tile::new(x, y)))
    }

    /// How many rings a tile lies from the heart.
    pub fn ring(&self, tile: Tile) -> u8 {
        let far = self.size / 2;
        let outside = |at: u8| at.saturating_sub(far).max((far - 1).saturating_sub(at));
        outside(tile.x).max(outside(tile.y))
    }

    /// Whether the tile is on the board and has not fallen.
    pub fn stands(&self, tile: Tile) -> bool {
        // The same as `self.ring(tile) <= self.rim`, in a form that is quicker for the searches.
        let far = self.size / 2;
        let first = far.saturating_sub(self.rim).saturating_sub(1);
        tile.x.min(tile.y) >= first
            && tile.x.max(tile.y) <= far.saturating_add(self.rim)
            && self.contains(tile)
    }

    /// Whether the tile holds an obstacle, or did before it fell.
    pub fn is_obstacle(&self, tile: Tile) -> bool {
        self.contains(tile) && self.obstacles[usize::from(tile.y)] >> tile.x & 1 == 1
    }

    /// Whether somebody could stand there.
    pub fn is_free(&self, tile: Tile) -> bool {
        self.stands(tile) && !self.is_obstacle(tile)
    }

    pub(super) fn contains(&self, tile: Tile) -> bool {
        tile.x < self.size && tile.y < self.size
    }

    pub(super) fn free_tiles(&self) -> impl Iterator<Item = Tile> {
        self.tiles().filter(|&tile| self.is_free(tile))
    }

    /// The free tiles round `from`: the nearest first, and those equally near row by row.
    pub(super) fn free_tiles_near(&self, from: Tile) -> impl Iterator<Item = Tile> {
        let at_distance = move |distance: i8| {
            (-distance..=distance).flat_map(move |south| {
                let east = distance - south.abs();
                [from.shifted(-east, south), from.shifted(east, south)]
            })
        };
        (1..2 * MAX_SIZE as i8).flat_map(at_distance).filter(|&tile| self.is_free(tile))
    }

    /// Where one move from `from` can end.
    pub(super) fn moves(&self, from: Tile, blocker: Option<Tile>) -> impl Iterator<Item = Tile> {
        COMPASS.into_iter().flat_map(move |(east, south)| {
            (1..=MAX_STRIDE as i8)
                .map(move |stride| from.shifted(east * stride, south * stride))
                .take_while(move |&tile| self.is_free(tile) && Some(tile) != blocker)
        })
    }

    /// How many moves every tile is from `origin`, with nobody in the way.
    pub(super) fn moves_from(&self, origin: Tile) -> MoveCounts {
        let mut counts = [[MoveCounts::UNREACHABLE; MAX_SIZE as usize]; MAX_SIZE as usize];
        counts[usize::from(origin.y)][usize::from(origin.x)] = 0;
        let mut frontier = VecDeque::from([(origin, 0)]);
        while let Some((from, count)) = frontier.pop_front() {
            self.moves(from, None).for_each(|tile| {
                let known = &mut counts[usize::from(tile.y)][usize::from(tile.x)];
                if *known == MoveCounts::UNREACHABLE {
                    *known = count + 1;
                    frontier.push_back((tile, count + 1));
                }
            });
        }
        MoveCounts(counts)
    }

    /// Whether the free tiles around `tile` can all reach each other.
    pub(super) fn is_connected_around(&self, tile: Tile) -> bool {
        let mut around = self.moves(tile, None);
        around.next().is_none_or(|first| {
            let counts = self.moves_from(first);
            around.all(|other| counts[other] != MoveCounts::UNREACHABLE)
        })
    }

    pub(super) fn check(&self, size: u8) -> Result<(), &'static str> {
        if self.size != size || self.rim > Board::bare(size).rim {
            return Err("a board of the wrong size");
        }
        let obstacles = || self.tiles().filter(|&tile| self.is_obstacle(tile));
        if obstacles().count() != obstacle_count(size) {
            return Err("obstacles on other than a fifth of the tiles");
        }
        if obstacles().any(|tile| self.ring(tile) == 0) {
            return Err("an obstacle in the heart of the board");
        }
        Ok(())
    }
}

/// A fifth of the tiles.
pub(super) fn obstacle_count(size: u8) -> usize {
    usize::from(size).pow(2) / 5
}

/// The answer of [`Board::moves_from`].
pub(super) struct MoveCounts([[u8; MAX_SIZE as usize]; MAX_SIZE as usize]);

impl MoveCounts {
    pub const UNREACHABLE: u8 = u8::MAX;
}

impl Index<Tile> for MoveCounts {
    type Output = u8;

    fn index(&self, tile: Tile) -> &u8 {
        &self.0[usize::from(tile.y)][usize::from(tile.x)]
    }
}
