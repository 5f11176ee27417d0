//! What the server counts, for Prometheus.

use prometheus_client::encoding::text;
use prometheus_client::metrics::{counter::Counter, family::Family, gauge::Gauge};
use prometheus_client::registry::Registry;

use crate::wire::Refusal;

/// The server's counts. A clone counts into the same ones.
#[derive(Clone, Default)]
pub struct Metrics {
    pub peers: Gauge,
    pub rooms: Gauge,
    pub queued_bytes: Gauge,
    pub joins: Counter,
    pub signals: Counter,
    pub stun_answers: Counter,
    refusals: Family<[(&'static str, String); 1], Counter>,
}

impl Metrics {
    /// Counts one refusal.
    pub fn refused(&self, refusal: Refusal) {
        self.refusals.get_or_create(&[("reason", format!("{refusal:?}"))]).inc();
    }

    /// All counts in the OpenMetrics text format.
    pub fn encode(&self) -> String {
        let Self { peers, rooms, queued_bytes, joins, signals, stun_answers, refusals } =
            self.clone();
        let mut registry = Registry::with_prefix("peercade");
        registry.register("peers", "Peers in rooms", peers);
        registry.register("rooms", "Open rooms", rooms);
        registry.register("queued_bytes", "Bytes that wait for peers", queued_bytes);
        registry.register("joins", "Peers let into a room", joins);
        registry.register("signals", "Signals relayed", signals);
        registry.register("stun_answers", "STUN requests answered", stun_answers);
        registry.register("refusals", "Clients turned away or sent away", refusals);
        let mut page = String::new();
        text::encode(&mut page, &registry).expect("a string takes any text");
        page
    }
}
