//! Shows a room on the home screens of the local network.

use std::net::SocketAddr;

use mdns_sd::{ServiceDaemon, ServiceInfo};
use tracing::warn;

use super::{Listing, SERVICE};

/// How long a room stays listed after its host has vanished.
const LISTING_SECONDS: u32 = 20;

/// Announces a room until it is dropped.
#[derive(Default)]
pub struct Announcer {
    shown: Option<(Listing, SocketAddr)>,
    daemon: Option<ServiceDaemon>,
    /// The full name under which the listing is registered.
    registered: Option<String>,
    revision: u32,
}

impl Announcer {
    /// Shows a room and where it is, or none. Only a change costs anything. A failure is logged
    /// and no more, since the link still works.
    pub fn show(&mut self, room: Option<(Listing, SocketAddr)>) {
        if self.shown != room {
            self.shown = room;
            if let Err(error) = self.publish() {
                warn!(%error, "cannot announce the room on the local network");
            }
        }
    }

    /// Each change is a new service: caches confuse a TXT record that changes and changes back.
    fn publish(&mut self) -> mdns_sd::Result<()> {
        let daemon = match &self.daemon {
            Some(daemon) => daemon,
            None => self.daemon.insert(ServiceDaemon::new()?),
        };
        let outdated = self.registered.take();
        if let Some((listing, address)) = &self.shown {
            self.revision += 1;
            let name = format!("peercade-{}-{}-{:06}", address.ip(), address.port(), self.revision);
            let name = name.replace(['.', ':'], "-");
            let (host, ip) = (format!("{name}.local."), address.ip());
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
