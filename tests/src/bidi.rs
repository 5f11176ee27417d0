//! WebDriver BiDi, the one protocol that both Chromium and Firefox are driven by.

use std::fs::File;
use std::io::Write;
use std::net::TcpStream;

use serde_json::{Value, json};
use tokio_tungstenite::tungstenite::{self, WebSocket};

use crate::PATIENCE;

pub(crate) struct Session {
    socket: WebSocket<TcpStream>,
    console: File,
    last_id: u64,
}

impl Session {
    /// Opens a session on `port`. What pages log is written to `console`.
    pub fn open(port: u16, capabilities: Value, console: File) -> Self {
        let stream = TcpStream::connect(("127.0.0.1", port)).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        let url = format!("ws://127.0.0.1:{port}/session");
        let (socket, _) = tungstenite::client(url, stream).unwrap();
        let mut session = Self { socket, console, last_id: 0 };
        session.call("session.new", json!({"capabilities": {"alwaysMatch": capabilities}}));
        session.call("session.subscribe", json!({"events": ["log.entryAdded"]}));
        session
    }

    #[track_caller]
    pub fn call(&mut self, method: &str, params: Value) -> Value {
        self.try_call(method, params).unwrap_or_else(|error| panic!("{method}: {error}"))
    }

    /// Does not wait for the answer.
    pub fn send(&mut self, method: &str, params: Value) {
        self.last_id += 1;
        let command = json!({"id": self.last_id, "method": method, "params": params});
        self.socket.send(command.to_string().into()).expect("the browser has gone");
    }

    pub fn try_call(&mut self, method: &str, params: Value) -> Result<Value, Value> {
        self.send(method, params);
        loop {
            let frame = self.socket.read().unwrap_or_else(|error| panic!("{method}: {error}"));
            let mut message: Value = serde_json::from_slice(&frame.into_data()).unwrap_or_default();
            if message["id"] == self.last_id {
                return message.get_mut("result").map(Value::take).ok_or(message);
            }
            if let Some(text) = message["params"]["text"].as_str() {
                writeln!(self.console, "{text}").unwrap();
            }
        }
    }
}
