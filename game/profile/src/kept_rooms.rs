//! Rooms that a group keeps for another day.

use std::cmp::Reverse;

use peercade_session::limits::{KNOWN_WINNERS, MEMBERS, NAME_CHARS};
use peercade_session::{PlayerId, Wins, text};
use serde::{Deserialize, Serialize};

use crate::clock::now_ms;
use crate::document::Document;
use crate::{LastRoom, Profile};

const FOLDER: &str = "kept";
/// How many of those that were last played in are remembered.
const KEPT_ROOMS: usize = 16;

/// A room that is kept.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct KeptRoom {
    /// Where it was when it was first kept, which is where its link leads.
    pub room: LastRoom,
    /// Who else has been in it, the latest first.
    pub friends: Vec<String>,
    wins: Vec<(PlayerId, u32)>,
    saved_at_ms: u64,
}

impl Document for KeptRoom {
    const VERSION: u32 = 1;
}

impl KeptRoom {
    /// The wins of everyone who has played in it.
    pub fn wins(&self) -> Wins {
        self.wins.iter().copied().collect()
    }
}

fn file(code: &str) -> String {
    format!("{FOLDER}/{}.json", hex::encode(code))
}

impl Profile {
    /// The rooms that are kept, the one that was last played in first.
    pub fn kept_rooms(&self) -> Vec<KeptRoom> {
        let names = self.or_report(self.store().list(FOLDER, "json")).unwrap_or_default();
        let load = |name| self.load_kept_room(&format!("{FOLDER}/{name}.json"));
        let mut rooms = Vec::from_iter(names.into_iter().filter_map(load));
        rooms.sort_by_key(|room| Reverse(room.saved_at_ms));
        rooms
    }

    /// The room with this code, if it is kept.
    pub fn kept_room(&self, code: &str) -> Option<KeptRoom> {
        self.load_kept_room(&file(code))
    }

    /// Keeps a room in which these `friends` are just now. No win that is known of it is lost.
    pub fn keep_room(&self, room: &LastRoom, mut friends: Vec<String>, wins: &Wins) {
        let name = file(&room.code);
        let Some(writer) = self.or_report(self.store().writer(&name)) else { return };
        let (mut room, mut wins) = (room.clone(), wins.clone());
        if let Some(old) = self.kept_room(&room.code) {
            for (player, won) in old.wins {
                wins.entry(player).and_modify(|now| *now = won.max(*now)).or_insert(won);
            }
            let earlier =
                Vec::from_iter(old.friends.into_iter().filter(|it| !friends.contains(it)));
            friends.extend(earlier);
            // Its way to the internet may have been found since, but a takeover is not its home.
            room = if old.room.server == room.server { room } else { old.room };
        }
        friends.truncate(MEMBERS);
        let mut wins = Vec::from_iter(wins);
        wins.sort_by_key(|&(_, won)| Reverse(won));
        wins.truncate(KNOWN_WINNERS);
        self.or_report(
            writer.save(&name, &KeptRoom { room, friends, wins, saved_at_ms: now_ms() }),
        );
        for old in self.kept_rooms().iter().skip(KEPT_ROOMS) {
            self.or_report(writer.remove(&file(&old.room.code)));
        }
    }

    /// Stops keeping the room with this code.
    pub fn forget_room(&self, code: &str) {
        let name = file(code);
        self.or_report(self.store().writer(&name).and_then(|writer| writer.remove(&name)));
    }

    fn load_kept_room(&self, file: &str) -> Option<KeptRoom> {
        let mut kept: KeptRoom = self.or_report(self.store().load(file))??;
        kept.friends.iter_mut().for_each(|name| *name = text::clean(name, NAME_CHARS));
        Some(kept)
    }
}
