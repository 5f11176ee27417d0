//! Which introducers each peer is on, so that the links see one.

use std::collections::{BTreeMap, BTreeSet};

use peercade_session::links::{IntroducerEvent, PeerId};

/// Far more than any room holds.
const PEERS: usize = 256;

/// One of a room's introducers. A message goes through the first that has its receiver.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Via {
    /// The server inside this program.
    Own,
    /// Another server. They are numbered as they come, from the invitation's.
    Server(u32),
    Relays,
    /// The room itself.
    Members,
}

#[derive(Default)]
pub(super) struct Routes(BTreeMap<PeerId, BTreeSet<Via>>);

impl Routes {
    pub fn best(&self, peer: PeerId) -> Option<Via> {
        self.0.get(&peer)?.first().copied()
    }

    pub fn has(&self, peer: PeerId, via: Via) -> bool {
        self.0.get(&peer).is_some_and(|all| all.contains(&via))
    }

    pub fn has_anyone(&self, via: Via) -> bool {
        self.0.values().any(|all| all.contains(&via))
    }

    /// Takes what `via` says of a peer, and adds to `events` what the links must know of it.
    pub fn take<H>(
        &mut self,
        via: Via,
        event: IntroducerEvent<H>,
        events: &mut Vec<IntroducerEvent<H>>,
    ) {
        match event {
            IntroducerEvent::Left(peer) => self.remove(peer, via, events),
            IntroducerEvent::Arrived(peer) | IntroducerEvent::Message(peer, _) => {
                if self.0.len() < PEERS || self.0.contains_key(&peer) {
                    self.0.entry(peer).or_default().insert(via);
                }
                // In the room an id is only a claim, so what an introducer knows goes before it.
                let is_trusted =
                    matches!(event, IntroducerEvent::Message(..)) && via != Via::Members;
                events.extend((is_trusted || self.best(peer) == Some(via)).then_some(event));
            }
            _ => {}
        }
    }

    /// Forgets who is on `via`.
    pub fn lose<H>(&mut self, via: Via, events: &mut Vec<IntroducerEvent<H>>) {
        for peer in Vec::from_iter(self.0.keys().copied()) {
            self.remove(peer, via, events);
        }
    }

    /// What was on its way to a peer is lost with its route, so one that has another arrives anew.
    fn remove<H>(&mut self, peer: PeerId, via: Via, events: &mut Vec<IntroducerEvent<H>>) {
        let was_best = self.best(peer) == Some(via);
        self.0.entry(peer).and_modify(|all| all.retain(|&it| it != via));
        self.0.retain(|_, all| !all.is_empty());
        if was_best {
            events.push(IntroducerEvent::Left(peer));
            events.extend(self.best(peer).map(|_| IntroducerEvent::Arrived(peer)));
        }
    }
}

#[cfg(test)]
mod tests {
    use peercade_session::links::IntroducerEvent::{Arrived, Left, Message};
    use peercade_session::links::PeerMessage::Here;

    use super::*;

    #[test]
    fn a_peer_is_there_while_any_introducer_has_it_and_the_room_speaks_last() {
        let (mut routes, peer) = (Routes::default(), PeerId(1));
        let mut take = |via, event: IntroducerEvent<()>| {
            let mut events = Vec::new();
            routes.take(via, event, &mut events);
            events
        };
        assert_eq!(take(Via::Server(0), Arrived(peer)), [Arrived(peer)]);
        assert_eq!(take(Via::Members, Arrived(peer)), []);
        assert_eq!(take(Via::Members, Message(peer, Here)), []);
        assert_eq!(take(Via::Server(1), Message(peer, Here)), [Message(peer, Here)]);
        assert_eq!(take(Via::Server(1), Left(peer)), []);
        assert_eq!(take(Via::Server(0), Left(peer)), [Left(peer), Arrived(peer)]);
        assert_eq!(take(Via::Members, Message(peer, Here)), [Message(peer, Here)]);
        assert_eq!(take(Via::Members, Left(peer)), [Left(peer)]);
    }
}
