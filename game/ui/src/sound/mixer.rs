//! Adds up music and effects for the loudspeaker.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::{Melody, SAMPLE_RATE, Sound, synthesise};
use crate::Output;

/// The most effects at once. The oldest gives way.
const MOST_VOICES: usize = 24;
/// The samples that are mixed at a time.
const BLOCK: usize = 256;
const HUM_FADE_SECONDS: f32 = 0.03;
const MUSIC_FADE_SECONDS: f32 = 0.6;

/// A handle on what is sounding, for any thread.
#[derive(Clone, Default)]
pub struct Mixer(Arc<Mutex<Channels>>);

/// The mixer's endless output.
pub struct Stream {
    /// Without, it has only the effects, and the music waits.
    pub has_music: bool,
    mixer: Mixer,
    block: [f32; BLOCK],
    next: usize,
}

#[derive(Default)]
struct Channels {
    effects: Vec<Voice>,
    hums: Vec<(Sound, Voice)>,
    /// The last plays, and the others fade out.
    music: Vec<Voice>,
    volumes: [f32; 2],
    recorded: Vec<(Sound, Arc<[f32]>)>,
}

struct Voice {
    samples: Box<dyn Iterator<Item = f32> + Send>,
    gain: f32,
    /// The gain lost with each sample.
    fade: f32,
}

impl Voice {
    fn new(samples: impl Iterator<Item = f32> + Send + 'static) -> Voice {
        Voice { samples: Box::new(samples), gain: 1.0, fade: 0.0 }
    }

    fn fade_out(&mut self, seconds: f32) {
        self.fade = (seconds * SAMPLE_RATE as f32).recip();
    }

    /// Says whether it has more to play.
    fn add_to(&mut self, block: &mut [f32], volume: f32) -> bool {
        for mixed in block {
            let Some(sample) = self.samples.next() else { return false };
            *mixed += sample * self.gain * volume;
            self.gain = (self.gain - self.fade).max(0.0);
        }
        self.gain > 0.0
    }
}

impl Mixer {
    /// Starts a frame's sounds, and keeps just its hums going.
    pub fn follow(&self, output: &Output) {
        for &(sound, speed) in &output.sounds {
            self.play(sound, speed);
        }
        for &sound in &output.hums {
            let samples = self.recording(sound);
            let hums = &mut self.channels().hums;
            if !hums.iter().any(|(it, voice)| *it == sound && voice.fade == 0.0) {
                hums.retain(|(it, _)| *it != sound);
                hums.push((
                    sound,
                    Voice::new((0..samples.len()).cycle().map(move |at| samples[at])),
                ));
            }
        }
        for (_, voice) in
            self.channels().hums.iter_mut().filter(|(it, _)| !output.hums.contains(it))
        {
            voice.fade_out(HUM_FADE_SECONDS);
        }
    }

    /// Plays a sound once.
    pub fn play(&self, sound: Sound, speed: f32) {
        let (samples, speed) = (self.recording(sound), f64::from(speed.clamp(0.1, 8.0)));
        let sample = move |step: u32| samples.get((f64::from(step) * speed) as usize).copied();
        let voice = Voice::new((0..).map_while(sample));
        let effects = &mut self.channels().effects;
        if effects.len() == MOST_VOICES {
            effects.remove(0);
        }
        effects.push(voice);
    }

    /// Fades the music out, and plays this instead.
    pub fn set_music(&self, melody: Option<Melody>) {
        let music = &mut self.channels().music;
        music.retain(|voice| voice.fade == 0.0);
        music.iter_mut().for_each(|voice| voice.fade_out(MUSIC_FADE_SECONDS));
        music.extend(melody.map(Voice::new));
    }

    /// Sets the volume of the music and of the effects, each from 0 to 1.
    pub fn set_volumes(&self, volumes: [f32; 2]) {
        self.channels().volumes = volumes;
    }

    /// Its output, for one listener.
    pub fn stream(&self) -> Stream {
        Stream { has_music: true, mixer: self.clone(), block: [0.0; BLOCK], next: BLOCK }
    }

    /// Synthesises outside the lock, which the loudspeaker must never wait long for.
    fn recording(&self, sound: Sound) -> Arc<[f32]> {
        let known =
            self.channels().recorded.iter().find(|(it, _)| *it == sound).map(|it| it.1.clone());
        known.unwrap_or_else(|| {
            let samples: Arc<[f32]> = synthesise(sound.0).into();
            self.channels().recorded.push((sound, samples.clone()));
            samples
        })
    }

    fn channels(&self) -> MutexGuard<'_, Channels> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Stream {
    /// The next sample, from -1 to 1.
    pub fn sample(&mut self) -> f32 {
        if self.next == BLOCK {
            (self.block, self.next) = ([0.0; BLOCK], 0);
            let channels = &mut *self.mixer.channels();
            let [music, effects] = channels.volumes;
            channels
                .music
                .retain_mut(|voice| !self.has_music || voice.add_to(&mut self.block, music));
            channels.hums.retain_mut(|(_, voice)| voice.add_to(&mut self.block, effects));
            channels.effects.retain_mut(|voice| voice.add_to(&mut self.block, effects));
        }
        self.next += 1;
        // Many loud sounds at once are squeezed, not cut off.
        self.block[self.next - 1].tanh()
    }
}
