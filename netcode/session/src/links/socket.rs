//! A link through the introducer itself, for as long as the carrier's does not work.
//!
//! It is sealed under keys from a Noise NN handshake. Who is at its ends is shown by the room's
//! proofs, which sign that handshake's hash. All of it travels in order, so a packet that cannot be
//! unsealed means that one was lost or altered, and ends the link.

use std::time::Duration;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use snow::{HandshakeState, TransportState};

use super::context::Context;
use super::dialer::{CLOSE_AFTER, REDIAL};
use super::introducer::PeerMessage;
use crate::noise::{self, TAG_BYTES};
use crate::{Channel, Endpoints, LinkId, NetEvent};

/// How long the carrier has for a first link before one is opened here meanwhile.
const OPEN_AFTER: Duration = Duration::from_secs(2);
/// How long the carrier's link must work before this one is closed.
const LINGER: Duration = Duration::from_secs(5);
const HANDSHAKE_BYTES: usize = 32 + TAG_BYTES;

/// One end's part in a socket link.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SocketRole {
    /// It runs the server, and decides when there is a link.
    Opens,
    /// The other end does.
    Answers,
}

/// What the ends of a socket link send each other. Bytes are in base64.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum SocketFrame {
    /// The first message of a handshake. It ends any earlier link.
    Open(String),
    /// The second.
    Accept(String),
    /// A packet, followed by 1 if its channel is the reliable one and by 0 if not.
    Sealed(String),
    /// The sender has closed its end.
    Close,
}

pub(super) struct Socket {
    state: State,
    /// For the next handshake's key.
    seed: [u8; 32],
    /// When a handshake may next begin.
    open_at: Duration,
    /// When the carrier's link last did not work.
    needed_at: Duration,
    pub inbox: Vec<SocketFrame>,
}

enum State {
    Closed,
    Opening(Box<HandshakeState>),
    Open { id: LinkId, keys: Box<TransportState>, heard_at: Duration },
}

impl Socket {
    /// `seed` must be secret, and used for nothing else.
    pub fn new(now: Duration, seed: [u8; 32]) -> Socket {
        let open_at = now + OPEN_AFTER;
        Socket { state: State::Closed, seed, open_at, needed_at: now, inbox: Vec::new() }
    }

    pub fn link_id(&self) -> Option<LinkId> {
        match self.state {
            State::Open { id, .. } => Some(id),
            State::Closed | State::Opening(_) => None,
        }
    }

    /// The message that carries a packet.
    pub fn seal(&mut self, channel: Channel, mut bytes: Vec<u8>) -> Option<PeerMessage> {
        let State::Open { keys, .. } = &mut self.state else { return None };
        bytes.push(u8::from(channel == Channel::Reliable));
        let mut sealed = vec![0; bytes.len() + TAG_BYTES];
        keys.write_message(&bytes, &mut sealed).ok()?;
        Some(PeerMessage::Socket(SocketFrame::Sealed(BASE64_STANDARD.encode(sealed))))
    }

    /// Does what is due, given whether the carrier's link fails to do its work.
    pub fn poll<C>(
        &mut self,
        cx: &mut Context<C>,
        ends: Endpoints,
        role: Option<SocketRole>,
        is_needed: bool,
    ) {
        for frame in std::mem::take(&mut self.inbox) {
            self.receive(cx, ends, role, frame);
        }
        if is_needed {
            self.needed_at = cx.now;
        }
        let is_over = |heard_at: Duration| match role {
            Some(SocketRole::Opens) => cx.now >= (heard_at + REDIAL).min(self.needed_at + LINGER),
            Some(SocketRole::Answers) => cx.now >= heard_at + CLOSE_AFTER,
            None => true,
        };
        match self.state {
            State::Open { heard_at, .. } if is_over(heard_at) => self.hang_up(cx),
            State::Open { .. } => {}
            _ if role == Some(SocketRole::Opens) && is_needed && cx.now >= self.open_at => {
                self.open_at = cx.now + REDIAL;
                self.dial(cx);
            }
            _ => {}
        }
    }

    fn builder(&mut self) -> Option<snow::Builder<'static>> {
        self.seed = Sha256::new_with_prefix("next").chain_update(self.seed).finalize().into();
        noise::builder("NN", &self.seed)?.prologue(b"peercade socket").ok()
    }

    fn dial<C>(&mut self, cx: &mut Context<C>) -> Option<()> {
        let mut handshake = self.builder()?.build_initiator().ok()?;
        cx.messages.push(PeerMessage::Socket(SocketFrame::Open(write(&mut handshake)?)));
        self.state = State::Opening(Box::new(handshake));
        Some(())
    }

    /// Gives nothing if the frame was of no use.
    fn receive<C>(
        &mut self,
        cx: &mut Context<C>,
        ends: Endpoints,
        role: Option<SocketRole>,
        frame: SocketFrame,
    ) -> Option<()> {
        match (frame, &mut self.state) {
            (SocketFrame::Open(text), _) if role == Some(SocketRole::Answers) => {
                let mut handshake = self.builder()?.build_responder().ok()?;
                read(&mut handshake, &text)?;
                cx.messages.push(PeerMessage::Socket(SocketFrame::Accept(write(&mut handshake)?)));
                self.close(cx);
                self.open(cx, ends, handshake)?;
            }
            (SocketFrame::Accept(text), State::Opening(handshake)) => {
                read(handshake, &text)?;
                if let State::Opening(handshake) = std::mem::replace(&mut self.state, State::Closed)
                {
                    self.open(cx, ends, *handshake)?;
                }
            }
            (SocketFrame::Sealed(text), State::Open { id, keys, heard_at }) => {
                *heard_at = cx.now;
                match unseal(keys, &text) {
                    Some((channel, bytes)) => cx.events.push(NetEvent::Packet(*id, channel, bytes)),
                    None => self.hang_up(cx),
                }
            }
            (SocketFrame::Close, State::Open { .. }) => self.close(cx),
            _ => return None,
        }
        Some(())
    }

    fn open<C>(
        &mut self,
        cx: &mut Context<C>,
        ends: Endpoints,
        handshake: HandshakeState,
    ) -> Option<()> {
        let hash = handshake.get_handshake_hash().try_into().ok()?;
        let (keys, id) = (Box::new(handshake.into_transport_mode().ok()?), cx.next_link());
        self.state = State::Open { id, keys, heard_at: cx.now };
        cx.events.extend([NetEvent::Connected(id, ends), NetEvent::Sealed(id, hash)]);
        Some(())
    }

    fn hang_up<C>(&mut self, cx: &mut Context<C>) {
        cx.messages.push(PeerMessage::Socket(SocketFrame::Close));
        self.close(cx);
    }

    fn close<C>(&mut self, cx: &mut Context<C>) {
        cx.events.extend(self.link_id().map(NetEvent::Closed));
        self.state = State::Closed;
    }
}

fn write(handshake: &mut HandshakeState) -> Option<String> {
    let mut message = [0; HANDSHAKE_BYTES];
    let length = handshake.write_message(&[], &mut message).ok()?;
    Some(BASE64_STANDARD.encode(&message[..length]))
}

/// A message that is not genuine leaves `handshake` as it was.
fn read(handshake: &mut HandshakeState, text: &str) -> Option<usize> {
    handshake.read_message(&BASE64_STANDARD.decode(text).ok()?, &mut []).ok()
}

fn unseal(keys: &mut TransportState, text: &str) -> Option<(Channel, Vec<u8>)> {
    let sealed = BASE64_STANDARD.decode(text).ok()?;
    let mut bytes = vec![0; sealed.len().checked_sub(TAG_BYTES)?];
    keys.read_message(&sealed, &mut bytes).ok()?;
    Some((if bytes.pop()? == 1 { Channel::Reliable } else { Channel::Unreliable }, bytes))
}
