//! Finds the rooms that desktop clients on the network host.

use std::collections::BTreeMap;
use std::net::{IpAddr, SocketAddr};
use std::sync::{Arc, Mutex};
use std::thread;

use mdns_sd::{ResolvedService, ServiceDaemon, ServiceEvent};

use super::{Listing, SERVICE};
use crate::Error;

/// The most rooms that are listed.
const ROOMS: usize = 64;

/// A room on the local network.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LanRoom {
    /// The link that joins it.
    pub link: String,
    /// What its host says about it, unchecked but for the code.
    pub listing: Listing,
}

/// Listens for rooms until it is dropped.
pub struct LanBrowser {
    daemon: ServiceDaemon,
    rooms: Arc<Mutex<BTreeMap<String, LanRoom>>>,
}

impl LanBrowser {
    /// Starts to listen.
    pub fn start() -> Result<Self, Error> {
        let browser = Self { daemon: ServiceDaemon::new()?, rooms: Arc::default() };
        let (events, rooms) = (browser.daemon.browse(SERVICE)?, browser.rooms.clone());
        // The daemon stalls if its events are not read, and nobody asks for rooms during a match.
        thread::Builder::new().name("lan-rooms".into()).spawn(move || {
            for event in events {
                note(&mut rooms.lock().unwrap(), event);
            }
        })?;
        Ok(browser)
    }

    /// The rooms that are open now, in a steady order.
    pub fn rooms(&self) -> Vec<LanRoom> {
        // A room that has just changed is there twice, and the later name is the later listing.
        let services = self.rooms.lock().unwrap();
        let by_code: BTreeMap<_, _> = services.values().map(|it| (&it.listing.code, it)).collect();
        by_code.into_values().cloned().collect()
    }
}

impl Drop for LanBrowser {
    fn drop(&mut self) {
        self.daemon.shutdown().ok();
    }
}

fn note(rooms: &mut BTreeMap<String, LanRoom>, event: ServiceEvent) {
    match event {
        ServiceEvent::ServiceResolved(service) => {
            rooms.remove(&service.fullname);
            if let Some(room) = room(&service).filter(|_| rooms.len() < ROOMS) {
                rooms.insert(service.fullname, room);
            }
        }
        ServiceEvent::ServiceRemoved(_, name) => drop(rooms.remove(&name)),
        _ => {}
    }
}

fn room(service: &ResolvedService) -> Option<LanRoom> {
    let listing = Listing::from_txt(service.get_properties())?;
    let addresses = service.get_addresses().iter().map(|it| it.to_ip_addr());
    let ip =
        addresses.filter(|ip| !matches!(ip, IpAddr::V6(ip) if ip.is_unicast_link_local())).min()?;
    let link = format!("http://{}/#{}", SocketAddr::new(ip, service.port), listing.code);
    Some(LanRoom { link, listing })
}
