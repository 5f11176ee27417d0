//! What a dialer works with during one poll, and what comes of it.

use std::time::Duration;

use rand_pcg::Pcg64;

use super::introducer::{PeerId, PeerMessage};
use crate::{LinkId, NetEvent};

pub(super) struct Context<'a, C> {
    pub now: Duration,
    pub peer: PeerId,
    pub carrier: &'a mut C,
    pub rng: &'a mut Pcg64,
    /// The last link id given out.
    pub last_link: &'a mut u64,
    pub events: &'a mut Vec<NetEvent>,
    /// For the dialer's peer, through the introducer.
    pub messages: Vec<PeerMessage>,
}

impl<C> Context<'_, C> {
    pub fn next_link(&mut self) -> LinkId {
        *self.last_link += 1;
        LinkId(*self.last_link)
    }
}
