//! One introducer of a room, and how it stands.

use std::time::Duration;

use peercade_session::links::{Introducer, IntroducerEvent};

use crate::ice::Hints;

/// What an introducer has last said of itself.
#[derive(Clone, Default)]
pub(super) struct Standing {
    /// Set while it has this peer in the room.
    pub hints: Option<Hints>,
    /// Why it does not work.
    pub failure: Option<String>,
    /// Whether it has had this peer, and has lost it.
    pub is_lost: bool,
}

pub(super) struct Source<I> {
    pub introducer: I,
    pub standing: Standing,
}

impl<I: Introducer<Hints = Hints>> Source<I> {
    pub fn new(introducer: I) -> Source<I> {
        Source { introducer, standing: Standing::default() }
    }

    /// Gives its events, and notes what they say of it.
    pub fn poll(&mut self, now: Duration, worried: bool) -> Vec<IntroducerEvent<Hints>> {
        let (events, standing) = (self.introducer.poll(now, worried), &mut self.standing);
        for event in &events {
            match event {
                IntroducerEvent::Up { hints, .. } => {
                    *standing = Standing { hints: Some(hints.clone()), ..Standing::default() };
                }
                IntroducerEvent::Hints(hints) => standing.hints = Some(hints.clone()),
                IntroducerEvent::Slow(why) => standing.failure = Some(why.clone()),
                IntroducerEvent::Recovered => standing.failure = None,
                IntroducerEvent::Down(why) | IntroducerEvent::Refused(why) => {
                    standing.is_lost |= standing.hints.take().is_some();
                    standing.failure = Some(why.clone());
                }
                _ => {}
            }
        }
        events
    }
}

impl Standing {
    pub fn is_connected(&self) -> bool {
        self.hints.is_some()
    }

    pub fn works(&self) -> bool {
        self.is_connected() && self.failure.is_none()
    }
}
