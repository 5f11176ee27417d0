//! Duel's sounds.

use peercade_ui::Wave::{Noise, Saw, Sine, Square, Triangle};
use peercade_ui::{Note, Sound};

pub const YOUR_TURN: Sound = Sound(&[
    Note::new(Sine, 784.0, 0.16).at(0.35).gain(0.4),
    Note::new(Sine, 1047.0, 0.3).at(0.44).gain(0.4),
]);
pub const HOP: Sound = Sound(&[
    Note::new(Triangle, 330.0, 0.16).slide(660.0).gain(0.6),
    Note::new(Sine, 150.0, 0.08).slide(80.0).at(0.3),
]);
pub const SWAP: Sound = Sound(&[
    Note::new(Triangle, 659.0, 0.12),
    Note::new(Triangle, 831.0, 0.12).at(0.07),
    Note::new(Triangle, 988.0, 0.12).at(0.14),
    Note::new(Sine, 1319.0, 0.45).at(0.21).vibrato(9.0, 0.01),
]);
pub const FIGHT: Sound = Sound(&[
    Note::new(Saw, 220.0, 0.12).gain(0.7),
    Note::new(Saw, 220.0, 0.12).at(0.13).gain(0.7),
    Note::new(Saw, 330.0, 0.55).at(0.26).gain(0.7),
    Note::new(Saw, 440.0, 0.55).at(0.26).gain(0.5),
    Note::new(Noise, 6000.0, 0.45).at(0.26).gain(0.3),
]);
pub const CAST: Sound = Sound(&[
    Note::new(Saw, 300.0, 0.26).slide(1400.0).vibrato(30.0, 0.05).gain(0.45),
    Note::new(Noise, 2000.0, 0.26).slide(7000.0).gain(0.2),
]);
pub const HIT: Sound = Sound(&[
    Note::new(Noise, 2200.0, 0.22).slide(300.0),
    Note::new(Square, 160.0, 0.2).slide(50.0).gain(0.8),
]);
pub const PARRY: Sound = Sound(&[
    Note::new(Noise, 5000.0, 0.07).gain(0.6),
    Note::new(Sine, 1245.0, 0.35).gain(0.6),
    Note::new(Sine, 1865.0, 0.25).gain(0.4),
    Note::new(Square, 140.0, 0.1).slide(70.0).gain(0.5),
]);
pub const WARD: Sound = Sound(&[
    Note::new(Sine, 262.0, 0.4).slide(523.0).vibrato(12.0, 0.02),
    Note::new(Sine, 392.0, 0.4).slide(784.0).at(0.05).gain(0.5),
]);
pub const CRUMBLE: Sound = Sound(&[
    Note::new(Noise, 1500.0, 0.15).gain(0.7),
    Note::new(Noise, 420.0, 1.1).slide(90.0),
    Note::new(Sine, 70.0, 0.9).slide(38.0),
]);
