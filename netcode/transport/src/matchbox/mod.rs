//! A WebRTC link made with matchbox, and every workaround that it needs.
//!
//! `tests/tests/e2e/headless/matchbox.rs` runs plain matchbox, and a test there fails once it no
//! longer has one of the first four faults.
//!
//! | matchbox | so |
//! | --- | --- |
//! | contacts public STUN servers by default | it is always given a list, if only an empty one |
//! | panics on a signal that it cannot use | signals are checked first, and a panic ends only its link |
//! | loses a message over 64 KiB | a room sends fragments |
//! | keeps a handshake that will never end, and cannot close one peer of a socket | each link has a socket to itself, and dropping it closes it |
//! | cannot be told of a forwarded port, or give `turns:` its TLS | `candidates.rs` adds to its signals, and a desktop says that it leaves `turns:` out |
//! | on the desktop, has no setting for the half second that it waits before it takes a server-reflexive candidate | the other end's are called host candidates. |
//! | in a browser, never closes a connection, and waits for every ICE server | `web.js` gives it a class of our own. That has no `close`, so the browser tests fail once matchbox calls one |

mod candidates;
#[cfg_attr(not(target_arch = "wasm32"), path = "native.rs")]
#[cfg_attr(target_arch = "wasm32", path = "web.rs")]
mod platform;

use std::panic::AssertUnwindSafe;
use std::sync::{Arc, Mutex};
use std::task::{Context, Poll};

use async_trait::async_trait;
use futures::channel::mpsc::{self, UnboundedReceiver, UnboundedSender};
use futures::future::LocalBoxFuture;
use futures::{FutureExt, StreamExt};
use matchbox_socket::{
    PeerEvent, PeerId, PeerRequest, PeerSignal, PeerState, RtcIceServerConfig, SignalingError,
    Signaller, SignallerBuilder, WebRtcSocket,
};
use peercade_session::Channel;
use peercade_session::links::{Link, LinkState, Signal};

pub(crate) use self::candidates::Candidates;
pub(crate) use self::platform::prepare;
use crate::IceServers;
use crate::driver::waker;

/// What matchbox calls the other end.
const OTHER: PeerId = PeerId(uuid::Uuid::nil());
/// The channels, in the order in which they are added to the socket.
const CHANNELS: [Channel; 2] = [Channel::Reliable, Channel::Unreliable];
/// The most signals that one handshake takes from the other end.
const SIGNALS: usize = 100;
/// The most bytes in a session description or a candidate.
const SIGNAL_BYTES: usize = 16 << 10;

/// Whether a signal has the shape that WebRTC needs.
pub(crate) fn is_usable(signal: &Signal) -> bool {
    const NEEDED: [&str; 5] =
        ["m=application ", "a=mid:", "a=ice-ufrag:", "a=ice-pwd:", "a=fingerprint:sha-256 "];
    match signal {
        Signal::IceCandidate(json) => json.len() <= SIGNAL_BYTES,
        Signal::Offer(sdp) | Signal::Answer(sdp) => {
            let has = |start| sdp.lines().any(|line| line.starts_with(start) && line != start);
            sdp.len() <= SIGNAL_BYTES && NEEDED.into_iter().all(has) && platform::is_readable(sdp)
        }
    }
}

pub(crate) struct WebRtcLink {
    // First, so that a browser stops calling into the future before that is dropped.
    connection: platform::Connection,
    run: LocalBoxFuture<'static, ()>,
    socket: WebRtcSocket,
    to_socket: UnboundedSender<PeerEvent>,
    from_socket: UnboundedReceiver<PeerSignal>,
    signals: usize,
    candidates: Candidates,
    state: LinkState,
}

impl WebRtcLink {
    /// Answers an `offer`, or makes one. Call [`prepare`] once before.
    pub(crate) fn new(
        ice: IceServers,
        candidates: Candidates,
        offer: Option<String>,
    ) -> Option<WebRtcLink> {
        let (to_socket, events) = mpsc::unbounded();
        let (signals, from_socket) = mpsc::unbounded();
        let first = match offer {
            Some(sdp) => PeerEvent::Signal { sender: OTHER, data: PeerSignal::Offer(sdp) },
            None => PeerEvent::NewPeer(OTHER),
        };
        to_socket.unbounded_send(first).ok()?;
        let IceServers { urls, username, credential } = ice;
        let (socket, run) = WebRtcSocket::builder("")
            .signaller_builder(Arc::new(QueueBuilder(Mutex::new(Some(Queues { events, signals })))))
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
            candidates,
            state: LinkState::Opening,
        })
    }
}

impl Link for WebRtcLink {
    fn poll(&mut self) -> LinkState {
        if self.state == LinkState::Closed {
            return LinkState::Closed;
        }
        let ended = self.run.poll_unpin(&mut Context::from_waker(&waker())).is_ready();
        self.connection.adopt();
        match self.socket.try_update_peers().as_deref() {
            _ if ended => self.state = LinkState::Closed,
            Err(_) | Ok([.., (_, PeerState::Disconnected)]) => self.state = LinkState::Closed,
            Ok([.., (_, PeerState::Connected)]) => self.state = LinkState::Open,
            Ok([]) => {}
        }
        self.state
    }

    fn signal(&mut self, signal: Signal) {
        let data = match signal {
            Signal::Offer(sdp) => PeerSignal::Offer(sdp),
            Signal::Answer(sdp) => PeerSignal::Answer(platform::relabel(sdp)),
            Signal::IceCandidate(json) => PeerSignal::IceCandidate(platform::relabel(json)),
        };
        self.signals += 1;
        if self.signals <= SIGNALS {
            // A socket that has ended shows in the next poll.
            let _ = self.to_socket.unbounded_send(PeerEvent::Signal { sender: OTHER, data });
        }
    }

    fn next_signal(&mut self) -> Option<Signal> {
        let Ok(signal) = self.from_socket.try_recv() else { return self.candidates.pop() };
        let signal = match signal {
            PeerSignal::Offer(sdp) => Signal::Offer(sdp),
            PeerSignal::Answer(sdp) => Signal::Answer(sdp),
            PeerSignal::IceCandidate(json) => Signal::IceCandidate(json),
        };
        self.candidates.note(&signal);
        Some(signal)
    }

    fn send(&mut self, channel: Channel, bytes: Vec<u8>) {
        let index = usize::from(channel == CHANNELS[1]);
        // A socket that has ended shows in the next poll.
        let _ = self.socket.channel_mut(index).try_send(bytes.into(), OTHER);
    }

    fn receive(&mut self) -> Vec<(Channel, Vec<u8>)> {
        let (mut packets, waker) = (Vec::new(), waker());
        for (index, channel) in CHANNELS.into_iter().enumerate() {
            let (arrived, cx) = (self.socket.channel_mut(index), &mut Context::from_waker(&waker));
            while let Poll::Ready(Some((_, bytes))) = arrived.poll_next_unpin(cx) {
                packets.push((channel, bytes.into()));
            }
        }
        packets
    }

    fn uses_turn(&self) -> bool {
        self.socket.is_relayed(OTHER) == Some(true)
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
struct QueueBuilder(Mutex<Option<Queues>>);

#[cfg_attr(not(target_arch = "wasm32"), async_trait)]
#[cfg_attr(target_arch = "wasm32", async_trait(?Send))]
impl SignallerBuilder for QueueBuilder {
    async fn new_signaller(
        &self,
        _attempts: Option<u16>,
        _room_url: String,
    ) -> Result<Box<dyn Signaller>, SignalingError> {
        let queues = self.0.lock().ok().and_then(|mut queues| queues.take());
        Ok(Box::new(queues.expect("a socket asks for one signaller")))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_malformed_offer_is_refused() {
        const SDP: &str = "v=0\no=- 1 1 IN IP4 0.0.0.0\ns=-\nt=0 0\n\
                           m=application 9 UDP/DTLS/SCTP webrtc-datachannel\n\
                           a=ice-ufrag:u\na=ice-pwd:p\na=fingerprint:sha-256 00\na=mid:0\n";
        let offers = [SDP, "", &SDP[..20], &SDP.replace("t=0 0", "t=x"), &SDP.repeat(1000)];
        let usable = offers.map(|sdp| is_usable(&Signal::Offer(sdp.to_owned())));
        assert_eq!(usable, [true, false, false, false, false]);
    }
}
