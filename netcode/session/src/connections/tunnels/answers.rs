//! The latest openings that came through one forwarder, until a packet shows one to be live.

use std::collections::VecDeque;

use super::cipher::{Cipher, Handshakes, Unsealed};
use crate::PlayerKey;
use crate::limits::{HANDSHAKES_PER_SECOND, MEMBERS};
use crate::rate_limit::RateLimit;

pub(super) struct Answers {
    /// For handshake messages of either kind, which are costly to read.
    pub rate: RateLimit,
    sent: VecDeque<Answer>,
}

struct Answer {
    peer: PlayerKey,
    opening: Vec<u8>,
    message: Vec<u8>,
    cipher: Cipher,
}

impl Answers {
    pub fn new() -> Answers {
        let rate = RateLimit::new(HANDSHAKES_PER_SECOND, 2 * HANDSHAKES_PER_SECOND);
        Answers { rate, sent: VecDeque::new() }
    }

    /// The answer to a genuine opening. One that comes again gets the same answer.
    pub fn answer(
        &mut self,
        handshakes: &mut Handshakes,
        peer: PlayerKey,
        opening: Vec<u8>,
    ) -> Option<Vec<u8>> {
        if let Some(same) = self.sent.iter().find(|it| it.peer == peer && it.opening == opening) {
            return Some(same.message.clone());
        }
        let (message, cipher) = handshakes.accept(peer, &opening)?;
        self.sent.push_front(Answer { peer, opening, message: message.clone(), cipher });
        self.sent.truncate(MEMBERS);
        Some(message)
    }

    /// Takes out the keys under which `peer` has sealed this packet, if they are here.
    pub fn confirm(
        &mut self,
        peer: PlayerKey,
        nonce: u64,
        sealed: &[u8],
    ) -> Option<(Cipher, Unsealed)> {
        let mut theirs = self.sent.iter_mut().enumerate().filter(|(_, it)| it.peer == peer);
        let (at, unsealed) =
            theirs.find_map(|(at, it)| Some((at, it.cipher.unseal(nonce, sealed)?)))?;
        Some((self.sent.remove(at)?.cipher, unsealed))
    }

    pub fn forget(&mut self, peer: PlayerKey) {
        self.sent.retain(|answer| answer.peer != peer);
    }
}
