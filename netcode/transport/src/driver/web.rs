//! In a browser a worker's messages run the engine. The part in JavaScript is in `web.js`.

use std::sync::{Arc, LazyLock};
use std::task::{Wake, Waker};

use wasm_bindgen::prelude::*;

use super::engine::{Engine, Pause};
use super::outbox::Outbox;

#[wasm_bindgen(module = "/src/driver/web.js")]
extern "C" {
    #[wasm_bindgen(js_name = keepPolling)]
    fn keep_polling(poll: JsValue);
    #[wasm_bindgen(js_name = wakeAll)]
    fn wake_all();
}

/// The worker that polls an engine. It ends by itself, and a page cannot wait for that.
pub(crate) struct Task;

impl Task {
    pub(crate) fn wake(&self) {
        wake_all();
    }

    pub(crate) fn join(self) {}
}

/// Makes an engine, and polls it on the main thread, where WebRTC lives, until it is over.
pub(crate) fn spawn(make: impl FnOnce() -> Engine) -> (Outbox, Task) {
    let engine = make();
    let outbox = engine.outbox();
    let mut engine = Some(engine);
    let poll = Closure::<dyn FnMut(bool, bool) -> Option<Vec<u32>>>::new(move |hidden, closing| {
        if closing {
            engine.iter_mut().for_each(Engine::close_page);
            return None;
        }
        let pause = engine.as_mut()?.poll(hidden).continue_value();
        engine.take_if(|_| pause.is_none());
        pause.map(|Pause { least, most }| vec![least.subsec_millis(), most.subsec_millis()])
    });
    keep_polling(poll.into_js_value());
    (outbox, Task)
}

/// Ends the pause of every engine. A page seldom has more than one.
pub(crate) fn waker() -> Waker {
    struct All;

    impl Wake for All {
        fn wake(self: Arc<Self>) {
            wake_all();
        }
    }

    static WAKER: LazyLock<Waker> = LazyLock::new(|| Arc::new(All).into());
    WAKER.clone()
}
