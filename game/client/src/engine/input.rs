//! From Bevy's devices to the toolkit's events and the players' controls.

use bevy::ecs::system::NonSendMarker;
use bevy::input::gamepad::GamepadEvent;
use bevy::input::mouse::MouseScrollUnit;
use bevy::input::touch::TouchPhase;
use bevy::prelude::*;
use bevy::window::{WindowEvent, WindowFocused};
use peercade_ui::{Device, InputEvent, Key, Phase};

use super::Client;
use super::keys::{self, Modifiers};
use crate::platform;

/// The pixels that a trackpad scrolls for one notch of a wheel.
const NOTCH_PIXELS: f32 = 60.0;

/// Reads the window's events in the order that they came, so that none is lost within a frame.
pub(super) fn window(
    mut client: ResMut<Client>,
    mut events: MessageReader<WindowEvent>,
    window: Single<&Window>,
    mut cursor: Local<Vec2>,
    mut modifiers: Local<Modifiers>,
    _main_thread: NonSendMarker,
) {
    // What was typed into the page comes before the click that sends it.
    let Client { ui, app, .. } = &mut *client;
    platform::before_frame(ui, &mut app.devices.layout);
    if let Some(file) = platform::take_dropped_file() {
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
                    // A browser goes back by itself, and the page reports that.
                    (MouseButton::Back, true) if !platform::IS_WEB => {
                        ui.push(InputEvent::Key(Key::Back, Device::Mouse));
                    }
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
            WindowEvent::KeyboardInput(input) => keys::take(&mut client, input, &mut modifiers),
            WindowEvent::WindowCreated(_)
            | WindowEvent::WindowFocused(WindowFocused { focused: true, .. }) => {
                platform::read_layout(&mut app.devices.layout);
            }
            WindowEvent::WindowFocused(_) => {
                *modifiers = Modifiers::default();
                app.devices.release_keys();
            }
            WindowEvent::FileDragAndDrop(FileDragAndDrop::DroppedFile { path_buf, .. }) => {
                app.open_file(path_buf);
            }
            _ => {}
        }
    }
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
