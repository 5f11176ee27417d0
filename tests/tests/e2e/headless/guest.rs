//! A guest of the signaling server that the test speaks for.

use std::net::TcpStream;

use peercade_tests::Server;
use serde_json::{Value, json};
use tokio_tungstenite::tungstenite::stream::MaybeTlsStream;
use tokio_tungstenite::tungstenite::{self, Message, WebSocket};

use crate::party::ROOM;

pub struct Guest(WebSocket<MaybeTlsStream<TcpStream>>);

impl Guest {
    pub fn enter(server: &Server) -> Guest {
        Guest(tungstenite::connect(format!("{}/{ROOM}", server.url())).unwrap().0)
    }

    /// Reads up to the next frame of this `kind`, and gives its content.
    pub fn expect(&mut self, kind: &str) -> Value {
        loop {
            let frame = self.0.read().unwrap().into_text().unwrap();
            if let Some(content) = serde_json::from_str::<Value>(&frame).unwrap().get(kind) {
                return content.clone();
            }
        }
    }

    pub fn signal(&mut self, receiver: &Value, data: &Value) {
        let signal = json!({"Signal": {"receiver": receiver, "data": data}});
        self.0.send(Message::text(signal.to_string())).unwrap();
    }
}
