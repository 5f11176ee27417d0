//! The real network and clock, for meeting through relays.

use peercade_session::links::{RelayNetwork, RelaySocket};
use web_time::{SystemTime, UNIX_EPOCH};

use crate::websocket::Socket;

pub(crate) struct Internet;

impl RelayNetwork for Internet {
    type Socket = Connection;

    fn connect(&mut self, url: &str) -> Connection {
        Connection(Socket::open(url))
    }

    fn unix_time(&self) -> u64 {
        SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_secs()
    }
}

pub(crate) struct Connection(Socket);

impl RelaySocket for Connection {
    fn send(&mut self, frame: String) {
        // A relay that takes nothing more is given up for its silence.
        let _ = self.0.outgoing.try_send(frame);
    }

    fn receive(&mut self) -> Result<Option<String>, String> {
        // Why it has closed is told after its last frame.
        let ended = self.0.poll();
        self.0.incoming.try_recv().map(Some).or_else(|_| ended.map_or(Ok(None), Err))
    }
}

#[cfg(test)]
mod tests {
    use std::io::Read;
    use std::net::TcpListener;
    use std::thread;

    use super::*;

    /// rustls panics here unless the build has exactly one provider of its ciphers.
    #[test]
    fn a_wss_address_begins_tls_and_a_hang_up_is_reported() {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let mut connection = Internet.connect(&format!("wss://{}", listener.local_addr().unwrap()));
        let first_byte = thread::spawn(move || {
            let mut byte = [0];
            listener.accept().unwrap().0.read_exact(&mut byte).unwrap();
            byte
        });
        while connection.receive().is_ok() {
            thread::yield_now();
        }
        const TLS_HANDSHAKE: u8 = 22;
        assert_eq!(first_byte.join().unwrap(), [TLS_HANDSHAKE]);
    }
}
