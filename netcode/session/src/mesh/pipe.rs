//! Messages of any length over the reliable channel, in acknowledged pieces.

use std::collections::VecDeque;

use crate::limits::{IN_FLIGHT_BYTES, MESSAGE_BYTES, PIECE_BYTES, QUEUED_MESSAGES};
use crate::wire::{Frame, Offence, require};

#[derive(Default)]
pub(super) struct Pipe {
    queue: VecDeque<Vec<u8>>,
    /// How much of the first queued message has gone.
    offset: usize,
    sent_bytes: u64,
    acknowledged_bytes: u64,
    partial: Vec<u8>,
    missing_bytes: usize,
    pub received_bytes: u64,
}

impl Pipe {
    /// Queues a message, unless the peer has stopped taking them.
    pub fn push(&mut self, message: Vec<u8>) {
        if self.queue.len() < QUEUED_MESSAGES {
            self.queue.push_back(message);
        }
    }

    pub fn next_piece(&mut self) -> Option<Frame> {
        let message = self.queue.front().filter(|_| self.has_room())?;
        let rest = &message[self.offset..];
        let piece = rest[..rest.len().min(PIECE_BYTES)].to_vec();
        let missing = rest.len() - piece.len();
        self.sent_bytes += piece.len() as u64;
        self.offset += piece.len();
        if missing == 0 {
            self.queue.pop_front();
            self.offset = 0;
        }
        Some(Frame::Piece(piece, missing as u32))
    }

    pub fn acknowledge(&mut self, bytes: u64) {
        self.acknowledged_bytes = bytes.clamp(self.acknowledged_bytes, self.sent_bytes);
    }

    /// Takes a piece, and gives the message if that was its last.
    pub fn receive(&mut self, piece: &[u8], missing: u32) -> Result<Option<Vec<u8>>, Offence> {
        self.missing_bytes = missing as usize;
        let total = (self.partial.len() + piece.len()).saturating_add(self.missing_bytes);
        require(total <= MESSAGE_BYTES, "an oversized message")?;
        self.received_bytes += piece.len() as u64;
        self.partial.extend_from_slice(piece);
        Ok((missing == 0).then(|| std::mem::take(&mut self.partial)))
    }

    /// Frees both directions. The count of received bytes stays, to acknowledge a goodbye.
    pub fn close(&mut self) {
        *self = Pipe { received_bytes: self.received_bytes, ..Pipe::default() };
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
        let (mut sender, mut receiver) = (Pipe::default(), Pipe::default());
        sender.push(message.clone());
        let mut arrived = Vec::new();
        for round in 1..=4 {
            while let Some(Frame::Piece(piece, missing)) = sender.next_piece() {
                arrived.extend(receiver.receive(&piece, missing).unwrap());
            }
            assert_eq!(receiver.received_bytes, (round * IN_FLIGHT_BYTES).min(200_000));
            sender.acknowledge(receiver.received_bytes);
        }
        assert_eq!(arrived, [message]);
        assert!(sender.is_delivered());
    }

    #[test]
    fn an_oversized_message_is_refused_at_its_first_piece() {
        assert!(Pipe::default().receive(&[0], MESSAGE_BYTES as u32).is_err());
    }
}
