//! The sounds of Maze.

use peercade_ui::Wave::{Noise, Saw, Sine, Square, Triangle};
use peercade_ui::{Note, Sound};

pub const READY: Sound = Sound(&[
    Note::new(Square, 392.0, 0.12).gain(0.5),
    Note::new(Square, 523.3, 0.12).at(0.13).gain(0.5),
    Note::new(Square, 440.0, 0.12).at(0.26).gain(0.5),
    Note::new(Square, 587.3, 0.12).at(0.39).gain(0.5),
    Note::new(Square, 659.3, 0.12).at(0.65).gain(0.5),
    Note::new(Square, 784.0, 0.45).at(0.78).gain(0.5).vibrato(7.0, 0.01),
    Note::new(Triangle, 130.8, 0.36),
    Note::new(Triangle, 146.8, 0.36).at(0.39),
    Note::new(Triangle, 196.0, 0.45).at(0.78),
]);
pub const NIBBLE: Sound = Sound(&[Note::new(Triangle, 330.0, 0.075).slide(520.0).gain(0.6)]);
pub const LARGE_DOT: Sound = Sound(&[
    Note::new(Saw, 110.0, 0.35).slide(440.0).gain(0.6),
    Note::new(Sine, 880.0, 0.4).at(0.08).slide(1320.0).vibrato(22.0, 0.05).gain(0.5),
]);
pub const GULP: Sound = Sound(&[
    Note::new(Sine, 420.0, 0.08).slide(160.0),
    Note::new(Square, 330.0, 0.22).at(0.07).slide(1320.0).gain(0.55),
]);
pub const FRUIT_SERVED: Sound = Sound(&[
    Note::new(Sine, 1046.5, 0.14).gain(0.5),
    Note::new(Sine, 1318.5, 0.25).at(0.11).gain(0.5),
]);
pub const FRUIT_EATEN: Sound = Sound(&[
    Note::new(Noise, 3000.0, 0.06).gain(0.5),
    Note::new(Triangle, 659.3, 0.1).at(0.03),
    Note::new(Triangle, 987.8, 0.1).at(0.1),
    Note::new(Triangle, 1318.5, 0.25).at(0.17),
]);
pub const CAUGHT: Sound = Sound(&[
    Note::new(Noise, 500.0, 0.16),
    Note::new(Square, 620.0, 0.95).at(0.3).slide(110.0).vibrato(11.0, 0.09).held().gain(0.4),
    Note::new(Sine, 300.0, 0.12).at(1.33).slide(900.0),
]);
/// A friend elsewhere was caught, while play goes on.
pub const FRIEND_CAUGHT: Sound = Sound(&[Note::new(Triangle, 440.0, 0.35).slide(147.0).gain(0.7)]);
pub const CATCH: Sound = Sound(&[
    Note::new(Saw, 293.7, 0.1).gain(0.6),
    Note::new(Saw, 349.2, 0.1).at(0.09).gain(0.6),
    Note::new(Saw, 587.3, 0.35).at(0.18).vibrato(9.0, 0.03).gain(0.6),
]);
pub const LIFE_WON: Sound = Sound(&[
    Note::new(Sine, 1046.5, 0.2),
    Note::new(Sine, 1568.0, 0.2).at(0.12),
    Note::new(Sine, 1318.5, 0.2).at(0.24),
    Note::new(Sine, 2093.0, 0.5).at(0.36),
]);
pub const CLEARED: Sound = Sound(&[
    Note::new(Square, 523.3, 0.11).gain(0.5),
    Note::new(Square, 659.3, 0.11).at(0.1).gain(0.5),
    Note::new(Square, 784.0, 0.11).at(0.2).gain(0.5),
    Note::new(Square, 880.0, 0.2).at(0.3).gain(0.5),
    Note::new(Square, 784.0, 0.11).at(0.5).gain(0.5),
    Note::new(Square, 1046.5, 0.7).at(0.6).gain(0.5).vibrato(6.0, 0.01),
    Note::new(Triangle, 174.6, 0.55),
    Note::new(Triangle, 261.6, 0.7).at(0.6),
]);

/// Loops while the ghosts are blue, and the next while they flash.
pub const BLUE: Sound = Sound(&[
    Note::new(Triangle, 196.0, 0.15).slide(294.0).gain(0.4),
    Note::new(Triangle, 233.1, 0.15).at(0.15).slide(349.0).gain(0.4),
]);
pub const BLUE_ENDING: Sound = Sound(&[Note::new(Triangle, 466.2, 0.18).slide(311.0).gain(0.45)]);
/// Loops while eyes fly home.
pub const EYES: Sound = Sound(&[Note::new(Sine, 1400.0, 0.12).slide(1000.0).gain(0.15)]);
