//! A browser's WebSocket.

use futures::{FutureExt, Sink, SinkExt, Stream, StreamExt, future};
use wasm_bindgen_futures::spawn_local;
use ws_stream_wasm::{WsErr, WsMessage, WsMeta};

/// Opens a WebSocket of text frames.
pub(crate) async fn websocket(
    url: &str,
) -> Result<(impl Sink<String> + use<>, impl Stream<Item = String> + use<>), String> {
    // It listens for frames only once it is polled after opening, so it cannot wait for the driver.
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
