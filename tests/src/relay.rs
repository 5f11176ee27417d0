//! A real Nostr relay, rust-nostr's. It checks each event's id and signature.

use std::net::SocketAddr;
use std::sync::{Arc, Mutex};

use nostr_relay_builder::prelude::{
    BoxedFuture, Event, JsonUtil, LocalRelay, PolicyResult, RateLimit, RelayBuilder, WritePolicy,
};
use tokio::runtime::Runtime;

use crate::Host;

/// A running relay. Dropping it closes its connections.
pub struct Relay {
    /// What `--relays` takes.
    pub url: String,
    log: Log,
    _relay: LocalRelay,
    _runtime: Runtime,
}

#[derive(Clone, Debug, Default)]
struct Log(Arc<Mutex<Vec<String>>>);

impl WritePolicy for Log {
    fn admit_event<'a>(
        &'a self,
        event: &'a Event,
        _: &'a SocketAddr,
    ) -> BoxedFuture<'a, PolicyResult> {
        self.0.lock().unwrap().push(event.as_json());
        Box::pin(async { PolicyResult::Accept })
    }
}

impl Host {
    /// Starts a relay on `port`, with its usual limits.
    pub fn relay(&self, port: u16) -> Relay {
        self.limited_relay(port, RateLimit::default().notes_per_minute)
    }

    /// Starts one that takes this many events a minute from each connection.
    pub fn limited_relay(&self, port: u16, notes_per_minute: u32) -> Relay {
        assert!(self.is_first(), "relays run on the first host");
        let (log, runtime) = (Log::default(), Runtime::new().unwrap());
        let builder = RelayBuilder::default().addr(self.address.into()).port(port);
        let limit = RateLimit { notes_per_minute, ..RateLimit::default() };
        let relay = LocalRelay::new(builder.rate_limit(limit).write_policy(log.clone()));
        runtime.block_on(relay.run()).unwrap();
        Relay {
            url: format!("ws://{}:{port}", self.address),
            log,
            _relay: relay,
            _runtime: runtime,
        }
    }
}

impl Relay {
    /// Every event that it has taken, as JSON.
    pub fn events(&self) -> Vec<String> {
        self.log.0.lock().unwrap().clone()
    }
}
