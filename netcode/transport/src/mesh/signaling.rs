//! The connection to the signaling server, made again whenever it is lost.

use std::task::{Context, Poll, Waker};
use std::time::Duration;

use futures::channel::mpsc;
use futures::future::{self, LocalBoxFuture};
use futures::{FutureExt, StreamExt};
use matchbox_socket::PeerId;
use peercade_session::text;

use super::wire::{Frame, Note, Request};
use crate::{IceServers, Invite, Server, platform};

/// The most frames that wait in either direction.
const QUEUED_FRAMES: usize = 512;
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
const DOUBT: Duration = Duration::from_millis(1500);
/// How long an answer may take before the connection is given up.
const GIVE_UP: Duration = Duration::from_secs(5);

/// What the server, or its silence, means for the mesh.
pub(super) enum News {
    /// A Peercade server says how many others are there, and which ICE servers to use.
    Welcome(u32, IceServers),
    /// The server answers, and knows this peer by this id.
    Up(PeerId),
    /// The server is slow to answer, but the connection may yet live.
    Doubted(String),
    /// The connection is gone, and with it the knowledge of who is there.
    Down(String),
    /// The server never let this peer in, and never will.
    Refused(String),
    Arrived(PeerId),
    Left(PeerId),
    Note(PeerId, Note),
}

pub(super) struct Signaling {
    server: Server,
    url: String,
    connection: Option<Connection>,
    retry_at: Duration,
    was_up: bool,
}

impl Signaling {
    pub(super) fn new(invite: &Invite) -> Signaling {
        // A Peercade server derives the id from this secret, so links outlive a reconnection. A
        // stock server gives a new id, and the links are made anew.
        let secret = hex::encode(&crate::entropy()[..16]);
        Signaling {
            server: invite.server.clone(),
            url: format!("{}?resume={secret}", invite.server.room_url(&invite.code)),
            connection: None,
            retry_at: Duration::ZERO,
            was_up: false,
        }
    }

    /// Sends a note if the server can be reached; whoever waits for an answer has a timeout.
    pub(super) fn send(&mut self, receiver: PeerId, note: Note) {
        if let Some(connection) = &mut self.connection {
            connection.send(receiver, note);
        }
    }

    pub(super) fn poll(&mut self, now: Duration, worried: bool) -> Vec<News> {
        let mut news = Vec::new();
        if now < self.retry_at {
            return news;
        }
        let connection = self.connection.get_or_insert_with(|| Connection::open(now, &self.url));
        let outcome = connection.poll(now, worried, &self.server, &mut news);
        self.was_up |= connection.id.is_some();
        let (last, pause) = match outcome {
            Ok(()) => return news,
            Err(End::Lost(cause)) => {
                (News::Down(format!("cannot reach the server {}: {cause}", self.server)), RETRY)
            }
            Err(End::Refused { reason, retry }) if retry || self.was_up => {
                (News::Down(reason), RETRY_REFUSED)
            }
            Err(End::Refused { reason, .. }) => (News::Refused(reason), RETRY_REFUSED),
        };
        self.connection = None;
        self.retry_at = now + pause;
        news.push(last);
        news
    }
}

enum End {
    Lost(String),
    Refused { reason: String, retry: bool },
}

struct Connection {
    /// Carries the frames, and ends with the cause.
    pump: LocalBoxFuture<'static, String>,
    outgoing: mpsc::Sender<String>,
    incoming: mpsc::Receiver<String>,
    id: Option<PeerId>,
    heard_at: Duration,
    /// Since when an answer is due.
    asked_at: Option<Duration>,
    doubted: bool,
}

impl Connection {
    fn open(now: Duration, url: &str) -> Connection {
        let (outgoing, to_server) = mpsc::channel(QUEUED_FRAMES);
        let (from_server, incoming) = mpsc::channel(QUEUED_FRAMES);
        let url = url.to_owned();
        let pump = async move {
            let (sink, stream) = match platform::websocket(&url).await {
                Ok(halves) => halves,
                Err(cause) => return cause,
            };
            let write = std::pin::pin!(to_server.map(Ok).forward(sink));
            let read = std::pin::pin!(stream.map(Ok).forward(from_server));
            future::select(read, write).await;
            "the connection was closed".to_owned()
        };
        Connection {
            pump: pump.boxed_local(),
            outgoing,
            incoming,
            id: None,
            heard_at: now,
            asked_at: Some(now),
            doubted: false,
        }
    }

    fn send(&mut self, receiver: PeerId, data: Note) {
        let frame = serde_json::to_string(&Request::Signal { receiver, data });
        if self.outgoing.try_send(frame.expect("a note is plain data")).is_err() {
            tracing::debug!("the signaling server takes no more; a note is dropped");
        }
    }

    fn poll(
        &mut self,
        now: Duration,
        worried: bool,
        server: &Server,
        news: &mut Vec<News>,
    ) -> Result<(), End> {
        let ended = self.pump.poll_unpin(&mut Context::from_waker(Waker::noop()));
        while let Ok(text) = self.incoming.try_recv() {
            match serde_json::from_str(&text) {
                Ok(frame) => self.read(now, frame, news)?,
                Err(error) => tracing::debug!(%error, "an unknown signaling frame is ignored"),
            }
        }
        if let Poll::Ready(cause) = ended {
            return Err(End::Lost(cause));
        }

        // A dropped network closes nothing, and a browser cannot ping, so a note to oneself asks.
        let patience = if worried { PROBE_WORRIED } else { PROBE_IDLE };
        match (self.asked_at, self.id) {
            (Some(at), _) if now >= at + GIVE_UP => return Err(End::Lost("no answer".to_owned())),
            (Some(at), Some(_)) if now >= at + DOUBT && !self.doubted => {
                self.doubted = true;
                news.push(News::Doubted(format!("the server {server} does not answer")));
            }
            (None, Some(id)) if now >= self.heard_at + patience => {
                self.asked_at = Some(now);
                self.send(id, Note::Here);
            }
            _ => {}
        }
        Ok(())
    }

    fn read(&mut self, now: Duration, frame: Frame, news: &mut Vec<News>) -> Result<(), End> {
        match (frame, self.id) {
            (Frame::Refused { reason, retry }, _) => {
                return Err(End::Refused { reason: text::clean(&reason, REASON_CHARS), retry });
            }
            (Frame::Welcome { peers, ice }, None) => news.push(News::Welcome(peers, ice)),
            (Frame::IdAssigned(id), None) => {
                self.id = Some(id);
                news.push(News::Up(id));
            }
            (Frame::NewPeer(peer), Some(id)) if peer != id => news.push(News::Arrived(peer)),
            (Frame::PeerLeft(peer), Some(_)) => news.push(News::Left(peer)),
            (Frame::Signal { sender, data }, Some(id)) if sender != id => {
                news.push(News::Note(sender, data));
            }
            _ => {}
        }
        if let Some(id) = self.id {
            (self.heard_at, self.asked_at) = (now, None);
            if std::mem::take(&mut self.doubted) {
                news.push(News::Up(id));
            }
        }
        Ok(())
    }
}
