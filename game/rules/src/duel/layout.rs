//! Makes a board from a seed.

use peercade_sim::Seat;

use super::board::{Board, Tile, obstacle_count};
use super::cast::{Character, Weapon};
use super::fight::Duellist;
use super::position::{Phase, Pickup, Position};
use super::settings::Options;
use crate::dice::Dice;

/// The position that a game opens with.
pub(super) fn opening(chosen: &Options, dice: &mut Dice, version: u16) -> Position {
    // Version 1 tossed last, and so laid the weapons out with no regard to the toss.
    let opener = (version > 1).then(|| Seat(dice.below(2) as u8));
    let Layout { board, starts, pickups } = Layout::draw(chosen.size, dice, opener);
    let duellist =
        |seat: usize| Duellist::new(Character::BY_SEAT[seat][dice.below(3) as usize], starts[seat]);
    Position {
        board,
        duellists: [0, 1].map(duellist),
        pickups,
        variant: chosen.variant,
        phase: Phase::Moving,
        actor: opener.unwrap_or_else(|| Seat(dice.below(2) as u8)),
        turns: 0,
        next_fall_turn: (chosen.shrink_round - 1) * 2,
    }
}

struct Layout {
    board: Board,
    starts: [Tile; 2],
    pickups: [Pickup; 4],
}

impl Layout {
    fn draw(size: u8, dice: &mut Dice, opener: Option<Seat>) -> Layout {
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
        // number of moves, so that play decides a match and the deal does not. To make up for the
        // toss, its loser has the better strong one. That is a little too much, so she has the
        // worse weak one, and a move further off.
        let counts = starts.map(|start| board.moves_from(start));
        let far = match opener {
            // Near weapons suit the second to move a little, and far ones the first.
            Some(_) => {
                if dice.below(6) == 0 {
                    4
                } else {
                    2
                }
            }
            None => dice.between(2, 2 + i32::from(size / 10)) as u8,
        };
        let pairs = [
            ([Weapon::Sceptre, Weapon::Orb], [far, far]),
            ([Weapon::Sickle, Weapon::Thorn], [far - 1, far]),
        ];
        let [[a, b], [c, d]] = pairs.map(|(mut weapons, mut moves)| {
            let is_strong = weapons[0] == Weapon::Sceptre;
            match opener {
                Some(opener) => {
                    weapons.rotate_left(opener.index() ^ usize::from(is_strong));
                    moves.rotate_left(opener.index());
                }
                None => {
                    dice.shuffle(&mut weapons);
                    moves[1] = moves[0];
                }
            }
            [0, 1].map(|side| {
                let moves = moves[side];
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
