//! Simulated Nostr relays, which each serve one room and can be made to misbehave.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::{Rc, Weak};
use std::time::Duration;

use rand::RngExt;

use super::chaos::Tampering;
use super::world::{Shared, World};
use crate::links::{RelayNetwork, RelaySocket};

/// How a relay behaves. The default is well.
#[derive(Clone, Copy, Debug, Default)]
pub struct RelayState {
    /// Whether it closes every connection.
    pub down: bool,
    /// How much longer than a packet between two peers each of its frames takes.
    pub delay: Duration,
    /// Whether it refuses every event, as too frequent.
    pub rate_limiting: bool,
    /// What it does to the events that it says it has taken.
    pub tampering: Tampering,
}

#[derive(Default)]
pub(super) struct SimRelay {
    pub state: RelayState,
    /// Every event that it was sent.
    pub events: Vec<String>,
    clients: Vec<Weak<RefCell<Client>>>,
}

struct Client {
    peer: usize,
    /// How many outages its peer had had, if it was online. A connection outlives none.
    outages: Option<u32>,
    inbox: VecDeque<(Duration, String)>,
}

impl Client {
    fn is_cut_off(&self, world: &World) -> bool {
        self.outages.is_none() || self.outages != world.online(self.peer)
    }

    /// A frame takes as long as one to the next peer would.
    fn deliver(&mut self, world: &World, state: &RelayState, frame: String) {
        let trip = world.setup_route(self.peer, (self.peer + 1) % world.routes.len()).delay;
        if !self.is_cut_off(world) {
            self.inbox.push_back((world.now + trip + state.delay, frame));
        }
    }
}

/// One peer's way to the relays, whose addresses are their numbers.
pub(super) struct SimRelayNetwork {
    pub peer: usize,
    pub world: Shared<World>,
    pub relays: Vec<Shared<SimRelay>>,
}

impl RelayNetwork for SimRelayNetwork {
    type Socket = SimSocket;

    fn connect(&mut self, url: &str) -> SimSocket {
        let relay = self.relays[url.parse::<usize>().expect("a relay's number")].clone();
        let outages = self.world.borrow().online(self.peer);
        let client =
            Rc::new(RefCell::new(Client { peer: self.peer, outages, inbox: VecDeque::new() }));
        relay.borrow_mut().clients.retain(|client| client.strong_count() > 0);
        relay.borrow_mut().clients.push(Rc::downgrade(&client));
        SimSocket { world: self.world.clone(), relay, client }
    }

    fn unix_time(&self) -> u64 {
        self.world.borrow().now.as_secs()
    }
}

pub(super) struct SimSocket {
    world: Shared<World>,
    relay: Shared<SimRelay>,
    client: Shared<Client>,
}

impl RelaySocket for SimSocket {
    fn send(&mut self, frame: String) {
        let (world, relay) = (&mut *self.world.borrow_mut(), &mut *self.relay.borrow_mut());
        let state = relay.state;
        if state.down || self.client.borrow().is_cut_off(world) {
            return;
        }
        let event = frame.strip_prefix(r#"["EVENT","#).and_then(|rest| rest.strip_suffix(']'));
        let reply = match event {
            None => r#"["EOSE",""]"#,
            Some(_) if state.rate_limiting => r#"["OK","",false,"rate-limited: slow down"]"#,
            Some(_) => r#"["OK","",true,""]"#,
        };
        self.client.borrow_mut().deliver(world, &state, reply.to_owned());
        relay.events.extend(event.map(str::to_owned));
        let Some(event) = event.filter(|_| !state.rate_limiting) else { return };
        for client in relay.clients.iter().filter_map(Weak::upgrade) {
            let any_before = |rng: &mut rand_pcg::Pcg64| {
                relay.events[rng.random_range(..relay.events.len())].clone().into_bytes()
            };
            for copy in state.tampering.apply(&mut world.rng, event.into(), any_before) {
                let frame = format!(r#"["EVENT","",{}]"#, String::from_utf8_lossy(&copy));
                client.borrow_mut().deliver(world, &state, frame);
            }
        }
    }

    fn receive(&mut self) -> Result<Option<String>, String> {
        if self.relay.borrow().state.down {
            return Err("connection refused".to_owned());
        }
        let (now, mut client) = (self.world.borrow().now, self.client.borrow_mut());
        Ok(client.inbox.pop_front_if(|(at, _)| *at <= now).map(|(_, frame)| frame))
    }
}
