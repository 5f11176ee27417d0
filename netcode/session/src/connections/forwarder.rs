//! Whose packets this peer passes on, and how many.

use std::collections::BTreeMap;
use std::time::Duration;

use crate::limits::{FORWARD_BURST, FORWARDS_PER_SECOND};
use crate::protocol::LobbyState;
use crate::rate_limit::RateLimit;
use crate::{Channel, PlayerKey};

/// Turns a packet that is forwarded into any others, as a faulty or hostile peer might.
pub(crate) type Tamper = Box<dyn FnMut(Channel, Vec<u8>) -> Vec<Vec<u8>>>;

#[derive(Default)]
pub(super) struct Forwarder {
    host: Option<PlayerKey>,
    members: Vec<PlayerKey>,
    /// By sender and receiver.
    rates: BTreeMap<(PlayerKey, PlayerKey), RateLimit>,
    pub tamper: Option<Tamper>,
}

impl Forwarder {
    pub fn follow(&mut self, lobby: &LobbyState) {
        let people = lobby.people.iter().map(|person| person.key);
        self.members = people.filter(|key| !lobby.kicked.contains(key)).collect();
        self.host = Some(lobby.host);
    }

    /// Forgets the pairs of which one has no link any more.
    pub fn retain(&mut self, is_linked: impl Fn(&PlayerKey) -> bool) {
        self.rates.retain(|(from, to), _| is_linked(from) && is_linked(to));
    }

    /// Whether to pass on this many bytes. Somebody who is no member reaches only the host, who
    /// lets them in or says why not.
    pub fn allows(&mut self, now: Duration, from: PlayerKey, to: PlayerKey, bytes: usize) -> bool {
        let may_meet = [from, to].iter().all(|key| self.members.contains(key))
            || [from, to].iter().any(|&key| self.host == Some(key));
        let new = || RateLimit::new(FORWARDS_PER_SECOND, FORWARD_BURST);
        let tokens = bytes.div_ceil(1024).max(1) as u32;
        may_meet && self.rates.entry((from, to)).or_insert_with(new).spend_many(now, tokens)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Identity;

    fn key(number: u8) -> PlayerKey {
        Identity::from_secret([number; 32]).key()
    }

    fn forwarder() -> Forwarder {
        Forwarder { host: Some(key(0)), members: [0, 1, 2].map(key).into(), ..Default::default() }
    }

    #[test]
    fn a_stranger_is_passed_on_only_to_and_from_the_host() {
        let pairs = [(1, 2), (9, 0), (0, 9), (9, 1), (1, 9), (8, 9)];
        let passed =
            pairs.map(|(from, to)| forwarder().allows(Duration::ZERO, key(from), key(to), 1));
        assert_eq!(passed, [true, true, true, false, false, false]);
    }

    #[test]
    fn each_pair_has_a_rate_of_its_own() {
        let mut forwarder = forwarder();
        let [one, other, third] = [0, 1, 2].map(key);
        let mut passed = |second, to, bytes| {
            let now = Duration::from_secs(second);
            (0..999).filter(|_| forwarder.allows(now, one, to, bytes)).count()
        };
        assert_eq!([passed(0, other, 50), passed(1, other, 50)], [500, 250]);
        assert_eq!(passed(1, third, 10 << 10), 50);
    }
}
