//! The connection over one link or tunnel: the handshake that proves who is at its far end, then what they say.

use std::time::Duration;

use peercade_sim::codec;
use serde::de::DeserializeOwned;

use super::compression::{Compressor, Decompressor};
use super::forward_queue::ForwardQueue;
use super::heartbeat::HeartbeatMonitor;
use super::latest::Latest;
use super::reliable_stream::ReliableStream;
use super::retransmit::Retransmitter;
use crate::limits::{
    HEARTBEAT_EVERY, MESSAGE_BYTES, PACKET_BURST, PACKET_BYTES, PACKETS_PER_SECOND,
};
use crate::protocol::{
    Build, CatchUp, Envelope, Goodbye, Heartbeat, Hello, InputPacket, LobbyState, MatchId, Message,
    Packet, PeerStatus, Progress, ProtocolViolation, State, require,
};
use crate::rate_limit::RateLimit;
use crate::{Audience, Channel, Endpoints, Identity, PlayerId, PlayerKey, Reaction};

/// What a connection passes up.
pub(crate) enum Received {
    /// A peer with another build said hello, and whether it is in the room.
    OtherBuild(Build, bool),
    /// Something has changed that decisions depend on.
    Changed,
    Said(PlayerKey, Audience, String),
    Reacted(PlayerId, Reaction),
    /// The peer leaves, with a signed goodbye if that is from a running match.
    Goodbye(PlayerKey, Option<Goodbye>),
    CatchUp(PlayerKey, MatchId, CatchUp),
    Inputs(PlayerKey, InputPacket),
    /// For the introducer.
    Introduction(String),
    Signal(PlayerKey, String),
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
    pub ends: Endpoints,
    /// On a socket link, the hash of the handshake that gave it its keys.
    pub sealed: Option<[u8; 32]>,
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
    pub status: Latest<PeerStatus>,
    pub lobby: Latest<LobbyState>,
    pub progress: Option<Progress>,
    sent_status: Latest<PeerStatus>,
    sent_lobby: Latest<LobbyState>,
    pub forwards: ForwardQueue,
    /// Forwarded packets that have come, for the owner to take.
    pub envelopes: Vec<(Channel, Envelope)>,
    /// Has the next flush send every unacknowledged packet again, as a tunnel may lose them.
    pub resend: bool,
}

impl Connection {
    /// Over a link, to somebody who has yet to prove who they are.
    pub fn new(ends: Endpoints, hello: Hello) -> Connection {
        let (challenge, unsent_handshake) = (hello.challenge, vec![Packet::Hello(hello)]);
        Connection { challenge, unsent_handshake, ..Connection::at(ends, Handshake::Unknown) }
    }

    /// Over a tunnel, whose own handshake has shown that it leads to `key`.
    pub fn proven(ends: Endpoints, key: PlayerKey) -> Connection {
        Connection::at(ends, Handshake::Proven(key))
    }

    fn at(ends: Endpoints, handshake: Handshake) -> Connection {
        Connection {
            ends,
            sealed: None,
            challenge: [0; 16],
            handshake,
            rate_limit: RateLimit::new(PACKETS_PER_SECOND, PACKET_BURST),
            backlog: 0,
            unsent_handshake: Vec::new(),
            retransmitter: Retransmitter::default(),
            compressor: Compressor::new(),
            decompressor: Decompressor::new(),
            needed: true,
            progress_at: Duration::ZERO,
            inputs: None,
            heartbeat: HeartbeatMonitor::default(),
            stream: ReliableStream::default(),
            status: Latest::default(),
            lobby: Latest::default(),
            progress: None,
            sent_status: Latest::default(),
            sent_lobby: Latest::default(),
            forwards: ForwardQueue::default(),
            envelopes: Vec::new(),
            resend: false,
        }
    }

    pub fn key(&self) -> Option<PlayerKey> {
        match self.handshake {
            Handshake::Proven(key) => Some(key),
            _ => None,
        }
    }

    /// The peer, if it has said how it stands and its heartbeats make the round trip.
    pub fn reaches(&self, now: Duration) -> Option<PlayerKey> {
        self.key().filter(|_| self.status.value.is_some() && self.heartbeat.is_alive(now))
    }

    /// Whether this is in doubt, and `other` is not.
    pub fn is_outdone_by(&self, other: &Connection, now: Duration) -> bool {
        !self.heartbeat.is_healthy(now) && other.heartbeat.is_healthy(now)
    }

    /// Gives this and another connection to the same program the newer of what each has been told,
    /// so that a change of path never turns the peer's status back.
    pub fn share_state(&mut self, other: &mut Connection) {
        if self.ends.there == other.ends.there {
            self.status.update(&other.status);
            self.lobby.update(&other.lobby);
            other.status.update(&self.status);
            other.lobby.update(&self.lobby);
        }
    }

    pub fn stop_listening(&mut self) {
        self.handshake = Handshake::Over;
        self.stream.close();
        self.retransmitter = Retransmitter::default();
        self.forwards = ForwardQueue::default();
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
                let proof = identity.sign(&self.proof_message(
                    hello.challenge,
                    self.ends.here,
                    self.ends.there,
                ));
                self.unsent_handshake.push(Packet::Proof(proof));
                self.handshake = Handshake::Claimed(hello.key);
                Ok(None)
            }
            (Handshake::Claimed(key), _, Packet::Proof(proof)) => {
                let message = self.proof_message(self.challenge, self.ends.there, self.ends.here);
                require(key != identity.key() && key.signed(&message, &proof), "a false proof")?;
                self.handshake = Handshake::Proven(key);
                Ok(None)
            }
            // A retransmitted copy, or the packet that one overtook.
            (_, _, Packet::Hello(_)) | (Handshake::Proven(_), _, Packet::Proof(_)) => Ok(None),
            (Handshake::Proven(key), _, Packet::Fragment(fragment)) => {
                self.stream.receive(&fragment)?.map_or(Ok(None), |whole| self.read(key, &whole))
            }
            (Handshake::Proven(_), Channel::Unreliable, Packet::Heartbeat(heartbeat)) => {
                self.receive_heartbeat(now, &heartbeat);
                Ok(None)
            }
            (Handshake::Proven(key), Channel::Unreliable, Packet::Inputs(inputs, heartbeat)) => {
                self.receive_heartbeat(now, &heartbeat);
                Ok(Some(Received::Inputs(key, inputs)))
            }
            (
                Handshake::Proven(key),
                Channel::Unreliable,
                Packet::Forward(envelopes, inputs, heartbeat),
            ) => {
                self.receive_heartbeat(now, &heartbeat);
                self.envelopes.extend(envelopes.into_iter().map(|it| (Channel::Unreliable, it)));
                Ok(inputs.map(|inputs| Received::Inputs(key, inputs)))
            }
            _ if early => Ok(None),
            _ => Err(ProtocolViolation("a packet out of order")),
        }
    }

    /// What a proof signs. It names both ends, so that nobody can pass it on over another link.
    fn proof_message(&self, challenge: [u8; 16], signer: u128, verifier: u128) -> Vec<u8> {
        codec::encode(&("peercade link", challenge, signer, verifier, self.sealed))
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

    fn read(
        &mut self,
        key: PlayerKey,
        message: &[u8],
    ) -> Result<Option<Received>, ProtocolViolation> {
        Ok(Some(match decode(message)? {
            Message::State(compressed) => {
                self.read_state(key, &compressed)?;
                Received::Changed
            }
            Message::Say(to, line) => Received::Said(key, to, line),
            Message::React(local, reaction) => Received::Reacted(PlayerId { key, local }, reaction),
            Message::CatchUp(id, message) => Received::CatchUp(key, id, message),
            Message::Goodbye(signed) => Received::Goodbye(key, signed),
            Message::Introduction(text) => Received::Introduction(text),
            Message::Signal(text) => Received::Signal(key, text),
            Message::Forward(envelopes) => {
                self.envelopes.extend(envelopes.into_iter().map(|it| (Channel::Reliable, it)));
                return Ok(None);
            }
        }))
    }

    fn read_state(&mut self, key: PlayerKey, compressed: &[u8]) -> Result<(), ProtocolViolation> {
        match decode(&self.decompressor.decompress(compressed)?)? {
            State::Status(serial, status) => {
                require(status.is_valid(), "an impossible status")?;
                self.status.update(&Latest { serial, value: Some(status) });
            }
            State::Lobby(serial, lobby) => {
                require(lobby.is_valid(key), "an impossible lobby")?;
                self.lobby.update(&Latest { serial, value: Some(lobby) });
            }
        }
        Ok(())
    }

    /// Queues whichever of the two the peer lacks. One that is slow to read only gets the latest.
    pub fn publish(&mut self, status: &Latest<PeerStatus>, lobby: &Latest<LobbyState>) {
        if self.key().is_none() || !self.stream.is_clear() {
            return;
        }
        let new_lobby = self.sent_lobby.update(lobby).then(|| lobby.value.clone()).flatten();
        let new_status = self.sent_status.update(status).then(|| status.value.clone()).flatten();
        let lobby = new_lobby.map(|it| State::Lobby(lobby.serial, it));
        for state in lobby.into_iter().chain(new_status.map(|it| State::Status(status.serial, it)))
        {
            let compressed = self.compressor.compress(&codec::encode(&state));
            self.stream.push(codec::encode(&Message::State(compressed)));
        }
    }

    /// Queues a last message, after all that was to be forwarded: the peer reads nothing more.
    pub fn finish_with(&mut self, message: &Message) {
        let envelopes = self.forwards.take_all_reliable();
        self.push_forwards(envelopes);
        self.stream.push(codec::encode(message));
        self.stream.finished = true;
    }

    fn push_forwards(&mut self, envelopes: Vec<Envelope>) {
        if !envelopes.is_empty() {
            self.stream.push(codec::encode(&Message::Forward(envelopes)));
        }
    }

    /// Hands `send` every packet that is due.
    pub fn flush(
        &mut self,
        now: Duration,
        progress: Option<Progress>,
        mut send: impl FnMut(Channel, Vec<u8>),
    ) {
        if std::mem::take(&mut self.resend) {
            self.retransmitter.all().for_each(|packet| send(Channel::Reliable, packet));
        }
        while let Some(packet) = self.next_reliable(now) {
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
        if let Some(packet) = self.next_unreliable(now, progress) {
            send(Channel::Unreliable, codec::encode(&packet));
        }
    }

    fn next_reliable(&mut self, now: Duration) -> Option<Packet> {
        if !self.unsent_handshake.is_empty() {
            return Some(self.unsent_handshake.remove(0));
        }
        // Forwarding never holds up what this peer has to say itself.
        if self.stream.has_spare_room() {
            let envelopes = self.forwards.take_reliable(now);
            self.push_forwards(envelopes);
        }
        self.stream.next_fragment().map(Packet::Fragment)
    }

    fn next_unreliable(&mut self, now: Duration, progress: Option<Progress>) -> Option<Packet> {
        let envelopes =
            if self.heartbeat.has_room(now) { self.forwards.take_unreliable() } else { Vec::new() };
        let due_progress = progress.filter(|_| now >= self.progress_at);
        match self.inputs.take() {
            inputs if !envelopes.is_empty() => {
                Some(Packet::Forward(envelopes, inputs, self.next_heartbeat(now, due_progress)))
            }
            Some(inputs) => Some(Packet::Inputs(inputs, self.next_heartbeat(now, due_progress))),
            None if self.heartbeat.is_due(now) => {
                Some(Packet::Heartbeat(self.next_heartbeat(now, progress)))
            }
            None => None,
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
