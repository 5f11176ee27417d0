//! The ghosts: whom each aims at, and how it moves.

use serde::{Deserialize, Serialize};

use super::board::{Board, Cell};
use super::grid::{Body, COLUMNS, Dir, Tile};
use super::pace::SECOND;
use super::steering::Steering;
use crate::dice::Dice;

pub(super) const BLUE_SPEED: i32 = 63;
const TUNNEL_SPEED: i32 = 50;
const PEN_SPEED: i32 = 70;
/// The fastest that anything moves.
pub const EYES_SPEED: i32 = 200;
const REVIVE_TICKS: u16 = SECOND;
/// The shy ghost retreats when she is no more than this many tiles away.
const SHY_TILES: i32 = 8;

/// A column and a row, which may lie in a wall or outside the maze.
pub(super) type Aim = (i32, i32);

/// A ghost's way of chasing. The ghosts of a match go round this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Personality {
    Chaser,
    Ambusher,
    Flanker,
    Shy,
}

impl Personality {
    pub const ALL: [Personality; 4] =
        [Personality::Chaser, Personality::Ambusher, Personality::Flanker, Personality::Shy];

    pub fn corner(self, board: &Board) -> Aim {
        let (right, bottom) = (i32::from(COLUMNS) - 1, i32::from(board.rows) - 1);
        [(right, 0), (0, 0), (right, bottom), (0, bottom)][self as usize]
    }

    /// Where a ghost on `own` aims while it chases `her`, with the first ghost on `chaser`.
    pub fn aim(self, board: &Board, own: Tile, her: Body, chaser: Tile) -> Aim {
        let (tile, (dx, dy)) = (her.tile(), her.dir.delta());
        let ahead = |tiles: i32| (i32::from(tile.x) + dx * tiles, i32::from(tile.y) + dy * tiles);
        match self {
            Personality::Chaser => ahead(0),
            Personality::Ambusher => ahead(4),
            Personality::Flanker => {
                let (x, y) = ahead(2);
                (2 * x - i32::from(chaser.x), 2 * y - i32::from(chaser.y))
            }
            Personality::Shy if squared_gap(own, ahead(0)) > SHY_TILES * SHY_TILES => ahead(0),
            Personality::Shy => self.corner(board),
        }
    }
}

fn squared_gap(tile: Tile, (x, y): Aim) -> i32 {
    (i32::from(tile.x) - x).pow(2) + (i32::from(tile.y) - y).pow(2)
}

/// The way on from `tile` that ends nearest to `aim` as the crow flies.
pub(super) fn turn_toward(board: &Board, tile: Tile, heading: Dir, aim: Aim) -> Option<Dir> {
    board.onward(tile, heading).min_by_key(|&dir| squared_gap(tile.next(dir), aim))
}

/// What a ghost is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum GhostState {
    /// In the pen for this many more ticks.
    Waiting(u16),
    /// On its way out of the pen.
    Leaving,
    /// In the corridors.
    Roaming,
    /// Eaten, and on its way home.
    Eyes,
    /// Not in the maze, because its player is the heroine of a hunt.
    Away,
}

/// One ghost.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ghost {
    /// Where it is.
    pub body: Body,
    /// What it is doing.
    pub state: GhostState,
    /// Whether it can be eaten.
    pub blue: bool,
    /// Its own, so that a wrong guess about one ghost leaves the others' paths alone in a rollback.
    dice: Dice,
}

impl Ghost {
    pub(super) fn new(board: &Board, dice: Dice) -> Ghost {
        Ghost { body: Body::at(board.pen(), Dir::Up), state: GhostState::Away, blue: false, dice }
    }

    /// Puts it in the pen on `tile`, for about `ticks`.
    pub(super) fn queue(&mut self, tile: Tile, ticks: u16) {
        // Up to half a second of chance keeps one learnt route from winning every match.
        let dawdle = self.dice.below(u32::from(SECOND / 2)) as u16;
        self.body = Body::at(tile, Dir::Down);
        self.state = GhostState::Waiting(ticks + dawdle);
        self.blue = false;
    }

    /// Whether touching it matters.
    pub fn is_solid(&self) -> bool {
        matches!(self.state, GhostState::Leaving | GhostState::Roaming)
    }

    pub(super) fn is_dangerous(&self) -> bool {
        self.is_solid() && !self.blue
    }

    /// Moves for one tick. It roams by a player's `steering`, or else by `aim`.
    pub(super) fn step(
        &mut self,
        board: &Board,
        full_speed: i32,
        steering: Option<&mut Steering>,
        aim: impl Fn(Tile) -> Aim,
    ) {
        match self.state {
            GhostState::Away => {}
            GhostState::Waiting(0) => self.state = GhostState::Leaving,
            GhostState::Waiting(ticks) => self.state = GhostState::Waiting(ticks - 1),
            GhostState::Leaving => {
                if self.travel(board, board.doorstep(), PEN_SPEED) {
                    self.state = GhostState::Roaming;
                    // A player's ghost would otherwise stand facing the wall opposite the door.
                    self.body.dir = [Dir::Left, Dir::Right][self.dice.below(2) as usize];
                }
            }
            GhostState::Eyes => {
                if self.travel(board, board.pen(), EYES_SPEED) {
                    self.state = GhostState::Waiting(REVIVE_TICKS);
                }
            }
            GhostState::Roaming => {
                let usual = if self.blue { BLUE_SPEED } else { full_speed };
                let speed = speed_on(board, self.body.tile(), usual);
                match steering {
                    Some(steering) => steering.drive(&mut self.body, board, speed),
                    None if self.blue => self.body.advance(speed, |tile, heading| {
                        any_turn(board, tile, heading, &mut self.dice)
                    }),
                    None => self.body.advance(speed, |tile, heading| {
                        turn_toward(board, tile, heading, aim(tile))
                    }),
                }
            }
        }
    }

    /// Follows a shortest path, and says whether it has arrived.
    fn travel(&mut self, board: &Board, goal: Tile, speed: i32) -> bool {
        self.body.advance(speed, |tile, _| board.toward(tile, goal));
        self.body.is_at(goal)
    }
}

/// A ghost's speed on `tile`, given its `usual` one.
pub(super) fn speed_on(board: &Board, tile: Tile, usual: i32) -> i32 {
    if board.cell(tile) == Cell::Tunnel { TUNNEL_SPEED } else { usual }
}

/// One of the ways on from `tile`, by chance.
pub(super) fn any_turn(board: &Board, tile: Tile, heading: Dir, dice: &mut Dice) -> Option<Dir> {
    let mut ways = board.onward(tile, heading);
    let count = ways.clone().count() as u32;
    ways.nth(dice.below(count) as usize)
}
