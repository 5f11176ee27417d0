//! The state of a match.

use peercade_sim::Seat;
use serde::{Deserialize, Serialize};

use super::board::Board;
use super::fruit::Fruit;
use super::ghost::Ghost;
use super::grid::{Body, TileSet};
use super::pace::{Pace, SECOND};
use super::phase::Phase;
use super::player::{Player, Role};
use super::settings::Mode;

/// A match of Maze.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Maze {
    /// How the seats play together.
    pub mode: Mode,
    /// The level, from 1.
    pub level: u8,
    /// Whether play runs, or what it has stopped for.
    pub phase: Phase,
    /// The ticks of play left: in co-op for this level, in a hunt for the match.
    pub clock: u16,
    /// The steps taken so far.
    pub age: u32,
    /// The dots still to eat, small and large.
    pub dots: TileSet,
    /// The seats.
    pub players: Vec<Player>,
    /// The ghosts, in the order of their personalities: chaser, ambusher, flanker, shy.
    pub ghosts: [Ghost; 4],
    /// The level's two fruits, while they are in the maze.
    pub fruits: [Option<Fruit>; 2],
    /// The ticks until the ghosts stop being blue.
    pub blue_ticks: u16,
    /// The ghosts eaten since the last large dot.
    pub(super) feast: u8,
    /// How far the ghosts are into one round of scattering and chasing.
    pub(super) wave_ticks: u16,
    /// In a hunt, who has the heroine in the next round.
    pub(super) next_heroine: Seat,
    pub(super) seed: u64,
}

impl Maze {
    /// The maze of this level.
    pub fn board(&self) -> &'static Board {
        Board::of_level(self.level)
    }

    /// Whether the blue ghosts are about to turn back.
    pub fn is_flashing(&self) -> bool {
        (1..=(self.pace().blue_ticks / 2).min(2 * SECOND)).contains(&self.blue_ticks)
    }

    /// What a seat steers: its heroine, or in a hunt its ghost.
    pub fn body_of(&self, seat: Seat) -> Body {
        let player = &self.players[seat.index()];
        if player.role == Role::Haunting { self.ghosts[seat.index()].body } else { player.body }
    }

    pub(super) fn pace(&self) -> Pace {
        Pace::of_level(self.level)
    }

    pub(super) fn seats(&self) -> impl Iterator<Item = Seat> + Clone + use<> {
        Seat::all(self.players.len() as u8)
    }

    pub(super) fn is_steered(&self, ghost: usize) -> bool {
        self.players.get(ghost).is_some_and(|player| player.role == Role::Haunting)
    }

    pub(super) fn heroines(&self) -> impl Iterator<Item = Body> {
        self.players.iter().filter(|player| player.is_running()).map(|player| player.body)
    }
}
