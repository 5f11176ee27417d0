//! Makes a board from a seed.

use super::board::{Board, Tile, obstacle_count};
use super::cast::Weapon;
use super::position::Pickup;
use crate::dice::Dice;

/// What a match opens with.
pub(super) struct Layout {
    pub board: Board,
    pub starts: [Tile; 2],
    pub pickups: [Pickup; 4],
}

impl Layout {
    pub fn draw(size: u8, dice: &mut Dice) -> Layout {
        let board = scatter_obstacles(size, dice);
        let mut spare: Vec<Tile> = board.free_tiles().collect();
        dice.shuffle(&mut spare);

        // Both start on one ring, so that the falling edge presses on both alike.
        let first = take_best(&mut spare, |tile| board.ring(tile) < board.rim().div_ceil(2));
        let second = take_best(&mut spare, |tile| {
            let too_near = u16::from(size - 1).saturating_sub(tile.distance(first));
            (too_near, board.ring(tile).abs_diff(board.ring(first)))
        });
        let mut starts = [first, second];
        dice.shuffle(&mut starts);

        // Each has a strong weapon and a weak one nearer to her than to her rival, at the same
        // number of moves, so that play decides a match and the deal does not.
        let counts = starts.map(|start| board.moves_from(start));
        let far = dice.between(2, 2 + i32::from(size / 10)) as u8;
        let pairs =
            [([Weapon::Sceptre, Weapon::Orb], far), ([Weapon::Sickle, Weapon::Thorn], far - 1)];
        let [[a, b], [c, d]] = pairs.map(|(mut weapons, moves)| {
            dice.shuffle(&mut weapons);
            [0, 1].map(|side| {
                let tile = take_best(&mut spare, |tile| {
                    (counts[side][tile].abs_diff(moves), counts[1 - side][tile] <= moves)
                });
                Pickup { tile, weapon: weapons[side] }
            })
        });
        Layout { board, starts, pickups: [a, b, c, d] }
    }
}

/// Places obstacles in a random order, skipping each that would cut the board in two.
fn scatter_obstacles(size: u8, dice: &mut Dice) -> Board {
    let mut board = Board::bare(size);
    let mut spare: Vec<Tile> = board.tiles().filter(|&tile| board.ring(tile) > 0).collect();
    dice.shuffle(&mut spare);
    for _ in 0..obstacle_count(size) {
        let harmless = |&tile: &Tile| board.with_obstacle(tile).is_connected_around(tile);
        // There always is one: the tile that is farthest from the heart leads to no other.
        if let Some(at) = spare.iter().position(harmless) {
            board = board.with_obstacle(spare.remove(at));
        }
    }
    board
}

/// Takes the first of the tiles with the least `fault`.
fn take_best<F: Ord>(spare: &mut Vec<Tile>, fault: impl Fn(Tile) -> F) -> Tile {
    let best = (0..spare.len()).min_by_key(|&at| fault(spare[at]));
    spare.remove(best.expect("the smallest board has eighty free tiles"))
}
