//! Every size, rate and timeout of a room.

/// The most characters in a name.
pub const NAME_CHARS: usize = 20;
/// The most characters in a chat line.
pub const CHAT_CHARS: usize = 200;
/// The most people who watch a full match.
pub const SPECTATORS: usize = 8;
/// The most people in a room.
pub const MEMBERS: usize = peercade_sim::MAX_SEATS as usize + SPECTATORS;
/// The most input delay that a host may choose, in ticks.
pub const INPUT_DELAY_TICKS: u8 = 8;
/// The most players at one screen.
pub const LOCAL_PLAYERS: u8 = peercade_sim::MAX_SEATS;
