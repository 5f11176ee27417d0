//! One deflate stream for all statuses and lobbies that a link carries in one direction.
//!
//! Each is sent whole and is mostly keys that were sent before, so it shrinks to a fraction. That
//! matters after a loss on an idle link, which leaves SCTP a congestion window of one packet. If a
//! message fills it and is lost, nothing can follow to show the loss, and the link stalls for seconds.

use std::io::Write;

use flate2::write::DeflateEncoder;
use flate2::{Compression, Decompress, FlushDecompress};

use crate::limits::STATE_BYTES;
use crate::protocol::{ProtocolViolation, require};

pub(super) struct Compressor(DeflateEncoder<Vec<u8>>);

impl Compressor {
    pub fn new() -> Compressor {
        Compressor(DeflateEncoder::new(Vec::new(), Compression::default()))
    }

    pub fn compress(&mut self, bytes: &[u8]) -> Vec<u8> {
        self.0.write_all(bytes).and_then(|()| self.0.flush()).expect("it writes to memory");
        std::mem::take(self.0.get_mut())
    }
}

pub(super) struct Decompressor(Decompress);

impl Decompressor {
    pub fn new() -> Decompressor {
        Decompressor(Decompress::new(false))
    }

    /// Takes each output of the other end's [`Compressor`], once and in order.
    pub fn decompress(&mut self, compressed: &[u8]) -> Result<Vec<u8>, ProtocolViolation> {
        let mut bytes = Vec::with_capacity(STATE_BYTES + 1);
        let read = self.0.decompress_vec(compressed, &mut bytes, FlushDecompress::Sync);
        require(read.is_ok(), "an unreadable message")?;
        require(bytes.len() <= STATE_BYTES, "an oversized message")?;
        Ok(bytes)
    }
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};
    use rand_pcg::Pcg64;

    use super::*;

    #[test]
    fn what_was_sent_before_costs_little_and_all_arrives_unchanged() {
        let (mut compressor, mut decompressor) = (Compressor::new(), Decompressor::new());
        let (mut rng, mut message) = (Pcg64::seed_from_u64(1), [0; 1200]);
        rng.fill_bytes(&mut message);
        for round in 0..200 {
            rng.fill_bytes(&mut message[round * 5..][..8]);
            let compressed = compressor.compress(&message);
            assert!(round == 0 || compressed.len() < 100, "{} bytes", compressed.len());
            assert_eq!(decompressor.decompress(&compressed).unwrap(), message);
        }
    }

    #[test]
    fn garbage_and_what_grows_past_the_limit_are_refused() {
        let through =
            |length| Decompressor::new().decompress(&Compressor::new().compress(&vec![0; length]));
        assert_eq!(through(STATE_BYTES), Ok(vec![0; STATE_BYTES]));
        assert_eq!(through(STATE_BYTES + 1), Err(ProtocolViolation("an oversized message")));
        assert_eq!(
            Decompressor::new().decompress(&[7; 9]),
            Err(ProtocolViolation("an unreadable message"))
        );
    }
}
