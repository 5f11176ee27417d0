//! In a browser a worker's messages run the engine. The part in JavaScript is in `web.js`.

use wasm_bindgen::prelude::*;

use super::engine::{Engine, POLL_INTERVAL};
use super::outbox::Outbox;

#[wasm_bindgen(module = "/src/driver/web.js")]
extern "C" {
    #[wasm_bindgen(js_name = keepPolling)]
    fn keep_polling(poll: JsValue, pause_ms: u32);
}

/// The worker that polls an engine. It ends by itself, and a page cannot wait for that.
pub(crate) struct Task;

impl Task {
    pub(crate) fn join(self) {}
}

/// Makes an engine, and polls it on the main thread, where WebRTC lives, until it is over.
pub(crate) fn spawn(make: impl FnOnce() -> Engine) -> (Outbox, Task) {
    let engine = make();
    let outbox = engine.outbox();
    let mut engine = Some(engine);
    let poll = Closure::<dyn FnMut(bool, bool) -> bool>::new(move |hidden, closing| {
        if closing {
            engine.iter_mut().for_each(Engine::close_page);
        } else {
            engine.take_if(|engine| engine.poll(hidden).is_break());
        }
        engine.is_some()
    });
    keep_polling(poll.into_js_value(), POLL_INTERVAL.subsec_millis());
    (outbox, Task)
}
