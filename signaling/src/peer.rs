//! One peer's WebSocket, from joining a room to leaving it.

use std::convert::Infallible;
use std::error::Error as _;
use std::future::poll_fn;
use std::num::NonZeroU32;
use std::pin::pin;
use std::time::{Duration, Instant};

use axum::body::Bytes;
use axum::extract::ws::{CloseFrame, Message, WebSocket, close_code};
use futures::{SinkExt, StreamExt};
use tokio::time;
use tokio_tungstenite::tungstenite::Error::{Capacity, WriteBufferFull};
use tracing::{debug, info};

use crate::Limits;
use crate::addresses::Rate;
use crate::connection::{Caller, Connection};
use crate::ice::Advisor;
use crate::queue::Queue;
use crate::rooms::Membership;
use crate::shared::Shared;
use crate::wire::{self, Event, Notice, Refusal, Request};

/// The idle time is cut into this many parts. A silent peer is pinged after each but the last,
/// and a write may take one.
const IDLE_PARTS: u32 = 3;
/// How much a peer may send before its receivers get a turn to empty their queues.
const TURN_BYTES: usize = 16 * 1024;
const PING: Message = Message::Ping(Bytes::new());
/// How long a peer has to read why it is sent away.
pub const GOODBYE: Duration = Duration::from_secs(2);
/// The same at the limit on open files, when others wait for this connection's file.
const BRIEF_GOODBYE: Duration = Duration::from_millis(100);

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
            Some(WriteBufferFull(_)) => Refusal::TooSlow.into(),
            _ => Self::Gone,
        }
    }
}

/// Serves `socket` until the peer goes or has to.
pub async fn serve(mut socket: WebSocket, connection: Connection, caller: Caller, shared: &Shared) {
    // Peers have limits of their own, so a crowd of downloads keeps nobody out of a room.
    if let Some(refusal @ Refusal::OutOfFiles) = connection.refusal {
        // No log line for each: they come in crowds.
        shared.metrics.refused(refusal);
        time::timeout(BRIEF_GOODBYE, refuse(&mut socket, refusal)).await.ok();
        return;
    }
    let mut connection = Some(connection);
    let Err(end) = attend(&mut socket, &mut connection, &caller, shared).await;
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
    connection: &mut Option<Connection>,
    caller: &Caller,
    shared: &Shared,
) -> Result<Infallible, End> {
    let _pass = shared.peer_limiter.admit(caller.address, Instant::now())?;
    let code = wire::room_code(&caller.room)?;
    let secret = caller.resume.as_deref();
    let owner = shared.game.as_ref().map(|game| game.owner(&code, secret)).transpose()?.flatten();
    let own_id = owner.and_then(|(id, is_caller)| is_caller.then_some(id));
    let id = own_id.map_or_else(|| wire::peer_id(&code, secret), Ok)?;
    let (member, dismissed) = shared.rooms.join(code, id)?;
    // Only now, so that those who are refused count against a limit while they linger.
    *connection = None;
    debug!(address = %caller.address, %id, others = member.others, "joined");

    let mut advisor = Advisor::new(shared, caller, &member, owner.map(|(id, _)| id));
    if secret.is_some() {
        let game = owner.map(|(peer, _)| wire::Game { peer, page: shared.serves_web });
        let public = shared.config.public.as_ref().filter(|_| advisor.is_inside());
        let (ice, public) = (advisor.first_offer(), public.map(|it| format!("http://{it}/")));
        let welcome = Notice::Welcome { peers: member.others, ice, game, public };
        socket.feed(Message::Text(wire::encode(&welcome))).await?;
    }
    socket.send(Message::Text(wire::encode(&Event::IdAssigned(id)))).await?;
    let mut limits = shared.config.limits;
    if own_id.is_some() {
        // It sends packets to all of its guests.
        limits.max_messages_per_minute = NonZeroU32::MAX;
    }
    tokio::select! {
        biased;
        why = dismissed => Err(why.map_or(End::Gone, End::Refused)),
        end = pass_on(socket, &member, &limits) => end,
        never = advisor.keep_current(), if secret.is_some() => match never {},
    }
}

async fn pass_on(
    socket: &mut WebSocket,
    member: &Membership,
    limits: &Limits,
) -> Result<Infallible, End> {
    let patience = limits.idle() / IDLE_PARTS;
    let mut heard = time::Instant::now();
    let mut check = pin!(time::sleep(patience));
    let mut rate = Rate::new(Instant::now());
    let mut turn_bytes = 0;
    loop {
        let idle_at = heard + limits.idle();
        let deadline = || idle_at.min(time::Instant::now() + patience);
        // Not biased: a steady flow one way must hold up neither the other nor the check.
        tokio::select! {
            frames = member.queue.waiting() => {
                let written = time::timeout_at(deadline(), write(socket, &member.queue, frames));
                written.await.map_err(|_| Refusal::TooSlow)??;
            }
            message = socket.next() => {
                let message = message.ok_or(End::Gone)??;
                heard = time::Instant::now();
                if !rate.allows(heard.into_std(), limits.max_messages_per_minute.get()) {
                    return Err(Refusal::TooManyMessages.into());
                }
                handle(&message, member)?;
                // Buffered messages cost tokio nothing, so a burst would never let its reader run.
                tokio::task::coop::consume_budget().await;
                turn_bytes += message.into_data().len();
                if turn_bytes >= TURN_BYTES {
                    turn_bytes = 0;
                    tokio::task::yield_now().await;
                }
            }
            () = &mut check => {
                if heard.elapsed() >= limits.idle() {
                    return Err(Refusal::Idle.into());
                } else if heard.elapsed() < patience {
                    check.as_mut().reset(heard + patience);
                } else {
                    check.as_mut().reset(deadline());
                    // A browser answers this even for a tab whose timers it has stopped.
                    let pinged = time::timeout_at(deadline(), socket.send(PING));
                    pinged.await.map_err(|_| Refusal::TooSlow)??;
                }
            }
        }
    }
}

/// Writes so many frames with one flush. Each stays in the queue, and so is counted, until the
/// socket can take it.
async fn write(socket: &mut WebSocket, queue: &Queue, frames: usize) -> Result<(), axum::Error> {
    for _ in 0..frames {
        poll_fn(|context| socket.poll_ready_unpin(context)).await?;
        let Some(frame) = queue.pop() else { break };
        socket.start_send_unpin(Message::Text(frame))?;
    }
    socket.flush().await
}

fn handle(message: &Message, member: &Membership) -> Result<(), Refusal> {
    match message {
        Message::Text(text) => match serde_json::from_str(text).map_err(|_| Refusal::BadMessage)? {
            Request::Signal { receiver, data } => member.pass_on(receiver, data),
            Request::KeepAlive => {}
        },
        Message::Binary(_) => return Err(Refusal::BadMessage),
        // The next read sends the answer to these, and after a close it ends the stream.
        Message::Ping(_) | Message::Pong(_) | Message::Close(_) => {}
    }
    Ok(())
}
