//! The sounds of the screens around the games.

use peercade_ui::{Note, Sound, Wave};

const fn bell(hz: f32, start: f32) -> Note {
    Note::new(Wave::Sine, hz, 0.35).at(start).gain(0.7)
}

const fn horn(hz: f32, start: f32, seconds: f32) -> Note {
    Note::new(Wave::Square, hz, seconds).at(start).gain(0.7)
}

/// The others wait for this player.
pub const YOUR_TURN: Sound = Sound(&[bell(784.0, 0.0), bell(1175.0, 0.11)]);
/// A line was added to the chat.
pub const CHAT: Sound = Sound(&[Note::new(Wave::Sine, 620.0, 0.1).slide(990.0).gain(0.6)]);
/// Somebody has reacted.
pub const REACTION: Sound = Sound(&[Note::new(Wave::Sine, 440.0, 0.07).slide(1320.0).gain(0.4)]);
/// Somebody came into the room.
pub const ARRIVAL: Sound = Sound(&[bell(523.0, 0.0), bell(659.0, 0.08), bell(784.0, 0.16)]);
/// One second of a countdown.
pub const COUNT: Sound = Sound(&[horn(440.0, 0.0, 0.14)]);
/// Its end.
pub const GO: Sound = Sound(&[horn(880.0, 0.0, 0.4)]);
/// The match was won.
pub const VICTORY: Sound = Sound(&[
    horn(523.0, 0.0, 0.13),
    horn(659.0, 0.13, 0.13),
    horn(784.0, 0.26, 0.13),
    horn(1047.0, 0.39, 0.26),
    horn(880.0, 0.65, 0.13),
    horn(1047.0, 0.78, 0.9).vibrato(6.0, 0.008),
    Note::new(Wave::Triangle, 262.0, 1.0).at(0.78),
    Note::new(Wave::Triangle, 659.0, 0.9).at(0.78).gain(0.6),
]);
/// The match ended otherwise.
pub const GAME_OVER: Sound = Sound(&[
    Note::new(Wave::Triangle, 523.0, 0.25),
    Note::new(Wave::Triangle, 466.0, 0.25).at(0.22),
    Note::new(Wave::Triangle, 415.0, 0.25).at(0.44),
    Note::new(Wave::Triangle, 392.0, 0.9).at(0.66).vibrato(5.0, 0.012),
    Note::new(Wave::Triangle, 196.0, 0.9).at(0.66),
]);
