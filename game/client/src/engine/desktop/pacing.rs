//! When the next frame comes, and whether it is drawn.

use std::time::Duration;

use bevy::a11y::AccessibilityRequested;
use bevy::diagnostic::FrameCount;
use bevy::ecs::system::NonSendMarker;
use bevy::prelude::*;
use bevy::window::WindowOccluded;
use bevy::winit::{UpdateMode, WINIT_WINDOWS, WinitSettings};

use super::Client;

/// How often a gamepad or a screen reader is heard while nothing moves: they cannot wake the window.
const POLL: Duration = Duration::from_millis(50);
/// So that a newly plugged gamepad is noticed.
const LONGEST_SLEEP: Duration = Duration::from_secs(5);
/// The pause between frames that nobody sees. They still sound, and set the window's title.
const HIDDEN_FRAME: Duration = Duration::from_millis(500);
/// The frames that the GPU may need before it shows anything.
const WARM_UP_FRAMES: u32 = 6;

/// Sleeps until the picture changes, and draws nothing while the window is covered or minimised.
pub(super) fn pace(
    client: Res<Client>,
    (window, mut camera): (Single<&Window>, Single<&mut Camera>),
    (pads, screen_reader): (Query<&Gamepad>, Res<AccessibilityRequested>),
    (mut occlusions, mut is_covered): (MessageReader<WindowOccluded>, Local<bool>),
    frames: Res<FrameCount>,
    mut settings: ResMut<WinitSettings>,
    _main_thread: NonSendMarker,
) {
    *is_covered = occlusions.read().last().map_or(*is_covered, |it| it.occluded);
    camera.is_active = !*is_covered && (window.focused || !is_minimised());
    client.app.client().inspect(|room| room.set_shown(camera.is_active));
    let mode = match client.sleep(LONGEST_SLEEP) {
        _ if frames.0 < WARM_UP_FRAMES => UpdateMode::Continuous,
        _ if !camera.is_active => UpdateMode::Reactive {
            wait: HIDDEN_FRAME,
            react_to_device_events: false,
            react_to_user_events: false,
            react_to_window_events: true,
        },
        Duration::ZERO => UpdateMode::Continuous,
        wait if pads.is_empty() && !screen_reader.get() => UpdateMode::reactive_low_power(wait),
        wait => UpdateMode::reactive_low_power(wait.min(POLL).max(client.shortest_frame)),
    };
    *settings = WinitSettings { focused_mode: mode, unfocused_mode: mode };
}

/// Wayland does not say, and there a minimised window waits in its drawing.
fn is_minimised() -> bool {
    WINIT_WINDOWS.with_borrow(|all| all.windows.values().any(|it| it.is_minimized() == Some(true)))
}
