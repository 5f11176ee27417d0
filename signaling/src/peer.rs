//! One peer's WebSocket, from joining a room to leaving it.

use std::convert::Infallible;
use std::error::Error as _;
use std::net::IpAddr;
use std::time::{Duration, Instant, SystemTime};

use axum::body::Bytes;
use axum::extract::ws::{CloseFrame, Message, Utf8Bytes, WebSocket, close_code};
use futures::{SinkExt, StreamExt};
use tokio::time::{self, MissedTickBehavior};
use tokio_tungstenite::tungstenite::Error::Capacity;
use tracing::{debug, info};

use crate::Limits;
use crate::addresses::Rate;
use crate::ice::IceServers;
use crate::rooms::Membership;
use crate::server::Shared;
use crate::wire::{self, Event, Notice, Refusal, Request};

/// The idle time is cut into this many checks, each of which pings a silent peer.
const IDLE_CHECKS: u32 = 3;
const PING: Message = Message::Ping(Bytes::new());
/// How long a peer has to read why it is sent away.
pub const GOODBYE: Duration = Duration::from_secs(2);

/// What the HTTP request said about a peer.
pub struct Caller {
    pub address: IpAddr,
    /// The name by which it called this server.
    pub host: Option<String>,
    pub room: String,
    pub resume: Option<String>,
}

/// Why a connection ends.
enum End {
    Gone,
    Refused(Refusal),
}

impl From<Refusal> for End {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal)
    }
}

impl From<axum::Error> for End {
    fn from(error: axum::Error) -> Self {
        match error.source().and_then(|source| source.downcast_ref()) {
            Some(Capacity(_)) => Refusal::MessageTooLarge.into(),
            _ => Self::Gone,
        }
    }
}

/// Serves `socket` until the peer goes or has to.
pub async fn serve(mut socket: WebSocket, caller: Caller, shared: &Shared) {
    let Err(end) = attend(&mut socket, &caller, shared).await;
    // A room's code is all it takes to get in, so no log line holds one.
    let End::Refused(refusal) = end else {
        return debug!(address = %caller.address, "left");
    };
    shared.metrics.refused(refusal);
    if refusal != Refusal::ShuttingDown {
        info!(address = %caller.address, ?refusal, "refused");
    }
    time::timeout(GOODBYE, refuse(&mut socket, refusal)).await.ok();
}

async fn refuse(socket: &mut WebSocket, refusal: Refusal) -> Result<(), axum::Error> {
    let code = if refusal == Refusal::ShuttingDown { close_code::AWAY } else { close_code::POLICY };
    socket.feed(Message::Text(wire::encode(&refusal.notice()))).await?;
    let close = CloseFrame { code, reason: refusal.to_string().into() };
    socket.send(Message::Close(Some(close))).await?;
    // Closing with unread bytes resets the connection, which could overtake the reason.
    while let Some(Ok(_)) = socket.next().await {}
    Ok(())
}

async fn attend(
    socket: &mut WebSocket,
    caller: &Caller,
    shared: &Shared,
) -> Result<Infallible, End> {
    let _pass = shared.peer_gate.admit(caller.address, Instant::now())?;
    let code = wire::room_code(&caller.room)?;
    let id = wire::peer_id(&code, caller.resume.as_deref())?;
    let mut member = shared.rooms.join(code, id)?;
    debug!(address = %caller.address, %id, others = member.others, "joined");

    if caller.resume.is_some() {
        let own_stun = caller.host.as_deref().zip(shared.stun_port);
        let ice = IceServers::offer(&shared.config.ice, own_stun, id, SystemTime::now());
        let welcome = Notice::Welcome { peers: member.others, ice };
        socket.feed(Message::Text(wire::encode(&welcome))).await?;
    }
    socket.send(Message::Text(wire::encode(&Event::IdAssigned(id)))).await?;
    relay(socket, &mut member, &shared.config.limits).await
}

async fn relay(
    socket: &mut WebSocket,
    member: &mut Membership,
    limits: &Limits,
) -> Result<Infallible, End> {
    let patience = Duration::from_secs(limits.idle_seconds.into()) / IDLE_CHECKS;
    let mut checks = time::interval_at(time::Instant::now() + patience, patience);
    checks.set_missed_tick_behavior(MissedTickBehavior::Delay);
    let mut silent_checks = 0;
    let mut rate = Rate::new(Instant::now());
    loop {
        tokio::select! {
            biased;
            why = &mut member.dismissed => return Err(why.map_or(End::Gone, End::Refused)),
            Some(frame) = member.queue.recv() => {
                let written = time::timeout(patience, write_queued(socket, frame, member));
                written.await.map_err(|_| Refusal::TooSlow)??;
            }
            message = socket.next() => {
                let message = message.ok_or(End::Gone)??;
                silent_checks = 0;
                if !rate.allows(Instant::now(), limits.max_messages_per_minute) {
                    return Err(Refusal::TooManyMessages.into());
                }
                handle(&message, member)?;
                // Buffered messages cost tokio nothing, so a burst would never let its reader run.
                tokio::task::coop::consume_budget().await;
            }
            _ = checks.tick() => {
                silent_checks += 1;
                if silent_checks > IDLE_CHECKS {
                    return Err(Refusal::Idle.into());
                } else if silent_checks > 1 {
                    // A browser answers this even for a tab whose timers it has stopped.
                    let pinged = time::timeout(patience, socket.send(PING));
                    pinged.await.map_err(|_| Refusal::TooSlow)??;
                }
            }
        }
    }
}

/// Writes `first` and all that waits behind it, with one flush.
async fn write_queued(
    socket: &mut WebSocket,
    first: Utf8Bytes,
    member: &mut Membership,
) -> Result<(), axum::Error> {
    socket.feed(Message::Text(first)).await?;
    while let Ok(frame) = member.queue.try_recv() {
        socket.feed(Message::Text(frame)).await?;
    }
    socket.flush().await
}

fn handle(message: &Message, member: &Membership) -> Result<(), Refusal> {
    match message {
        Message::Text(text) => match serde_json::from_str(text).map_err(|_| Refusal::BadMessage)? {
            Request::Signal { receiver, data } => member.relay(receiver, data),
            Request::KeepAlive => {}
        },
        Message::Binary(_) => return Err(Refusal::BadMessage),
        // The next read sends the answer to these, and after a close it ends the stream.
        Message::Ping(_) | Message::Pong(_) | Message::Close(_) => {}
    }
    Ok(())
}
