//! The room itself as an introducer, for members who came through different ones.
//!
//! Such a pair first meets in a tunnel, through somebody who is on both. Their signals go that way.

use std::collections::BTreeSet;

use super::{IntroducerEvent, PeerId, PeerMessage};
use crate::Room;
use crate::protocol::Message;

/// Introduces all whom a room has a path to.
#[derive(Default)]
pub struct Members {
    present: BTreeSet<PeerId>,
    unsent: Vec<(PeerId, PeerMessage)>,
}

impl Members {
    /// Hands `room` what was sent, and gives what has happened there.
    pub fn exchange<Hints>(&mut self, room: &mut Room) -> Vec<IntroducerEvent<Hints>> {
        for (to, message) in self.unsent.drain(..) {
            let text = serde_json::to_string(&message).expect("a message is plain data");
            room.send_to_id(to.0, &Message::Signal(text));
        }
        // Through a tunnel anyone can claim an id, so one that two claim is nobody's.
        let ids = Vec::from_iter(room.peer_ids());
        let single = ids.iter().filter(|id| ids.iter().filter(|other| other == id).count() == 1);
        let before = std::mem::replace(&mut self.present, single.copied().map(PeerId).collect());
        let left = before.difference(&self.present).copied().map(IntroducerEvent::Left);
        let arrived = self.present.difference(&before).copied().map(IntroducerEvent::Arrived);
        let messages = room.take_signals().into_iter().filter_map(|(id, text)| {
            let sender = *self.present.get(&PeerId(id))?;
            Some(IntroducerEvent::Message(sender, serde_json::from_str(&text).ok()?))
        });
        left.chain(arrived).chain(messages).collect()
    }

    /// Sends a message with the next exchange.
    pub fn send(&mut self, to: PeerId, message: PeerMessage) {
        self.unsent.push((to, message));
    }
}
