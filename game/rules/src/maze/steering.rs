//! From a player's buttons to turns, forgiving those pressed a little early or late.

use serde::{Deserialize, Serialize};

use super::board::Board;
use super::grid::{Body, Dir};

/// How long a turn is remembered after its button is let go: 200 ms.
pub(super) const MEMORY_TICKS: u8 = 12;
/// How far past an opening a fresh press still takes it: 50 ms at the first level's speed.
const LATE_TURN: i32 = 300;

/// What a player is asking for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Steering {
    /// The turn to take at the next chance.
    pub next_turn: Option<Dir>,
    /// The ticks since that turn's button was last down.
    age: u8,
    held: u8,
    fresh: bool,
    /// Whether it went straight over the last centre. Only then is a late turn there forgiven,
    /// or buttons that land late could pull it back to one crossing again and again.
    overshot: bool,
}

impl Steering {
    /// Takes one tick's buttons. The newest press wins.
    pub(super) fn read(&mut self, buttons: u8, facing: Dir) {
        let pressed = Dir::among(buttons & !self.held).min_by_key(|&dir| dir == facing);
        self.held = buttons;
        self.fresh = pressed.is_some();
        let remembered = self
            .next_turn
            .filter(|&turn| turn != facing && (self.is_held(turn) || self.age < MEMORY_TICKS));
        // An older button that is still down comes next, unless it would fight the newer one.
        let fights = |dir| dir == facing.opposite() && self.is_held(facing);
        let older = Dir::among(buttons).find(|&dir| dir != facing && !fights(dir));
        self.next_turn = pressed.or(remembered).or(older);
        self.age = match self.next_turn {
            Some(turn) if !self.is_held(turn) => self.age + 1,
            _ => 0,
        };
    }

    /// Moves `body` for one tick.
    pub(super) fn drive(&mut self, body: &mut Body, board: &Board, speed: i32) {
        let past = body.past_centre();
        if let Some(turn) = self.next_turn.filter(|&turn| past > 0 && turn != body.dir) {
            let just_missed = self.fresh && self.overshot && past <= LATE_TURN;
            if turn == body.dir.opposite() {
                (body.dir, self.overshot) = (turn, false);
            } else if just_missed && board.is_open(body.tile(), turn) {
                *body = Body::at(body.tile(), body.dir);
            }
        }
        body.advance(speed, |tile, heading| {
            let way =
                self.next_turn.into_iter().chain([heading]).find(|&dir| board.is_open(tile, dir));
            self.overshot = way == Some(heading);
            way
        });
    }

    fn is_held(&self, dir: Dir) -> bool {
        self.held & dir.button() != 0
    }
}
