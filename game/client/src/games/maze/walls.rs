//! The walls of a maze as rounded, glowing outlines.

use std::collections::BTreeSet;

use peercade_rules::maze::{Board, COLUMNS, Cell, Tile};
use peercade_ui::{Color, Rect, Ui, Vec2, theme, vec2};

use super::look::{UNIT, centre};

/// From the centre of a wall's tile to its outline. Thin walls leave room for large figures.
const REACH: f32 = 0.24 * UNIT;
const LINE: f32 = 0.13 * UNIT;
/// By maze.
const COLORS: [u32; 4] = [0x8f7bff, 0x2fd6a0, 0x38bdf8, 0xff6fae];

/// A corner of the grid, or a step from one corner to the next.
type Point = (i32, i32);

/// One maze's walls, ready to draw.
pub struct Walls {
    /// Which maze.
    pub number: usize,
    fills: Vec<Rect>,
    outlines: Vec<Vec<Vec2>>,
    door: Vec2,
}

impl Walls {
    pub fn of_level(level: u8, seats: usize) -> Walls {
        let board = Board::of_level(level, seats);
        let is_wall = |(x, y): Point| {
            let inside = (0..COLUMNS.into()).contains(&x) && (0..board.rows.into()).contains(&y);
            inside && board.cell(Tile { x: x as u8, y: y as u8 }) == Cell::Wall
        };
        Walls {
            number: Board::number(level, seats),
            fills: fills(board.rows, is_wall),
            outlines: outlines(board.rows, is_wall),
            door: centre(board.door),
        }
    }

    pub fn color(&self) -> Color {
        Color::hex(COLORS[self.number % COLORS.len()])
    }

    /// Draws them, lit from 0 (as usual) to 1 (white).
    pub fn draw(&self, ui: &mut Ui, light: f32) {
        ui.keep(("walls", self.number, light.to_bits()), |ui| self.paint(ui, light));
    }

    fn paint(&self, ui: &mut Ui, light: f32) {
        let color = self.color().lighter(light);
        let fill = theme::GROUND.mix(color, 0.2 + 0.15 * light);
        self.fills.iter().for_each(|&rect| ui.rect(rect, fill));
        let post = vec2(UNIT - REACH - LINE, 0.0);
        ui.line(self.door - post, self.door + post, LINE, theme::TEXT.alpha(0.7));
        for outline in &self.outlines {
            ui.outline(outline, 3.2 * LINE, color.alpha(0.13));
            ui.outline(outline, LINE, color);
        }
    }
}

/// A rectangle for each run of wall along a row, and for each run that joins two rows.
fn fills(rows: u8, is_wall: impl Fn(Point) -> bool) -> Vec<Rect> {
    let middle = |x: i32, y: i32| (vec2(x as f32, y as f32) + 0.5) * UNIT;
    let columns: Vec<i32> = (0..COLUMNS.into()).collect();
    let mut fills = Vec::new();
    for (top, bottom) in (0..rows.into()).flat_map(|y| [(y, y), (y, y + 1)]) {
        for run in columns.split(|&x| !(is_wall((x, top)) && is_wall((x, bottom)))) {
            if let (Some(&first), Some(&last)) = (run.first(), run.last()) {
                let centres = Rect::between(middle(first, top), middle(last, bottom));
                fills.push(centres.inset(LINE / 2.0 - REACH));
            }
        }
    }
    fills
}

/// Walks round each block of wall, with the wall on the right hand.
fn outlines(rows: u8, is_wall: impl Fn(Point) -> bool) -> Vec<Vec<Vec2>> {
    let mut edges = BTreeSet::<(Point, Point)>::new();
    for (x, y) in
        Tile::all(rows).map(|tile| (tile.x.into(), tile.y.into())).filter(|&at| is_wall(at))
    {
        let sides = [
            ((x, y), (1, 0)),
            ((x + 1, y), (0, 1)),
            ((x + 1, y + 1), (-1, 0)),
            ((x, y + 1), (0, -1)),
        ];
        edges.extend(sides.into_iter().filter(|&(_, (dx, dy))| !is_wall((x + dy, y - dx))));
    }
    let mut outlines = Vec::new();
    while let Some(&((mut x, mut y), (mut dx, mut dy))) = edges.first() {
        let mut outline = Vec::new();
        loop {
            (x, y) = (x + dx, y + dy);
            let ways = [(-dy, dx), (dx, dy), (dy, -dx)];
            let Some(way) = ways.into_iter().find(|&way| edges.remove(&((x, y), way))) else {
                break;
            };
            if way != (dx, dy) {
                outline.extend(corner((x, y), (dx, dy), way));
            }
            (dx, dy) = way;
        }
        outlines.push(outline);
    }
    outlines
}

/// A quarter circle where the outline turns from `before` to `after`.
fn corner(at: Point, before: Point, after: Point) -> [Vec2; 5] {
    let [at, before, after] = [at, before, after].map(|(x, y)| vec2(x as f32, y as f32));
    let tip = at * UNIT + (before.perp() + after.perp()) * (UNIT / 2.0 - REACH);
    let hub = tip + (after - before) * REACH;
    [0.0, 22.5, 45.0, 67.5, 90.0_f32].map(|degrees| {
        let (sin, cos) = degrees.to_radians().sin_cos();
        hub + (before * sin - after * cos) * REACH
    })
}
