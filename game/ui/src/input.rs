//! What the player does, handed out so that a slow frame loses and reorders nothing.

use std::collections::VecDeque;

use glam::Vec2;

use crate::Ui;
use crate::interact::Focus;

/// How many units a press may wander and still be a click.
const SLOP: f32 = 10.0;

/// A key, or the gamepad button that stands for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each is named after its key")]
pub enum Key {
    /// A letter in lower case, a digit or a sign.
    Char(char),
    Up,
    Down,
    Left,
    Right,
    Enter,
    Space,
    Escape,
    Tab,
    BackTab,
    Backspace,
    Delete,
    Home,
    End,
    /// A gamepad's Start, in a match.
    Menu,
}

/// What the player last used.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Device {
    /// A mouse or a trackpad.
    #[default]
    Mouse,
    /// A keyboard.
    Keys,
    /// A touch screen.
    Touch,
    /// A gamepad.
    Pad,
}

/// A stage in a press.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// It began.
    Down,
    /// It moved, or the mouse did with no button held.
    Move,
    /// It ended.
    Up,
    /// It was called off, or the mouse left the window.
    Cancel,
}

/// Something that the player did. Positions are in pixels.
#[derive(Clone, Debug, PartialEq)]
pub enum InputEvent {
    /// The mouse, or its main button.
    Mouse(Phase, Vec2),
    /// The finger with this number.
    Touch(u64, Phase, Vec2),
    /// The mouse's second button was pressed.
    SecondClick,
    /// The wheel turned by this many notches, away from the player.
    Wheel(f32),
    /// A key was pressed on this device.
    Key(Key, Device),
    /// Text was typed or pasted.
    Text(String),
    /// All of the text box that has the keyboard is to be selected.
    SelectAll,
    /// The host's own text box over this field took the keyboard, or none has it.
    Typing(Option<String>),
    /// The host's own text box over a field now holds `text`.
    Edited {
        /// The field.
        id: String,
        /// All of its text.
        text: String,
        /// Whether Enter was pressed.
        submitted: bool,
    },
    /// This device was used, and nothing more.
    Used(Device),
}

/// A finger, or the held mouse button.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Contact {
    /// The finger's number; none for the mouse.
    pub finger: Option<u64>,
    /// Where it came down.
    pub start: Vec2,
    /// Where it is.
    pub position: Vec2,
    /// Whether it came down in this frame.
    pub began: bool,
    /// Whether it lifted in this frame. A short tap begins and ends in one.
    pub ended: bool,
    previous: Vec2,
    dragged: bool,
}

/// The mouse or the fingers, where no widget took them. Positions are in the current units.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pointer {
    /// Where the mouse hovers, or a finger is.
    pub position: Option<Vec2>,
    /// Whether the button or a finger is down.
    pub down: bool,
    /// Where a click or a tap ended in this frame. A drag is neither.
    pub click: Option<Vec2>,
    /// Whether the mouse's second button was pressed in this frame.
    pub second_click: bool,
    /// How far a drag moved in this frame.
    pub drag: Vec2,
    /// The factor by which the wheel or two fingers ask to zoom in this frame; 1 for none.
    pub zoom: f32,
}

#[derive(Default)]
pub(crate) struct Input {
    queue: VecDeque<InputEvent>,
    /// Whether the last frame had a click or a key, and so may have changed the screen.
    pub acted: bool,
    pub device: Device,
    pub hover: Option<Vec2>,
    pub contacts: Vec<Contact>,
    pub click: Option<Vec2>,
    pub second_click: bool,
    pub wheel: f32,
    pub key: Option<Key>,
    pub typed: String,
    pub edited: Option<(String, String, bool)>,
    pub select_all: bool,
}

impl Input {
    /// Takes events up to the first click or key: what follows it is meant for the screen that it leads to.
    pub fn begin(&mut self, unit: f32, focus: &mut Focus) {
        self.contacts.retain(|contact| !contact.ended);
        for contact in &mut self.contacts {
            (contact.began, contact.previous) = (false, contact.position);
        }
        (self.click, self.key, self.edited) = (None, None, None);
        (self.second_click, self.select_all, self.wheel) = (false, false, 0.0);
        self.typed.clear();
        // Whether a dialog is still open shows only after another frame.
        if std::mem::take(&mut self.acted) && focus.is_layered() {
            return;
        }
        while !self.acted
            && let Some(event) = self.queue.pop_front()
        {
            self.take(event, unit, focus);
            self.acted = self.click.is_some() || self.key.is_some() || self.edited.is_some();
        }
    }

    pub fn is_busy(&self) -> bool {
        self.acted || !self.queue.is_empty() || self.contacts.iter().any(|contact| contact.ended)
    }

    fn take(&mut self, event: InputEvent, unit: f32, focus: &mut Focus) {
        if let InputEvent::Mouse(Phase::Down, at) | InputEvent::Touch(_, Phase::Down, at) = event {
            focus.press(at);
        }
        match event {
            InputEvent::Mouse(phase, at) => {
                self.hover = (phase != Phase::Cancel).then_some(at);
                if phase == Phase::Down {
                    self.device = Device::Mouse;
                }
                self.press(None, phase, at, unit);
            }
            InputEvent::Touch(finger, phase, at) => {
                (self.device, self.hover) = (Device::Touch, None);
                self.press(Some(finger), phase, at, unit);
            }
            InputEvent::SecondClick => (self.second_click, self.device) = (true, Device::Mouse),
            InputEvent::Wheel(notches) => self.wheel += notches,
            // In a text box these come as text too, of which a frame takes any amount.
            InputEvent::Key(Key::Char(_) | Key::Space, _) if focus.typing.is_some() => {}
            InputEvent::SelectAll => self.select_all = true,
            InputEvent::Typing(id) => focus.typing = id,
            InputEvent::Key(key, device) => (self.key, self.device) = (Some(key), device),
            InputEvent::Text(text) => self.typed.push_str(&text),
            InputEvent::Edited { id, text, submitted } => self.edited = Some((id, text, submitted)),
            InputEvent::Used(device) => self.device = device,
        }
    }

    fn press(&mut self, finger: Option<u64>, phase: Phase, at: Vec2, unit: f32) {
        let held = self.contacts.iter_mut().find(|it| it.finger == finger && !it.ended);
        if let Some(contact) = held {
            contact.position = at;
            contact.dragged |= at.distance(contact.start) > SLOP * unit;
            contact.ended = phase != Phase::Move;
            if phase == Phase::Up && !contact.dragged {
                self.click = Some(contact.start);
            }
        }
        if phase == Phase::Down {
            self.contacts.push(Contact {
                finger,
                start: at,
                position: at,
                previous: at,
                began: true,
                ended: false,
                dragged: false,
            });
        }
    }
}

impl Contact {
    /// How far it moved in this frame, once it is a drag.
    pub(crate) fn drag(&self) -> Vec2 {
        if self.dragged { self.position - self.previous } else { Vec2::ZERO }
    }
}

impl Ui {
    /// Queues something that the player did.
    pub fn push(&mut self, event: InputEvent) {
        self.input.queue.push_back(event);
    }

    /// Whether events are still waiting for a frame.
    pub fn is_behind(&self) -> bool {
        !self.input.queue.is_empty()
    }

    /// What the player last used, to word hints by.
    pub fn device(&self) -> Device {
        self.input.device
    }

    /// Whether this key was pressed, outside any text box. Only the first to ask is told.
    pub fn key(&mut self, key: Key) -> bool {
        self.listens() && !self.is_typing() && self.input.key.take_if(|it| *it == key).is_some()
    }

    /// The presses that began inside the clip rectangle and on no widget, in the current units.
    pub fn contacts(&self) -> Vec<Contact> {
        let free = self.input.contacts.iter().filter(|contact| self.is_free(contact.start));
        free.map(|contact| Contact {
            start: self.to_local(contact.start),
            position: self.to_local(contact.position),
            previous: self.to_local(contact.previous),
            ..*contact
        })
        .collect()
    }

    /// The mouse or the fingers, inside the clip rectangle and on no widget.
    pub fn pointer(&self) -> Pointer {
        let free = |at: Option<Vec2>| at.filter(|&at| self.is_free(at)).map(|at| self.to_local(at));
        let (contacts, hover) = (self.contacts(), free(self.input.hover));
        let pinch = match contacts[..] {
            [a, b] => a.position.distance(b.position) / a.previous.distance(b.previous).max(1e-3),
            _ => 1.0,
        };
        Pointer {
            position: hover.or(contacts.first().map(|contact| contact.position)),
            down: contacts.iter().any(|contact| !contact.ended),
            click: free(self.input.click).filter(|_| contacts.len() < 2),
            second_click: self.input.second_click && hover.is_some(),
            drag: contacts.iter().map(Contact::drag).sum::<Vec2>() / contacts.len().max(1) as f32,
            zoom: pinch * hover.map_or(1.0, |_| 1.2_f32.powf(self.input.wheel)),
        }
    }
}
