//! A simulated signaling server. It loses nothing, and a message takes as long as a packet would.

use std::collections::VecDeque;
use std::time::Duration;

use super::world::{Shared, World};
use crate::links::{Introducer, IntroducerEvent, PeerId, PeerMessage, SocketFrame, SocketRole};

type Event = IntroducerEvent<()>;

/// Changes or drops a frame of a socket link.
pub type FrameTap = Box<dyn FnMut(SocketFrame) -> Option<SocketFrame>>;

pub(super) struct Server {
    /// The peer in whose program it runs.
    pub owner: Option<usize>,
    pub tap: Option<FrameTap>,
    clients: Vec<Client>,
}

#[derive(Default)]
struct Client {
    /// While it is connected.
    id: Option<PeerId>,
    inbox: VecDeque<(Duration, Event)>,
}

impl Server {
    pub fn new(peers: usize) -> Server {
        let clients = std::iter::repeat_with(Client::default).take(peers).collect();
        Server { owner: None, tap: None, clients }
    }

    /// Connects a peer under `id`, or disconnects it.
    pub fn set(&mut self, world: &World, peer: usize, id: Option<PeerId>) {
        let before = std::mem::replace(&mut self.clients[peer].id, id);
        let (own, theirs) = match (before, id) {
            (Some(_), Some(_)) => return,
            (None, Some(id)) => {
                let others = self.clients.iter().filter(|it| it.id.is_some()).count() > 1;
                (Event::Up { id, others, hints: () }, Some(Event::Arrived(id)))
            }
            (before, None) => (Event::Down("the server is away".into()), before.map(Event::Left)),
        };
        self.clients[peer].inbox = [(world.now, own)].into();
        for other in (0..self.clients.len()).filter(|&other| other != peer) {
            theirs.iter().for_each(|event| self.pass(world, peer, other, event.clone()));
        }
    }

    fn pass(&mut self, world: &World, from: usize, to: usize, event: Event) {
        if self.clients[to].id.is_some() {
            self.clients[to]
                .inbox
                .push_back((world.now + world.setup_route(from, to).delay, event));
        }
    }
}

/// One peer's connection to the server.
pub(super) struct SimIntroducer {
    pub peer: usize,
    pub world: Shared<World>,
    pub server: Shared<Server>,
}

impl Introducer for SimIntroducer {
    type Hints = ();

    fn poll(&mut self, _: Duration, _: bool) -> Vec<Event> {
        let (now, mut server) = (self.world.borrow().now, self.server.borrow_mut());
        let inbox = &mut server.clients[self.peer].inbox;
        std::iter::from_fn(|| inbox.pop_front_if(|(at, _)| *at <= now)).map(|it| it.1).collect()
    }

    fn socket_role(&self, peer: PeerId) -> Option<SocketRole> {
        let server = self.server.borrow();
        match server.owner? {
            owner if owner == self.peer => Some(SocketRole::Opens),
            owner => (server.clients[owner].id == Some(peer)).then_some(SocketRole::Answers),
        }
    }

    fn send(&mut self, to: PeerId, message: PeerMessage) {
        let mut server = self.server.borrow_mut();
        let message = match (message, &mut server.tap) {
            (PeerMessage::Socket(frame), Some(tap)) => tap(frame).map(PeerMessage::Socket),
            (message, _) => Some(message),
        };
        let Some(message) = message else { return };
        let to = server.clients.iter().position(|client| client.id == Some(to));
        if let Some((id, to)) = server.clients[self.peer].id.zip(to) {
            server.pass(&self.world.borrow(), self.peer, to, Event::Message(id, message));
        }
    }
}
