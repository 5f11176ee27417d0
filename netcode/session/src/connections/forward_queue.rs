//! The forwarded packets that wait for one link.

use std::collections::VecDeque;
use std::time::Duration;

use crate::Channel;
use crate::limits::{
    BUNDLE_BYTES, ENVELOPE_BYTES, FORWARD_EVERY, QUEUED_FORWARD_BYTES,
    QUEUED_UNRELIABLE_FORWARD_BYTES, UNRELIABLE_ENVELOPE_BYTES,
};
use crate::protocol::Envelope;

#[derive(Default)]
pub(super) struct ForwardQueue {
    reliable: Queue,
    unreliable: Queue,
    reliable_at: Duration,
}

impl ForwardQueue {
    /// Past a limit something is dropped, which the ends of its tunnel make up for.
    pub fn push(&mut self, channel: Channel, envelope: Envelope) {
        let size = envelope.size();
        match channel {
            Channel::Reliable => {
                if size <= ENVELOPE_BYTES && self.reliable.bytes + size <= QUEUED_FORWARD_BYTES {
                    self.reliable.push(envelope);
                }
            }
            Channel::Unreliable if size > UNRELIABLE_ENVELOPE_BYTES => {}
            Channel::Unreliable => {
                self.unreliable.push(envelope);
                while self.unreliable.bytes > QUEUED_UNRELIABLE_FORWARD_BYTES {
                    self.unreliable.take(0);
                }
            }
        }
    }

    /// What the next message should hold, if one is due.
    pub fn take_reliable(&mut self, now: Duration) -> Vec<Envelope> {
        if now < self.reliable_at || self.reliable.envelopes.is_empty() {
            return Vec::new();
        }
        self.reliable_at = now + FORWARD_EVERY;
        self.reliable.take(ENVELOPE_BYTES)
    }

    pub fn take_all_reliable(&mut self) -> Vec<Envelope> {
        self.reliable.take(QUEUED_FORWARD_BYTES)
    }

    /// What the next unreliable packet should hold.
    pub fn take_unreliable(&mut self) -> Vec<Envelope> {
        self.unreliable.take(BUNDLE_BYTES)
    }
}

#[derive(Default)]
struct Queue {
    envelopes: VecDeque<Envelope>,
    bytes: usize,
}

impl Queue {
    fn push(&mut self, envelope: Envelope) {
        self.bytes += envelope.size();
        self.envelopes.push_back(envelope);
    }

    /// The oldest, and those after it that fit into `most` bytes.
    fn take(&mut self, most: usize) -> Vec<Envelope> {
        let (mut taken, mut bytes) = (Vec::new(), 0);
        while let Some(next) =
            self.envelopes.pop_front_if(|next| taken.is_empty() || bytes + next.size() <= most)
        {
            bytes += next.size();
            taken.push(next);
        }
        self.bytes -= bytes;
        taken
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Identity;

    #[test]
    fn no_more_waits_than_the_limits_allow_and_the_newest_inputs_are_kept() {
        let (mut queue, key) = (ForwardQueue::default(), Identity::from_secret([1; 32]).key());
        for number in 0..=255 {
            queue.push(Channel::Reliable, Envelope::From(key, vec![number; 4064]));
            queue.push(Channel::Unreliable, Envelope::From(key, vec![number; 2016]));
        }
        queue.push(Channel::Unreliable, Envelope::From(key, vec![0; UNRELIABLE_ENVELOPE_BYTES]));
        let numbers = |envelopes: Vec<Envelope>| {
            let number = |(Envelope::To(_, it) | Envelope::From(_, it))| it[0];
            Vec::from_iter(envelopes.into_iter().map(number))
        };
        assert_eq!(numbers(queue.take_reliable(Duration::ZERO)), [0, 1, 2, 3]);
        assert!(queue.take_reliable(Duration::ZERO).is_empty());
        assert_eq!(numbers(queue.take_all_reliable()), Vec::from_iter(4..64));
        let bundles = [(); 5].map(|()| numbers(queue.take_unreliable()));
        assert_eq!(bundles.concat(), [252, 253, 254, 255]);
    }
}
