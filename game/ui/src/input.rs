//! What the player does, handed out so that a slow frame loses and reorders nothing.

use std::collections::VecDeque;

use glam::Vec2;

use crate::focus::Focus;
use crate::{Contact, Device, Edit, InputEvent, Key, Phase, Request};

/// How many units a press may wander and still be a click.
const SLOP: f32 = 10.0;
/// Two clicks in one place within this time are a double click.
const DOUBLE_CLICK_SECONDS: f64 = 0.4;

#[derive(Default)]
pub(crate) struct Input {
    /// Each with the time of the first frame after it, which may not be the one that takes it.
    pub queue: VecDeque<(InputEvent, Option<f64>)>,
    /// Whether the last frame had a click or a key, and so may have changed the screen.
    pub acted: bool,
    pub device: Device,
    pub hover: Option<Vec2>,
    pub contacts: Vec<Contact>,
    pub click: Option<Vec2>,
    /// The widget on which this frame's click began a double click.
    pub doubles: Option<String>,
    /// When the event that was last taken came.
    event_time: f64,
    /// The last click that a widget took: its name, where and when.
    last_click: Option<(String, Vec2, f64)>,
    pub second_click: bool,
    pub wheel: f32,
    pub key: Option<Key>,
    pub typed: String,
    pub edited: Option<(String, String, bool)>,
    pub edit: Option<Edit>,
    /// What an input method shows. It lasts until that says otherwise.
    pub composing: String,
    pub request: Option<(String, Request)>,
}

impl Input {
    /// Takes events up to the first click or key: what follows it is meant for the screen that it leads to.
    pub fn begin(&mut self, time: f64, unit: f32, focus: &mut Focus) {
        self.queue.iter_mut().for_each(|(_, came)| *came = came.or(Some(time)));
        self.contacts.retain(|contact| !contact.ended);
        for contact in &mut self.contacts {
            (contact.began, contact.previous) = (false, contact.position);
        }
        (self.click, self.key, self.edited) = (None, None, None);
        (self.second_click, self.edit, self.request, self.wheel) = (false, None, None, 0.0);
        self.typed.clear();
        // Whether a dialog is still open shows only after another frame.
        if std::mem::take(&mut self.acted) && focus.is_layered() {
            return;
        }
        while !self.acted
            && let Some((event, came)) = self.queue.pop_front()
        {
            self.event_time = came.unwrap_or(time);
            self.take(event, unit, focus);
            self.acted = self.click.is_some() || self.key.is_some() || self.edited.is_some();
            self.acted |= self.edit.is_some() || self.request.is_some();
        }
    }

    /// Notes that the widget `id` has taken the click at `at`.
    pub fn note_click(&mut self, id: &str, at: Vec2) {
        self.last_click = Some((id.to_owned(), at, self.event_time));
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
            InputEvent::Edit(edit) => self.edit = Some(edit),
            InputEvent::Composing(text) => self.composing = text,
            InputEvent::Request(id, request) => self.request = Some((id, request)),
            InputEvent::Typing(Some(id)) => {
                (focus.selected, focus.pinned, focus.typing) = (Some(id.clone()), true, Some(id));
            }
            InputEvent::Typing(None) => focus.typing = None,
            // A phone's gesture is no sign of a keyboard.
            InputEvent::Key(Key::Back, _) => (self.key, focus.typing) = (Some(Key::Back), None),
            InputEvent::Key(key, device) => {
                // The first Space only shows what it would choose.
                focus.space_chooses = matches!(self.device, Device::Keys | Device::Pad);
                (self.key, self.device) = (Some(key), device);
            }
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
                let first = self.last_click.clone().filter(|(_, place, time)| {
                    place.distance(at) < 2.0 * SLOP * unit
                        && self.event_time - time < DOUBLE_CLICK_SECONDS
                });
                self.doubles = first.map(|(id, ..)| id);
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
