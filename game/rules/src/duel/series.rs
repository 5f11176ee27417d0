//! A best of three.

use peercade_sim::Seat;
use serde::{Deserialize, Serialize};

use super::position::Position;

/// The games that win it.
pub const GAMES_TO_WIN: u8 = 2;

/// How a best of three stands.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Series {
    /// The games that each seat has won.
    pub wins: [u8; 2],
    /// How each game still to come opens, the next one last.
    pub(super) openings: Vec<Position>,
}

impl Series {
    /// The second game is the `first` with the sides swapped.
    pub(super) fn new(first: Position, decider: Position) -> Series {
        Series { wins: [0; 2], openings: vec![decider, first.with_sides_swapped()] }
    }

    /// The game that is being played, from 1.
    pub fn game(&self) -> u8 {
        3 - self.openings.len() as u8
    }

    pub(super) fn winner(&self) -> Option<Seat> {
        Seat::all(2).find(|seat| self.wins[seat.index()] >= GAMES_TO_WIN)
    }

    /// `is_between_games` says whether the present game has been won.
    pub(super) fn check(&self, is_between_games: bool) -> Result<(), &'static str> {
        let decided = self.wins.iter().map(|&wins| usize::from(wins)).sum::<usize>();
        let fits = match self.winner() {
            Some(_) => is_between_games,
            None => decided + self.openings.len() == 2 + usize::from(is_between_games),
        };
        (fits && self.openings.len() < 3).then_some(()).ok_or("games that do not add up to three")
    }
}
