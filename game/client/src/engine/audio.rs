//! Plays the mixer as one endless sound, on whichever device the system has.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use peercade_ui::sound::{Mixer, SAMPLE_RATE, Stream};
use rodio::{ChannelCount, DeviceSinkBuilder, MixerDeviceSink, SampleRate, Source};

/// Starts the sound. A browser moves it from device to device by itself, and `page.js` resumes it.
#[cfg(target_arch = "wasm32")]
pub fn start(mixer: Mixer) {
    std::mem::forget(open(&mixer, Arc::default()));
}

/// Starts the sound, and starts it again when its device is gone or the system prefers another.
#[cfg(not(target_arch = "wasm32"))]
pub fn start(mixer: Mixer) {
    use rodio::cpal::traits::{DeviceTrait, HostTrait};

    const CHECK_EVERY: Duration = Duration::from_secs(1);
    let preferred = || rodio::cpal::default_host().default_output_device()?.id().ok();
    std::thread::spawn(move || {
        let playing = Arc::new(AtomicBool::new(false));
        loop {
            // ALSA would print its reasons at every try.
            #[cfg(target_os = "linux")]
            let _reasons = alsa::Output::local_error_handler();
            let (device, sink) = (preferred(), open(&mixer, playing.clone()));
            loop {
                std::thread::sleep(CHECK_EVERY);
                if !playing.swap(false, Ordering::Relaxed) || preferred() != device {
                    break drop(sink);
                }
            }
        }
    });
}

/// Opens the usual device, or else any. `playing` is set as it takes samples, and cleared when it fails.
fn open(mixer: &Mixer, playing: Arc<AtomicBool>) -> Option<MixerDeviceSink> {
    let failed = Arc::new(AtomicBool::new(false));
    let samples = Samples { stream: mixer.stream(), playing, failed: failed.clone() };
    let on_error = move |error| {
        if !matches!(error, rodio::cpal::StreamError::BufferUnderrun) {
            failed.store(true, Ordering::Relaxed);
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
    playing: Arc<AtomicBool>,
    failed: Arc<AtomicBool>,
}

impl Iterator for Samples {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        self.playing.store(!self.failed.load(Ordering::Relaxed), Ordering::Relaxed);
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
