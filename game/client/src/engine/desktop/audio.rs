//! Plays the mixer as one endless sound, on whichever device the system has.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use peercade_ui::sound::{Mixer, SAMPLE_RATE, Stream};
use rodio::{ChannelCount, DeviceSinkBuilder, MixerDeviceSink, SampleRate, Source};

/// Starts the sound, and starts it again when its device is gone or the system prefers another.
pub fn start(mixer: Mixer) {
    use rodio::cpal::traits::{DeviceTrait, HostTrait};

    const CHECK_EVERY: Duration = Duration::from_secs(1);
    // A wireless device may take seconds to ask for its first samples.
    const IDLE_CHECKS: u32 = 4;
    let preferred = || rodio::cpal::default_host().default_output_device()?.id().ok();
    std::thread::spawn(move || {
        loop {
            // ALSA would print its reasons at every try.
            #[cfg(target_os = "linux")]
            let _reasons = alsa::Output::local_error_handler();
            let (health, mut idle) = (Arc::<Health>::default(), 0);
            let (device, sink) = (preferred(), open(&mixer, health.clone()));
            loop {
                std::thread::sleep(CHECK_EVERY);
                idle = if health.playing.swap(false, Relaxed) { 0 } else { idle + 1 };
                let is_gone = sink.is_none() || health.failed.load(Relaxed) || idle == IDLE_CHECKS;
                if is_gone || preferred() != device {
                    break;
                }
            }
        }
    });
}

/// How an open device is doing.
#[derive(Default)]
struct Health {
    /// It has taken samples since this was last cleared.
    playing: AtomicBool,
    failed: AtomicBool,
}

/// Opens the usual device, or else any.
fn open(mixer: &Mixer, health: Arc<Health>) -> Option<MixerDeviceSink> {
    let samples = Samples { stream: mixer.stream(), health: health.clone() };
    let on_error = move |error| {
        if !matches!(error, rodio::cpal::StreamError::BufferUnderrun) {
            health.failed.store(true, Relaxed);
        }
    };
    let usual = DeviceSinkBuilder::from_default_device()
        .and_then(|builder| builder.with_error_callback(on_error).open_stream());
    let mut sink = usual.or_else(|_| DeviceSinkBuilder::open_default_sink()).ok()?;
    sink.log_on_drop(false);
    sink.mixer().add(samples);
    Some(sink)
}

struct Samples {
    stream: Stream,
    health: Arc<Health>,
}

impl Iterator for Samples {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        self.health.playing.store(true, Relaxed);
        Some(self.stream.sample())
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
