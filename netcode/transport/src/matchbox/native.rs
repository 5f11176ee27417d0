//! The desktop's workarounds.

use std::net::{Ipv4Addr, UdpSocket};
use std::sync::Once;
use std::{io, panic};

/// The group that WebRTC joins for each connection, to look up browsers' `.local` addresses.
const MDNS_GROUP: Ipv4Addr = Ipv4Addr::new(224, 0, 0, 251);

/// matchbox panics when the other end hangs up during a handshake. That only ends the attempt, so
/// it goes to the log and not to the player.
fn log_matchbox_panics() {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |info| match info.location() {
            Some(place) if place.file().contains("matchbox_socket") => tracing::debug!("{info}"),
            _ => report(info),
        }));
    });
}

/// Checks that a connection can be made, as matchbox panics if it cannot.
pub(crate) fn prepare() -> Result<(), &'static str> {
    log_matchbox_panics();
    UdpSocket::bind((Ipv4Addr::UNSPECIFIED, 0))
        .and_then(|socket| socket.join_multicast_v4(&MDNS_GROUP, &Ipv4Addr::UNSPECIFIED))
        .or(Err("this computer has no network route for multicast, which online play needs; \
                 connect it to a network, or add a route for 224.0.0.0/4"))
}

/// Whether WebRTC can read a session description, as matchbox panics if it cannot.
pub(crate) fn is_readable(sdp: &str) -> bool {
    rtc_sdp::SessionDescription::unmarshal(&mut io::Cursor::new(sdp.as_bytes())).is_ok()
}

/// On the desktop, matchbox closes a connection itself when its socket is dropped.
#[derive(Default)]
pub(crate) struct Connection(());

impl Connection {
    pub(crate) fn adopt(&mut self) {}
}
