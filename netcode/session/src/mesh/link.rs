//! One link: the handshake that proves who is at its far end, then what they say.

use std::sync::Arc;
use std::time::Duration;

use peercade_sim::codec;

use super::pipe::Pipe;
use super::pulse::Pulse;
use crate::budget::Budget;
use crate::limits::{MESSAGE_BYTES, PACKET_BURST, PACKET_BYTES, PACKETS_PER_SECOND};
use crate::lobby::Charter;
use crate::play::{FeedMessage, InputPacket, Progress};
use crate::wire::{Beat, Build, Frame, Hello, Message, Offence, Status, require};
use crate::{Channel, Ends, Identity, PlayerKey};

/// What a link passes up.
pub(crate) enum News {
    /// A peer with another build said hello, and whether it is in the room.
    Foreign(Build, bool),
    /// Something has changed that decisions depend on.
    Changed,
    Said(PlayerKey, String),
    Feed(PlayerKey, FeedMessage),
    Inputs(PlayerKey, InputPacket),
}

#[derive(Clone, Copy)]
enum Trust {
    Unknown,
    Claimed(PlayerKey),
    Proven(PlayerKey),
    /// It offended, said goodbye, or runs another build.
    Over,
}

pub(super) struct Link {
    ends: Ends,
    challenge: [u8; 16],
    trust: Trust,
    budget: Budget,
    /// Packets that may have piled up while this peer was frozen.
    backlog: u32,
    handshake: Vec<Frame>,
    pub pulse: Pulse,
    pub pipe: Pipe,
    pub status: Option<Arc<Status>>,
    pub charter: Option<Arc<Charter>>,
    pub progress: Option<Progress>,
    sent_status: Option<Arc<Status>>,
    sent_charter: Option<Arc<Charter>>,
}

impl Link {
    pub fn new(ends: Ends, hello: Hello) -> Link {
        Link {
            ends,
            challenge: hello.challenge,
            trust: Trust::Unknown,
            budget: Budget::new(PACKETS_PER_SECOND, PACKET_BURST),
            backlog: 0,
            handshake: vec![Frame::Hello(hello)],
            pulse: Pulse::default(),
            pipe: Pipe::default(),
            status: None,
            charter: None,
            progress: None,
            sent_status: None,
            sent_charter: None,
        }
    }

    pub fn key(&self) -> Option<PlayerKey> {
        match self.trust {
            Trust::Proven(key) => Some(key),
            _ => None,
        }
    }

    pub fn stop_listening(&mut self) {
        self.trust = Trust::Over;
        self.pipe.close();
    }

    pub fn excuse(&mut self, frozen_for: Duration) {
        self.pulse.excuse(frozen_for);
        self.backlog = (frozen_for.as_secs() as u32).saturating_mul(PACKETS_PER_SECOND);
    }

    pub fn receive(
        &mut self,
        now: Duration,
        (identity, build): (&Identity, Build),
        channel: Channel,
        bytes: &[u8],
    ) -> Result<Option<News>, Offence> {
        if matches!(self.trust, Trust::Over) {
            return Ok(None);
        }
        if !self.budget.spend(now) {
            self.backlog = self.backlog.checked_sub(1).ok_or(Offence("a flood"))?;
        }
        // It may overtake the handshake, and then cannot be judged.
        if channel == Channel::Unreliable && self.key().is_none() {
            return Ok(None);
        }
        require(bytes.len() <= PACKET_BYTES, "an oversized packet")?;
        let frame = codec::decode::<Frame, { 2 * PACKET_BYTES }>(bytes);
        match (self.trust, channel, frame.map_err(|_| Offence("an unreadable packet"))?) {
            (Trust::Unknown, _, Frame::Hello(hello)) if hello.build != build => {
                self.stop_listening();
                Ok(Some(News::Foreign(hello.build, hello.inside)))
            }
            (Trust::Unknown, _, Frame::Hello(hello)) => {
                let proof = identity.sign(&oath(hello.challenge, self.ends.here, self.ends.there));
                self.handshake.push(Frame::Proof(proof));
                self.trust = Trust::Claimed(hello.key);
                Ok(None)
            }
            (Trust::Claimed(key), _, Frame::Proof(proof)) => {
                let oath = oath(self.challenge, self.ends.there, self.ends.here);
                require(key != identity.key() && key.signed(&oath, &proof), "a false proof")?;
                self.trust = Trust::Proven(key);
                Ok(None)
            }
            (Trust::Proven(key), Channel::Reliable, Frame::Piece(piece, missing)) => {
                self.pipe.receive(&piece, missing)?.map(|whole| self.read(key, &whole)).transpose()
            }
            (Trust::Proven(_), Channel::Unreliable, Frame::Beat(beat)) => {
                if self.pulse.receive(now, beat.serial, beat.echo) {
                    self.pipe.acknowledge(beat.received_bytes);
                    self.progress = beat.progress;
                }
                Ok(None)
            }
            (Trust::Proven(key), Channel::Unreliable, Frame::Inputs(packet)) => {
                Ok(Some(News::Inputs(key, packet)))
            }
            _ => Err(Offence("a packet out of order")),
        }
    }

    fn read(&mut self, key: PlayerKey, message: &[u8]) -> Result<News, Offence> {
        let message = codec::decode::<Message, { 2 * MESSAGE_BYTES }>(message);
        Ok(match message.map_err(|_| Offence("an unreadable message"))? {
            Message::Status(status) => {
                require(status.is_sound(), "an impossible status")?;
                self.status = Some(status);
                News::Changed
            }
            Message::Charter(charter) => {
                require(charter.is_sound(key), "an impossible lobby")?;
                self.charter = Some(charter);
                News::Changed
            }
            Message::Say(line) => News::Said(key, line),
            Message::Feed(message) => News::Feed(key, message),
            Message::Goodbye => {
                self.stop_listening();
                News::Changed
            }
        })
    }

    /// Queues whichever of the two the peer lacks. One that is slow to read only gets the latest.
    pub fn publish(&mut self, status: &Option<Arc<Status>>, charter: &Option<Arc<Charter>>) {
        if self.key().is_none() || !self.pipe.is_clear() {
            return;
        }
        if let Some(charter) = replace(&mut self.sent_charter, charter) {
            self.pipe.push(codec::encode(&Message::Charter(charter)));
        }
        if let Some(status) = replace(&mut self.sent_status, status) {
            self.pipe.push(codec::encode(&Message::Status(status)));
        }
    }

    pub fn next_frame(
        &mut self,
        now: Duration,
        progress: Option<Progress>,
    ) -> Option<(Channel, Frame)> {
        if !self.handshake.is_empty() {
            return Some((Channel::Reliable, self.handshake.remove(0)));
        }
        if let Some(piece) = self.pipe.next_piece() {
            return Some((Channel::Reliable, piece));
        }
        // Even an ignored peer gets beats, without an echo, or its transport would keep redialing.
        let (serial, echo) = self.pulse.beat(now)?;
        let echo = self.key().and(echo);
        let beat = Beat { serial, echo, received_bytes: self.pipe.received_bytes, progress };
        Some((Channel::Unreliable, Frame::Beat(beat)))
    }
}

fn replace<T>(sent: &mut Option<Arc<T>>, current: &Option<Arc<T>>) -> Option<Arc<T>> {
    let new =
        current.as_ref().filter(|new| sent.as_ref().is_none_or(|old| !Arc::ptr_eq(old, new)))?;
    Some(sent.insert(new.clone()).clone())
}

/// What a proof signs. It names both ends, so that nobody can pass it on over another link.
fn oath(challenge: [u8; 16], signer: u128, verifier: u128) -> Vec<u8> {
    codec::encode(&("peercade link", challenge, signer, verifier))
}
