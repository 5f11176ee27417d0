//! Keeps the profile told of a room, also from a hidden tab: how to come back to it, its cup, and
//! its wins if it is kept.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use peercade_profile::LastRoom;
use peercade_session::cup::Cup;
use peercade_session::{LobbyView, PlayerKey, Status, View, Wins};

use super::Address;
use crate::recorder::Recorder;

/// Clones follow the same room.
#[derive(Clone)]
pub struct RoomWriter {
    recorder: Recorder,
    state: Arc<Mutex<State>>,
}

/// What has been saved.
#[derive(Default)]
struct State {
    /// None before the room is set up, and once it is left.
    address: Option<Address>,
    room: Option<LastRoom>,
    cup: Option<Arc<Cup>>,
    kept: Option<Kept>,
}

#[derive(Clone, PartialEq)]
struct Kept {
    room: LastRoom,
    host: Option<PlayerKey>,
    friends: Vec<String>,
    wins: Wins,
}

impl RoomWriter {
    /// Following no room yet.
    pub fn new(recorder: Recorder) -> RoomWriter {
        RoomWriter { recorder, state: Arc::default() }
    }

    /// Begins to follow the room at `address`, or stops.
    pub fn set(&self, address: Option<Address>) {
        self.lock().address = address;
    }

    /// Takes a change of the address that it follows.
    pub fn update(&self, address: &Address) {
        self.lock().address.iter_mut().for_each(|followed| followed.clone_from(address));
    }

    /// Saves whatever has changed.
    pub fn follow(&self, view: &View) {
        let (mut state, lobby) = (self.lock(), &view.lobby);
        if view.status != Status::Open {
            return;
        }
        let begun = lobby.cup.as_ref().map(|it| &it.cup).filter(|cup| !cup.heats.is_empty());
        if let Some(cup) = begun.filter(|&cup| state.cup.as_ref() != Some(cup)) {
            let (cup, online) = (state.cup.insert(cup.clone()).clone(), lobby.online);
            self.recorder.write(move |profile| profile.record_cup(cup, online));
        }
        let Some(room) = state.address.as_ref().map(|address| address.remember(view)) else {
            return;
        };
        self.follow_keeping(&mut state, &room, lobby);
        if state.room.as_ref() != Some(&room) {
            state.room = Some(room.clone());
            self.recorder.set_room(Some(room));
        }
    }

    fn follow_keeping(&self, state: &mut State, room: &LastRoom, lobby: &LobbyView) {
        let host = lobby.members.iter().find(|member| member.host).map(|member| member.key);
        let friends = lobby.members.iter().filter(|it| !it.me).map(|it| it.name.clone());
        let kept = lobby.kept.clone().map(|wins| {
            let room = LastRoom { hosted: false, setup: None, cup: None, ..room.clone() };
            Kept { room, host, friends: friends.collect(), wins }
        });
        match (std::mem::replace(&mut state.kept, kept.clone()), kept) {
            (before, Some(kept)) if before.as_ref() != Some(&kept) => {
                self.recorder.write(move |it| it.keep_room(&kept.room, kept.friends, &kept.wins));
            }
            // Another host may just never have known that it was kept.
            (Some(before), None) if before.host == host => {
                self.recorder.write(move |profile| profile.forget_room(&before.room.code));
            }
            _ => {}
        }
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
