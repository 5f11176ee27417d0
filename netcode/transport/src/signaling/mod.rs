//! A signaling server as the introducer. The connection is made again whenever it is lost.

mod frame;
mod health;
#[cfg(test)]
mod tests;

use std::time::Duration;

use futures::FutureExt;
use futures::future::{LocalBoxFuture, Shared};
use peercade_session::links::{Introducer, IntroducerEvent, PeerId, PeerMessage};
use peercade_session::text;
use uuid::Uuid;

use self::frame::{Frame, Request, Welcome};
use self::health::Health;
use crate::ice::Hints;
use crate::websocket::Socket;
use crate::{RoomCode, Server};

/// The most characters of a server's refusal that are shown.
const REASON_CHARS: usize = 200;
/// The pause before the next try.
const RETRY: Duration = Duration::from_secs(1);
/// The pause after a refusal, which keeps well within the server's limit on joins.
const RETRY_REFUSED: Duration = Duration::from_secs(5);
/// How long a quiet connection goes untested.
const PROBE_IDLE: Duration = Duration::from_secs(10);
/// The same while a link has gone quiet, and it matters whose network failed.
const PROBE_WORRIED: Duration = Duration::from_secs(1);
/// How long an answer may take before the server counts as out of reach.
const SLOW: Duration = Duration::from_millis(1500);
/// How long a first connection may take before the server is asked what is wrong.
const STUCK: Duration = Duration::from_secs(3);
/// How long an answer may take before the connection is given up.
const GIVE_UP: Duration = Duration::from_secs(5);

const NO_ANSWER: &str = "no answer";

type Event = IntroducerEvent<Hints>;

pub(crate) struct Signaling {
    pub server: Server,
    /// The latest, which outlasts its connection.
    welcome: Welcome,
    open: Box<dyn FnMut() -> Socket>,
    connection: Option<Connection>,
    retry_at: Duration,
    was_up: bool,
    check_health: Box<dyn Fn() -> LocalBoxFuture<'static, Health>>,
    /// Until a first connection works: why the last did not, and what the server says of itself.
    trouble: Option<(String, Shared<LocalBoxFuture<'static, Health>>)>,
    advice: Option<String>,
}

impl Signaling {
    /// A Peercade server derives the id from `secret`, so links outlive a reconnection. A stock
    /// server gives a new id, and the links are made anew.
    pub(crate) fn new(server: &Server, code: &RoomCode, secret: &str) -> Signaling {
        let url = format!("{}?resume={secret}", server.room_url(code));
        let asked = server.clone();
        let check_health = Box::new(move || health::check(asked.clone()).boxed_local());
        Signaling::over(server.clone(), Box::new(move || Socket::open(&url)), check_health)
    }

    fn over(
        server: Server,
        open: Box<dyn FnMut() -> Socket>,
        check_health: Box<dyn Fn() -> LocalBoxFuture<'static, Health>>,
    ) -> Signaling {
        Signaling {
            server,
            welcome: Welcome::default(),
            open,
            connection: None,
            retry_at: Duration::ZERO,
            was_up: false,
            check_health,
            trouble: None,
            advice: None,
        }
    }

    /// The player whose game the server runs in, if any.
    pub(crate) fn owner(&self) -> Option<PeerId> {
        self.welcome.game.map(|game| PeerId(game.peer.0.as_u128()))
    }

    /// Whether its link opens in a browser, as far as that is known.
    pub(crate) fn has_page(&self) -> bool {
        self.welcome.game.is_none_or(|game| game.page)
    }

    /// The server as the internet reaches it, if this peer is behind its router and it knows.
    pub(crate) fn public(&self) -> Option<Server> {
        self.welcome.public.as_ref()?.parse().ok()
    }

    fn note_trouble(&mut self, cause: String) {
        let health = self.trouble.take().map(|(_, health)| health);
        self.trouble = Some((cause, health.unwrap_or_else(|| (self.check_health)().shared())));
    }

    /// Why no first connection has been made, as far as that is known.
    fn advise(&self) -> Option<String> {
        let (cause, health) = self.trouble.as_ref().filter(|_| !self.was_up)?;
        let health = health.clone().now_or_never().unwrap_or(Health::Silent);
        Some(health::advice(&self.server, health, cause))
    }
}

impl Introducer for Signaling {
    type Hints = Hints;

    fn poll(&mut self, now: Duration, worried: bool) -> Vec<Event> {
        let mut events = Vec::new();
        let advice = self.advise();
        if advice != self.advice {
            events.extend(advice.clone().map(Event::Slow));
            self.advice = advice;
        }
        if now < self.retry_at {
            return events;
        }
        let connection = self.connection.get_or_insert_with(|| Connection::new(now, (self.open)()));
        let outcome = connection.poll(now, worried, (&self.server, &mut self.welcome), &mut events);
        self.was_up |= connection.id.is_some();
        let is_stuck = !self.was_up && now >= connection.heard_at + STUCK;
        if is_stuck && self.trouble.is_none() {
            self.note_trouble(NO_ANSWER.to_owned());
        }
        if matches!(outcome, Err(End::Refused { .. })) {
            self.trouble = None;
        }
        let (last, pause) = match outcome {
            Ok(()) => return events,
            Err(End::Lost(cause)) => {
                let lost = format!("cannot reach the server {}: {cause}", self.server);
                if !self.was_up {
                    self.note_trouble(cause);
                }
                (Event::Down(self.advise().unwrap_or(lost)), RETRY)
            }
            Err(End::Refused { reason, retry }) if retry || self.was_up => {
                (Event::Down(reason), RETRY_REFUSED)
            }
            Err(End::Refused { reason, .. }) => (Event::Refused(reason), RETRY_REFUSED),
        };
        self.connection = None;
        self.retry_at = now + pause;
        events.push(last);
        events
    }

    fn send(&mut self, to: PeerId, message: PeerMessage) {
        if let Some(connection) = &mut self.connection {
            connection.send(to, message);
        }
    }

    fn flush(&mut self) {
        // An end shows in the next poll.
        self.connection.iter_mut().for_each(|connection| drop(connection.socket.poll()));
    }
}

enum End {
    Lost(String),
    Refused { reason: String, retry: bool },
}

struct Connection {
    socket: Socket,
    id: Option<PeerId>,
    heard_at: Duration,
    /// Since when an answer is due.
    asked_at: Option<Duration>,
    slow: bool,
}

impl Connection {
    fn new(now: Duration, socket: Socket) -> Connection {
        Connection { socket, id: None, heard_at: now, asked_at: Some(now), slow: false }
    }

    fn send(&mut self, to: PeerId, data: PeerMessage) {
        let receiver = Uuid::from_u128(to.0).into();
        let frame = serde_json::to_string(&Request::Signal { receiver, data });
        if self.socket.outgoing.try_send(frame.expect("a message is plain data")).is_err() {
            tracing::debug!("the signaling server takes no more; a message is dropped");
        }
    }

    fn poll(
        &mut self,
        now: Duration,
        worried: bool,
        (server, welcome): (&Server, &mut Welcome),
        events: &mut Vec<Event>,
    ) -> Result<(), End> {
        let ended = self.socket.poll();
        while let Ok(text) = self.socket.incoming.try_recv() {
            match serde_json::from_str(&text) {
                Ok(frame) => self.read(now, frame, welcome, events)?,
                Err(error) => tracing::debug!(%error, "an unknown signaling frame is ignored"),
            }
        }
        if let Some(cause) = ended {
            return Err(End::Lost(cause));
        }

        // A dropped network closes nothing, and a browser cannot ping, so a message to oneself asks.
        let probe_after = if worried { PROBE_WORRIED } else { PROBE_IDLE };
        match (self.asked_at, self.id) {
            (Some(at), _) if now >= at + GIVE_UP => return Err(End::Lost(NO_ANSWER.to_owned())),
            (Some(at), Some(_)) if now >= at + SLOW && !self.slow => {
                self.slow = true;
                events.push(Event::Slow(format!("the server {server} does not answer")));
            }
            (None, Some(id)) if now >= self.heard_at + probe_after => {
                self.asked_at = Some(now);
                self.send(id, PeerMessage::Here);
            }
            _ => {}
        }
        Ok(())
    }

    fn read(
        &mut self,
        now: Duration,
        frame: Frame,
        welcome: &mut Welcome,
        events: &mut Vec<Event>,
    ) -> Result<(), End> {
        let id_of = |peer: matchbox_protocol::PeerId| PeerId(peer.0.as_u128());
        match (frame, self.id) {
            (Frame::Refused { reason, retry }, _) => {
                return Err(End::Refused { reason: text::clean(&reason, REASON_CHARS), retry });
            }
            (Frame::Welcome(new), None) => *welcome = new,
            (Frame::Ice(hints), Some(_)) => events.push(Event::Hints(hints)),
            (Frame::IdAssigned(peer), None) => {
                let (id, others, hints) = (id_of(peer), welcome.peers, welcome.ice.clone());
                self.id = Some(id);
                events.push(Event::Up { id, others: others > 0, hints });
            }
            (Frame::NewPeer(peer), Some(id)) if id_of(peer) != id => {
                events.push(Event::Arrived(id_of(peer)));
            }
            (Frame::PeerLeft(peer), Some(_)) => events.push(Event::Left(id_of(peer))),
            (Frame::Signal { sender, data }, Some(id)) if id_of(sender) != id => {
                events.push(Event::Message(id_of(sender), data));
            }
            _ => {}
        }
        if self.id.is_some() {
            (self.heard_at, self.asked_at) = (now, None);
            events.extend(std::mem::take(&mut self.slow).then_some(Event::Recovered));
        }
        Ok(())
    }
}
