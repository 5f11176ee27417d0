//! The room that a game's server serves for that game.

use std::net::SocketAddr;
use std::sync::{Arc, Mutex, mpsc};
use std::time::Duration;

use matchbox_protocol::PeerId;
use tokio::sync::oneshot;
use tokio::time;
use uuid::Uuid;

use super::GameServer;
use super::outside::{Exposure, Keeper, Outside};
use super::policy::{Owner, Room};
use crate::lan::{Announcer, Listing};
use crate::router::{Mappings, PortError};
use crate::udp::SharedPort;
use crate::{Address, wire};

/// How long the router has to close the port.
const CLOSING: Duration = Duration::from_secs(1);

type Port = Arc<Mutex<Option<Result<Outside, PortError>>>>;

/// A room of a game's own. Dropping it closes the port in the router, and waits a moment for that.
/// The server goes on introducing those who can still reach it.
pub struct ServedRoom {
    server: GameServer,
    announcer: Mutex<Announcer>,
    port: Port,
    /// The first ends the task that keeps the port open, and the second ends with it.
    keeper: Option<(oneshot::Sender<()>, mpsc::Receiver<()>)>,
}

impl GameServer {
    /// Serves the room `code`, which is in capitals, for `owner`.
    pub fn serve(&self, code: &str, owner: Owner, exposure: Exposure) -> ServedRoom {
        let Owner { secret, id } = owner;
        let id =
            id.map_or_else(|| wire::resumed_id(code, &secret), |id| PeerId(Uuid::from_u128(id)));
        let is_for_the_internet = exposure != Exposure::Lan;
        self.game().set_room(Room { code: code.to_owned(), secret, id, is_for_the_internet });
        let port = Port::default();
        let keeper = is_for_the_internet.then(|| {
            let ((stop, stopped), (done, ended)) = (oneshot::channel(), mpsc::channel());
            let (addresses, mappings) = (self.game().addresses.subscribe(), Mappings::default());
            let keeper =
                Keeper { exposure, port: self.port, code: code.to_owned(), addresses, mappings };
            self.runtime.spawn(self.clone().keep_open(keeper, port.clone(), stopped, done));
            (stop, ended)
        });
        ServedRoom { server: self.clone(), announcer: Mutex::default(), port, keeper }
    }

    async fn keep_open(
        self,
        mut keeper: Keeper,
        port: Port,
        stopped: oneshot::Receiver<()>,
        _done: mpsc::Sender<()>,
    ) {
        let _turn = self.router.lock().await;
        let report = |outside: Result<Outside, PortError>| {
            self.shared.set_outside(outside.clone().ok());
            *port.lock().unwrap() = Some(outside);
        };
        tokio::select! {
            _ = keeper.keep_open(report) => {}
            _ = stopped => {}
        }
        self.shared.set_outside(None);
        time::timeout(CLOSING, keeper.mappings.remove()).await.ok();
    }
}

impl ServedRoom {
    /// Its server.
    pub fn server(&self) -> &GameServer {
        &self.server
    }

    /// This machine's addresses just now, the best for guests first.
    pub fn addresses(&self) -> Vec<Address> {
        self.server.game().addresses.borrow().clone()
    }

    /// Where the internet reaches it, or why not. None until that is known, and for a room on the LAN.
    pub fn outside(&self) -> Option<Result<Outside, PortError>> {
        self.port.lock().unwrap().clone()
    }

    /// Lets the WebRTC connection with this ICE username `fragment`, whose socket is at `local`, be
    /// reached through the server's UDP port.
    pub fn share_port(&self, fragment: String, local: SocketAddr) -> SharedPort {
        self.server.game().sharing.add(fragment, local)
    }

    /// Shows the room on the network's home screens, or takes it off them.
    pub fn announce(&self, listing: Option<Listing>) {
        let best = self.server.game().addresses.borrow().first().map(|it| it.ip);
        let address = best.map(|ip| SocketAddr::new(ip, self.server.port));
        self.announcer.lock().unwrap().show(listing.zip(address));
    }
}

impl Drop for ServedRoom {
    fn drop(&mut self) {
        if let Some((stop, ended)) = self.keeper.take() {
            drop(stop);
            ended.recv_timeout(CLOSING).ok();
        }
    }
}
