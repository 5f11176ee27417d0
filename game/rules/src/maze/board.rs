//! The mazes: what never changes during a level.

use std::collections::VecDeque;
use std::sync::OnceLock;

use super::grid::{Body, COLUMNS, Dir, TILE, Tile, TileSet};

macro_rules! sources {
    ($($file:literal),+) => {
        [$(($file, include_str!(concat!("../../../../assets/maze/mazes/", $file)))),+]
    };
}

/// The files of the small mazes in the order of the levels, and then those of the large ones.
pub(super) const SOURCES: [(&str, &str); 2 * MAZES_OF_A_SIZE] = sources![
    "1-lantern.txt",
    "2-orchard.txt",
    "3-harbour.txt",
    "4-citadel.txt",
    "large-1-carnival.txt",
    "large-2-meadow.txt",
    "large-3-bazaar.txt",
    "large-4-palace.txt"
];
const MAZES_OF_A_SIZE: usize = 4;
/// More players than this play in the large mazes.
pub(super) const SMALL_SEATS: usize = 4;

/// The distance between tiles that no path joins.
pub(super) const UNREACHABLE: u8 = u8::MAX;

/// What a tile is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cell {
    /// Holds everyone.
    Wall,
    /// Open to everyone.
    Corridor,
    /// A corridor that slows ghosts.
    Tunnel,
    /// The way into the pen, for ghosts that leave it or come home.
    Door,
    /// Where ghosts wait.
    Pen,
}

impl Cell {
    pub(super) fn is_walkable(self) -> bool {
        matches!(self, Cell::Corridor | Cell::Tunnel)
    }
}

/// One maze, with its paths worked out. It is read from text with [`str::parse`].
pub struct Board {
    /// What players call it.
    pub name: String,
    /// The tiles down it.
    pub rows: u8,
    /// Where a level begins with a dot, small or large.
    pub dots: TileSet,
    /// Which of those dots are large.
    pub large_dots: TileSet,
    /// The pen's door.
    pub door: Tile,
    pub(super) start: Tile,
    cells: Vec<Cell>,
    exits: Vec<u8>,
    /// The steps between any two tiles, so that no tick ever searches for a path.
    distances: Vec<u8>,
}

impl Board {
    /// The maze of a level, counted from 1, for so many players.
    pub fn of_level(level: u8, seats: usize) -> &'static Board {
        static BOARDS: [OnceLock<Board>; SOURCES.len()] = [const { OnceLock::new() }; _];
        let number = Board::number(level, seats);
        let (file, text) = SOURCES[number];
        BOARDS[number]
            .get_or_init(|| text.parse().unwrap_or_else(|error| panic!("{file}: {error}")))
    }

    /// Which of all the mazes that is, from 0.
    pub fn number(level: u8, seats: usize) -> usize {
        let first = if seats > SMALL_SEATS { MAZES_OF_A_SIZE } else { 0 };
        first + usize::from(level.saturating_sub(1)) % MAZES_OF_A_SIZE
    }

    pub(super) fn new(name: &str, cells: Vec<Cell>, door: Tile, start: Tile) -> Board {
        let rows = (cells.len() / usize::from(COLUMNS)) as u8;
        let exits = |tile: Tile| {
            let open =
                |dir: &Dir| cells.get(tile.next(*dir).index()).is_some_and(|it| it.is_walkable());
            Dir::ALL.into_iter().filter(open).map(Dir::button).sum()
        };
        Board {
            name: name.to_owned(),
            rows,
            dots: TileSet::default(),
            large_dots: TileSet::default(),
            door,
            start,
            exits: Tile::all(rows).map(exits).collect(),
            distances: Tile::all(rows).flat_map(|tile| flood(&cells, tile)).collect(),
            cells,
        }
    }

    /// What `tile` is.
    pub fn cell(&self, tile: Tile) -> Cell {
        self.cells[tile.index()]
    }

    /// The middle of the pen, where eyes become a ghost again.
    pub(super) fn pen(&self) -> Tile {
        self.door.next(Dir::Down)
    }

    /// The corridor tile outside the door.
    pub(super) fn doorstep(&self) -> Tile {
        self.door.next(Dir::Up)
    }

    /// The ways from `tile` into a corridor, as button bits.
    pub(super) fn exits(&self, tile: Tile) -> u8 {
        self.exits[tile.index()]
    }

    pub(super) fn is_open(&self, tile: Tile, dir: Dir) -> bool {
        self.exits(tile) & dir.button() != 0
    }

    /// The ways on from `tile` for one who came in heading `dir` and may not turn round.
    pub(super) fn onward(&self, tile: Tile, dir: Dir) -> impl Iterator<Item = Dir> + Clone + use<> {
        Dir::among(self.exits(tile) & !dir.opposite().button())
    }

    /// The steps from `from` to every tile, by [`Tile::index`].
    pub(super) fn distances(&self, from: Tile) -> &[u8] {
        &self.distances[from.index() * self.cells.len()..][..self.cells.len()]
    }

    pub(super) fn distance(&self, from: Tile, to: Tile) -> u8 {
        self.distances(from)[to.index()]
    }

    /// The first step of a shortest path, through the door if need be. `None` on arrival.
    pub(super) fn toward(&self, from: Tile, to: Tile) -> Option<Dir> {
        let steps = self.distances(to);
        Dir::ALL.into_iter().find(|&dir| steps[from.next(dir).index()] < steps[from.index()])
    }

    /// The places where something can come in from the side, facing inwards.
    pub(super) fn mouths(&self) -> Vec<Body> {
        let edges = (0..self.rows).flat_map(|y| {
            [(Tile { x: 0, y }, Dir::Right), (Tile { x: COLUMNS - 1, y }, Dir::Left)]
        });
        let open = edges.filter(|&(tile, _)| self.cell(tile).is_walkable());
        open.map(|(tile, dir)| Body::at(tile, dir)).collect()
    }

    /// Whether `body` is on the line between two tiles that are `allowed`, and faces along it.
    pub(super) fn holds(&self, body: Body, allowed: impl Fn(Cell) -> bool) -> bool {
        let inside = (0..i32::from(COLUMNS) * TILE).contains(&body.x)
            && (0..=i32::from(self.rows - 1) * TILE).contains(&body.y);
        let sideways = if body.dir.delta().0 == 0 { body.x } else { body.y };
        inside
            && sideways % TILE == 0
            && [body, body.reversed()].iter().all(|end| allowed(self.cell(end.ahead().0)))
    }
}

fn flood(cells: &[Cell], from: Tile) -> Vec<u8> {
    let mut steps = vec![UNREACHABLE; cells.len()];
    let mut queue = VecDeque::from([(from, 0u8)]);
    while let Some((tile, distance)) = queue.pop_front() {
        if cells.get(tile.index()).is_some_and(|&it| it != Cell::Wall)
            && distance < steps[tile.index()]
        {
            steps[tile.index()] = distance;
            queue.extend(Dir::ALL.map(|dir| (tile.next(dir), distance + 1)));
        }
    }
    steps
}
