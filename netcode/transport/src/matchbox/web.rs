//! A browser's workarounds. The parts in JavaScript are in `web.js`.

use wasm_bindgen::prelude::*;

#[wasm_bindgen(module = "/src/matchbox/web.js")]
extern "C" {
    #[wasm_bindgen(js_name = guardConnections)]
    fn guard_connections() -> bool;

    #[wasm_bindgen(js_name = takeNewConnection)]
    fn take_new_connection() -> Option<Guarded>;

    type Guarded;

    #[wasm_bindgen(method)]
    fn abandon(this: &Guarded);
}

/// Says whether there is WebRTC here, as matchbox panics if not.
pub(crate) fn prepare() -> bool {
    guard_connections()
}

/// A browser checks a session description itself, and `web.js` catches its error.
pub(crate) fn is_readable(_sdp: &str) -> bool {
    true
}

/// Closes the connection that matchbox made for a link, which matchbox never does in a browser.
#[derive(Default)]
pub(crate) struct Connection(Option<Guarded>);

impl Connection {
    /// Call it after each poll of the link's socket, which is when its connection is made.
    pub(crate) fn adopt(&mut self) {
        self.0 = self.0.take().or_else(take_new_connection);
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        self.0.iter().for_each(Guarded::abandon);
    }
}

/// A browser takes any candidate as soon as it works.
pub(crate) fn relabel(signal: String) -> String {
    signal
}
