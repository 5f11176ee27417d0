//! Limits on what one network address may do.

use std::collections::HashMap;
use std::net::{IpAddr, Ipv6Addr};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use axum::http::HeaderMap;

use crate::wire::Refusal;

const MINUTE: Duration = Duration::from_secs(60);

/// Who is asking: `remote`, or whom it speaks for if it is a trusted proxy.
pub fn client(remote: IpAddr, headers: &HeaderMap, trusted: &[IpAddr]) -> IpAddr {
    let lines = headers.get_all("x-forwarded-for").iter().filter_map(|line| line.to_str().ok());
    // Each proxy appends whom it heard from, so all before the last stranger may be made up.
    let mut hops = lines.flat_map(|line| line.split(',')).rev();
    let mut client = remote;
    while trusted.contains(&client)
        && let Some(hop) = hops.next().and_then(|hop| hop.trim().parse::<IpAddr>().ok())
    {
        client = hop.to_canonical();
    }
    client
}

/// Counts events by the minute.
pub struct Rate {
    since: Instant,
    count: u32,
}

impl Rate {
    /// None so far.
    pub fn new(now: Instant) -> Self {
        Self { since: now, count: 0 }
    }

    /// Counts one more, and says whether it is within `per_minute`.
    pub fn allows(&mut self, now: Instant, per_minute: u32) -> bool {
        if now >= self.since + MINUTE {
            *self = Self::new(now);
        }
        self.count = self.count.saturating_add(1);
        self.count <= per_minute
    }
}

/// Keeps each address to a number of open connections, and of attempts a minute.
pub struct AddressLimiter {
    max_open: u32,
    max_per_minute: u32,
    usage: Mutex<HashMap<IpAddr, Usage>>,
}

struct Usage {
    open: u32,
    attempts: Rate,
}

/// One open connection's share of a [`AddressLimiter`], given back on drop.
pub struct AddressPermit {
    limiter: Arc<AddressLimiter>,
    network: IpAddr,
}

impl AddressLimiter {
    /// A gate that nobody has come to yet.
    pub fn new(max_open: u32, max_per_minute: u32) -> Arc<Self> {
        Arc::new(Self { max_open, max_per_minute, usage: Mutex::default() })
    }

    /// Lets one more connection from `address` in.
    pub fn admit(
        self: &Arc<Self>,
        address: IpAddr,
        now: Instant,
    ) -> Result<AddressPermit, Refusal> {
        let network = match address {
            IpAddr::V4(_) => address,
            // One household has a whole /64 to pick addresses from.
            IpAddr::V6(v6) => Ipv6Addr::from_bits(v6.to_bits() & (u128::MAX << 64)).into(),
        };
        let mut all = self.usage.lock().unwrap();
        let usage = all.entry(network).or_insert(Usage { open: 0, attempts: Rate::new(now) });
        if !usage.attempts.allows(now, self.max_per_minute) {
            return Err(Refusal::TooManyJoins);
        }
        if usage.open >= self.max_open {
            return Err(Refusal::TooManyFromAddress);
        }
        usage.open += 1;
        Ok(AddressPermit { limiter: self.clone(), network })
    }

    /// Forgets the addresses that have nothing open and no attempts left to count.
    pub fn sweep(&self, now: Instant) {
        let mut all = self.usage.lock().unwrap();
        all.retain(|_, usage| usage.open > 0 || now < usage.attempts.since + MINUTE);
    }
}

impl Drop for AddressPermit {
    fn drop(&mut self) {
        if let Some(usage) = self.limiter.usage.lock().unwrap().get_mut(&self.network) {
            usage.open -= 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ip(text: &str) -> IpAddr {
        text.parse().unwrap()
    }

    #[test]
    fn attempts_are_forgiven_and_forgotten_after_a_minute() {
        let (limiter, now, address) = (AddressLimiter::new(9, 1), Instant::now(), ip("192.0.2.1"));
        assert!(limiter.admit(address, now).is_ok());
        limiter.sweep(now);
        assert_eq!(limiter.admit(address, now).err(), Some(Refusal::TooManyJoins));
        assert!(limiter.admit(address, now + MINUTE).is_ok());
        limiter.sweep(now + 2 * MINUTE);
        assert!(limiter.usage.lock().unwrap().is_empty());
    }

    #[test]
    fn an_ipv6_network_counts_as_one_address() {
        let (limiter, now) = (AddressLimiter::new(1, 9), Instant::now());
        let _open = limiter.admit(ip("2001:db8::1"), now).unwrap();
        assert_eq!(limiter.admit(ip("2001:db8::2"), now).err(), Some(Refusal::TooManyFromAddress));
        assert!(limiter.admit(ip("2001:db8:0:1::1"), now).is_ok());
    }

    #[test]
    fn only_what_a_trusted_proxy_adds_is_believed() {
        let mut headers = HeaderMap::new();
        headers.insert("x-forwarded-for", "192.0.2.66, 192.0.2.1, 10.0.0.2".parse().unwrap());
        let proxies = [ip("10.0.0.1"), ip("10.0.0.2")];
        assert_eq!(client(ip("10.0.0.1"), &headers, &proxies), ip("192.0.2.1"));
        assert_eq!(client(ip("192.0.2.9"), &headers, &proxies), ip("192.0.2.9"));
    }
}
