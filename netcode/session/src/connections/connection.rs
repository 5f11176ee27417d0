//! The connection over one link: the handshake that proves who is at its far end, then what they say.

use std::sync::Arc;
use std::time::Duration;

use peercade_sim::codec;
use serde::de::DeserializeOwned;

use super::compression::{Compressor, Decompressor};
use super::heartbeat::HeartbeatMonitor;
use super::reliable_stream::ReliableStream;
use super::retransmit::Retransmitter;
use crate::limits::{
    HEARTBEAT_EVERY, MESSAGE_BYTES, PACKET_BURST, PACKET_BYTES, PACKETS_PER_SECOND,
};
use crate::protocol::{
    Build, CatchUp, Goodbye, Heartbeat, Hello, InputPacket, LobbyState, MatchId, Message, Packet,
    PeerStatus, Progress, ProtocolViolation, State, require,
};
use crate::rate_limit::RateLimit;
use crate::{Channel, Endpoints, Identity, PlayerKey};

/// What a connection passes up.
pub(crate) enum Received {
    /// A peer with another build said hello, and whether it is in the room.
    OtherBuild(Build, bool),
    /// Something has changed that decisions depend on.
    Changed,
    Said(PlayerKey, String),
    /// The peer leaves, with a signed goodbye if that is from a running match.
    Goodbye(PlayerKey, Option<Goodbye>),
    CatchUp(PlayerKey, MatchId, CatchUp),
    Inputs(PlayerKey, InputPacket),
}

#[derive(Clone, Copy)]
enum Handshake {
    Unknown,
    Claimed(PlayerKey),
    Proven(PlayerKey),
    /// It broke the protocol, said goodbye, or runs another build.
    Over,
}

pub(super) struct Connection {
    ends: Endpoints,
    challenge: [u8; 16],
    handshake: Handshake,
    rate_limit: RateLimit,
    /// Packets that may have piled up while this peer was frozen.
    backlog: u32,
    unsent_handshake: Vec<Packet>,
    retransmitter: Retransmitter,
    compressor: Compressor,
    decompressor: Decompressor,
    /// Whether a match, an arrival or a goodbye waits on this link.
    pub needed: bool,
    /// When inputs next carry this peer's progress.
    progress_at: Duration,
    /// To go out with the next flush.
    pub inputs: Option<InputPacket>,
    pub heartbeat: HeartbeatMonitor,
    pub stream: ReliableStream,
    pub status: Option<Arc<PeerStatus>>,
    pub lobby: Option<Arc<LobbyState>>,
    pub progress: Option<Progress>,
    sent_status: Option<Arc<PeerStatus>>,
    sent_lobby: Option<Arc<LobbyState>>,
}

impl Connection {
    pub fn new(ends: Endpoints, hello: Hello) -> Connection {
        Connection {
            ends,
            challenge: hello.challenge,
            handshake: Handshake::Unknown,
            rate_limit: RateLimit::new(PACKETS_PER_SECOND, PACKET_BURST),
            backlog: 0,
            unsent_handshake: vec![Packet::Hello(hello)],
            retransmitter: Retransmitter::default(),
            compressor: Compressor::new(),
            decompressor: Decompressor::new(),
            needed: true,
            progress_at: Duration::ZERO,
            inputs: None,
            heartbeat: HeartbeatMonitor::default(),
            stream: ReliableStream::default(),
            status: None,
            lobby: None,
            progress: None,
            sent_status: None,
            sent_lobby: None,
        }
    }

    pub fn key(&self) -> Option<PlayerKey> {
        match self.handshake {
            Handshake::Proven(key) => Some(key),
            _ => None,
        }
    }

    pub fn stop_listening(&mut self) {
        self.handshake = Handshake::Over;
        self.stream.close();
        self.retransmitter = Retransmitter::default();
    }

    pub fn skip_freeze(&mut self, frozen_for: Duration) {
        self.heartbeat.skip_freeze(frozen_for);
        self.backlog = (frozen_for.as_secs() as u32).saturating_mul(PACKETS_PER_SECOND);
    }

    pub fn receive(
        &mut self,
        now: Duration,
        (identity, build): (&Identity, Build),
        channel: Channel,
        bytes: &[u8],
    ) -> Result<Option<Received>, ProtocolViolation> {
        if matches!(self.handshake, Handshake::Over) {
            return Ok(None);
        }
        if !self.rate_limit.spend(now) {
            self.backlog = self.backlog.checked_sub(1).ok_or(ProtocolViolation("a flood"))?;
        }
        require(bytes.len() <= PACKET_BYTES, "an oversized packet")?;
        // It may overtake the handshake, and be of another build.
        let early = channel == Channel::Unreliable && self.key().is_none();
        let packet = match codec::decode::<Packet, { 2 * PACKET_BYTES }>(bytes) {
            Ok(packet) => packet,
            Err(_) if early => return Ok(None),
            Err(_) => return Err(ProtocolViolation("an unreadable packet")),
        };
        match (self.handshake, channel, packet) {
            (Handshake::Unknown, _, Packet::Hello(hello)) if hello.build != build => {
                self.stop_listening();
                Ok(Some(Received::OtherBuild(hello.build, hello.joined)))
            }
            (Handshake::Unknown, _, Packet::Hello(hello)) => {
                let proof =
                    identity.sign(&proof_message(hello.challenge, self.ends.here, self.ends.there));
                self.unsent_handshake.push(Packet::Proof(proof));
                self.handshake = Handshake::Claimed(hello.key);
                Ok(None)
            }
            (Handshake::Claimed(key), _, Packet::Proof(proof)) => {
                let message = proof_message(self.challenge, self.ends.there, self.ends.here);
                require(key != identity.key() && key.signed(&message, &proof), "a false proof")?;
                self.handshake = Handshake::Proven(key);
                Ok(None)
            }
            // A retransmitted copy, or the packet that one overtook.
            (_, _, Packet::Hello(_)) | (Handshake::Proven(_), _, Packet::Proof(_)) => Ok(None),
            (Handshake::Proven(key), _, Packet::Fragment(fragment)) => {
                self.stream.receive(&fragment)?.map(|whole| self.read(key, &whole)).transpose()
            }
            (Handshake::Proven(_), Channel::Unreliable, Packet::Heartbeat(heartbeat)) => {
                self.receive_heartbeat(now, &heartbeat);
                Ok(None)
            }
            (Handshake::Proven(key), Channel::Unreliable, Packet::Inputs(inputs, heartbeat)) => {
                self.receive_heartbeat(now, &heartbeat);
                Ok(Some(Received::Inputs(key, inputs)))
            }
            _ if early => Ok(None),
            _ => Err(ProtocolViolation("a packet out of order")),
        }
    }

    fn receive_heartbeat(&mut self, now: Duration, heartbeat: &Heartbeat) {
        if self.heartbeat.receive(now, &heartbeat.ping) {
            self.stream.acknowledge(heartbeat.received_bytes);
            self.progress = heartbeat.progress.or(self.progress);
            // Either shows that the handshake has arrived too.
            if heartbeat.ping.echo.is_some() || heartbeat.received_bytes > 0 {
                self.retransmitter.acknowledge(heartbeat.received_bytes);
            }
        }
    }

    fn read(&mut self, key: PlayerKey, message: &[u8]) -> Result<Received, ProtocolViolation> {
        Ok(match decode(message)? {
            Message::State(compressed) => {
                self.read_state(key, &compressed)?;
                Received::Changed
            }
            Message::Say(line) => Received::Said(key, line),
            Message::CatchUp(id, message) => Received::CatchUp(key, id, message),
            Message::Goodbye(signed) => Received::Goodbye(key, signed),
        })
    }

    fn read_state(&mut self, key: PlayerKey, compressed: &[u8]) -> Result<(), ProtocolViolation> {
        match decode(&self.decompressor.decompress(compressed)?)? {
            State::Status(status) => {
                require(status.is_valid(), "an impossible status")?;
                self.status = Some(status);
            }
            State::Lobby(lobby) => {
                require(lobby.is_valid(key), "an impossible lobby")?;
                self.lobby = Some(lobby);
            }
        }
        Ok(())
    }

    /// Queues whichever of the two the peer lacks. One that is slow to read only gets the latest.
    pub fn publish(&mut self, status: &Option<Arc<PeerStatus>>, lobby: &Option<Arc<LobbyState>>) {
        if self.key().is_none() || !self.stream.is_clear() {
            return;
        }
        let lobby = replace(&mut self.sent_lobby, lobby).map(State::Lobby);
        let status = replace(&mut self.sent_status, status).map(State::Status);
        for state in lobby.into_iter().chain(status) {
            let compressed = self.compressor.compress(&codec::encode(&state));
            self.stream.push(codec::encode(&Message::State(compressed)));
        }
    }

    /// Hands `send` every packet that is due.
    pub fn flush(
        &mut self,
        now: Duration,
        progress: Option<Progress>,
        mut send: impl FnMut(Channel, Vec<u8>),
    ) {
        while let Some(packet) = self.next_reliable() {
            let bytes = codec::encode(&packet);
            self.retransmitter.keep(
                now,
                self.heartbeat.round_trip(),
                self.stream.sent_bytes(),
                &bytes,
            );
            send(Channel::Reliable, bytes);
        }
        if self.needed {
            self.retransmitter.due(now).for_each(|packet| send(Channel::Unreliable, packet));
        }
        self.heartbeat.busy = self.needed || self.stream.is_busy();
        let packet = match self.inputs.take() {
            Some(inputs) => Packet::Inputs(
                inputs,
                self.next_heartbeat(now, progress.filter(|_| now >= self.progress_at)),
            ),
            None if self.heartbeat.is_due(now) => {
                Packet::Heartbeat(self.next_heartbeat(now, progress))
            }
            None => return,
        };
        send(Channel::Unreliable, codec::encode(&packet));
    }

    fn next_reliable(&mut self) -> Option<Packet> {
        match self.unsent_handshake.is_empty() {
            true => self.stream.next_fragment().map(Packet::Fragment),
            false => Some(self.unsent_handshake.remove(0)),
        }
    }

    fn next_heartbeat(&mut self, now: Duration, progress: Option<Progress>) -> Heartbeat {
        let mut ping = self.heartbeat.next_ping(now);
        // Even an ignored peer gets heartbeats, without an echo, or its transport would keep redialing.
        ping.echo = self.key().and(ping.echo);
        if progress.is_some() {
            self.progress_at = now + HEARTBEAT_EVERY;
        }
        Heartbeat { ping, received_bytes: self.stream.received_bytes, progress }
    }
}

fn decode<T: DeserializeOwned>(message: &[u8]) -> Result<T, ProtocolViolation> {
    codec::decode::<T, { 2 * MESSAGE_BYTES }>(message)
        .map_err(|_| ProtocolViolation("an unreadable message"))
}

fn replace<T>(sent: &mut Option<Arc<T>>, current: &Option<Arc<T>>) -> Option<Arc<T>> {
    let new =
        current.as_ref().filter(|new| sent.as_ref().is_none_or(|old| !Arc::ptr_eq(old, new)))?;
    Some(sent.insert(new.clone()).clone())
}

/// What a proof signs. It names both ends, so that nobody can pass it on over another link.
fn proof_message(challenge: [u8; 16], signer: u128, verifier: u128) -> Vec<u8> {
    codec::encode(&("peercade link", challenge, signer, verifier))
}
