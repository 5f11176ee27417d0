//! What a player can do, and what comes of it.

use peercade_sim::{Command, Seat};
use serde::{Deserialize, Serialize};

use super::board::Tile;
use super::cast::Weapon;

/// One decision.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Act {
    /// Goes to this tile.
    Move(Tile),
    /// Stays, for want of any move.
    Pass,
    /// Takes the weapon underfoot, and leaves the one held.
    Swap,
    /// Leaves the weapon underfoot.
    Keep,
    /// Strikes the rival.
    Attack,
    /// Raises a ward.
    Defend,
}

impl Act {
    pub(super) fn to_command(self, counter: u8) -> Command {
        let (verb, tile) = match self {
            Act::Move(tile) => (0, tile),
            Act::Pass => (1, Tile::default()),
            Act::Swap => (2, Tile::default()),
            Act::Keep => (3, Tile::default()),
            Act::Attack => (4, Tile::default()),
            Act::Defend => (5, Tile::default()),
        };
        Command::new(counter, verb, [tile.x, tile.y])
    }

    pub(super) fn from_command(Command { verb, args: [x, y, ..], .. }: Command) -> Option<Act> {
        let acts =
            [Act::Move(Tile::new(x, y)), Act::Pass, Act::Swap, Act::Keep, Act::Attack, Act::Defend];
        acts.get(usize::from(verb)).copied()
    }
}

/// Something to show or sound.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Event {
    /// The seat went to this tile.
    Moved(Seat, Tile),
    /// The seat had no move.
    Passed(Seat),
    /// The seat took up this weapon.
    Swapped(Seat, Weapon),
    /// This ring of the board fell away.
    RingFell(u8),
    /// The seat stood on the ring that fell, and was blown to this tile.
    Blown(Seat, Tile),
    /// The seat landed beside her rival.
    FightBegan(Seat),
    /// An attack.
    Struck {
        /// The attacker.
        by: Seat,
        /// Its damage, after any ward.
        damage: u8,
        /// Whether a ward halved it.
        warded: bool,
        /// The life that it left.
        life_left: u8,
    },
    /// The seat raised a ward.
    Defended(Seat),
    /// The seat's clock ran out, and a default was played.
    TimedOut(Seat),
    /// The seat won.
    Won(Seat),
}
