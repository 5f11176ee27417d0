//! Phones as controllers: the page that they open, and a WebSocket from each to the game.
//!
//! What the messages say is the game's business. This only holds them to their limits.

use std::net::SocketAddr;
use std::sync::{Arc, Mutex, Weak};
use std::time::{Duration, Instant};

use axum::Extension;
use axum::extract::ws::{CloseFrame, Message, WebSocket, close_code};
use axum::extract::{Query, Request, State, WebSocketUpgrade};
use axum::http::{StatusCode, header};
use axum::middleware::Next;
use axum::response::{Html, IntoResponse, Response};
use serde::Deserialize;
use tokio::sync::{Semaphore, mpsc, watch};
use tokio::time;

use super::GameServer;
use crate::addresses::Rate;
use crate::connection::Connection;
use crate::shared::Shared;

/// Twice the players of a screen, since a phone that wakes may come back before it is missed.
const CONTROLLERS: usize = 16;
const MESSAGE_BYTES: usize = 1024;
/// A hundred a second, which no thumbs reach.
const MESSAGES_PER_MINUTE: u32 = 6000;
const UNREAD_MESSAGES: usize = 256;
/// A page sends an empty message twice a second, and is sent one as often.
const HEARTBEAT_EVERY: Duration = Duration::from_millis(500);
const SILENCE: Duration = Duration::from_secs(2);
const CLOSED: &str =
    "This link no longer leads to a game. Scan the code on the big screen again.\n";

/// Takes controllers for as long as it lives.
pub struct ControllerPort {
    server: GameServer,
    open: Arc<OpenPort>,
}

pub(crate) struct OpenPort {
    code: String,
    page: String,
    wake: Box<dyn Fn() + Send + Sync>,
    free: Arc<Semaphore>,
    arrived: Mutex<Vec<Controller>>,
}

/// The WebSocket of one controller. Dropping it closes that, after the last text that was shown.
pub struct Controller {
    said: mpsc::Receiver<String>,
    shown: watch::Sender<String>,
}

#[derive(Deserialize)]
pub(crate) struct PadQuery {
    pad: Option<String>,
}

impl GameServer {
    /// Serves `page` at `/?pad=<code>`, and takes its WebSockets at `/pad?pad=<code>`. `wake` is
    /// called when one comes, speaks or goes.
    pub fn take_controllers(
        &self,
        code: String,
        page: String,
        wake: impl Fn() + Send + Sync + 'static,
    ) -> ControllerPort {
        let (wake, free) = (Box::new(wake), Arc::new(Semaphore::new(CONTROLLERS)));
        let open = Arc::new(OpenPort { code, page, wake, free, arrived: Mutex::default() });
        *self.game().controllers.lock().unwrap() = Arc::downgrade(&open);
        ControllerPort { server: self.clone(), open }
    }
}

impl ControllerPort {
    /// Where a phone best finds it, if this machine is on a network.
    pub fn address(&self) -> Option<SocketAddr> {
        let best = self.server.game().addresses.borrow().first()?.ip;
        Some(SocketAddr::new(best, self.server.port()))
    }

    /// Those that have connected since the last call.
    pub fn accept(&self) -> Vec<Controller> {
        std::mem::take(&mut self.open.arrived.lock().unwrap())
    }
}

impl Controller {
    /// What it has sent since the last call; none once it has gone and all of that is read.
    pub fn receive(&mut self) -> Option<Vec<String>> {
        let is_closed = self.said.is_closed();
        let said = Vec::from_iter(std::iter::from_fn(|| self.said.try_recv().ok()));
        (!is_closed || !said.is_empty()).then_some(said)
    }

    /// Sends `text` unless it was the last. One that is slow to read gets only the latest.
    pub fn show(&self, text: String) {
        self.shown.send_if_modified(|last| std::mem::replace(last, text.clone()) != text);
    }
}

/// The port, if this is its code and the caller may use it.
fn port_for(shared: &Shared, connection: &Connection, code: &str) -> Option<Arc<OpenPort>> {
    let game = shared.game.as_ref().filter(|game| game.is_at_hand(connection.remote))?;
    Weak::upgrade(&game.controllers.lock().unwrap()).filter(|port| port.code == code)
}

/// Answers a request for the front page that has a controller's code.
pub(crate) async fn page(
    State(shared): State<Arc<Shared>>,
    Extension(connection): Extension<Connection>,
    request: Request,
    next: Next,
) -> Response {
    let query = Query::<PadQuery>::try_from_uri(request.uri()).ok();
    let code = query.and_then(|query| query.0.pad).filter(|_| request.uri().path() == "/");
    match code.and_then(|code| port_for(&shared, &connection, &code)) {
        Some(port) => {
            ([(header::CACHE_CONTROL, "no-store")], Html(port.page.clone())).into_response()
        }
        // It may still be a link into a room.
        None => next.run(request).await,
    }
}

pub(crate) async fn join(
    State(shared): State<Arc<Shared>>,
    Extension(connection): Extension<Connection>,
    Query(PadQuery { pad }): Query<PadQuery>,
    upgrade: WebSocketUpgrade,
) -> Response {
    let Some(port) = pad.and_then(|code| port_for(&shared, &connection, &code)) else {
        return (StatusCode::NOT_FOUND, CLOSED).into_response();
    };
    let upgrade = upgrade.read_buffer_size(MESSAGE_BYTES).max_write_buffer_size(1 << 18);
    upgrade.max_frame_size(MESSAGE_BYTES).max_message_size(MESSAGE_BYTES).on_upgrade(
        async move |mut socket| {
            let reason = serve(&mut socket, &port).await;
            (port.wake)();
            let close = CloseFrame { code: close_code::POLICY, reason: reason.into() };
            time::timeout(SILENCE, socket.send(Message::Close(Some(close)))).await.ok();
        },
    )
}

/// Gives why it ended, for the player.
async fn serve(socket: &mut WebSocket, port: &OpenPort) -> &'static str {
    let Ok(_permit) = port.free.clone().try_acquire_owned() else {
        return "Too many phones are connected.";
    };
    let ((says, said), (shown, mut shows)) =
        (mpsc::channel(UNREAD_MESSAGES), watch::channel(String::new()));
    {
        let mut arrived = port.arrived.lock().unwrap();
        arrived.retain(|controller| !controller.said.is_closed());
        arrived.push(Controller { said, shown });
    }
    (port.wake)();
    let (mut rate, mut heard_at) = (Rate::new(Instant::now()), time::Instant::now());
    let mut heartbeat = time::interval(HEARTBEAT_EVERY);
    loop {
        let text = tokio::select! {
            message = socket.recv() => {
                let Some(Ok(Message::Text(text))) = message else { return "" };
                heard_at = time::Instant::now();
                if !rate.allows(Instant::now(), MESSAGES_PER_MINUTE)
                    || !text.is_empty() && says.try_send(text.to_string()).is_err()
                {
                    return "This phone sent too much.";
                }
                if !text.is_empty() {
                    (port.wake)();
                }
                continue;
            }
            changed = shows.changed() => match changed {
                Ok(()) => shows.borrow_and_update().clone(),
                Err(_) => return "",
            },
            _ = heartbeat.tick() => String::new(),
            () = time::sleep_until(heard_at + SILENCE) => return "",
        };
        if !matches!(time::timeout(SILENCE, socket.send(text.into())).await, Ok(Ok(()))) {
            return "";
        }
    }
}
