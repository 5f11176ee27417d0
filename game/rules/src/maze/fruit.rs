//! The fruit that wanders in twice a level.

use serde::{Deserialize, Serialize};

use super::board::Board;
use super::ghost::{any_turn, turn_toward};
use super::grid::Body;
use super::pace::SECOND;
use crate::dice::Dice;

const SPEED: i32 = 45;
const LIFE_TICKS: u16 = 14 * SECOND;
/// How much of a level's dots is eaten when each fruit comes, in percent.
pub(super) const DUE_PERCENT: [u32; 2] = [30, 70];

/// A fruit in the maze.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fruit {
    /// Where it is.
    pub body: Body,
    /// The ticks until it is gone.
    pub ticks_left: u16,
    dice: Dice,
}

impl Fruit {
    /// A fruit at the mouth of a tunnel.
    pub(super) fn enter(board: &Board, mut dice: Dice) -> Option<Fruit> {
        let body = *dice.pick(&board.mouths())?;
        Some(Fruit { body, ticks_left: LIFE_TICKS, dice })
    }

    /// Moves for one tick, mostly towards the middle, and says whether it is still there.
    pub(super) fn step(&mut self, board: &Board) -> bool {
        let middle = (board.door.x.into(), board.door.y.into());
        self.body.advance(SPEED, |tile, heading| match self.dice.below(2) {
            0 => any_turn(board, tile, heading, &mut self.dice),
            _ => turn_toward(board, tile, heading, middle),
        });
        self.ticks_left = self.ticks_left.saturating_sub(1);
        self.ticks_left > 0
    }
}
