//! What a tick of Maze reports.

use peercade_sim::Seat;
use serde::{Deserialize, Serialize};

use super::grid::Tile;

/// Something to show or sound.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Event {
    /// Everyone is in place, and play is about to begin.
    Ready,
    /// A seat ate the small dot on a tile.
    Dot(Seat, Tile),
    /// A seat ate the large dot on a tile.
    LargeDot(Seat, Tile),
    /// A blue ghost was eaten.
    GhostEaten {
        /// Who ate it.
        seat: Seat,
        /// Which ghost.
        ghost: u8,
        /// What it was worth.
        points: u32,
    },
    /// A fruit came in.
    FruitServed,
    /// A seat ate a fruit, for these points.
    FruitEaten(Seat, u32),
    /// A seat's heroine was caught, by a ghost or by the level's clock.
    Caught(Seat),
    /// In a hunt, a seat's own ghost made the catch.
    Catch(Seat),
    /// A seat won a life back.
    LifeWon(Seat),
    /// The last dot of the level is gone.
    Cleared,
}
