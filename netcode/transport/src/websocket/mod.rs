//! A WebSocket of text frames, as two queues that are polled.

#[cfg_attr(not(target_arch = "wasm32"), path = "native.rs")]
#[cfg_attr(target_arch = "wasm32", path = "web.rs")]
mod platform;

use std::pin::Pin;
use std::task::Context;

use futures::channel::mpsc;
use futures::future::{self, LocalBoxFuture, MaybeDone};
use futures::{FutureExt, StreamExt};

use crate::driver::waker;

/// The most frames that wait in either direction.
const QUEUED_FRAMES: usize = 512;

pub(crate) struct Socket {
    /// Carries the frames, and ends with the cause.
    pub pump: MaybeDone<LocalBoxFuture<'static, String>>,
    pub outgoing: mpsc::Sender<String>,
    pub incoming: mpsc::Receiver<String>,
}

impl Socket {
    pub fn open(url: &str) -> Socket {
        let (outgoing, to_server) = mpsc::channel(QUEUED_FRAMES);
        let (from_server, incoming) = mpsc::channel(QUEUED_FRAMES);
        let url = url.to_owned();
        let pump = async move {
            let (sink, stream) = match platform::websocket(&url).await {
                Ok(halves) => halves,
                Err(cause) => return cause,
            };
            let write = std::pin::pin!(to_server.map(Ok).forward(sink));
            let read = std::pin::pin!(stream.map(Ok).forward(from_server));
            future::select(read, write).await;
            "the connection was closed".to_owned()
        };
        Socket { pump: future::maybe_done(pump.boxed_local()), outgoing, incoming }
    }

    /// Moves frames, and gives the cause once it has closed.
    pub fn poll(&mut self) -> Option<String> {
        let _ = self.pump.poll_unpin(&mut Context::from_waker(&waker()));
        Pin::new(&mut self.pump).output_mut().cloned()
    }
}
