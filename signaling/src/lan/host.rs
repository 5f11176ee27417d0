//! The server inside the desktop client.

use std::net::{IpAddr, SocketAddrV4};
use std::sync::Mutex;
use std::thread;

use clap::Parser;
use mdns_sd::{ServiceDaemon, ServiceInfo};
use tokio::sync::oneshot;
use tracing::warn;

use super::{Listing, SERVICE, lan_address, link};
use crate::{Config, Error, Server};

/// How many ports from the wanted one are tried before any free one. The same port next time
/// keeps a guest's cached page, and the identity that is stored with it.
const NEARBY_PORTS: u16 = 10;
/// How long a room stays listed after its host has vanished.
const LISTING_SECONDS: u32 = 20;
/// Ample for one network, and small enough to share a process with the game.
const LIMITS: [&str; 3] =
    ["--max-peers=1024", "--max-http-connections=512", "--max-total-queue-bytes=8388608"];

/// A signaling server on a thread of its own. It stops when this is dropped.
pub struct LanHost {
    address: SocketAddrV4,
    serves_web: bool,
    announcer: Mutex<Announcer>,
    _stop: oneshot::Sender<()>,
}

impl LanHost {
    /// Starts on `port`, or on another if that one is taken.
    pub fn start(port: u16) -> Result<Self, Error> {
        let bind = |port: u16| {
            let port = port.to_string();
            Server::bind(Config::parse_from(["", "--port", &port].into_iter().chain(LIMITS)))
        };
        let nearby = (port..port.saturating_add(NEARBY_PORTS)).find_map(|port| bind(port).ok());
        let server = nearby.map_or_else(|| bind(0), Ok)?;
        let address = SocketAddrV4::new(lan_address(), server.address().port());
        let serves_web = server.serves_web();

        let mut runtime = tokio::runtime::Builder::new_current_thread();
        let runtime =
            runtime.max_blocking_threads(Server::BLOCKING_THREADS).enable_all().build()?;
        let (stop, stopped) = oneshot::channel();
        thread::Builder::new().name("signaling".into()).spawn(move || {
            if let Err(error) = runtime.block_on(server.run(async { drop(stopped.await) })) {
                warn!(%error, "the room's server stopped");
            }
        })?;
        Ok(Self { address, serves_web, announcer: Mutex::default(), _stop: stop })
    }

    /// The port that it took.
    pub fn port(&self) -> u16 {
        self.address.port()
    }

    /// The server's URL for this machine's own socket.
    pub fn server_url(&self) -> String {
        format!("ws://127.0.0.1:{}/ws", self.address.port())
    }

    /// The link by which others on the network join the room `code`.
    pub fn link(&self, code: &str) -> String {
        link(self.address, code)
    }

    /// Whether guests can join from a browser.
    pub fn serves_web(&self) -> bool {
        self.serves_web
    }

    /// Shows a room on the network's home screens, or takes it off them. Only a change costs
    /// anything. A failure is logged and no more, since the link still works.
    pub fn announce(&self, listing: Option<Listing>) {
        let mut announcer = self.announcer.lock().unwrap();
        if announcer.listing != listing {
            announcer.listing = listing;
            if let Err(error) = announcer.publish(self.address) {
                warn!(%error, "cannot announce the room on the local network");
            }
        }
    }
}

#[derive(Default)]
struct Announcer {
    listing: Option<Listing>,
    daemon: Option<ServiceDaemon>,
    /// The full name under which the listing is registered.
    registered: Option<String>,
    revision: u32,
}

impl Announcer {
    /// Each change is a new service: caches confuse a TXT record that changes and changes back.
    fn publish(&mut self, address: SocketAddrV4) -> mdns_sd::Result<()> {
        let daemon = match &self.daemon {
            Some(daemon) => daemon,
            None => self.daemon.insert(ServiceDaemon::new()?),
        };
        let outdated = self.registered.take();
        if let Some(listing) = &self.listing {
            self.revision += 1;
            let name = format!("peercade-{address}-{:08}", self.revision).replace(['.', ':'], "-");
            let (host, ip) = (format!("{name}.local."), IpAddr::V4(*address.ip()));
            let txt = listing.to_txt();
            let mut service =
                ServiceInfo::new(SERVICE, &name, &host, ip, address.port(), &txt[..])?;
            // Address and port make the name unique, so there is no need to wait and ask.
            service.set_requires_probe(false);
            service.set_host_ttl(LISTING_SECONDS)?;
            service.set_other_ttl(LISTING_SECONDS)?;
            self.registered = Some(service.get_fullname().to_owned());
            daemon.register(service)?;
        }
        outdated.map_or(Ok(()), |name| daemon.unregister(&name).map(drop))
    }
}

impl Drop for Announcer {
    fn drop(&mut self) {
        if let Some(daemon) = &self.daemon {
            // This also says goodbye for what is registered.
            daemon.shutdown().ok();
        }
    }
}
