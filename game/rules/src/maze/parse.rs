//! Reading a maze from text. `docs/maze.md` describes the format.

use std::str::FromStr;

use super::board::{Board, Cell, UNREACHABLE};
use super::grid::{COLUMNS, Dir, ROWS, SMALL_ROWS, Tile};

const HEADING: &str = "maze 1:";

/// What a maze of one size must have, to hold as many as play in it.
struct Size {
    rows: u8,
    /// How far the row of heroines reaches to each side of the start.
    start_reach: u8,
    /// The pen and what surrounds it, with the door's column in the middle.
    pen: [&'static str; 3],
}

const SIZES: [Size; 2] = [
    Size { rows: SMALL_ROWS, start_reach: 3, pen: ["###-###", "#PPPPP#", "#######"] },
    Size {
        rows: ROWS,
        start_reach: 7,
        pen: ["#######-#######", "#PPPPPPPPPPPPP#", "###############"],
    },
];

/// What is wrong with a maze's text, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {fault}")]
pub struct MazeError {
    line: usize,
    fault: Fault,
}

/// Columns count from 1, as in an editor.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
enum Fault {
    #[error("the first line must be `{HEADING} ` and the maze's name")]
    Heading,
    #[error("the maze has {0} rows, not {SMALL_ROWS} or {ROWS}")]
    Rows(usize),
    #[error("the row has {0} tiles, not {COLUMNS}")]
    Ragged(usize),
    #[error("{0:?} in column {1} is not one of `#.o =-PS`")]
    Symbol(char, u8),
    #[error("the maze has no {0}")]
    Missing(&'static str),
    #[error("column {1} has a second {0}")]
    Second(&'static str, u8),
    #[error("the pen must be {0} `P` in a row, walled in, with one `-` between it and a corridor")]
    Pen(usize),
    #[error("the start needs {0} corridor tiles on each side")]
    Cramped(u8),
    #[error("column {0} opens the edge; only a tunnel may, with `=` on both sides")]
    Edge(u8),
    #[error("the {0} in column {1} cannot be reached from the start")]
    Unreachable(&'static str, u8),
    #[error("column {0} is a dead end, where a ghost would be stuck")]
    DeadEnd(u8),
    #[error("the corridor is two tiles wide at column {0}")]
    Wide(u8),
}

impl Fault {
    fn at(self, tile: Tile) -> MazeError {
        MazeError { line: usize::from(tile.y) + 2, fault: self }
    }

    /// A fault of the whole maze is reported on its heading.
    fn overall(self) -> MazeError {
        MazeError { line: 1, fault: self }
    }
}

/// The symbols of a maze of the right size.
struct Symbols(Vec<char>, &'static Size);

impl Symbols {
    fn read(rows: &[&str]) -> Result<Symbols, MazeError> {
        let size = SIZES.iter().find(|size| usize::from(size.rows) == rows.len());
        let size = size.ok_or(Fault::Rows(rows.len()).overall())?;
        for (y, row) in (0..).zip(rows) {
            let length = row.chars().count();
            if length != usize::from(COLUMNS) {
                return Err(Fault::Ragged(length).at(Tile { x: 0, y }));
            }
        }
        Ok(Symbols(rows.iter().flat_map(|row| row.chars()).collect(), size))
    }

    fn cell(&self, tile: Tile) -> Result<Cell, MazeError> {
        match self.0[tile.index()] {
            '#' => Ok(Cell::Wall),
            '.' | 'o' | ' ' | 'S' => Ok(Cell::Corridor),
            '=' => Ok(Cell::Tunnel),
            '-' => Ok(Cell::Door),
            'P' => Ok(Cell::Pen),
            other => Err(Fault::Symbol(other, tile.x + 1).at(tile)),
        }
    }

    fn find(&self, symbols: &str) -> impl Iterator<Item = Tile> {
        Tile::all(self.1.rows).filter(move |tile| symbols.contains(self.0[tile.index()]))
    }

    fn first(&self, symbols: &str, what: &'static str) -> Result<Tile, MazeError> {
        self.find(symbols).next().ok_or(Fault::Missing(what).overall())
    }

    fn only(&self, symbol: &str, what: &'static str) -> Result<Tile, MazeError> {
        match self.find(symbol).nth(1) {
            Some(second) => Err(Fault::Second(what, second.x + 1).at(second)),
            None => self.first(symbol, what),
        }
    }

    /// Whether `picture` is drawn with the middle of its first row on `tile`.
    fn shows(&self, picture: &[&str], tile: Tile) -> bool {
        (usize::from(tile.y)..).zip(picture).all(|(y, wanted)| {
            let row = self.0.chunks(COLUMNS.into()).nth(y);
            let left = usize::from(tile.x).checked_sub(wanted.len() / 2);
            let found = row.zip(left).and_then(|(row, left)| row.get(left..left + wanted.len()));
            found.is_some_and(|found| found.iter().copied().eq(wanted.chars()))
        })
    }
}

impl FromStr for Board {
    type Err = MazeError;

    fn from_str(text: &str) -> Result<Board, MazeError> {
        let mut lines = text.trim_start_matches('\u{feff}').trim_end().lines().map(str::trim_end);
        let name = lines.next().and_then(|line| line.strip_prefix(HEADING)).map(str::trim);
        let name = name.filter(|name| !name.is_empty()).ok_or(Fault::Heading.overall())?;
        let symbols = Symbols::read(&lines.collect::<Vec<_>>())?;
        let &Size { rows, start_reach, pen } = symbols.1;
        let cells = Tile::all(rows).map(|tile| symbols.cell(tile)).collect::<Result<_, _>>()?;
        symbols.first("P", "pen")?;
        symbols.first(".o", "dot")?;
        symbols.first("=", "tunnel")?;
        let (door, start) = (symbols.only("-", "door")?, symbols.only("S", "start")?);

        let mut board = Board::new(name, cells, door, start);
        board.dots = symbols.find(".o").collect();
        board.large_dots = symbols.find("o").collect();
        let pen_tiles = pen[1].matches('P').count();
        let lone_pen = symbols.find("P").count() == pen_tiles;
        if !(symbols.shows(&pen, door) && lone_pen && board.is_open(door, Dir::Up)) {
            return Err(Fault::Pen(pen_tiles).at(door));
        }
        if ![Dir::Left, Dir::Right].into_iter().all(|dir| has_room(&board, dir, start_reach)) {
            return Err(Fault::Cramped(start_reach).at(start));
        }
        let mut corridors = Tile::all(rows).filter(|&tile| board.cell(tile).is_walkable());
        corridors.try_for_each(|tile| check_corridor(&board, tile).map_err(|f| f.at(tile)))?;
        Ok(board)
    }
}

fn has_room(board: &Board, dir: Dir, reach: u8) -> bool {
    let step =
        |tile: Tile, _| Some(tile.next(dir)).filter(|&next| board.cell(next) == Cell::Corridor);
    (0..reach).try_fold(board.start, step).is_some()
}

fn check_corridor(board: &Board, tile: Tile) -> Result<(), Fault> {
    let column = tile.x + 1;
    let is_tunnel = |x| board.cell(Tile { x, ..tile }) == Cell::Tunnel;
    let on_side = tile.x == 0 || tile.x == COLUMNS - 1;
    let right = tile.next(Dir::Right);
    if tile.y == 0
        || tile.y == board.rows - 1
        || on_side && !(is_tunnel(0) && is_tunnel(COLUMNS - 1))
    {
        Err(Fault::Edge(column))
    } else if board.distance(board.start, tile) == UNREACHABLE {
        Err(Fault::Unreachable(if board.dots.contains(tile) { "dot" } else { "corridor" }, column))
    } else if board.exits(tile).count_ones() < 2 {
        Err(Fault::DeadEnd(column))
    } else if board.is_open(tile, Dir::Right)
        && board.is_open(tile, Dir::Down)
        && board.is_open(right, Dir::Down)
    {
        Err(Fault::Wide(column))
    } else {
        Ok(())
    }
}
