//! Joining and leaving: what a room waits for, and for how long.

use std::time::Duration;

use crate::limits::{EMPTY_ROOM_TIMEOUT, JOIN_TIMEOUT, SERVER_TIMEOUT};
use crate::{Closed, Entry, NetEvent, Status};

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
    /// Whether it outlasts a room without a host.
    waits: bool,
    since: Duration,
    /// When the server first let this peer in.
    admitted_at: Option<Duration>,
    /// Whether anyone else has shown up.
    saw_peer: bool,
    /// Whether a link is being made to somebody who answers, and since when that is so, or not.
    handshaking: (bool, Duration),
    no_stun: bool,
}

impl JoinAttempt {
    pub fn new(now: Duration, entry: Entry) -> JoinAttempt {
        JoinAttempt {
            waits: entry == Entry::JoinOrWait,
            since: now,
            admitted_at: (entry == Entry::Offline).then_some(now),
            saw_peer: false,
            handshaking: (false, now),
            no_stun: false,
        }
    }

    pub fn note(&mut self, now: Duration, event: &NetEvent) {
        match *event {
            NetEvent::SignalingUp if self.admitted_at.is_none() => {
                (self.admitted_at, self.handshaking.1) = (Some(now), now);
            }
            NetEvent::Dialing | NetEvent::Connected(..) => self.saw_peer = true,
            NetEvent::Handshaking(handshaking) => self.handshaking = (handshaking, now),
            NetEvent::NoStun => self.no_stun = true,
            _ => {}
        }
    }

    pub fn has_reached_server(&self) -> bool {
        self.admitted_at.is_some()
    }

    pub fn status(&self, now: Duration) -> Status {
        if self.waits && self.is_unanswered(now) { Status::Waiting } else { Status::Connecting }
    }

    /// Why to give up, given the server's last error.
    pub fn failure(&self, now: Duration, server_error: Option<&String>) -> Option<Closed> {
        match (self.admitted_at, self.handshaking) {
            (None, _) => (now >= self.since + SERVER_TIMEOUT)
                .then(|| server_error.cloned().map_or(Closed::NoServer, Closed::Network)),
            (_, (true, since)) => (now >= since + JOIN_TIMEOUT).then_some(if self.no_stun {
                Closed::NoUdp
            } else {
                Closed::Unreachable
            }),
            _ if self.waits || !self.is_unanswered(now) => None,
            (Some(at), _) if self.saw_peer => {
                (now >= at + JOIN_TIMEOUT).then_some(Closed::HostAway)
            }
            _ => Some(Closed::NoSuchRoom),
        }
    }

    /// Does not count time in which this peer itself stood still.
    pub fn skip_freeze(&mut self, frozen_for: Duration) {
        self.since += frozen_for;
        self.handshaking.1 += frozen_for;
        self.admitted_at = self.admitted_at.map(|at| at + frozen_for);
    }

    fn is_unanswered(&self, now: Duration) -> bool {
        let (handshaking, since) = self.handshaking;
        self.has_reached_server() && !handshaking && now >= since + EMPTY_ROOM_TIMEOUT
    }
}
