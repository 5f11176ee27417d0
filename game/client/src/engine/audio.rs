//! Plays the mixer as one endless sound.

use std::time::Duration;

use bevy::audio::{AddAudioSource, ChannelCount, SampleRate, Source};
use bevy::prelude::*;
use peercade_ui::sound::{Mixer, SAMPLE_RATE, Stream};

#[derive(Asset, TypePath)]
struct Speaker(Mixer);

struct Samples(Stream);

pub fn plugin(mixer: Mixer) -> impl Plugin {
    move |app: &mut App| {
        let world = app.add_audio_source::<Speaker>().world_mut();
        let speaker: Handle<Speaker> = world.add_asset(Speaker(mixer.clone()));
        world.spawn(AudioPlayer(speaker));
    }
}

impl Decodable for Speaker {
    type Decoder = Samples;

    fn decoder(&self) -> Samples {
        Samples(self.0.stream())
    }
}

impl Iterator for Samples {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        Some(self.0.sample())
    }
}

impl Source for Samples {
    fn current_span_len(&self) -> Option<usize> {
        None
    }

    fn channels(&self) -> ChannelCount {
        ChannelCount::MIN
    }

    fn sample_rate(&self) -> SampleRate {
        const { SampleRate::new(SAMPLE_RATE).unwrap() }
    }

    fn total_duration(&self) -> Option<Duration> {
        None
    }
}
