//! The server inside the desktop client.

pub(crate) mod controllers;
mod outside;
mod policy;
mod room;

use std::sync::Arc;
use std::thread;
use std::time::Duration;

use clap::Parser;
use tokio::runtime::Handle;
use tokio::sync::{Mutex, oneshot};
use tokio::time;
use tracing::warn;

pub use self::controllers::{Controller, ControllerPort};
pub use self::outside::{Exposure, Outside};
pub(crate) use self::policy::Game;
pub use self::policy::Owner;
pub use self::room::ServedRoom;
use crate::shared::Shared;
use crate::{Config, Error, Server, own_addresses};

/// How many ports from the wanted one are tried before any free one. The same port next time
/// keeps a guest's cached page, and the identity that is stored with it.
const NEARBY_PORTS: u16 = 10;
/// How often the machine's addresses are looked at.
const LOOK_EVERY: Duration = Duration::from_secs(2);
/// Ample for one network, and small enough to share a process with the game. A message may be a
/// sealed packet, and a guest may send as many of those as a room takes.
const LIMITS: [&str; 6] = [
    "--max-peers=1024",
    "--max-http-connections=512",
    "--max-total-queue-bytes=8388608",
    "--max-message-bytes=24576",
    "--max-messages-per-minute=40000",
    "--max-queue=2048",
];

/// A signaling server on a thread of its own. It stops when this and its rooms are dropped.
#[derive(Clone)]
pub struct GameServer {
    port: u16,
    shared: Arc<Shared>,
    runtime: Handle,
    /// Held while a room has a port open, so that the next asks only once that is closed.
    router: Arc<Mutex<()>>,
    _stop: Arc<oneshot::Sender<()>>,
}

impl GameServer {
    /// Starts on `port`, or on another if that one is taken.
    pub fn start(port: u16) -> Result<GameServer, Error> {
        let addresses = own_addresses();
        let bind = |port: u16| {
            let port = port.to_string();
            let config = Config::parse_from(["", "--port", &port].into_iter().chain(LIMITS));
            Server::bind_for(config, Some(Game::new(addresses.clone())))
        };
        let nearby = (port..=port.saturating_add(NEARBY_PORTS)).find_map(|port| bind(port).ok());
        let server = nearby.map_or_else(|| bind(0), Ok)?;
        let (port, shared) = (server.address().port(), server.shared());
        let mut runtime = tokio::runtime::Builder::new_current_thread();
        let runtime =
            runtime.max_blocking_threads(Server::BLOCKING_THREADS).enable_all().build()?;
        runtime.spawn(follow_addresses(shared.clone()));
        let ((stop, stopped), handle) = (oneshot::channel(), runtime.handle().clone());
        thread::Builder::new().name("signaling".into()).spawn(move || {
            if let Err(error) = runtime.block_on(server.run(async { drop(stopped.await) })) {
                warn!(%error, "the room's server stopped");
            }
        })?;
        Ok(GameServer {
            port,
            shared,
            runtime: handle,
            router: Arc::default(),
            _stop: Arc::new(stop),
        })
    }

    /// The port that it took.
    pub fn port(&self) -> u16 {
        self.port
    }

    /// Whether guests can join from a browser.
    pub fn serves_web(&self) -> bool {
        self.shared.serves_web
    }

    fn game(&self) -> &Game {
        self.shared.game.as_ref().expect("it was bound for a game")
    }
}

async fn follow_addresses(shared: Arc<Shared>) {
    let Some(game) = &shared.game else { return };
    loop {
        time::sleep(LOOK_EVERY).await;
        if let Ok(now) = tokio::task::spawn_blocking(own_addresses).await {
            game.addresses.send_if_modified(|old| std::mem::replace(old, now.clone()) != now);
        }
    }
}
