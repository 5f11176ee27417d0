//! The frame's input, as a screen or a game reads it.

use glam::Vec2;

use crate::{Contact, Device, InputEvent, Key, Pointer, Ui};

impl Ui {
    /// Queues something that the player did.
    pub fn push(&mut self, event: InputEvent) {
        self.input.queue.push_back((event, None));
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
        let is_it = |it: &mut Key| *it == key || (*it, key) == (Key::Back, Key::Escape);
        self.listens() && !self.is_typing() && self.input.key.take_if(is_it).is_some()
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
            click: free(self.input.click)
                .filter(|_| contacts.len() < 2 && self.input.doubles.is_none()),
            second_click: self.input.second_click && hover.is_some(),
            drag: contacts.iter().map(Contact::drag).sum::<Vec2>() / contacts.len().max(1) as f32,
            zoom: pinch * hover.map_or(1.0, |_| 1.2_f32.powf(self.input.wheel)),
        }
    }
}
