//! Which forwarder a tunnel goes through. The end that opened it chooses, and the other follows.

use std::collections::BTreeMap;
use std::time::Duration;

use crate::PlayerKey;
use crate::connections::heartbeat::differs_much;
use crate::limits::{FORWARDER_KEPT, LINKS, PATH_TIMEOUT};

/// The peers with a link to both ends, each with the round trip through it in milliseconds.
pub(super) type Candidates = BTreeMap<PlayerKey, u32>;

#[derive(Default)]
pub(super) struct Choice {
    /// The forwarder, and since when.
    current: Option<(PlayerKey, Duration)>,
    /// When each that has failed last did.
    failed_at: BTreeMap<PlayerKey, Duration>,
}

impl Choice {
    pub fn forwarder(&self) -> Option<PlayerKey> {
        self.current.map(|(key, _)| key)
    }

    /// Forgives the failures so far, which before a tunnel opens may well be the other end's.
    pub fn restart(&mut self, now: Duration, forwarder: PlayerKey) {
        *self = Choice { current: Some((forwarder, now)), ..Choice::default() };
    }

    /// Takes the quickest that has not failed, or else the one that failed longest ago. Says
    /// whether a new try begins, be it with the same one.
    pub fn review(&mut self, now: Duration, candidates: &Candidates, working: bool) -> bool {
        if self.failed_at.len() > LINKS {
            self.failed_at.retain(|key, _| candidates.contains_key(key));
        }
        let current =
            self.current.and_then(|(key, since)| Some((key, since, *candidates.get(&key)?)));
        match current {
            Some((_, since, ping_ms)) if working => {
                let quicker = self.best(candidates).is_some_and(|(key, best_ms)| {
                    !self.failed_at.contains_key(&key)
                        && best_ms < ping_ms
                        && differs_much(best_ms, ping_ms)
                });
                if !quicker || now < since + FORWARDER_KEPT {
                    return false;
                }
            }
            Some((key, since, ping_ms)) => {
                // The ping is partly the forwarder's own word.
                if now
                    < since + PATH_TIMEOUT + PATH_TIMEOUT.min(Duration::from_millis(ping_ms.into()))
                {
                    return false;
                }
                self.failed_at.insert(key, now);
            }
            None => {}
        }
        self.current = self.best(candidates).map(|(key, _)| (key, now));
        self.current.is_some()
    }

    fn best(&self, candidates: &Candidates) -> Option<(PlayerKey, u32)> {
        let all = candidates.iter().map(|(&key, &ping_ms)| (key, ping_ms));
        all.min_by_key(|(key, ping_ms)| (self.failed_at.get(key), *ping_ms))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Identity;

    #[test]
    fn the_quickest_is_taken_and_after_a_failure_each_other_in_turn() {
        let keys = [1, 2, 3].map(|number| Identity::from_secret([number; 32]).key());
        let candidates = Candidates::from_iter(keys.into_iter().zip([200, 50, 100]));
        let mut choice = Choice::default();
        let mut after = |seconds, working| {
            choice.review(Duration::from_secs(seconds), &candidates, working);
            keys.iter().position(|&key| choice.forwarder() == Some(key)).unwrap()
        };
        assert_eq!([after(0, false), after(0, false), after(5, true)], [1, 1, 1]);
        assert_eq!(
            [after(6, false), after(60, true)],
            [2, 2],
            "one that failed is not gone back to"
        );
        assert_eq!([after(61, false), after(62, false), after(63, false)], [0, 1, 2]);
    }
}
