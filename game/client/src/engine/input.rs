//! From Bevy's devices to the toolkit's events and the players' controls.

use bevy::input::gamepad::GamepadEvent;
use bevy::input::keyboard::{Key as Logical, KeyboardInput};
use bevy::input::mouse::MouseScrollUnit;
use bevy::input::touch::TouchPhase;
use bevy::prelude::*;
use bevy::window::WindowEvent;
use peercade_ui::{Device, InputEvent, Key, Phase};

use super::Client;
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
) {
    // What was typed into the page comes before the click that sends it.
    platform::before_frame(&mut client.ui);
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
            WindowEvent::KeyboardInput(input) => key(&mut client, input, &mut modifiers),
            WindowEvent::WindowFocused(focus) if !focus.focused => {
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

#[derive(Default)]
pub(super) struct Modifiers {
    shift: bool,
    command: bool,
}

fn key(Client { ui, app, .. }: &mut Client, input: &KeyboardInput, modifiers: &mut Modifiers) {
    let down = input.state.is_pressed();
    match input.logical_key {
        Logical::Shift => modifiers.shift = down,
        Logical::Control | Logical::Super | Logical::Meta => modifiers.command = down,
        _ => {}
    }
    let steers = !input.repeat && app.devices.key(&format!("{:?}", input.key_code), down);
    // Repeats must not pile up behind slow frames, ahead of a key that matters.
    if !down || (input.repeat && ui.is_behind()) {
        return;
    }
    // A key that steers is no shortcut, whichever letter it has on this keyboard.
    if steers && app.is_playing() {
        return ui.push(InputEvent::Used(Device::Keys));
    }
    let key = match &input.logical_key {
        Logical::Character(text) => text.to_lowercase().chars().next().map(Key::Char),
        Logical::ArrowUp => Some(Key::Up),
        Logical::ArrowDown => Some(Key::Down),
        Logical::ArrowLeft => Some(Key::Left),
        Logical::ArrowRight => Some(Key::Right),
        Logical::Enter if !input.repeat => Some(Key::Enter),
        Logical::Space if !input.repeat => Some(Key::Space),
        Logical::Escape if !input.repeat => Some(Key::Escape),
        Logical::Tab => Some(if modifiers.shift { Key::BackTab } else { Key::Tab }),
        Logical::Backspace => Some(Key::Backspace),
        Logical::Delete => Some(Key::Delete),
        Logical::Home => Some(Key::Home),
        Logical::End => Some(Key::End),
        _ => None,
    };
    match key {
        Some(Key::Char('v')) if modifiers.command => ui.push(InputEvent::Text(platform::paste())),
        Some(Key::Char('a')) if modifiers.command => ui.push(InputEvent::SelectAll),
        // Windows reports AltGr as Control too, and then the key has a text of its own.
        Some(Key::Char(letter)) if modifiers.command && letter.is_ascii_alphabetic() => {}
        Some(key) => {
            if let (Key::Char(_) | Key::Space, Some(text)) = (key, &input.text) {
                ui.push(InputEvent::Text(text.to_string()));
            }
            if !(input.repeat && matches!(key, Key::Char(_))) {
                ui.push(InputEvent::Key(key, Device::Keys));
            }
        }
        None => {}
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
