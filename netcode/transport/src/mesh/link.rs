//! One WebRTC connection to one peer.
//!
//! Each has a matchbox socket to itself, signalled through a pair of queues. matchbox cannot close
//! one peer of a socket, never gives up a handshake, and panics on a signal that it cannot use;
//! this way, dropping a link closes it, and a failure costs only that link.

use std::panic::AssertUnwindSafe;
use std::sync::{Arc, Mutex};
use std::task::{Context, Waker};

use async_trait::async_trait;
use futures::channel::mpsc::{self, UnboundedReceiver, UnboundedSender};
use futures::future::LocalBoxFuture;
use futures::{FutureExt, StreamExt};
use matchbox_socket::{
    PeerEvent, PeerId, PeerRequest, PeerSignal, PeerState, RtcIceServerConfig, SignalingError,
    Signaller, SignallerBuilder, WebRtcSocket,
};
use peercade_session::Channel;

use crate::{IceServers, platform};

/// What matchbox calls the other end.
const OTHER: PeerId = PeerId(uuid::Uuid::nil());
/// The channels, in the order in which they are added to the socket.
const CHANNELS: [Channel; 2] = [Channel::Reliable, Channel::Unreliable];
/// The most signals that one handshake takes from the other end.
const SIGNALS: usize = 100;

/// How far a link has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum State {
    Opening,
    Open,
    Closed,
}

/// What a [`Peer`](super::peer::Peer) needs of a connection.
pub(super) trait Link: Sized {
    /// Answers an `offer`, or makes one. Fails if the network has gone away.
    fn new(ice: &IceServers, offer: Option<String>) -> Option<Self>;
    /// Does what is due.
    fn poll(&mut self) -> State;
    /// Takes a step of the handshake from the other end.
    fn signal(&mut self, signal: PeerSignal);
    /// The next step of the handshake for the other end.
    fn next_signal(&mut self) -> Option<PeerSignal>;
    /// Queues bytes until the next poll.
    fn send(&mut self, channel: Channel, bytes: Vec<u8>);
    /// All that has arrived.
    fn receive(&mut self) -> Vec<(Channel, Vec<u8>)>;
}

pub(super) struct WebRtcLink {
    // First, so that a browser stops calling into the future before that is dropped.
    connection: platform::Connection,
    run: LocalBoxFuture<'static, ()>,
    socket: WebRtcSocket,
    to_socket: UnboundedSender<PeerEvent>,
    from_socket: UnboundedReceiver<PeerSignal>,
    signals: usize,
    state: State,
}

impl Link for WebRtcLink {
    fn new(ice: &IceServers, offer: Option<String>) -> Option<WebRtcLink> {
        platform::prepare().ok()?;
        let (to_socket, events) = mpsc::unbounded();
        let (signals, from_socket) = mpsc::unbounded();
        let first = match offer {
            Some(sdp) => PeerEvent::Signal { sender: OTHER, data: PeerSignal::Offer(sdp) },
            None => PeerEvent::NewPeer(OTHER),
        };
        to_socket.unbounded_send(first).ok()?;
        let IceServers { urls, username, credential } = ice.clone();
        let (socket, run) = WebRtcSocket::builder("")
            .signaller_builder(Arc::new(Handover(Mutex::new(Some(Queues { events, signals })))))
            .signaling_keep_alive_interval(None)
            .ice_server(RtcIceServerConfig { urls, username, credential })
            .add_reliable_channel()
            .add_unreliable_channel()
            .build();
        Some(WebRtcLink {
            connection: platform::Connection::default(),
            run: AssertUnwindSafe(run).catch_unwind().map(drop).boxed_local(),
            socket,
            to_socket,
            from_socket,
            signals: 0,
            state: State::Opening,
        })
    }

    fn poll(&mut self) -> State {
        if self.state == State::Closed {
            return State::Closed;
        }
        let ended = self.run.poll_unpin(&mut Context::from_waker(Waker::noop())).is_ready();
        self.connection.adopt();
        match self.socket.try_update_peers().as_deref() {
            _ if ended => self.state = State::Closed,
            Err(_) | Ok([.., (_, PeerState::Disconnected)]) => self.state = State::Closed,
            Ok([.., (_, PeerState::Connected)]) => self.state = State::Open,
            Ok([]) => {}
        }
        self.state
    }

    fn signal(&mut self, data: PeerSignal) {
        self.signals += 1;
        if self.signals <= SIGNALS {
            // A socket that has ended shows in the next poll.
            let _ = self.to_socket.unbounded_send(PeerEvent::Signal { sender: OTHER, data });
        }
    }

    fn next_signal(&mut self) -> Option<PeerSignal> {
        self.from_socket.try_recv().ok()
    }

    fn send(&mut self, channel: Channel, bytes: Vec<u8>) {
        let index = usize::from(channel == CHANNELS[1]);
        // A socket that has ended shows in the next poll.
        let _ = self.socket.channel_mut(index).try_send(bytes.into(), OTHER);
    }

    fn receive(&mut self) -> Vec<(Channel, Vec<u8>)> {
        let mut packets = Vec::new();
        for (index, channel) in CHANNELS.into_iter().enumerate() {
            let arrived = self.socket.channel_mut(index).receive();
            packets.extend(arrived.into_iter().map(|(_, bytes)| (channel, bytes.into())));
        }
        packets
    }
}

#[derive(Debug)]
struct Queues {
    events: UnboundedReceiver<PeerEvent>,
    signals: UnboundedSender<PeerSignal>,
}

#[cfg_attr(not(target_arch = "wasm32"), async_trait)]
#[cfg_attr(target_arch = "wasm32", async_trait(?Send))]
impl Signaller for Queues {
    async fn send(&mut self, request: PeerRequest) -> Result<(), SignalingError> {
        match request {
            PeerRequest::Signal { data, .. } => {
                self.signals.unbounded_send(data).or(Err(SignalingError::StreamExhausted))
            }
            PeerRequest::KeepAlive => Ok(()),
        }
    }

    async fn next_message(&mut self) -> Result<PeerEvent, SignalingError> {
        self.events.next().await.ok_or(SignalingError::StreamExhausted)
    }
}

/// Gives a socket its queues.
#[derive(Debug)]
struct Handover(Mutex<Option<Queues>>);

#[cfg_attr(not(target_arch = "wasm32"), async_trait)]
#[cfg_attr(target_arch = "wasm32", async_trait(?Send))]
impl SignallerBuilder for Handover {
    async fn new_signaller(
        &self,
        _attempts: Option<u16>,
        _room_url: String,
    ) -> Result<Box<dyn Signaller>, SignalingError> {
        let queues = self.0.lock().ok().and_then(|mut queues| queues.take());
        Ok(Box::new(queues.expect("a socket asks for one signaller")))
    }
}
