//! What a browser does its own way. The parts in JavaScript are in `web.js`.

use futures::{FutureExt, Sink, SinkExt, Stream, StreamExt, future};
use js_sys::Promise;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use ws_stream_wasm::{WsErr, WsMessage, WsMeta};

use crate::driver::{Engine, Outbox, TURN};

#[wasm_bindgen(module = "/src/platform/web.js")]
extern "C" {
    #[wasm_bindgen(js_name = keepTurning)]
    fn keep_turning(turn: JsValue, pause_ms: u32);

    #[wasm_bindgen(js_name = guardConnections)]
    fn guard_connections() -> bool;

    #[wasm_bindgen(js_name = takeNewConnection)]
    fn take_new_connection() -> Option<Guarded>;

    #[wasm_bindgen(js_name = stunAnswers)]
    fn ask_stun(url: &str) -> Promise;

    type Guarded;

    #[wasm_bindgen(method)]
    fn abandon(this: &Guarded);
}

/// The worker that turns an engine. It ends by itself, and a page cannot wait for that.
pub(crate) struct Task;

impl Task {
    pub(crate) fn join(self) {}
}

/// Makes an engine, and turns it on the main thread, where WebRTC lives, until it is over.
pub(crate) fn spawn(make: impl FnOnce() -> Engine) -> (Outbox, Task) {
    let engine = make();
    let outbox = engine.outbox();
    let mut engine = Some(engine);
    let turn = Closure::<dyn FnMut(bool, bool) -> bool>::new(move |hidden, closing| {
        if closing {
            engine.iter_mut().for_each(Engine::close_page);
        } else {
            engine.take_if(|engine| engine.turn(hidden).is_break());
        }
        engine.is_some()
    });
    keep_turning(turn.into_js_value(), TURN.subsec_millis());
    (outbox, Task)
}

/// Checks that a connection can be made, as matchbox panics if it cannot.
pub(crate) fn prepare() -> Result<(), &'static str> {
    guard_connections()
        .then_some(())
        .ok_or("this browser has WebRTC switched off, which online play needs")
}

/// A browser judges a session description for itself, and `web.js` catches its verdict.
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

/// Opens a WebSocket of text frames.
pub(crate) async fn websocket(
    url: &str,
) -> Result<(impl Sink<String> + use<>, impl Stream<Item = String> + use<>), String> {
    // It listens for frames only from its first poll after opening, so it cannot wait for a turn.
    let (connect, connected) = WsMeta::connect(url.to_owned(), None).remote_handle();
    spawn_local(connect);
    let (_, socket) = connected.await.map_err(|error| match error {
        // A browser keeps the cause to itself.
        WsErr::ConnectionFailed { .. } => "the connection failed".to_owned(),
        other => other.to_string(),
    })?;
    let (writer, reader) = socket.split();
    let sink = writer.with(|text| future::ok::<_, WsErr>(WsMessage::Text(text)));
    let stream = reader.filter_map(|frame| {
        future::ready(match frame {
            WsMessage::Text(text) => Some(text),
            WsMessage::Binary(_) => None,
        })
    });
    Ok((sink, stream))
}

/// Whether the STUN server at `url` answers within a few seconds.
pub(crate) async fn stun_answers(url: &str) -> bool {
    JsFuture::from(ask_stun(url)).await.is_ok_and(|answered| answered.is_truthy())
}
