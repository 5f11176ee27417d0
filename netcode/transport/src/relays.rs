//! The real network and clock, for meeting through relays.

use std::task::Poll;

use peercade_session::links::{RelayNetwork, RelaySocket};
use web_time::{SystemTime, UNIX_EPOCH};

use crate::websocket::Socket;

pub(crate) struct Internet;

impl RelayNetwork for Internet {
    type Socket = Connection;

    fn connect(&mut self, url: &str) -> Connection {
        Connection { socket: Socket::open(url), ended: None }
    }

    fn unix_time(&self) -> u64 {
        SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_secs()
    }
}

pub(crate) struct Connection {
    socket: Socket,
    /// Why it has closed, which is told after its last frame.
    ended: Option<String>,
}

impl RelaySocket for Connection {
    fn send(&mut self, frame: String) {
        // A relay that takes nothing more is given up for its silence.
        let _ = self.socket.outgoing.try_send(frame);
    }

    fn receive(&mut self) -> Result<Option<String>, String> {
        if self.ended.is_none()
            && let Poll::Ready(cause) = self.socket.poll()
        {
            self.ended = Some(cause);
        }
        match self.socket.incoming.try_recv() {
            Ok(frame) => Ok(Some(frame)),
            Err(_) => self.ended.clone().map_or(Ok(None), Err),
        }
    }
}
