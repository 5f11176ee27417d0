//! A token bucket, for everything that has a rate limit.

use std::time::Duration;

pub(crate) struct RateLimit {
    cost: Duration,
    burst: Duration,
    /// When the bucket will be full again.
    full_at: Duration,
}

impl RateLimit {
    pub fn new(per_second: u32, burst: u32) -> RateLimit {
        let cost = Duration::from_secs(1) / per_second;
        RateLimit { cost, burst: cost * burst, full_at: Duration::ZERO }
    }

    /// Takes a token, if there is one.
    pub fn spend(&mut self, now: Duration) -> bool {
        self.spend_many(now, 1)
    }

    /// Takes all of these tokens, or none.
    pub fn spend_many(&mut self, now: Duration, tokens: u32) -> bool {
        let full_at = self.full_at.max(now) + self.cost * tokens;
        let allowed = full_at <= now + self.burst;
        if allowed {
            self.full_at = full_at;
        }
        allowed
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_burst_is_followed_by_the_steady_rate() {
        let mut rate_limit = RateLimit::new(2, 5);
        let mut granted =
            |second| (0..9).filter(|_| rate_limit.spend(Duration::from_secs(second))).count();
        assert_eq!([granted(0), granted(1), granted(60)], [5, 2, 5]);
    }
}
