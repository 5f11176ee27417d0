//! A profile's keys. Each window or tab takes the first free one, so that two at once are two
//! players and one restarted is the same player.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use web_time::{SystemTime, UNIX_EPOCH};

use crate::store::{Claim, Store, Writer};
use crate::{Problem, Profile};

/// The most keys in a profile. A further window plays under one that is not kept.
const SLOTS: u8 = 16;
/// How long a room is worth going back to.
const ROOM_MS: u64 = 12 * 60 * 60 * 1000;

pub struct Key {
    pub secret: [u8; 32],
    held: Option<(u8, Claim)>,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct KeyFile {
    #[serde(with = "hex")]
    secret: [u8; 32],
}

/// Where to find a room again.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LastRoom {
    /// Its signaling server.
    pub server: String,
    /// Its code.
    pub code: String,
    /// Whether the player had the host's controls, and so opens it again if it is empty.
    pub hosted: bool,
}

#[derive(Serialize, Deserialize)]
struct RoomFile {
    room: Option<LastRoom>,
    saved_at_ms: u64,
}

/// Fresh random bytes from the system.
///
/// # Panics
/// If the system has no source of randomness.
pub(crate) fn entropy() -> [u8; 32] {
    let mut bytes = [0; 32];
    getrandom::fill(&mut bytes).expect("the system has a source of randomness");
    bytes
}

pub fn now_ms() -> u64 {
    SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_millis() as u64
}

fn key_file(slot: u8) -> String {
    format!("keys/{slot}.json")
}

/// The first key that is free and can be read, and what was wrong on the way to it.
pub fn first_free(store: &Store) -> (Key, Vec<Problem>) {
    let (fresh, mut problems) = (KeyFile { secret: entropy() }, Vec::new());
    for slot in store.slots(SLOTS) {
        let claim = match store.claim(slot) {
            Ok(Some(claim)) => claim,
            Ok(None) => continue,
            Err(error) => {
                problems.push(store.unsaved("", error));
                break;
            }
        };
        let name = key_file(slot);
        let KeyFile { secret } = match store.load(&name) {
            Ok(Some(kept)) => kept,
            Ok(None) => {
                problems.extend(store.writer().and_then(|writer| writer.save(&name, &fresh)).err());
                fresh
            }
            Err(problem) => {
                problems.push(problem);
                continue;
            }
        };
        return (Key { secret, held: Some((slot, claim)) }, problems);
    }
    (Key { secret: fresh.secret, held: None }, problems)
}

impl Profile {
    /// The room that this key was last in, if it did not leave and that was in the last 12 hours.
    pub fn room(&self) -> Option<LastRoom> {
        let file: RoomFile = self.or_report(self.store().load(&self.room_file()?))??;
        file.room.filter(|_| now_ms().abs_diff(file.saved_at_ms) < ROOM_MS)
    }

    /// Notes the room to come back to after a crash or a reload, or that there is none.
    pub fn set_room(&self, room: Option<&LastRoom>) {
        let Some(name) = self.room_file() else { return };
        let file = RoomFile { room: room.cloned(), saved_at_ms: now_ms() };
        self.or_report(self.store().writer().and_then(|writer| writer.save(&name, &file)));
    }

    fn room_file(&self) -> Option<String> {
        self.key().held.as_ref().map(|(slot, _)| format!("rooms/{slot}.json"))
    }

    /// Every key that can be read, by slot.
    pub(crate) fn stored_keys(&self) -> BTreeMap<u8, KeyFile> {
        let load = |slot| Some((slot, self.or_report(self.store().load(&key_file(slot)))??));
        (0..SLOTS).filter_map(load).collect()
    }

    /// Makes `first` the key that the next window takes, and moves the one it replaces to an unused slot.
    pub(crate) fn adopt_key(&self, writer: &Writer, first: KeyFile) -> Result<(), Problem> {
        let stored = self.stored_keys();
        if let Some(old) = stored.get(&0) {
            let known = stored.iter().find(|(_, key)| **key == first).map(|(slot, _)| *slot);
            let unused = || (1..SLOTS).find(|slot| !stored.contains_key(slot));
            let full = || self.store().unsaved("keys", format_args!("all {SLOTS} are in use"));
            writer.save(&key_file(known.or_else(unused).ok_or_else(full)?), old)?;
        }
        writer.save(&key_file(0), &first)
    }
}
