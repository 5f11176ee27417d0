//! From Bevy's devices to the toolkit's events and the players' controls.

use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use bevy::ecs::system::NonSendMarker;
use bevy::input::gamepad::GamepadEvent;
use bevy::input::keyboard::{Key as Logical, KeyboardInput};
use bevy::input::mouse::MouseScrollUnit;
use bevy::input::touch::TouchPhase;
use bevy::prelude::*;
use bevy::window::{WindowEvent, WindowFocused};
use peercade_ui::{Device, InputEvent, Key, Phase};

use super::Client;
use crate::engine::keys::{self, KeyEvent, Meaning};
use crate::platform;

/// The pixels that a trackpad scrolls for one notch of a wheel.
const NOTCH_PIXELS: f32 = 60.0;

static WAYLAND_DROP: Mutex<Option<PathBuf>> = Mutex::new(None);

/// Reads the window's events in the order that they came, so that none is lost within a frame.
pub(super) fn window(
    mut client: ResMut<Client>,
    mut events: MessageReader<WindowEvent>,
    window: Single<&Window>,
    mut cursor: Local<Vec2>,
    _main_thread: NonSendMarker,
) {
    if let Some(file) = WAYLAND_DROP.lock().unwrap_or_else(PoisonError::into_inner).take() {
        client.app.open_file(&file);
    }
    let density = window.scale_factor();
    for event in events.read() {
        let Client { ui, app, .. } = &mut *client;
        match event {
            WindowEvent::CursorMoved(moved) => {
                *cursor = moved.position * density;
                ui.push(InputEvent::Mouse(Phase::Move, *cursor));
            }
            WindowEvent::CursorLeft(_) => ui.push(InputEvent::Mouse(Phase::Cancel, *cursor)),
            WindowEvent::MouseButtonInput(input) => {
                app.devices.note_mouse();
                match (input.button, input.state.is_pressed()) {
                    (MouseButton::Left, true) => ui.push(InputEvent::Mouse(Phase::Down, *cursor)),
                    (MouseButton::Left, false) => ui.push(InputEvent::Mouse(Phase::Up, *cursor)),
                    (MouseButton::Right, true) => ui.push(InputEvent::SecondClick),
                    (MouseButton::Back, true) => ui.push(InputEvent::Key(Key::Back, Device::Mouse)),
                    _ => {}
                }
            }
            WindowEvent::MouseWheel(wheel) => ui.push(InputEvent::Wheel(match wheel.unit {
                MouseScrollUnit::Line => wheel.y,
                MouseScrollUnit::Pixel => wheel.y / (NOTCH_PIXELS * density),
            })),
            WindowEvent::TouchInput(touch) => {
                let phase = match touch.phase {
                    TouchPhase::Started => Phase::Down,
                    TouchPhase::Moved => Phase::Move,
                    TouchPhase::Ended => Phase::Up,
                    TouchPhase::Canceled => Phase::Cancel,
                };
                ui.push(InputEvent::Touch(touch.id, phase, touch.position * density));
            }
            WindowEvent::Ime(Ime::Commit { value, .. }) => ui.push(InputEvent::Text(value.clone())),
            WindowEvent::Ime(Ime::Preedit { value, .. }) => {
                ui.push(InputEvent::Composing(value.clone()))
            }
            WindowEvent::Ime(Ime::Disabled { .. }) => ui.push(InputEvent::Composing(String::new())),
            WindowEvent::KeyboardInput(input) => keys::take(&mut client, &key_event(input)),
            WindowEvent::WindowCreated(_)
            | WindowEvent::WindowFocused(WindowFocused { focused: true, .. }) => {
                platform::read_layout(&mut app.devices.layout);
            }
            WindowEvent::WindowFocused(_) => client.release_keys(),
            WindowEvent::FileDragAndDrop(FileDragAndDrop::DroppedFile { path_buf, .. }) => {
                app.open_file(path_buf);
            }
            _ => {}
        }
    }
}

fn key_event(input: &KeyboardInput) -> KeyEvent {
    KeyEvent {
        code: format!("{:?}", input.key_code),
        meaning: match &input.logical_key {
            Logical::Character(text) => Meaning::Character(text.chars().next().unwrap_or_default()),
            named => Meaning::Named(format!("{named:?}")),
        },
        text: input.text.as_ref().map(ToString::to_string),
        down: input.state.is_pressed(),
        repeat: input.repeat,
    }
}

/// Bevy does not report a file that is dropped under Wayland.
#[cfg(target_os = "linux")]
pub(super) fn listen_for_wayland_drops(world: &World, wake: platform::Wake) {
    let display = world.resource::<bevy::winit::DisplayHandleWrapper>().0.clone();
    peercade_os::wayland_drop::listen(display, move |file| {
        *WAYLAND_DROP.lock().unwrap_or_else(PoisonError::into_inner) = Some(file);
        wake();
    });
}

pub(super) fn pads(
    mut client: ResMut<Client>,
    mut events: MessageReader<GamepadEvent>,
    pads: Query<(Entity, &Gamepad)>,
) {
    let id = |entity: Entity| u64::from(entity.index_u32());
    let mut ids = Vec::from_iter(pads.iter().map(|(entity, _)| id(entity)));
    ids.sort_unstable();
    let devices = &mut client.app.devices;
    devices.set_pads(&ids);
    for event in events.read() {
        if let GamepadEvent::Button(change) = event {
            let name = format!("{:?}", change.button);
            devices.pad_button(id(change.entity), &name, change.state.is_pressed());
        }
    }
    for (entity, pad) in pads {
        devices.pad_stick(id(entity), pad.left_stick() * Vec2::new(1.0, -1.0));
    }
}
