//! All that knows Bevy: the window, its devices, the GPU and the sound output.

mod audio;
mod canvas;
mod client;
mod input;
mod keys;
#[cfg(not(target_arch = "wasm32"))]
mod screen_reader;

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

/// How often a gamepad or a screen reader is heard while nothing moves: they cannot wake the window.
const POLL_SECONDS: f32 = 0.05;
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
    #[cfg(not(target_arch = "wasm32"))]
    app.add_plugins(screen_reader::plugin)
        .add_systems(Update, set_icon.run_if(on_message::<bevy::window::WindowCreated>));
    audio::start(mixer.clone());
    let client = Client::new(launch, mixer, app.world());
    app.insert_resource(client)
        .add_systems(Update, (input::window, input::pads, frame, (update_window, pace)).chain())
        .run()
}

fn frame(mut client: ResMut<Client>, window: Single<&Window>, time: Res<Time<Real>>) {
    let Client { ui, app, output, pixels, probe, upload_time, .. } = &mut *client;
    *pixels = window.physical_size().as_vec2();
    // A browser's zoom counts as text size, or the screens would just be laid out smaller.
    let density = window.scale_factor();
    let viewport = Viewport { pixels: *pixels, density: density / platform::zoom() };

    let began = web_time::Instant::now();
    // Bevy's own time is that of the last frame's end, which may be long ago if the window slept.
    let seconds = time.startup().elapsed().as_secs_f64();
    *output = ui.frame(viewport, seconds, |ui| app.frame(ui));
    app.mixer.follow(output);
    platform::after_frame(ui, output, density);
    if let Some(probe) = probe {
        let times = [began.elapsed(), *upload_time];
        platform::publish(&probe.report(app, output, density, times));
    }
}

/// Keeps the window's title, mode and input method in step with the screen.
fn update_window(client: Res<Client>, mut window: Single<&mut Window>, mut was_full: Local<bool>) {
    let title = client.app.title();
    if window.title != title {
        window.title = title.into();
        platform::show_title(title);
    }
    let typing = client.output.fields.iter().find(|field| field.typing && !platform::IS_WEB);
    let caret = typing.map_or(window.ime_position, |field| field.caret / window.scale_factor());
    if (window.ime_enabled, window.ime_position) != (typing.is_some(), caret) {
        (window.ime_enabled, window.ime_position) = (typing.is_some(), caret);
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
    screen_reader: Res<bevy::a11y::AccessibilityRequested>,
    frames: Res<bevy::diagnostic::FrameCount>,
    mut settings: ResMut<WinitSettings>,
) {
    let longest = if pads.is_empty() && !screen_reader.get() { IDLE_SECONDS } else { POLL_SECONDS };
    let due = client.output.redraw_in.unwrap_or(longest).min(longest);
    let due = if frames.0 < WARM_UP_FRAMES { 0.0 } else { due };
    client.asleep.store(due > 0.0, Ordering::Relaxed);
    let wait = Duration::from_secs_f32(due.max(client.shortest_frame_seconds));
    let mode =
        if wait.is_zero() { UpdateMode::Continuous } else { UpdateMode::reactive_low_power(wait) };
    *settings = WinitSettings { focused_mode: mode, unfocused_mode: mode };
}

/// For the title bar and the task bar, where Windows and X11 show one.
#[cfg(not(target_arch = "wasm32"))]
fn set_icon(_main_thread: bevy::ecs::system::NonSendMarker) {
    let picture =
        crate::assets::svg("web/icon").and_then(|svg| peercade_ui::Bitmap::of_svg(svg, 64));
    let icon =
        picture.and_then(|it| winit::window::Icon::from_rgba(it.rgba, it.size[0], it.size[1]).ok());
    bevy::winit::WINIT_WINDOWS.with_borrow(|all| {
        all.windows.values().for_each(|window| window.set_window_icon(icon.clone()));
    });
}
