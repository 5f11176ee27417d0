//! Copies of short reliable packets, to send over the unreliable channel until they arrive.
//!
//! SCTP waits a second or more before it sends a lost packet again, unless later ones show the
//! loss. Joining and forming an epoch take some twenty packets, each waiting for the one before.

use std::collections::VecDeque;
use std::time::Duration;

use crate::limits::{LONGEST_RETRANSMIT_AFTER, RETRANSMIT_AFTER, RETRANSMIT_BYTES};

#[derive(Default)]
pub(super) struct Retransmitter {
    /// Each with the count of received bytes that acknowledges it.
    packets: VecDeque<(u64, Vec<u8>)>,
    due: Duration,
    wait: Duration,
}

impl Retransmitter {
    /// Keeps a packet that has just been sent.
    pub fn keep(&mut self, now: Duration, round_trip: Duration, end: u64, packet: &[u8]) {
        if packet.len() <= RETRANSMIT_BYTES {
            self.wait = RETRANSMIT_AFTER + round_trip / 2;
            let due = now + self.wait;
            self.due = if self.packets.is_empty() { due } else { due.min(self.due) };
        }
        self.packets.push_back((end, packet.to_vec()));
    }

    /// Every packet that has not been acknowledged, long ones too.
    pub fn all(&self) -> impl Iterator<Item = Vec<u8>> {
        self.packets.iter().map(|(_, packet)| packet.clone())
    }

    pub fn acknowledge(&mut self, received_bytes: u64) {
        self.packets.retain(|&(end, _)| end > received_bytes);
    }

    /// The oldest short packets, if it is time. Each round waits twice as long as the one before.
    pub fn due(&mut self, now: Duration) -> impl Iterator<Item = Vec<u8>> {
        let mut room = 0;
        if now >= self.due {
            self.wait = LONGEST_RETRANSMIT_AFTER.min(2 * self.wait);
            (self.due, room) = (now + self.wait, RETRANSMIT_BYTES);
        }
        let short = self.packets.iter().filter(|(_, packet)| packet.len() <= RETRANSMIT_BYTES);
        short.map_while(move |(_, packet)| {
            room = room.checked_sub(packet.len())?;
            Some(packet.clone())
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn short_packets_are_retransmitted_ever_more_rarely_until_acknowledged() {
        let mut retransmitter = Retransmitter::default();
        for (end, length) in [(1, 1), (2, RETRANSMIT_BYTES + 1), (3, 3), (4, RETRANSMIT_BYTES)] {
            retransmitter.keep(Duration::ZERO, Duration::ZERO, end, &vec![0; length]);
        }
        let round = |retransmitter: &mut Retransmitter, waits| {
            Vec::from_iter(retransmitter.due(RETRANSMIT_AFTER * waits).map(|packet| packet.len()))
        };
        let rounds = [0, 1, 2, 3].map(|waits| round(&mut retransmitter, waits));
        assert_eq!(rounds, [vec![], vec![1, 3], vec![], vec![1, 3]]);
        retransmitter.acknowledge(3);
        assert_eq!(round(&mut retransmitter, 7), [RETRANSMIT_BYTES]);
        retransmitter.acknowledge(4);
        assert!(round(&mut retransmitter, 99).is_empty());
    }
}
