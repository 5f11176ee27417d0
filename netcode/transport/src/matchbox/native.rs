//! The desktop's workarounds.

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

/// On the desktop, matchbox closes a connection itself when its socket is dropped.
#[derive(Default)]
pub(crate) struct Connection(());

impl Connection {
    pub(crate) fn adopt(&mut self) {}
}
