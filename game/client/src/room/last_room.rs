//! Keeps the profile told how to come back to an online room, also from a hidden tab.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use peercade_profile::LastRoom;
use peercade_session::{Status, View};

use super::Address;
use crate::recorder::Recorder;

/// Clones follow the same room.
#[derive(Clone)]
pub struct LastRoomWriter {
    recorder: Recorder,
    state: Arc<Mutex<State>>,
}

#[derive(Default)]
struct State {
    /// None before the room is set up, and once it is left.
    address: Option<Address>,
    saved: Option<LastRoom>,
}

impl LastRoomWriter {
    /// Following no room yet.
    pub fn new(recorder: Recorder) -> LastRoomWriter {
        LastRoomWriter { recorder, state: Arc::default() }
    }

    /// Begins to follow the room at `address`, or stops.
    pub fn set(&self, address: Option<Address>) {
        self.lock().address = address;
    }

    /// Takes a change of the address that it follows.
    pub fn update(&self, address: &Address) {
        self.lock().address.iter_mut().for_each(|followed| followed.clone_from(address));
    }

    /// Saves how the room stands, if that has changed.
    pub fn follow(&self, view: &View) {
        let mut state = self.lock();
        let open = state.address.as_ref().filter(|_| view.status == Status::Open);
        let room = open.map(|address| address.remember(view));
        if room.is_some() && room != state.saved {
            state.saved.clone_from(&room);
            self.recorder.set_room(room);
        }
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
