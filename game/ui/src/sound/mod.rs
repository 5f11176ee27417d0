//! Sounds, written as notes and synthesised.

mod melody;
mod mixer;

use std::f32::consts::TAU;

pub use melody::Melody;
pub use mixer::{Mixer, Stream};

/// Samples in a second.
pub const SAMPLE_RATE: u32 = 44_100;

/// A widget was selected, or a clock ticks.
pub const TICK: Sound = Sound(&[Note::new(Wave::Triangle, 880.0, 0.03).gain(0.4)]);
/// A button was pressed.
pub const CLICK: Sound = Sound(&[Note::new(Wave::Triangle, 520.0, 0.07).slide(780.0).gain(0.7)]);
/// Something cannot be done.
pub const REFUSE: Sound = Sound(&[
    Note::new(Wave::Square, 196.0, 0.08).gain(0.5),
    Note::new(Wave::Square, 147.0, 0.14).at(0.09).gain(0.5),
]);

/// The timbre of a note.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wave {
    /// Pure, like a bell or a bubble.
    Sine,
    /// Soft, like a flute.
    Triangle,
    /// Hollow, like an old console.
    Square,
    /// Bright, like brass or a laser.
    Saw,
    /// A hiss at thousands of hertz, and a rumble at hundreds.
    Noise,
}

/// One tone, which dies away over its length.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Note {
    wave: Wave,
    from_hz: f32,
    to_hz: f32,
    start: f32,
    seconds: f32,
    gain: f32,
    held: bool,
    vibrato: (f32, f32),
}

/// Notes that play together or in turn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sound(pub &'static [Note]);

impl Note {
    /// A tone at the start of its sound.
    pub const fn new(wave: Wave, hz: f32, seconds: f32) -> Note {
        Note {
            wave,
            from_hz: hz,
            to_hz: hz,
            start: 0.0,
            seconds,
            gain: 1.0,
            held: false,
            vibrato: (0.0, 0.0),
        }
    }

    /// Starting this many seconds into its sound.
    pub const fn at(self, start: f32) -> Note {
        Note { start, ..self }
    }

    /// Gliding to this pitch.
    pub const fn slide(self, to_hz: f32) -> Note {
        Note { to_hz, ..self }
    }

    /// Quieter; 1 is as loud as an effect should be.
    pub const fn gain(self, gain: f32) -> Note {
        Note { gain, ..self }
    }

    /// Level to its end, as a siren is.
    pub const fn held(self) -> Note {
        Note { held: true, ..self }
    }

    /// Wavering `hz` times a second, by this share of its pitch.
    pub const fn vibrato(self, hz: f32, depth: f32) -> Note {
        Note { vibrato: (hz, depth), ..self }
    }

    /// Its sound, from its own start.
    fn samples(self) -> impl Iterator<Item = f32> + Send {
        const RAMP_SECONDS: f32 = 0.004;
        let (mut cycles, mut smoothed) = (0.0_f32, 0.0);
        let sample = move |index| {
            let time = index as f32 / SAMPLE_RATE as f32;
            let progress = time / self.seconds;
            let waver = 1.0 + self.vibrato.1 * triangle((time * self.vibrato.0 + 0.75).fract());
            cycles += crate::lerp(self.from_hz, self.to_hz, progress) * waver / SAMPLE_RATE as f32;
            let phase = cycles.fract();
            let raw = match self.wave {
                Wave::Sine => (phase * TAU).sin(),
                Wave::Triangle => triangle(phase),
                Wave::Square => 0.5_f32.copysign(0.5 - phase),
                Wave::Saw => 1.2 * (phase - 0.5),
                Wave::Noise => 1.6 * (crate::noise((cycles * 2.0) as u32) - 0.5),
            };
            // A gentle low-pass filter takes the edge off squares and saws.
            smoothed += (raw - smoothed) * 0.45;
            let ramp = (time.min(self.seconds - time) / RAMP_SECONDS).min(1.0);
            let decay = if self.held { 1.0 } else { (1.0 - progress) * (1.0 - 0.5 * progress) };
            smoothed * ramp * decay * self.gain * 0.3
        };
        (0..count(self.seconds)).map(sample)
    }
}

fn triangle(phase: f32) -> f32 {
    4.0 * (phase - 0.5).abs() - 1.0
}

fn count(seconds: f32) -> usize {
    (seconds * SAMPLE_RATE as f32) as usize
}

/// The notes as one channel of samples from -1 to 1.
pub(crate) fn synthesise(notes: &[Note]) -> Vec<f32> {
    let seconds = notes.iter().map(|note| note.start + note.seconds).fold(0.0, f32::max);
    Melody::new(notes.to_vec(), seconds).take(count(seconds)).collect()
}
