//! Faults of a network, and how a link's figures show them.

use peercade_tests::{Conditions, Peer, Uplink, wait_for};
use serde_json::Value;

/// Whether the figures of a link show a fault.
pub type Shows = fn(&Value) -> bool;

/// Each fault alone, with the figure that must show it. A reliable channel hides the first or
/// turns it into the second, and an ordered one hides the second.
pub const FAULTS: [(Conditions, Shows); 2] = [
    (Conditions::new(10, 20), |link| {
        link["loss_percent"].as_u64() >= Some(10) && link["reordered_percent"] == 0
    }),
    (Conditions { jitter_ms: 150, ..Conditions::new(10, 0) }, |link| {
        link["reordered_percent"].as_u64() >= Some(5)
    }),
];

/// Waits until `peer` reports that what `sender` sends `shows` a fault.
#[track_caller]
pub fn expect_link(peer: &Peer, sender: &str, shows: Shows) {
    wait_for(&format!("the fault on the link from {sender}"), || {
        peer.all("stats").iter().find(|link| link["name"] == sender && shows(link)).map(drop)
    });
}

/// Puts each of `uplinks` under `conditions`.
pub fn set_all<'a>(uplinks: impl IntoIterator<Item = &'a Uplink>, conditions: Conditions) {
    uplinks.into_iter().for_each(|uplink| uplink.set(conditions));
}
