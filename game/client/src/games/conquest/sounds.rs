//! Drums, steel and brass.

use peercade_ui::Wave::{Noise, Saw, Sine, Square, Triangle};
use peercade_ui::{Note, Sound};

const fn drum(at: f32) -> Note {
    Note::new(Sine, 150.0, 0.11).slide(60.0).at(at)
}

const fn horn(hz: f32, at: f32, seconds: f32) -> Note {
    Note::new(Saw, hz, seconds).at(at).gain(0.55).vibrato(6.0, 0.004)
}

pub const PICK: Sound = Sound(&[Note::new(Triangle, 392.0, 0.06).slide(523.0).gain(0.6)]);
pub const PLANNED: Sound =
    Sound(&[Note::new(Triangle, 523.0, 0.05).gain(0.6), drum(0.05).gain(0.5)]);
pub const MARCH: Sound = Sound(&[drum(0.0).gain(0.7), drum(0.09).gain(0.5), drum(0.18).gain(0.7)]);
pub const TAKEN: Sound = Sound(&[
    drum(0.0),
    Note::new(Noise, 5200.0, 0.09).gain(0.5),
    Note::new(Triangle, 587.0, 0.1).at(0.05).gain(0.7),
    Note::new(Triangle, 880.0, 0.2).at(0.13).gain(0.7),
]);
pub const REPELLED: Sound = Sound(&[
    Note::new(Noise, 3800.0, 0.07).gain(0.6),
    Note::new(Square, 1245.0, 0.12).gain(0.2),
    Note::new(Triangle, 233.0, 0.22).slide(156.0).at(0.05).gain(0.8),
]);
/// One of the listener's own territories falls.
pub const LOST: Sound = Sound(&[
    drum(0.0),
    Note::new(Noise, 700.0, 0.2).gain(0.6),
    Note::new(Saw, 196.0, 0.25).slide(131.0).at(0.04).gain(0.45),
]);
pub const YOUR_TURN: Sound =
    Sound(&[drum(0.0), horn(392.0, 0.0, 0.14), horn(523.0, 0.14, 0.14), horn(784.0, 0.28, 0.45)]);
pub const NEXT_TURN: Sound = Sound(&[drum(0.0).gain(0.5)]);
pub const TREASURE: Sound = Sound(&[
    Note::new(Sine, 1047.0, 0.12).at(0.25).gain(0.6),
    Note::new(Sine, 1319.0, 0.12).at(0.33).gain(0.6),
    Note::new(Sine, 2093.0, 0.3).at(0.41).gain(0.5),
]);
pub const BOULDER: Sound =
    Sound(&[Note::new(Noise, 420.0, 0.45).slide(120.0), Note::new(Sine, 110.0, 0.35).slide(40.0)]);
pub const BLESSING: Sound = Sound(&[
    Note::new(Triangle, 523.0, 0.35).slide(1047.0).gain(0.6),
    Note::new(Sine, 1568.0, 0.3).at(0.15).gain(0.4),
]);
pub const FALLEN: Sound =
    Sound(&[horn(294.0, 0.3, 0.25), horn(233.0, 0.55, 0.25), horn(147.0, 0.8, 0.7), drum(0.8)]);
