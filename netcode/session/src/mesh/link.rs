//! One link: the handshake that proves who is at its far end, then what they say.

use std::sync::Arc;
use std::time::Duration;

use peercade_sim::codec;
use serde::de::DeserializeOwned;

use super::compression::{Compressor, Decompressor};
use super::pipe::Pipe;
use super::pulse::Pulse;
use super::repeats::Repeats;
use crate::budget::Budget;
use crate::limits::{BEAT_EVERY, MESSAGE_BYTES, PACKET_BURST, PACKET_BYTES, PACKETS_PER_SECOND};
use crate::lobby::Charter;
use crate::play::{FeedMessage, Goodbye, InputPacket, Progress};
use crate::wire::{Beat, Build, Frame, Hello, Message, Offence, State, Status, require};
use crate::{Channel, Ends, Identity, PlayerKey};

/// What a link passes up.
pub(crate) enum News {
    /// A peer with another build said hello, and whether it is in the room.
    Foreign(Build, bool),
    /// Something has changed that decisions depend on.
    Changed,
    Said(PlayerKey, String),
    /// The peer leaves, with a signed goodbye if that is from a running match.
    Goodbye(PlayerKey, Option<Goodbye>),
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
    repeats: Repeats,
    compressor: Compressor,
    decompressor: Decompressor,
    /// Whether a match, an arrival or a goodbye waits on this link.
    pub needed: bool,
    /// When inputs next carry this peer's progress.
    progress_at: Duration,
    /// To go out with the next flush.
    pub inputs: Option<InputPacket>,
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
            repeats: Repeats::default(),
            compressor: Compressor::new(),
            decompressor: Decompressor::new(),
            needed: true,
            progress_at: Duration::ZERO,
            inputs: None,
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
        self.repeats = Repeats::default();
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
        require(bytes.len() <= PACKET_BYTES, "an oversized packet")?;
        // It may overtake the handshake, and be of another build.
        let early = channel == Channel::Unreliable && self.key().is_none();
        let frame = match codec::decode::<Frame, { 2 * PACKET_BYTES }>(bytes) {
            Ok(frame) => frame,
            Err(_) if early => return Ok(None),
            Err(_) => return Err(Offence("an unreadable packet")),
        };
        match (self.trust, channel, frame) {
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
            // A repeat, or the packet that a repeat overtook.
            (_, _, Frame::Hello(_)) | (Trust::Proven(_), _, Frame::Proof(_)) => Ok(None),
            (Trust::Proven(key), _, Frame::Piece(piece)) => {
                self.pipe.receive(&piece)?.map(|whole| self.read(key, &whole)).transpose()
            }
            (Trust::Proven(_), Channel::Unreliable, Frame::Beat(beat)) => {
                self.hear(now, &beat);
                Ok(None)
            }
            (Trust::Proven(key), Channel::Unreliable, Frame::Inputs(packet, beat)) => {
                self.hear(now, &beat);
                Ok(Some(News::Inputs(key, packet)))
            }
            _ if early => Ok(None),
            _ => Err(Offence("a packet out of order")),
        }
    }

    fn hear(&mut self, now: Duration, beat: &Beat) {
        if self.pulse.receive(now, &beat.heartbeat) {
            self.pipe.acknowledge(beat.received_bytes);
            self.progress = beat.progress.or(self.progress);
            // Either shows that the handshake has arrived too.
            if beat.heartbeat.echo.is_some() || beat.received_bytes > 0 {
                self.repeats.acknowledge(beat.received_bytes);
            }
        }
    }

    fn read(&mut self, key: PlayerKey, message: &[u8]) -> Result<News, Offence> {
        Ok(match decode(message)? {
            Message::State(compressed) => {
                self.read_state(key, &compressed)?;
                News::Changed
            }
            Message::Say(line) => News::Said(key, line),
            Message::Feed(message) => News::Feed(key, message),
            Message::Goodbye(signed) => News::Goodbye(key, signed),
        })
    }

    fn read_state(&mut self, key: PlayerKey, compressed: &[u8]) -> Result<(), Offence> {
        match decode(&self.decompressor.decompress(compressed)?)? {
            State::Status(status) => {
                require(status.is_sound(), "an impossible status")?;
                self.status = Some(status);
            }
            State::Charter(charter) => {
                require(charter.is_sound(key), "an impossible lobby")?;
                self.charter = Some(charter);
            }
        }
        Ok(())
    }

    /// Queues whichever of the two the peer lacks. One that is slow to read only gets the latest.
    pub fn publish(&mut self, status: &Option<Arc<Status>>, charter: &Option<Arc<Charter>>) {
        if self.key().is_none() || !self.pipe.is_clear() {
            return;
        }
        let charter = replace(&mut self.sent_charter, charter).map(State::Charter);
        let status = replace(&mut self.sent_status, status).map(State::Status);
        for state in charter.into_iter().chain(status) {
            let compressed = self.compressor.compress(&codec::encode(&state));
            self.pipe.push(codec::encode(&Message::State(compressed)));
        }
    }

    /// Hands `send` every packet that is due.
    pub fn flush(
        &mut self,
        now: Duration,
        progress: Option<Progress>,
        mut send: impl FnMut(Channel, Vec<u8>),
    ) {
        while let Some(frame) = self.next_reliable() {
            let packet = codec::encode(&frame);
            self.repeats.keep(now, self.pulse.round_trip(), self.pipe.sent_bytes(), &packet);
            send(Channel::Reliable, packet);
        }
        if self.needed {
            self.repeats.due(now).for_each(|packet| send(Channel::Unreliable, packet));
        }
        self.pulse.busy = self.needed || self.pipe.is_busy();
        let frame = match self.inputs.take() {
            Some(packet) => {
                Frame::Inputs(packet, self.beat(now, progress.filter(|_| now >= self.progress_at)))
            }
            None if self.pulse.is_due(now) => Frame::Beat(self.beat(now, progress)),
            None => return,
        };
        send(Channel::Unreliable, codec::encode(&frame));
    }

    fn next_reliable(&mut self) -> Option<Frame> {
        match self.handshake.is_empty() {
            true => self.pipe.next_piece().map(Frame::Piece),
            false => Some(self.handshake.remove(0)),
        }
    }

    fn beat(&mut self, now: Duration, progress: Option<Progress>) -> Beat {
        let mut heartbeat = self.pulse.beat(now);
        // Even an ignored peer gets beats, without an echo, or its transport would keep redialing.
        heartbeat.echo = self.key().and(heartbeat.echo);
        if progress.is_some() {
            self.progress_at = now + BEAT_EVERY;
        }
        Beat { heartbeat, received_bytes: self.pipe.received_bytes, progress }
    }
}

fn decode<T: DeserializeOwned>(message: &[u8]) -> Result<T, Offence> {
    codec::decode::<T, { 2 * MESSAGE_BYTES }>(message).map_err(|_| Offence("an unreadable message"))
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
