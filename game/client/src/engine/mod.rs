//! All that knows Bevy: the window, its devices, the GPU and the sound output.

mod audio;
mod canvas;
mod client;
mod input;

use std::sync::atomic::Ordering;
use std::time::Duration;

use bevy::log::LogPlugin;
use bevy::prelude::*;
use bevy::window::{MonitorSelection, WindowMode};
use bevy::winit::{UpdateMode, WinitSettings};
use peercade_ui::Viewport;
use peercade_ui::sound::Mixer;

use self::client::Client;
use crate::platform::{self, Launch};

/// How often a gamepad is read while nothing moves: it cannot wake the window.
const PAD_POLL_SECONDS: f32 = 0.05;
/// The longest sleep, so that a newly plugged gamepad is noticed.
const IDLE_SECONDS: f32 = 5.0;
/// These warn of much that is harmless, such as each network address that leads nowhere.
const QUIET: &str = "wgpu=error,rtc=error,webrtc=error";
/// The frames that the GPU may need before it shows anything.
const WARM_UP_FRAMES: u32 = 6;

/// Opens the window and runs until it closes.
pub fn run(launch: Launch) -> AppExit {
    let window = Window {
        title: "Peercade".into(),
        resolution: launch.size.into(),
        canvas: Some("#game".into()),
        fit_canvas_to_parent: true,
        // The page lets the browser's own shortcuts through.
        prevent_default_event_handling: false,
        ..default()
    };
    let plugins = DefaultPlugins
        .set(WindowPlugin { primary_window: Some(window), ..default() })
        .set(LogPlugin { level: bevy::log::Level::WARN, filter: QUIET.into(), ..default() });
    // Drawing a frame later, on another thread, would add that frame to every key press.
    #[cfg(not(target_arch = "wasm32"))]
    let plugins = plugins.disable::<bevy::render::pipelined_rendering::PipelinedRenderingPlugin>();

    let mixer = Mixer::default();
    let mut app = App::new();
    app.add_plugins((plugins, canvas::plugin));
    audio::start(mixer.clone());
    let client = Client::new(launch, mixer, app.world());
    app.insert_resource(client)
        .add_systems(Update, (input::window, input::pads, frame, (update_window, pace)).chain())
        .add_systems(Last, quit.after(bevy::window::ExitSystems).run_if(on_message::<AppExit>))
        .run()
}

fn frame(mut client: ResMut<Client>, window: Single<&Window>, time: Res<Time<Real>>) {
    let Client { ui, app, output, pixels, probe, upload_time, .. } = &mut *client;
    *pixels = window.physical_size().as_vec2();
    let viewport = Viewport { pixels: *pixels, density: window.scale_factor() };

    let began = web_time::Instant::now();
    // Bevy's own time is that of the last frame's end, which may be long ago if the window slept.
    let seconds = time.startup().elapsed().as_secs_f64();
    *output = ui.frame(viewport, seconds, |ui| app.frame(ui));
    app.mixer.follow(output);
    platform::after_frame(ui, output, viewport.density);
    if let Some(probe) = probe {
        let times = [began.elapsed(), *upload_time];
        platform::publish(&probe.report(app, output, viewport.density, times));
    }
}

/// Keeps the window's title, mode and input method in step with the screen.
fn update_window(client: Res<Client>, mut window: Single<&mut Window>, mut was_full: Local<bool>) {
    let title = client.app.title();
    if window.title != title {
        window.title = title.into();
        platform::show_title(title);
    }
    let typing = client.ui.is_typing() && !platform::IS_WEB;
    if window.ime_enabled != typing {
        window.ime_enabled = typing;
    }
    let full = client.app.preferences.full_screen;
    if std::mem::replace(&mut *was_full, full) != full && !platform::fill_screen(full) {
        window.mode = match full {
            true => WindowMode::BorderlessFullscreen(MonitorSelection::Current),
            false => WindowMode::Windowed,
        };
    }
}

/// Sleeps until the picture changes.
fn pace(
    client: Res<Client>,
    pads: Query<&Gamepad>,
    frames: Res<bevy::diagnostic::FrameCount>,
    mut settings: ResMut<WinitSettings>,
) {
    let longest = if pads.is_empty() { IDLE_SECONDS } else { PAD_POLL_SECONDS };
    let due = client.output.redraw_in.unwrap_or(longest).min(longest);
    let due = if frames.0 < WARM_UP_FRAMES { 0.0 } else { due };
    client.asleep.store(due > 0.0, Ordering::Relaxed);
    let wait = Duration::from_secs_f32(due.max(client.shortest_frame_seconds));
    let mode =
        if wait.is_zero() { UpdateMode::Continuous } else { UpdateMode::reactive_low_power(wait) };
    *settings = WinitSettings { focused_mode: mode, unfocused_mode: mode };
}

fn quit(mut client: ResMut<Client>) {
    client.app.quit();
    platform::stopped();
}
