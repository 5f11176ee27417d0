//! The desktop's workarounds.

use std::net::Ipv4Addr;
use std::sync::Once;
use std::{io, panic};

/// matchbox panics when the other end hangs up during a handshake. That only ends the attempt, so
/// from now on it goes to the log and not to the player. Says that there is WebRTC here.
pub(crate) fn prepare() -> bool {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |info| match info.location() {
            Some(place) if place.file().contains("matchbox_socket") => tracing::debug!("{info}"),
            _ => report(info),
        }));
    });
    true
}

/// Whether WebRTC can read a session description, as matchbox panics if it cannot.
pub(crate) fn is_readable(sdp: &str) -> bool {
    rtc_sdp::SessionDescription::unmarshal(&mut io::Cursor::new(sdp.as_bytes())).is_ok()
}

/// Has the other end's server-reflexive candidates in a signal taken as soon as they work.
///
/// A private one is what a STUN server on this network saw: the address behind a browser's mDNS
/// name. It is put first, or WebRTC would wait for the same address to answer under that name too.
pub(crate) fn relabel(signal: String) -> String {
    const FIRST: &str = "2130706431";
    let mut words = Vec::from_iter(signal.split(' '));
    for at in 0..words.len() {
        if let [priority, address, _port, "typ", kind @ "srflx", ..] = &mut words[at..] {
            *kind = "host";
            if address.parse().is_ok_and(|address: Ipv4Addr| address.is_private()) {
                *priority = FIRST;
            }
        }
    }
    words.join(" ")
}

/// On the desktop, matchbox closes a connection itself when its socket is dropped.
#[derive(Default)]
pub(crate) struct Connection(());

impl Connection {
    pub(crate) fn adopt(&mut self) {}
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_server_reflexive_candidates_are_relabelled_and_only_private_ones_put_first() {
        let lines = |all: [&str; 3]| {
            all.map(|it| format!("a=candidate:1 1 udp {it} generation 0\r\n")).concat()
        };
        let given = ["9 f00d.local 5 typ host", "8 10.0.0.2 5 typ srflx", "7 44.1.1.1 5 typ srflx"];
        let taken = [given[0], "2130706431 10.0.0.2 5 typ host", "7 44.1.1.1 5 typ host"];
        assert_eq!(relabel(lines(given)), lines(taken));
    }
}
