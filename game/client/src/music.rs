//! Three short tunes.

use peercade_sim::Game;
use peercade_ui::sound::{Melody, Mixer};
use peercade_ui::{Note, Wave};

/// Eighth notes in a bar.
const STEPS: usize = 8;

/// One of the tunes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Track {
    /// For the menus.
    Menu,
    /// For games of turns.
    Thinking,
    /// For games against the clock.
    Action,
}

struct Tune {
    beats_per_minute: f32,
    lead: Wave,
    drums: bool,
    gain: f32,
    /// Each bar's chord from its root up, and its melody. `-` holds a note and `.` rests.
    bars: &'static [(&'static str, &'static str)],
}

const MENU: Tune = Tune {
    beats_per_minute: 104.0,
    lead: Wave::Triangle,
    drums: true,
    gain: 0.6,
    bars: &[
        ("F3 A3 C4", "A4 - C5 E5 - - C5 ."),
        ("G3 B3 D4", "D5 - - B4 G4 - A4 B4"),
        ("E3 G3 B3", "B4 - E5 G5 - - E5 D5"),
        ("A3 C4 E4", "C5 - - A4 - - . ."),
        ("D3 F3 A3", "F4 A4 D5 F5 - E5 D5 ."),
        ("G3 B3 D4", "D5 - B4 D5 G5 - F5 -"),
        ("C3 E3 G3", "E5 - - C5 - G4 A4 C5"),
        ("C3 E3 G3", "C5 - - - . . . ."),
        ("F3 A3 C4", ". . A5 - G5 E5 - C5"),
        ("G3 B3 D4", "D5 - - - . . B4 D5"),
        ("E3 G3 B3", "E5 - G5 - B4 - D5 -"),
        ("A3 C4 E4", "C5 B4 A4 - - - . ."),
        ("D3 F3 A3", ". . . . . . . ."),
        ("G3 B3 D4", ". . . . . . G4 G4"),
    ],
};

const THINKING: Tune = Tune {
    beats_per_minute: 76.0,
    lead: Wave::Sine,
    drums: false,
    gain: 0.45,
    bars: &[
        ("D3 F3 A3", "A4 - - - D5 - E5 -"),
        ("F3 A3 C4", "F5 - - C5 - - . ."),
        ("C3 E3 G3", "E5 - D5 - G4 - - -"),
        ("G3 B3 D4", "B4 - - - . . . ."),
        ("D3 F3 A3", ". . . . . . . ."),
        ("F3 A3 C4", ". . A4 - C5 - F5 -"),
        ("G3 B3 D4", "G5 - - D5 - - B4 -"),
        ("A3 C4 E4", "A4 - - - - - . ."),
    ],
};

const ACTION: Tune = Tune {
    beats_per_minute: 136.0,
    lead: Wave::Square,
    drums: true,
    gain: 0.32,
    bars: &[
        ("E3 G3 B3", ". . . . . . . ."),
        ("E3 G3 B3", ". . . . . . . ."),
        ("C3 E3 G3", ". . . . . . . ."),
        ("D3 G3 A3", ". . . . . . A4 B4"),
        ("E3 G3 B3", "E5 . B4 . G4 A4 B4 ."),
        ("E3 G3 B3", "D5 E5 . G5 . E5 D5 B4"),
        ("C3 E3 G3", "C5 . G4 . E5 - D5 C5"),
        ("D3 G3 A3", "D5 - A4 . D5 E5 A5 ."),
        ("A3 C4 E4", "E5 . C5 A4 . C5 E5 ."),
        ("C3 E3 G3", "G5 . E5 C5 . E5 G5 ."),
        ("G3 B3 D4", "D5 B4 G4 . B4 D5 G5 ."),
        ("B2 E3 A3", "B4 - - . B4 . . ."),
    ],
};

impl Track {
    /// The tune that suits a game.
    pub fn of(game: &Game) -> Track {
        if game.info.real_time { Track::Action } else { Track::Thinking }
    }

    fn tune(self) -> Tune {
        match self {
            Track::Menu => MENU,
            Track::Thinking => THINKING,
            Track::Action => ACTION,
        }
    }
}

impl Tune {
    fn melody(&self) -> Melody {
        let step = 30.0 / self.beats_per_minute;
        let mut notes = Vec::new();
        for (bar, (chord, melody)) in self.bars.iter().enumerate() {
            let chord: Vec<f32> = chord.split(' ').filter_map(pitch).collect();
            let melody: Vec<&str> = melody.split(' ').collect();
            for beat in 0..STEPS {
                let start = (bar * STEPS + beat) as f32 * step;
                let mut add =
                    |note: Note, gain: f32| notes.push(note.at(start).gain(gain * self.gain));
                if let Some(hz) = pitch(melody[beat]) {
                    let held = melody[beat + 1..].iter().take_while(|it| **it == "-").count();
                    add(
                        Note::new(self.lead, hz, (held as f32 + 1.0) * step).vibrato(5.5, 0.004),
                        0.75,
                    );
                }
                add(Note::new(Wave::Sine, chord[[0, 2, 1, 2][beat % 4]] * 2.0, step), 0.26);
                if matches!(beat, 0 | 3 | 6) {
                    add(Note::new(Wave::Triangle, chord[0] / 2.0, step * 2.0), 0.8);
                }
                match beat % 4 {
                    _ if !self.drums => {}
                    0 => add(Note::new(Wave::Sine, 130.0, 0.12).slide(42.0), 1.0),
                    2 => add(Note::new(Wave::Noise, 2600.0, 0.1), 0.26),
                    _ => add(Note::new(Wave::Noise, 9000.0, 0.03), 0.14),
                }
            }
        }
        Melody::new(notes, (self.bars.len() * STEPS) as f32 * step)
    }
}

/// The hertz of a note such as `A4`.
fn pitch(name: &str) -> Option<f32> {
    let (letter, octave) = name.split_at_checked(1)?;
    let semitone = "C D EF G A B".find(letter)? as f32 + 12.0 * octave.parse::<f32>().ok()?;
    Some(440.0 * ((semitone - 57.0) / 12.0).exp2())
}

/// Keeps one tune playing.
#[derive(Default)]
pub struct MusicPlayer {
    playing: Option<Track>,
}

impl MusicPlayer {
    /// Changes to `track`, or to silence.
    pub fn play(&mut self, track: Option<Track>, mixer: &Mixer) {
        if std::mem::replace(&mut self.playing, track) != track {
            mixer.set_music(track.map(|it| it.tune().melody()));
        }
    }
}

#[cfg(test)]
mod tests {
    use peercade_ui::sound::SAMPLE_RATE;

    use super::*;

    #[test]
    fn notes_have_their_usual_pitch() {
        assert_eq!(
            ["A4", "A3", "C5"].map(|name| pitch(name).map(f32::round)),
            [440.0, 220.0, 523.0].map(Some)
        );
    }

    #[test]
    fn every_tune_sounds_and_none_clips() {
        for tune in [MENU, THINKING, ACTION] {
            let peak = tune
                .melody()
                .take(40 * SAMPLE_RATE as usize)
                .fold(0.0, |peak, sample| sample.abs().max(peak));
            assert!((0.05..0.9).contains(&peak), "{peak}");
        }
    }
}
