//! The state of a match.

use peercade_sim::Seat;
use serde::{Deserialize, Serialize};

use super::board::Board;
use super::fruit::Fruit;
use super::ghost::Ghost;
use super::grid::{Body, TileSet};
use super::pace::{CROWD_SLOWDOWN, Pace, SECOND};
use super::phase::Phase;
use super::player::{Player, Role};
use super::settings::Mode;
use crate::absence::Absences;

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
    /// The ghosts, in the order of their personalities: chaser, ambusher, flanker, shy. With more
    /// than four seats there is one for each.
    pub ghosts: Vec<Ghost>,
    /// The level's two fruits, while they are in the maze.
    pub fruits: [Option<Fruit>; 2],
    /// The ticks until the ghosts stop being blue.
    pub blue_ticks: u16,
    /// The ghosts eaten since the last large dot.
    pub(super) feast: u8,
    /// How far the ghosts are into one round of scattering and chasing.
    pub(super) wave_ticks: u16,
    /// In a hunt, who has the heroine in the next round. In co-op, who has the first place in the
    /// row. At first it is drawn by lot.
    pub(super) next_heroine: Seat,
    pub(super) seed: u64,
    /// Whether the first heroine of a hunt has yet to be caught.
    pub is_first_run: bool,
    pub(super) absences: Absences,
    pub(super) version: u16,
}

impl Maze {
    /// The maze of this level.
    pub fn board(&self) -> &'static Board {
        Board::of_level(self.level, self.players.len())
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
        let (pace, extra_ghosts) = (Pace::of_level(self.level), self.ghosts.len() as u16 - 4);
        let slowdown = if self.mode == Mode::Coop { 0 } else { CROWD_SLOWDOWN };
        Pace {
            ghost_speed: pace.ghost_speed - slowdown * i32::from(extra_ghosts),
            // The last ghost is out as soon as the last of four would be.
            release_ticks: pace.release_ticks * 3 / (3 + extra_ghosts),
            ..pace
        }
    }

    pub(super) fn seats(&self) -> impl Iterator<Item = Seat> + Clone + use<> {
        Seat::all(self.players.len() as u8)
    }

    /// The seat that comes first wherever a tie must be broken. Version 1 favoured the first seat.
    pub(super) fn first_seat(&self) -> Seat {
        if self.version == 1 { Seat(0) } else { self.next_heroine }
    }

    /// Every seat, from [`Maze::first_seat`] round.
    pub(super) fn seats_in_order(&self) -> impl Iterator<Item = Seat> + Clone + use<> {
        let first = self.first_seat().0;
        (first..self.players.len() as u8).chain(0..first).map(Seat)
    }

    /// The ghost whose mirror image the flanker aims at. In a hunt that is the next seat's after the
    /// heroine's. Version 1 always took the first, even while it was out of the maze.
    pub(super) fn chaser(&self) -> usize {
        let is_first = self.version == 1 || self.mode == Mode::Coop;
        if is_first { 0 } else { (self.next_heroine.index() + 1) % self.players.len() }
    }

    /// How many more points a seat has than the best of the others.
    pub(super) fn lead(&self, seat: Seat) -> i32 {
        let score = |seat: Seat| self.players[seat.index()].score;
        let best = self.seats().filter(|&other| other != seat).map(score).max().unwrap_or(0);
        score(seat).wrapping_sub(best) as i32
    }

    pub(super) fn is_steered(&self, ghost: usize) -> bool {
        self.players.get(ghost).is_some_and(|player| player.role == Role::Haunting)
    }

    pub(super) fn heroines(&self) -> impl Iterator<Item = Body> {
        self.players.iter().filter(|player| player.is_running()).map(|player| player.body)
    }
}
