//! The messages to and from one peer. Relays lose, repeat and reorder events, so each event holds
//! all that the peer has not acknowledged, in order.

use std::collections::VecDeque;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::links::PeerMessage;
use crate::links::attempts::HANDSHAKE;
use crate::replay_window::ReplayWindow;

/// How long an acknowledgement waits for a message to go with.
const ACK_DELAY: Duration = Duration::from_millis(500);
/// The first wait for an acknowledgement. Each further one is twice as long.
const RESEND_AFTER: Duration = Duration::from_secs(1);
/// The most that waits for one peer, and the most in one event. Relays commonly take 64 KiB.
pub(super) const NOTE_BYTES: usize = 24 << 10;

/// What is sealed in an event. Its JSON form never changes.
#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Content {
    /// Asks for a welcome from everyone who has no path to the sender.
    pub announce: bool,
    pub parts: Vec<Part>,
}

/// All that an event says to one peer.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Part {
    #[serde(with = "hex")]
    pub to: [u8; 16],
    /// The number of the last note from that peer.
    pub ack: u64,
    pub notes: Vec<(u64, Note)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Note {
    /// Answers an announcement. Unlike that it names its receiver, and so cannot be an old one.
    Welcome,
    Message(PeerMessage),
}

#[derive(Default)]
pub(super) struct Contact {
    /// The serials of its events.
    pub window: ReplayWindow,
    /// Whether the link manager counts it as being in the room.
    pub present: bool,
    /// When it last spoke to this peer, or had a path to it.
    pub heard_at: Duration,
    received: u64,
    unacknowledged: VecDeque<Waiting>,
    resend_after: Duration,
    send_at: Option<Duration>,
}

struct Waiting {
    number: u64,
    note: Note,
    bytes: usize,
    expires_at: Duration,
    sent: bool,
}

impl Contact {
    /// Queues a note. `number` must be higher than any before.
    pub fn push(&mut self, now: Duration, number: u64, note: Note) {
        let bytes = serde_json::to_string(&note).expect("a note is plain data").len();
        let is_repeat =
            note == Note::Welcome && self.unacknowledged.iter().any(|it| it.note == note);
        if !is_repeat && self.bytes() + bytes <= NOTE_BYTES {
            let expires_at = now + HANDSHAKE;
            self.unacknowledged.push_back(Waiting { number, note, bytes, expires_at, sent: false });
        }
        self.hurry(now);
    }

    /// Sends what waits at once.
    pub fn hurry(&mut self, now: Duration) {
        if !self.unacknowledged.is_empty() {
            (self.send_at, self.resend_after) = (Some(now), RESEND_AFTER);
        }
    }

    /// Takes a part, and gives the notes in it that are new.
    pub fn receive(&mut self, now: Duration, part: Part) -> Vec<Note> {
        self.heard_at = now;
        let was_waiting = !self.unacknowledged.is_empty();
        self.unacknowledged.retain(|it| it.number > part.ack);
        if was_waiting && self.unacknowledged.is_empty() {
            self.send_at = None;
        }
        if !part.notes.is_empty() {
            self.send_at = Some(self.send_at.unwrap_or(Duration::MAX).min(now + ACK_DELAY));
        }
        let mut new = Vec::new();
        for (number, note) in part.notes {
            if number > self.received {
                self.received = number;
                new.push(note);
            }
        }
        new
    }

    /// Neither repeats nor acknowledges anything, as a link has come of it.
    pub fn settle(&mut self) {
        self.unacknowledged.retain(|it| !it.sent);
        self.send_at = self.send_at.filter(|_| !self.unacknowledged.is_empty());
    }

    /// Sends nothing more of what waits.
    pub fn clear(&mut self) {
        self.unacknowledged.clear();
        self.send_at = None;
    }

    pub fn is_due(&self, now: Duration) -> bool {
        self.send_at.is_some_and(|at| now >= at)
    }

    pub fn bytes(&self) -> usize {
        self.unacknowledged.iter().map(|it| it.bytes).sum()
    }

    pub fn next_part(&mut self, now: Duration, to: [u8; 16]) -> Part {
        let again_at = now + self.resend_after;
        self.resend_after = HANDSHAKE.min(2 * self.resend_after);
        self.unacknowledged.iter_mut().for_each(|it| it.sent = true);
        let notes = self.unacknowledged.iter().map(|it| (it.number, it.note.clone())).collect();
        self.unacknowledged.retain(|it| again_at < it.expires_at);
        self.send_at = (!self.unacknowledged.is_empty()).then_some(again_at);
        Part { to, ack: self.received, notes }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SECOND: Duration = Duration::from_secs(1);

    fn ready(number: u32) -> Note {
        Note::Message(PeerMessage::Ready(number))
    }

    #[test]
    fn content_keeps_its_form() {
        let part = Part { to: [7; 16], ack: 1, notes: vec![(2, Note::Welcome), (3, ready(5))] };
        assert_eq!(
            serde_json::to_string(&Content { announce: true, parts: vec![part] }).unwrap(),
            r#"{"announce":true,"parts":[{"to":"07070707070707070707070707070707","ack":1,"notes":[[2,"Welcome"],[3,{"Message":{"Ready":5}}]]}]}"#
        );
    }

    #[test]
    fn notes_arrive_once_and_in_order_whichever_event_comes_first() {
        let (mut ann, mut bob) = (Contact::default(), Contact::default());
        let [first, second] = [1, 2].map(|number| {
            ann.push(SECOND, number.into(), ready(number));
            ann.next_part(SECOND, [0; 16])
        });
        assert_eq!(bob.receive(SECOND, second), [ready(1), ready(2)]);
        assert_eq!(bob.receive(SECOND, first), []);
        assert!(!bob.is_due(SECOND) && bob.is_due(SECOND + ACK_DELAY));
        ann.receive(SECOND, bob.next_part(SECOND, [0; 16]));
        assert!(!ann.is_due(Duration::MAX) && !bob.is_due(Duration::MAX));
    }

    #[test]
    fn an_unanswered_note_is_sent_four_times() {
        let mut contact = Contact::default();
        contact.push(Duration::ZERO, 1, Note::Welcome);
        let sent = (0..99).filter(|&second| {
            contact.is_due(SECOND * second)
                && contact.next_part(SECOND * second, [0; 16]).notes.len() == 1
        });
        assert_eq!(Vec::from_iter(sent), [0, 1, 3, 7]);
    }
}
