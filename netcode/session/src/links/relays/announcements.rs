//! When a peer announces itself. Relays are run by volunteers, so that is seldom.

use std::time::Duration;

/// The first pause between two announcements. It doubles while somebody is being looked for.
const FIRST_PAUSE: Duration = Duration::from_secs(1);
/// How long a peer that has just reached the relays looks for the room.
const ROOM_SEARCH: Duration = Duration::from_secs(2);
/// How long a room looks for a peer that it has lost.
const PEER_SEARCH: Duration = Duration::from_secs(30);
/// The pause in a settled room, where only one announces. That mends any split.
const SETTLED_PAUSE: Duration = Duration::from_secs(75);

pub(super) struct Announcements {
    due_at: Duration,
    pause: Duration,
    /// Until when this peer looks for the room, and the room for a peer.
    room_search: Option<Duration>,
    peer_search: Duration,
    /// Whether no relay works. Only an event shows that one takes them again.
    failing: bool,
}

impl Announcements {
    /// For a peer that looks for the room from time 0.
    pub fn new() -> Announcements {
        let (due_at, peer_search) = (Duration::ZERO, Duration::ZERO);
        Announcements {
            due_at,
            pause: FIRST_PAUSE,
            room_search: Some(ROOM_SEARCH),
            peer_search,
            failing: false,
        }
    }

    pub fn search_room(&mut self, now: Duration) {
        (self.due_at, self.pause, self.room_search) = (now, FIRST_PAUSE, Some(now + ROOM_SEARCH));
    }

    pub fn found_room(&mut self, now: Duration) {
        if self.room_search.take().is_some() && now >= self.peer_search {
            self.due_at = now + SETTLED_PAUSE;
        }
    }

    pub fn search_peer(&mut self, now: Duration) {
        (self.due_at, self.pause, self.peer_search) = (now, FIRST_PAUSE, now + PEER_SEARCH);
    }

    pub fn set_failing(&mut self, now: Duration, failing: bool) {
        if !std::mem::replace(&mut self.failing, failing) && failing {
            (self.due_at, self.pause) = (now + FIRST_PAUSE, FIRST_PAUSE);
        }
    }

    /// Whether one is due, given whether this peer is the one that `speaks` for its room.
    pub fn poll(&mut self, now: Duration, speaks: bool) -> bool {
        if !speaks && self.room_search.is_none() && !self.failing {
            self.due_at = now + SETTLED_PAUSE;
        }
        now >= self.due_at
    }

    pub fn note_sent(&mut self, now: Duration) {
        self.room_search.take_if(|until| now >= *until);
        let searching = self.room_search.is_some() || now < self.peer_search || self.failing;
        self.due_at = now + if searching { self.pause } else { SETTLED_PAUSE };
        self.pause = SETTLED_PAUSE.min(2 * self.pause);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The seconds at which a peer announces, if `happen` is called at second `at`.
    fn seconds(speaks: bool, at: u64, happen: fn(&mut Announcements, Duration)) -> Vec<u64> {
        let mut announcements = Announcements::new();
        let sent = (0..200).filter(|&second| {
            let now = Duration::from_secs(second);
            if second == at {
                happen(&mut announcements, now);
            }
            announcements.poll(now, speaks).then(|| announcements.note_sent(now)).is_some()
        });
        sent.collect()
    }

    #[test]
    fn a_search_is_short_and_then_only_one_peer_announces_and_seldom() {
        assert_eq!(seconds(true, 1, Announcements::found_room), [0, 76, 151]);
        assert_eq!(seconds(false, 1, Announcements::found_room), [0]);
        assert_eq!(seconds(false, 50, Announcements::search_room), [0, 1, 3, 50, 51, 53]);
        assert_eq!(
            seconds(true, 50, Announcements::search_peer),
            [0, 1, 3, 50, 51, 53, 57, 65, 81, 156]
        );
    }
}
