//! Messages of any length over the reliable channel, in acknowledged fragments.

use std::collections::VecDeque;

use crate::limits::{FRAGMENT_BYTES, IN_FLIGHT_BYTES, MESSAGE_BYTES, QUEUED_MESSAGES};
use crate::protocol::{Fragment, ProtocolViolation, require};

#[derive(Default)]
pub(super) struct ReliableStream {
    queue: VecDeque<Vec<u8>>,
    /// How much of the first queued message has gone.
    offset: usize,
    sent_bytes: u64,
    acknowledged_bytes: u64,
    partial: Vec<u8>,
    missing_bytes: usize,
    pub received_bytes: u64,
    /// Whether the last message has been queued. The peer would acknowledge no further one.
    pub finished: bool,
}

impl ReliableStream {
    /// Queues a message, unless the peer has stopped taking them.
    pub fn push(&mut self, message: Vec<u8>) {
        if !self.finished && self.queue.len() < QUEUED_MESSAGES {
            self.queue.push_back(message);
        }
    }

    pub fn next_fragment(&mut self) -> Option<Fragment> {
        let message = self.queue.front().filter(|_| self.has_room())?;
        let rest = &message[self.offset..];
        let bytes = rest[..rest.len().min(FRAGMENT_BYTES)].to_vec();
        let (offset, missing) = (self.sent_bytes, rest.len() - bytes.len());
        self.sent_bytes += bytes.len() as u64;
        self.offset += bytes.len();
        if missing == 0 {
            self.queue.pop_front();
            self.offset = 0;
        }
        Some(Fragment { offset, bytes, missing: missing as u32 })
    }

    pub fn acknowledge(&mut self, bytes: u64) {
        self.acknowledged_bytes = bytes.clamp(self.acknowledged_bytes, self.sent_bytes);
    }

    /// Takes a fragment if it is the next, and gives the message if that was its last.
    pub fn receive(&mut self, fragment: &Fragment) -> Result<Option<Vec<u8>>, ProtocolViolation> {
        if fragment.offset != self.received_bytes {
            return Ok(None);
        }
        self.missing_bytes = fragment.missing as usize;
        let total = (self.partial.len() + fragment.bytes.len()).saturating_add(self.missing_bytes);
        require(total <= MESSAGE_BYTES, "an oversized message")?;
        self.received_bytes += fragment.bytes.len() as u64;
        self.partial.extend_from_slice(&fragment.bytes);
        Ok((fragment.missing == 0).then(|| std::mem::take(&mut self.partial)))
    }

    /// Frees both directions. The count of received bytes stays, to acknowledge a goodbye.
    pub fn close(&mut self) {
        *self = ReliableStream { received_bytes: self.received_bytes, ..ReliableStream::default() };
    }

    /// How much of a long message has arrived.
    pub fn incoming_percent(&self) -> Option<u8> {
        let total = self.partial.len() + self.missing_bytes;
        (self.partial.len() * 100).checked_div(total).map(|percent| percent as u8)
    }

    /// Whether a new message would leave at once.
    pub fn is_clear(&self) -> bool {
        self.queue.is_empty() && self.has_room()
    }

    pub fn is_delivered(&self) -> bool {
        self.queue.is_empty() && self.acknowledged_bytes == self.sent_bytes
    }

    /// Whether so much is on its way that acknowledgements set the pace.
    pub fn is_busy(&self) -> bool {
        self.sent_bytes - self.acknowledged_bytes >= FRAGMENT_BYTES as u64
    }

    /// Whether another long message would still leave it clear.
    pub fn has_spare_room(&self) -> bool {
        self.queue.is_empty() && self.sent_bytes - self.acknowledged_bytes < IN_FLIGHT_BYTES / 2
    }

    /// How much has been acknowledged, if that is not all that was sent.
    pub fn waiting_at(&self) -> Option<u64> {
        Some(self.acknowledged_bytes).filter(|&bytes| bytes < self.sent_bytes)
    }

    pub fn sent_bytes(&self) -> u64 {
        self.sent_bytes
    }

    fn has_room(&self) -> bool {
        self.sent_bytes - self.acknowledged_bytes < IN_FLIGHT_BYTES
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_message_arrives_whole_and_waits_for_acknowledgements() {
        let message: Vec<u8> = (0..200_000_u32).map(|at| (at % 251) as u8).collect();
        let (mut sender, mut receiver) = (ReliableStream::default(), ReliableStream::default());
        sender.push(message.clone());
        let mut arrived = Vec::new();
        for round in 1..=4 {
            while let Some(fragment) = sender.next_fragment() {
                arrived.extend(receiver.receive(&fragment).unwrap());
            }
            assert_eq!(receiver.received_bytes, (round * IN_FLIGHT_BYTES).min(200_000));
            sender.acknowledge(receiver.received_bytes);
        }
        assert_eq!(arrived, [message]);
        assert!(sender.is_delivered());
    }

    #[test]
    fn an_oversized_message_is_refused_at_its_first_fragment() {
        let fragment = Fragment { offset: 0, bytes: vec![0], missing: MESSAGE_BYTES as u32 };
        assert!(ReliableStream::default().receive(&fragment).is_err());
    }

    #[test]
    fn fragments_that_come_early_or_twice_give_each_message_once_and_in_order() {
        let (mut sender, mut receiver) = (ReliableStream::default(), ReliableStream::default());
        let fragments = [[1], [2]].map(|message| {
            sender.push(message.to_vec());
            sender.next_fragment().unwrap()
        });
        let arrived = [1, 0, 0, 1, 0, 1].map(|at| receiver.receive(&fragments[at]).unwrap());
        assert_eq!(arrived, [None, Some(vec![1]), None, Some(vec![2]), None, None]);
    }
}
