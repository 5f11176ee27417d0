//! From the page's events to the toolkit's events and the players' controls.

use std::path::Path;

use peercade_ui::{Device, InputEvent, Key, Phase, Request, vec2};
use serde::Deserialize;

use crate::engine::client::Client;
use crate::engine::keys::{self, KeyEvent};

/// What `assets/web/events.js` reports. Positions are in the screen's own pixels.
#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
enum Event {
    Key(KeyEvent),
    KeyboardLost,
    Printed {
        key: String,
        character: char,
    },
    /// The mouse, unless it has a `finger`.
    Pointer {
        finger: Option<i32>,
        phase: PointerPhase,
        x: f32,
        y: f32,
    },
    SecondClick,
    Wheel {
        notches: f32,
    },
    TouchScreen,
    Pads {
        ids: Vec<u64>,
    },
    PadButton {
        id: u64,
        name: String,
        down: bool,
    },
    PadStick {
        id: u64,
        x: f32,
        y: f32,
    },
    Focused {
        id: String,
    },
    Blurred,
    Edited {
        id: String,
        text: String,
        submitted: bool,
    },
    Selected {
        id: String,
    },
    Pressed {
        id: String,
    },
    Slid {
        id: String,
        value: f32,
    },
    Back,
    /// The page keeps the file, and gives no path.
    Dropped,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum PointerPhase {
    Down,
    Move,
    Up,
    Cancel,
}

/// Takes events as lines of JSON, in the order that they came.
pub(super) fn take(client: &mut Client, list: &str) {
    // One that cannot be read must not take the others with it.
    for event in list.lines().filter_map(|line| serde_json::from_str(line).ok()) {
        take_one(client, event);
    }
}

fn take_one(client: &mut Client, event: Event) {
    let Client { ui, app, .. } = client;
    match event {
        Event::Key(key) => keys::take(client, &key),
        Event::KeyboardLost => client.release_keys(),
        Event::Printed { key, character } => _ = app.devices.layout.note(&key, character),
        Event::Pointer { finger, phase, x, y } => {
            let phase = match phase {
                PointerPhase::Down => Phase::Down,
                PointerPhase::Move => Phase::Move,
                PointerPhase::Up => Phase::Up,
                PointerPhase::Cancel => Phase::Cancel,
            };
            if finger.is_none() && phase == Phase::Down {
                app.devices.note_mouse();
            }
            ui.push(match finger {
                Some(finger) => InputEvent::Touch(finger.cast_unsigned().into(), phase, vec2(x, y)),
                None => InputEvent::Mouse(phase, vec2(x, y)),
            });
        }
        Event::SecondClick => ui.push(InputEvent::SecondClick),
        Event::Wheel { notches } => ui.push(InputEvent::Wheel(notches)),
        Event::TouchScreen => ui.push(InputEvent::Used(Device::Touch)),
        Event::Pads { ids } => app.devices.set_pads(&ids),
        Event::PadButton { id, name, down } => app.devices.pad_button(id, &name, down),
        Event::PadStick { id, x, y } => app.devices.pad_stick(id, vec2(x, y)),
        Event::Focused { id } => ui.push(InputEvent::Typing(Some(id))),
        Event::Blurred => ui.push(InputEvent::Typing(None)),
        Event::Edited { id, text, submitted } => {
            ui.push(InputEvent::Edited { id, text, submitted })
        }
        Event::Selected { id } => ui.push(InputEvent::Request(id, Request::Focus)),
        Event::Pressed { id } => ui.push(InputEvent::Request(id, Request::Press)),
        Event::Slid { id, value } => ui.push(InputEvent::Request(id, Request::Set(value))),
        Event::Back => ui.push(InputEvent::Key(Key::Back, ui.device())),
        Event::Dropped => app.open_file(Path::new("")),
    }
}
