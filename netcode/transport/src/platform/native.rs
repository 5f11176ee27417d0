//! What the desktop does its own way.

use std::io;
use std::net::{Ipv4Addr, SocketAddr, ToSocketAddrs, UdpSocket};
use std::panic;
use std::sync::{Once, mpsc};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use async_io::Timer;
use async_net::TcpStream;
use async_tungstenite::smol::client_async_tls_with_config;
use async_tungstenite::tungstenite::protocol::WebSocketConfig;
use async_tungstenite::tungstenite::{Error, Message};
use futures::channel::oneshot;
use futures::{Sink, Stream, StreamExt, future, sink};
use url::Url;

use crate::driver::{Engine, Outbox, TURN};
use crate::ice;

/// The most bytes in a frame from the signaling server.
const FRAME_BYTES: usize = 64 << 10;
/// How soon another TCP connection is begun beside those that have had no answer.
const REDIAL: Duration = Duration::from_millis(250);
/// The most that are begun for one WebSocket.
const DIALS: u32 = 16;
/// The group that WebRTC joins for each connection, to look up browsers' `.local` addresses.
const MDNS_GROUP: Ipv4Addr = Ipv4Addr::new(224, 0, 0, 251);
/// A STUN binding request without attributes, up to its transaction id.
const STUN_REQUEST: [u8; 8] = [0, 1, 0, 0, 0x21, 0x12, 0xa4, 0x42];
/// How often a STUN server is asked, a second apart.
const STUN_TRIES: usize = 3;

/// The thread that turns an engine.
pub(crate) struct Task(JoinHandle<()>);

impl Task {
    pub(crate) fn join(self) {
        if let Err(payload) = self.0.join() {
            panic::resume_unwind(payload);
        }
    }
}

/// Makes an engine on a new thread, since a room cannot move, and turns it until it is over.
pub(crate) fn spawn(make: impl FnOnce() -> Engine + Send + 'static) -> (Outbox, Task) {
    log_matchbox_panics();
    let (made, outbox) = mpsc::channel();
    let thread = thread::spawn(move || {
        let mut engine = make();
        made.send(engine.outbox()).expect("the driver waits for this");
        while engine.turn(false).is_continue() {
            thread::sleep(TURN);
        }
    });
    (outbox.recv().expect("the room's thread has begun"), Task(thread))
}

/// matchbox panics when the other end hangs up during a handshake. That only ends the attempt, so
/// it goes to the log and not to the player.
fn log_matchbox_panics() {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |info| match info.location() {
            Some(place) if place.file().contains("matchbox_socket") => tracing::debug!("{info}"),
            _ => report(info),
        }));
    });
}

/// Checks that a connection can be made, as matchbox panics if it cannot.
pub(crate) fn prepare() -> Result<(), &'static str> {
    UdpSocket::bind((Ipv4Addr::UNSPECIFIED, 0))
        .and_then(|socket| socket.join_multicast_v4(&MDNS_GROUP, &Ipv4Addr::UNSPECIFIED))
        .or(Err("this computer has no network route for multicast, which online play needs; \
                 connect it to a network, or add a route for 224.0.0.0/4"))
}

/// Whether WebRTC can read a session description, as matchbox panics if it cannot.
pub(crate) fn is_readable(sdp: &str) -> bool {
    rtc_sdp::SessionDescription::unmarshal(&mut io::Cursor::new(sdp.as_bytes())).is_ok()
}

/// On the desktop, matchbox closes a connection itself when its socket is dropped.
#[derive(Default)]
pub(crate) struct Connection(());

impl Connection {
    pub(crate) fn adopt(&mut self) {}
}

/// Opens a WebSocket of text frames.
pub(crate) async fn websocket(
    url: &str,
) -> Result<(impl Sink<String> + use<>, impl Stream<Item = String> + use<>), String> {
    let config = WebSocketConfig::default()
        .max_message_size(Some(FRAME_BYTES))
        .max_frame_size(Some(FRAME_BYTES));
    let tcp = dial(url).await.map_err(|error| error.to_string())?;
    let (socket, _) = client_async_tls_with_config(url, tcp, Some(config)).await.map_err(
        |error| match error {
            Error::Io(error) => error.to_string(),
            Error::Http(response) => {
                format!("it answers {}; a Peercade server's address ends in /ws", response.status())
            }
            other => other.to_string(),
        },
    )?;
    let (writer, reader) = socket.split();
    let sink = sink::unfold(writer, |mut writer, text: String| async move {
        writer.send(Message::text(text)).await.map(|()| writer)
    });
    let stream = reader.take_while(|frame| future::ready(frame.is_ok())).filter_map(|frame| {
        future::ready(match frame {
            Ok(Message::Text(text)) => Some(text.to_string()),
            _ => None,
        })
    });
    Ok((sink, stream))
}

/// Connects to the server of `url`. TCP waits a second or more for a lost first packet, and is slow
/// to repeat the next ones too, so fresh connections are begun meanwhile. The first to end counts.
async fn dial(url: &str) -> io::Result<TcpStream> {
    let url = Url::parse(url).map_err(io::Error::other)?;
    let host = url.host_str().unwrap_or_default();
    let port = url.port_or_known_default().unwrap_or_default();
    let addresses = &async_net::resolve(format!("{host}:{port}")).await?;
    let dials = (0..DIALS).map(|earlier| {
        Box::pin(async move {
            Timer::after(REDIAL * earlier).await;
            TcpStream::connect(addresses.as_slice()).await
        })
    });
    let tcp = future::select_all(dials).await.0?;
    // Notes are small, and a handshake waits for each.
    tcp.set_nodelay(true)?;
    Ok(tcp)
}

/// Whether the STUN server at `url` answers within a few seconds.
pub(crate) async fn stun_answers(url: &str) -> bool {
    let Some(endpoint) = ice::endpoint(url) else { return false };
    let (verdict, answered) = oneshot::channel();
    // Looking up a name blocks.
    thread::spawn(move || {
        let mut addresses = endpoint.to_socket_addrs().into_iter().flatten();
        verdict.send(addresses.any(|address| ask_stun(address).is_ok_and(|answered| answered)))
    });
    answered.await == Ok(true)
}

fn ask_stun(server: SocketAddr) -> io::Result<bool> {
    let socket = UdpSocket::bind(if server.is_ipv4() { "0.0.0.0:0" } else { "[::]:0" })?;
    socket.connect(server)?;
    socket.set_read_timeout(Some(Duration::from_secs(1)))?;
    let request = [&STUN_REQUEST, &crate::entropy()[..12]].concat();
    let mut reply = [0; 1024];
    Ok((0..STUN_TRIES).any(|_| {
        socket.send(&request).and_then(|_| socket.recv(&mut reply)).is_ok()
            && reply[4..request.len()] == request[4..]
    }))
}
