//! The numbers that the rules fix.

/// How often a match steps.
pub const TICKS_PER_SECOND: u16 = 20;
/// How often in a turn troops may be moved.
pub const MOVES_PER_TURN: u8 = 3;
/// The most troops on one territory.
pub const MAX_TROOPS: u16 = 9999;
/// The turns that a player must begin on the hill to win, in a row or not.
pub const HILL_TURNS: u8 = 8;
/// The troops that [`PowerUp::Recruits`] brings.
pub const RECRUITS: u16 = 10;
/// The most orders in a round of simultaneous turns, or in a queue.
pub const MAX_ORDERS: usize = 15;
