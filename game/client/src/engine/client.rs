//! What both engines run: the screens, one frame at a time.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

#[cfg(not(target_arch = "wasm32"))]
use bevy::ecs as bevy_ecs;
use peercade_ui::sound::Mixer;
use peercade_ui::{Output, Ui, Vec2, Viewport};
use web_time::Instant;

use super::keys::Modifiers;
use crate::app::AppState;
use crate::platform::{self, Launch, Wake};
use crate::probe::Probe;

/// Everything that a frame works on.
#[cfg_attr(not(target_arch = "wasm32"), derive(bevy::prelude::Resource))]
pub(super) struct Client {
    pub(super) ui: Ui,
    pub(super) app: AppState,
    pub(super) output: Output,
    /// The size that the output was laid out for.
    pub(super) pixels: Vec2,
    pub(super) modifiers: Modifiers,
    /// How long the last frame's triangles took to hand to the GPU.
    pub(super) upload_time: Duration,
    /// The least time from one frame to the next, unless the player does something.
    pub(super) shortest_frame: Duration,
    probe: Option<Probe>,
    /// Whether a change in the room has to ask for a frame.
    asleep: Arc<AtomicBool>,
    started: Instant,
}

impl Client {
    pub(super) fn new(launch: Launch, wake: Wake) -> Client {
        let asleep = Arc::new(AtomicBool::new(false));
        let sleeping = asleep.clone();
        let wake_if_asleep = Arc::new(move || {
            if sleeping.load(Ordering::Relaxed) {
                wake();
            }
        });
        let shortest_frame = launch.max_fps.map(|fps| Duration::from_secs(1) / fps.max(1));
        Client {
            ui: Ui::new(crate::assets::HOST),
            output: Output::default(),
            pixels: Vec2::ZERO,
            modifiers: Modifiers::default(),
            upload_time: Duration::ZERO,
            shortest_frame: shortest_frame.unwrap_or_default(),
            probe: launch.probe.then(Probe::default),
            app: AppState::new(launch, Mixer::default(), wake_if_asleep),
            asleep,
            started: Instant::now(),
        }
    }

    /// Runs the screens in a window of these `pixels`, of which `density` make a logical one.
    /// `show` does what the frame asks of the system, besides drawing and sound.
    pub(super) fn frame(&mut self, pixels: Vec2, density: f32, show: impl FnOnce(&Client)) {
        let began = Instant::now();
        // A browser's zoom counts as text size, or the screens would just be laid out smaller.
        let viewport = Viewport { pixels, density: density / platform::zoom() };
        let seconds = self.started.elapsed().as_secs_f64();
        self.pixels = pixels;
        self.output = self.ui.frame(viewport, seconds, |ui| self.app.frame(ui));
        self.app.mixer.follow(&self.output);
        show(self);
        if let Some(probe) = &mut self.probe {
            let times = [began.elapsed(), self.upload_time];
            platform::publish(&probe.report(&self.app, &self.output, density, times));
        }
    }

    /// How long the picture stays as it is, if nothing happens. Until then the room wakes the window.
    pub(super) fn sleep(&self, longest: Duration) -> Duration {
        let due = self.output.redraw_in.and_then(|it| Duration::try_from_secs_f32(it).ok());
        let due = due.unwrap_or(longest).min(longest);
        self.asleep.store(!due.is_zero(), Ordering::Relaxed);
        due.max(self.shortest_frame)
    }

    /// Lets go of every key, as the window loses the keyboard.
    pub(super) fn release_keys(&mut self) {
        self.modifiers = Modifiers::default();
        self.app.devices.release_keys();
    }
}
