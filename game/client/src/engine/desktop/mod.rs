//! All that knows Bevy.

mod audio;
mod canvas;
mod input;
mod pacing;
mod recovery;
mod screen_reader;

use std::process::{ExitCode, Termination};
use std::sync::Arc;

use bevy::log::LogPlugin;
use bevy::prelude::*;
use bevy::render::pipelined_rendering::PipelinedRenderingPlugin;
use bevy::window::{MonitorSelection, WindowCreated, WindowMode};
use bevy::winit::{EventLoopProxyWrapper, WinitUserEvent};

use super::client::Client;
use crate::platform::{self, Launch};

/// These warn of much that is harmless, such as each network address that leads nowhere.
const QUIET: &str = "wgpu=error,rtc=error,webrtc=error";

/// Opens the window and runs until it closes.
pub fn run(launch: Launch) -> ExitCode {
    let window = Window { title: "Peercade".into(), resolution: launch.size.into(), ..default() };
    let plugins = DefaultPlugins
        .set(WindowPlugin { primary_window: Some(window), ..default() })
        .set(LogPlugin { level: bevy::log::Level::WARN, filter: QUIET.into(), ..default() })
        // Drawing a frame later, on another thread, would add that frame to every key press.
        .disable::<PipelinedRenderingPlugin>();
    let mut app = App::new();
    app.add_plugins((plugins, canvas::plugin, recovery::plugin, screen_reader::plugin));

    let proxy = (**app.world().resource::<EventLoopProxyWrapper>()).clone();
    // It fails only once the window has closed.
    let wake = Arc::new(move || _ = proxy.send_event(WinitUserEvent::WakeUp));
    platform::wake_with(wake.clone());
    #[cfg(target_os = "linux")]
    input::listen_for_wayland_drops(app.world(), wake.clone());
    let client = Client::new(launch, wake);
    audio::start(client.app.mixer.clone());
    app.insert_resource(client)
        .add_systems(Update, set_icon.run_if(on_message::<WindowCreated>))
        .add_systems(
            Update,
            (input::window, input::pads, frame, (update_window, pacing::pace)).chain(),
        )
        .run()
        .report()
}

/// Bevy drops it however the program ends: when the window is closed, and also on a Mac's Cmd+Q,
/// after which no system runs.
impl Drop for Client {
    fn drop(&mut self) {
        if !std::thread::panicking() {
            self.app.quit();
        }
    }
}

fn frame(mut client: ResMut<Client>, window: Single<&Window>) {
    client.frame(window.physical_size().as_vec2(), window.scale_factor(), |client| {
        client.output.copied.iter().for_each(|text| _ = platform::copy(text));
    });
}

/// Keeps the window's title, mode and input method in step with the screen.
fn update_window(client: Res<Client>, mut window: Single<&mut Window>, mut was_full: Local<bool>) {
    let title = client.app.title();
    if window.title != title {
        window.title = title.into();
    }
    let typing = client.output.fields.iter().find(|field| field.typing);
    let caret = typing.map_or(window.ime_position, |field| field.caret / window.scale_factor());
    if (window.ime_enabled, window.ime_position) != (typing.is_some(), caret) {
        (window.ime_enabled, window.ime_position) = (typing.is_some(), caret);
    }
    let full = client.app.preferences.full_screen;
    if std::mem::replace(&mut *was_full, full) != full {
        window.mode = match full {
            true => WindowMode::BorderlessFullscreen(MonitorSelection::Current),
            false => WindowMode::Windowed,
        };
    }
}

/// For the title bar and the task bar, where Windows and X11 show one.
fn set_icon(_main_thread: bevy::ecs::system::NonSendMarker) {
    let picture =
        crate::assets::svg("web/icon").and_then(|svg| peercade_ui::Bitmap::of_svg(svg, 64));
    let icon =
        picture.and_then(|it| winit::window::Icon::from_rgba(it.rgba, it.size[0], it.size[1]).ok());
    bevy::winit::WINIT_WINDOWS.with_borrow(|all| {
        all.windows.values().for_each(|window| window.set_window_icon(icon.clone()));
    });
}
