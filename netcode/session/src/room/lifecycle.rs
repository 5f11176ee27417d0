//! Joining and leaving: what a room waits for, and for how long.

use std::time::Duration;

use crate::Closed;
use crate::limits::{EMPTY_ROOM_TIMEOUT, JOIN_TIMEOUT, SERVER_TIMEOUT};

pub(super) enum Lifecycle {
    Joining(JoinAttempt),
    Joined,
    /// Since then the player wants to go, and hands out the end of the match first.
    Draining(Duration),
    /// Then the goodbye was sent.
    Leaving(Duration),
    Closed(Closed),
}

pub(super) struct JoinAttempt {
    pub since: Duration,
    /// When the server first let this peer in.
    pub answered_at: Option<Duration>,
    /// Whether anyone else has shown up.
    pub saw_peer: bool,
}

impl JoinAttempt {
    /// Why to give up, given the server's last error.
    pub fn failure(&self, now: Duration, server_error: Option<&String>) -> Option<Closed> {
        match self.answered_at {
            None => (now >= self.since + SERVER_TIMEOUT)
                .then(|| server_error.cloned().map_or(Closed::NoServer, Closed::Network)),
            Some(at) if self.saw_peer => (now >= at + JOIN_TIMEOUT).then_some(Closed::Unreachable),
            Some(at) => (now >= at + EMPTY_ROOM_TIMEOUT).then_some(Closed::NoSuchRoom),
        }
    }

    /// Does not count time in which this peer itself stood still.
    pub fn skip_freeze(&mut self, frozen_for: Duration) {
        self.since += frozen_for;
        self.answered_at = self.answered_at.map(|at| at + frozen_for);
    }
}
