//! The one resource that every system works on.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use bevy::prelude::*;
use bevy::winit::{EventLoopProxyWrapper, WinitUserEvent};
use peercade_ui::sound::Mixer;
use peercade_ui::{Output, Ui};

use crate::app::AppState;
use crate::platform::{self, Launch};
use crate::probe::Probe;

/// Everything that a frame works on.
#[derive(Resource)]
pub(super) struct Client {
    pub(super) ui: Ui,
    pub(super) app: AppState,
    pub(super) output: Output,
    /// The size that the output was laid out for.
    pub(super) pixels: Vec2,
    pub(super) probe: Option<Probe>,
    /// How long the last frame's triangles took to hand to the GPU.
    pub(super) upload_time: Duration,
    pub(super) shortest_frame_seconds: f32,
    pub(super) asleep: Arc<AtomicBool>,
}

impl Client {
    pub(super) fn new(launch: Launch, mixer: Mixer, world: &World) -> Client {
        let asleep = Arc::new(AtomicBool::new(false));
        let (proxy, sleeping) =
            ((**world.resource::<EventLoopProxyWrapper>()).clone(), asleep.clone());
        let wake = Arc::new(move || {
            if sleeping.load(Ordering::Relaxed) {
                // It fails only once the window has closed.
                let _ = proxy.send_event(WinitUserEvent::WakeUp);
            }
        });
        platform::wake_with(wake.clone());
        #[cfg(target_os = "linux")]
        {
            let display = world.resource::<bevy::winit::DisplayHandleWrapper>().0.clone();
            let wake = wake.clone();
            peercade_os::wayland_drop::listen(display, move |file| {
                platform::note_dropped_file(file);
                wake();
            });
        }
        Client {
            ui: Ui::new(crate::assets::HOST),
            output: Output::default(),
            pixels: Vec2::ZERO,
            probe: launch.probe.then(Probe::default),
            upload_time: Duration::ZERO,
            shortest_frame_seconds: launch.max_fps.map_or(0.0, |fps| 1.0 / fps.max(1) as f32),
            app: AppState::new(launch, mixer, wake),
            asleep,
        }
    }
}

/// Bevy drops it however the program ends: when the window is closed, and also on a Mac's Cmd+Q,
/// after which no system runs.
impl Drop for Client {
    fn drop(&mut self) {
        if !std::thread::panicking() {
            self.app.quit();
            platform::stopped();
        }
    }
}
