//! The connection to one relay. It is made again whenever it is lost.

use std::time::Duration;

use serde_json::{Value, json};

use super::event::Event;
use crate::rate_limit::RateLimit;
use crate::text;

/// The most bytes in a frame, and the most frames from one relay. Past these it is left for a while.
const FRAME_BYTES: usize = 64 << 10;
const FRAMES_PER_SECOND: u32 = 100;
const FRAME_BURST: u32 = 600;
/// The most frames that are read in one poll, so that a relay cannot hold a match up.
const FRAMES_PER_TURN: usize = 16;
/// The most characters of a relay's own words that are shown.
const REASON_CHARS: usize = 80;
/// The pause after a failure, which doubles while they go on: up to the second while no other
/// relay works, and else up to the third.
const RETRY: Duration = Duration::from_secs(1);
const LONGEST_NEEDED_RETRY: Duration = Duration::from_secs(4);
const LONGEST_RETRY: Duration = Duration::from_secs(64);
/// How long a quiet connection goes untested.
const PROBE_IDLE: Duration = Duration::from_secs(30);
/// The same while a link has gone quiet. Each answer doubles it, up to [`GIVE_UP`].
const PROBE_WORRIED: Duration = Duration::from_secs(1);
/// How long an answer may then take before the relay counts as out of reach.
const SLOW: Duration = Duration::from_millis(1500);
/// How long an answer may ever take.
const GIVE_UP: Duration = Duration::from_secs(5);
const ROOM: &str = "room";

/// What relays are reached through.
pub trait RelayNetwork {
    /// Its WebSocket.
    type Socket: RelaySocket;

    /// Begins to connect.
    fn connect(&mut self, url: &str) -> Self::Socket;
    /// The seconds since 1970. Relays refuse an event whose time is far from theirs.
    fn unix_time(&self) -> u64;
}

/// A WebSocket of text frames. Dropping it closes it.
pub trait RelaySocket {
    /// Queues a frame, also before the socket has opened.
    fn send(&mut self, frame: String);
    /// The next frame, if one has come, or why no more will.
    fn receive(&mut self) -> Result<Option<String>, String>;
}

pub(super) struct Relay<S> {
    pub url: String,
    connection: Option<Connection<S>>,
    failures: u32,
    failed_at: Duration,
    /// Whether it took the last event.
    accepts: bool,
    /// What last went wrong.
    pub fault: Option<String>,
}

struct Connection<S> {
    socket: S,
    since: Duration,
    rate: RateLimit,
    heard_at: Option<Duration>,
    /// Since when an answer is due.
    asked_at: Option<Duration>,
    probe_after: Duration,
    slow: bool,
}

/// What one poll of a relay brought.
#[derive(Default)]
pub(super) struct News {
    pub events: Vec<Event>,
    /// Whether it is back after a failure.
    pub returned: bool,
}

/// How the other relays and the links stand.
#[derive(Clone, Copy)]
pub(super) struct Need {
    /// No relay works.
    pub urgent: bool,
    /// A link is overdue, and it matters whose network failed.
    pub worried: bool,
}

impl<S: RelaySocket> Relay<S> {
    pub fn new(url: String) -> Relay<S> {
        Relay {
            url,
            connection: None,
            failures: 0,
            failed_at: Duration::ZERO,
            accepts: false,
            fault: None,
        }
    }

    /// Whether it answers, and takes this peer's events.
    pub fn works(&self) -> bool {
        self.accepts && self.connection.as_ref().is_some_and(|it| it.heard_at.is_some() && !it.slow)
    }

    pub fn is_due(&self, now: Duration, need: Need) -> bool {
        let longest = if need.urgent { LONGEST_NEEDED_RETRY } else { LONGEST_RETRY };
        let pause = longest.min(RETRY * 2_u32.saturating_pow(self.failures) / 2);
        self.connection.is_none() && (self.failures == 0 || now >= self.failed_at + pause)
    }

    /// Subscribes over a new socket.
    pub fn open(&mut self, now: Duration, mut socket: S, filter: &Value) {
        socket.send(json!(["REQ", ROOM, filter]).to_string());
        self.connection = Some(Connection {
            socket,
            since: now,
            rate: RateLimit::new(FRAMES_PER_SECOND, FRAME_BURST),
            heard_at: None,
            asked_at: Some(now),
            probe_after: PROBE_WORRIED,
            slow: false,
        });
    }

    pub fn publish(&mut self, event: &Event) {
        if let Some(connection) = &mut self.connection {
            connection.socket.send(json!(["EVENT", event]).to_string());
        }
    }

    pub fn poll(&mut self, now: Duration, need: Need) -> News {
        let mut news = News::default();
        let Some(mut connection) = self.connection.take() else { return news };
        let was_silent = connection.heard_at.is_none();
        match self.read(now, &mut connection, &mut news).and_then(|()| connection.probe(now, need))
        {
            Ok(()) => {
                news.returned = self.failures > 0 && was_silent && connection.heard_at.is_some();
                self.connection = Some(connection);
            }
            Err(cause) => {
                tracing::debug!(self.url, cause, "a relay is lost");
                let lasted = now >= connection.since + LONGEST_RETRY;
                self.failures = if lasted { 1 } else { self.failures.saturating_add(1) };
                (self.failed_at, self.fault) = (now, Some(cause));
            }
        }
        news
    }

    fn read(
        &mut self,
        now: Duration,
        connection: &mut Connection<S>,
        news: &mut News,
    ) -> Result<(), String> {
        for _ in 0..FRAMES_PER_TURN {
            let Some(frame) = connection.socket.receive()? else { break };
            if frame.len() > FRAME_BYTES || !connection.rate.spend(now) {
                return Err("it sends too much".to_owned());
            }
            let Ok(mut items) = serde_json::from_str::<Vec<Value>>(&frame) else { continue };
            (connection.heard_at, connection.asked_at) = (Some(now), None);
            let words =
                |value: &Value| text::clean(value.as_str().unwrap_or_default(), REASON_CHARS);
            match &mut items[..] {
                [kind, _, event] if *kind == "EVENT" => {
                    news.events.extend(serde_json::from_value(event.take()));
                }
                [kind, _, accepted, reason @ ..] if *kind == "OK" => {
                    self.accepts = *accepted == true;
                    self.fault = reason.first().filter(|_| !self.accepts).map(words);
                }
                [kind, id, reason] if *kind == "CLOSED" && *id == ROOM => {
                    return Err(words(reason));
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// Notes that it has passed one of this peer's own events back, as some do in place of an `OK`.
    pub fn note_echo(&mut self) {
        (self.accepts, self.fault) = (true, None);
    }
}

impl<S: RelaySocket> Connection<S> {
    /// A dropped network closes nothing, and a browser cannot ping, so a request for no event asks.
    fn probe(&mut self, now: Duration, need: Need) -> Result<(), String> {
        if !need.worried {
            self.probe_after = PROBE_WORRIED;
        }
        let quiet = if need.worried { self.probe_after } else { PROBE_IDLE };
        match (self.asked_at, self.heard_at) {
            (Some(at), _) if now >= at + GIVE_UP => return Err("no answer".to_owned()),
            (None, Some(at)) if now >= at + quiet => {
                let nothing = json!({ "ids": ["0".repeat(64)], "limit": 0 });
                self.socket.send(json!(["REQ", "probe", nothing]).to_string());
                (self.asked_at, self.probe_after) = (Some(now), GIVE_UP.min(2 * self.probe_after));
            }
            _ => {}
        }
        self.slow = need.worried && self.asked_at.is_some_and(|at| now >= at + SLOW);
        Ok(())
    }
}
