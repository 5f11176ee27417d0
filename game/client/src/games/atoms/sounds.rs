//! The sounds of Atoms. Taking an electron glides down, and giving one glides up.

use peercade_rules::atoms::{Event, Weapon};
use peercade_ui::Wave::{Noise, Saw, Sine, Square, Triangle};
use peercade_ui::{Note, Sound, Ui};

const IONISER: Sound = Sound(&[Note::new(Saw, 1100.0, 0.09).slide(320.0).gain(0.35)]);
const ELECTRON_GUN: Sound = Sound(&[Note::new(Sine, 340.0, 0.1).slide(900.0).gain(0.55)]);
const EMPTY: Sound = Sound(&[Note::new(Noise, 2400.0, 0.025).gain(0.5)]);
const HIT: Sound = Sound(&[Note::new(Triangle, 523.0, 0.1).gain(0.8)]);
const DEFLECTED: Sound =
    Sound(&[Note::new(Square, 139.0, 0.13).gain(0.55), Note::new(Square, 196.0, 0.13).gain(0.4)]);
const NEUTRALISED: Sound = Sound(&[
    Note::new(Noise, 3000.0, 0.06).gain(0.3),
    Note::new(Sine, 784.0, 0.16).at(0.03),
    Note::new(Sine, 1047.0, 0.28).at(0.09).gain(0.8),
]);
const COMPOUND: Sound = Sound(&[
    Note::new(Triangle, 1319.0, 0.14).at(0.16).gain(0.6),
    Note::new(Triangle, 1568.0, 0.14).at(0.23).gain(0.6),
    Note::new(Triangle, 2093.0, 0.3).at(0.3).gain(0.5),
]);
const EMITTED: Sound = Sound(&[Note::new(Triangle, 240.0, 0.09).slide(150.0).gain(0.45)]);
const STRUCK: Sound = Sound(&[
    Note::new(Noise, 1800.0, 0.16).slide(500.0),
    Note::new(Square, 220.0, 0.2).slide(90.0).gain(0.6),
]);
const LANDED: Sound =
    Sound(&[Note::new(Noise, 420.0, 0.4).slide(120.0), Note::new(Sine, 110.0, 0.35).slide(45.0)]);
const CAUGHT: Sound = Sound(&[
    Note::new(Sine, 523.0, 0.4).vibrato(9.0, 0.01).gain(0.7),
    Note::new(Sine, 659.0, 0.4).at(0.07).gain(0.7),
    Note::new(Sine, 988.0, 0.45).at(0.14).gain(0.6),
]);
const SHATTERED: Sound = Sound(&[
    Note::new(Noise, 7000.0, 0.45).slide(2000.0).gain(0.8),
    Note::new(Sine, 2637.0, 0.12).at(0.05).gain(0.4),
    Note::new(Sine, 3520.0, 0.12).at(0.14).gain(0.3),
    Note::new(Saw, 330.0, 0.7).slide(55.0).gain(0.6),
]);
const REVIVED: Sound = Sound(&[Note::new(Triangle, 262.0, 0.5).slide(1047.0).vibrato(14.0, 0.04)]);
const INCOMING: Sound = Sound(&[Note::new(Square, 622.0, 0.16).slide(440.0).gain(0.25)]);
const LEVEL: Sound = Sound(&[
    Note::new(Square, 392.0, 0.1).gain(0.45),
    Note::new(Square, 523.0, 0.1).at(0.1).gain(0.45),
    Note::new(Square, 784.0, 0.3).at(0.2).gain(0.45),
]);

/// The steps of a pentatonic scale, so that rising pitches stay in tune with each other.
const SCALE: [f32; 4] = [1.0, 1.125, 1.25, 1.5];

/// Plays an event's sound. A higher `multiplier` rings higher.
pub fn play(ui: &mut Ui, event: &Event, multiplier: u8) {
    let step = |nth: u8| SCALE[usize::from(nth.saturating_sub(1)).min(SCALE.len() - 1)];
    let (sound, pitch) = match *event {
        Event::Fired { weapon: Weapon::Ioniser, .. } => (IONISER, 1.0),
        Event::Fired { weapon: Weapon::ElectronGun, .. } => (ELECTRON_GUN, 1.0),
        Event::Empty { .. } => (EMPTY, 1.0),
        Event::Hit { hits, .. } => (HIT, step(hits)),
        Event::Deflected { .. } => (DEFLECTED, 1.0),
        Event::Neutralised { compound, .. } => {
            if compound.is_some() {
                ui.play_pitched(COMPOUND, step(multiplier));
            }
            (NEUTRALISED, step(multiplier))
        }
        Event::Emitted { .. } => (EMITTED, 1.0),
        Event::Struck { .. } => (STRUCK, 1.0),
        Event::Landed(_) => (LANDED, 1.0),
        Event::Caught { .. } => (CAUGHT, 1.0),
        Event::Fell(_) => (SHATTERED, 1.0),
        Event::Revived(_) => (REVIVED, 1.0),
        Event::Sent { .. } => (INCOMING, 1.0),
        Event::Level(_) => (LEVEL, 1.0),
    };
    ui.play_pitched(sound, pitch);
}
