//! What a dialer works with during one poll, and what comes of it.

use std::time::Duration;

use rand_pcg::Pcg64;

use super::introducer::PeerMessage;
use crate::NetEvent;

pub(super) struct Context<'a, C> {
    pub now: Duration,
    pub carrier: &'a mut C,
    pub rng: &'a mut Pcg64,
    /// The last link id given out.
    pub last_link: &'a mut u64,
    pub events: &'a mut Vec<NetEvent>,
    /// For the dialer's peer, through the introducer.
    pub messages: Vec<PeerMessage>,
}
