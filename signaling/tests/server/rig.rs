//! A running server, and clients for it.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use tokio_tungstenite::tungstenite::client::IntoClientRequest;
use tokio_tungstenite::tungstenite::{self, Message, WebSocket};
use ureq::http::Response;

const PROGRAM: &str = env!("CARGO_BIN_EXE_peercade-signaling");
pub const PATIENCE: Duration = Duration::from_secs(30);
pub const PAGE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/page");
pub const SECRET: &str = "0123456789abcdef0123456789abcdef";

pub fn program() -> Command {
    on_loopback(Command::new(PROGRAM))
}

/// The program after `ulimit` with these arguments.
#[cfg(target_os = "linux")]
pub fn program_under(ulimit: &str) -> Command {
    let mut shell = Command::new("sh");
    shell.args(["-c", &format!("ulimit {ulimit} && exec \"$0\" \"$@\""), PROGRAM]);
    on_loopback(shell)
}

fn on_loopback(mut program: Command) -> Command {
    program.args(["--bind", "127.0.0.1"]).env("PORT", "0").env_remove("RUST_LOG");
    program
}

pub struct Server {
    pub process: Child,
    pub address: SocketAddr,
    #[cfg_attr(not(target_os = "linux"), expect(dead_code))]
    log: mpsc::Receiver<String>,
}

impl Server {
    pub fn start(flags: &[&str]) -> Self {
        Self::run(program().args(flags))
    }

    pub fn run(program: &mut Command) -> Self {
        let mut process = program.stderr(Stdio::piped()).spawn().unwrap();
        let mut log = BufReader::new(process.stderr.take().unwrap()).lines().map(Result::unwrap);
        let first = log.next().unwrap();
        let address = first.split_once("listening on ").expect(&first).1.parse().unwrap();
        let (sender, lines) = mpsc::channel();
        thread::spawn(move || {
            log.inspect(|line| println!("{line}")).try_for_each(|line| sender.send(line))
        });
        Self { process, address, log: lines }
    }

    /// Ends the server, and gives all that it logged.
    #[cfg(target_os = "linux")]
    pub fn into_log(mut self) -> Vec<String> {
        self.process.kill().unwrap();
        self.log.iter().collect()
    }

    /// Sends these bytes over a new connection, and reads nothing yet.
    pub fn send(&self, request: &str) -> Stream {
        let mut stream = self.tcp();
        stream.write_all(request.as_bytes()).unwrap();
        stream
    }

    pub fn tcp(&self) -> Stream {
        let stream = TcpStream::connect(self.address).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        Stream(stream)
    }

    /// Opens `/ws/<room>`, and reads nothing yet.
    pub fn call(&self, room: &str, headers: &[(&'static str, &str)]) -> Client {
        let mut request = format!("ws://{}/ws/{room}", self.address).into_client_request().unwrap();
        for (name, value) in headers {
            request.headers_mut().insert(*name, value.parse().unwrap());
        }
        Client { socket: tungstenite::client(request, self.tcp()).unwrap().0, id: Value::Null }
    }

    /// Joins as a stock matchbox client does.
    pub fn join(&self, room: &str) -> Client {
        self.call(room, &[]).admitted()
    }

    /// Joins as Peercade does, and gives the welcome too.
    pub fn resume(&self, room: &str, secret: &str) -> (Client, Value) {
        let mut client = self.call(&format!("{room}?resume={secret}"), &[]);
        let welcome = client.read()["Welcome"].take();
        (client.admitted(), welcome)
    }

    pub fn get(&self, path: &str, headers: &[(&str, &str)]) -> Response<Vec<u8>> {
        let mut request = ureq::get(format!("http://{}{path}", self.address));
        for (name, value) in headers {
            request = request.header(*name, *value);
        }
        let request = request.config().proxy(None).http_status_as_error(false).build();
        request.call().unwrap().map(|mut body| body.read_to_vec().unwrap())
    }

    /// Waits until `/metrics` has this line.
    pub fn expect_metric(&self, line: &str) {
        let deadline = Instant::now() + PATIENCE;
        loop {
            let page = String::from_utf8(self.get("/metrics", &[]).into_body()).unwrap();
            if page.lines().any(|found| found == line) {
                return;
            }
            assert!(Instant::now() < deadline, "no `{line}` in:\n{page}");
            thread::sleep(Duration::from_millis(20));
        }
    }
}

/// Waits until `done` says so.
pub fn eventually(what: &str, mut done: impl FnMut() -> bool) {
    let deadline = Instant::now() + PATIENCE;
    while !done() {
        assert!(Instant::now() < deadline, "waited in vain until {what}");
        thread::sleep(Duration::from_millis(20));
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.process.kill().ok();
        self.process.wait().ok();
    }
}

/// A connection that reads again when interrupted. On Linux, the end of another test's server can
/// interrupt a read that has a timeout.
#[derive(Debug)]
pub struct Stream(pub TcpStream);

impl Read for Stream {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            match self.0.read(buffer) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                result => return result,
            }
        }
    }
}

impl Write for Stream {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

pub struct Client {
    pub socket: WebSocket<Stream>,
    pub id: Value,
}

impl Client {
    pub fn admitted(mut self) -> Self {
        let first = self.read();
        self.id = first["IdAssigned"].clone();
        assert!(self.id.is_string(), "{first}");
        self
    }

    pub fn read(&mut self) -> Value {
        loop {
            if let Message::Text(text) = self.socket.read().unwrap() {
                return serde_json::from_str(&text).unwrap();
            }
        }
    }

    pub fn signal(&mut self, receiver: &Value, data: impl Into<Value>) {
        let signal = json!({"Signal": {"receiver": receiver, "data": data.into()}});
        self.socket.send(signal.to_string().into()).unwrap();
    }

    /// Asserts that the server still serves this client, and has nothing else for it.
    pub fn expect_quiet(&mut self) {
        self.signal(&self.id.clone(), "echo");
        assert_eq!(self.read(), json!({"Signal": {"sender": self.id, "data": "echo"}}));
    }

    /// Asserts that a refusal with these `words` comes next, and says if it invites a retry.
    pub fn expect_refusal(mut self, words: &str) -> bool {
        let frame = self.read();
        let reason = frame["Refused"]["reason"].as_str().unwrap_or_default();
        assert!(reason.contains(words), "{frame}");
        frame["Refused"]["retry"].as_bool().unwrap()
    }
}
