//! One player's side of a room.

use std::time::Duration;

use crate::{Action, Config, Event, NetEvent, Transmit, View};

/// One player's side of a room. Every `now` is the time since some fixed moment.
pub struct Room(Config);

impl Room {
    /// Opens a room, or begins to join one.
    pub fn new(_now: Duration, config: Config) -> Room {
        Room(config)
    }
    /// Takes news from the transport.
    pub fn handle(&mut self, _now: Duration, _event: NetEvent) {}
    /// Takes the player's wish.
    pub fn act(&mut self, _now: Duration, _action: Action) {}
    /// Does what is due. Call it every few milliseconds.
    pub fn advance(&mut self, _now: Duration) {}
    /// The next bytes to send.
    pub fn poll_transmit(&mut self) -> Option<Transmit> {
        None
    }
    /// The next thing that happened.
    pub fn poll_event(&mut self) -> Option<Event> {
        None
    }
    /// What to show.
    pub fn view(&self, _now: Duration) -> View {
        unimplemented!("{}", self.0.name)
    }
}
