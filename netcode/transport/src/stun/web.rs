//! A page cannot send UDP, so a WebRTC connection asks.

use js_sys::Promise;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

// That file makes all of a page's connections, since it has to count them.
#[wasm_bindgen(module = "/src/matchbox/web.js")]
extern "C" {
    #[wasm_bindgen(js_name = stunAnswers)]
    fn ask_stun(url: &str) -> Promise;
}

/// Whether the STUN server at `url` answers within a few seconds.
pub(crate) async fn answers(url: &str) -> bool {
    JsFuture::from(ask_stun(url)).await.is_ok_and(|answered| answered.is_truthy())
}
