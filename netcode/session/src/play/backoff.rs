//! Who is left out for a while, so that one bad connection cannot keep stopping everyone's match.

use std::collections::BTreeMap;
use std::time::Duration;

use crate::PlayerKey;
use crate::limits::{BACKOFF_RESET_AFTER, LONGEST_BACKOFF};

/// How often a peer may drop without having to wait.
const FREE_DROPS: u32 = 2;

#[derive(Default)]
pub(super) struct Backoff(BTreeMap<PlayerKey, Record>);

#[derive(Default)]
struct Record {
    drops: u32,
    until: Duration,
}

impl Backoff {
    /// Notes that `key` dropped out or lost a vote.
    pub fn note_drop(&mut self, now: Duration, key: PlayerKey) {
        if !self.excludes(now, key) {
            self.add(now, key, 0);
        }
    }

    /// Leaves `key` out at once.
    pub fn exclude(&mut self, now: Duration, key: PlayerKey) {
        self.add(now, key, FREE_DROPS);
    }

    pub fn excludes(&self, now: Duration, key: PlayerKey) -> bool {
        self.0.get(&key).is_some_and(|record| now < record.until)
    }

    fn add(&mut self, now: Duration, key: PlayerKey, at_least: u32) {
        self.0.retain(|_, record| now < record.until + BACKOFF_RESET_AFTER);
        let record = self.0.entry(key).or_default();
        record.drops = record.drops.max(at_least) + 1;
        let wait = match record.drops.saturating_sub(FREE_DROPS) {
            0 => Duration::ZERO,
            over => Duration::from_secs(2_u64.saturating_pow(over)).min(LONGEST_BACKOFF),
        };
        record.until = now + wait;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Identity;

    #[test]
    fn a_peer_that_keeps_dropping_waits_longer_each_time_and_starts_afresh_later() {
        let (mut backoff, key) = (Backoff::default(), Identity::from_secret([1; 32]).key());
        let waits = [0, 40, 80, 120, 160, 200, 240, 280, 600].map(|second| {
            backoff.note_drop(Duration::from_secs(second), key);
            (0..).find(|wait| !backoff.excludes(Duration::from_secs(second + wait), key)).unwrap()
        });
        assert_eq!(waits, [0, 0, 2, 4, 8, 16, 32, 32, 0]);
    }
}
