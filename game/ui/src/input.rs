//! What the player does, handed out so that a slow frame loses and reorders nothing.

use std::collections::VecDeque;

use glam::Vec2;

use crate::focus::Focus;
use crate::{Contact, Device, InputEvent, Key, Phase};

/// How many units a press may wander and still be a click.
const SLOP: f32 = 10.0;

#[derive(Default)]
pub(crate) struct Input {
    pub queue: VecDeque<InputEvent>,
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
