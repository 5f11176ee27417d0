//! Fills a signaling server with peers, then measures its memory and how fast it passes signals on.
//!
//! It reads the server's memory and processor time from `/proc`, so it runs on Linux. With
//! `MATCHBOX_SERVER` set to that program's path, it is put under the same load.

mod process;

use std::env;
use std::process::Command;
use std::time::Instant;

use futures::{SinkExt, StreamExt, future};
use serde_json::{Value, json};
use tokio::net::TcpStream;
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::{MaybeTlsStream, WebSocketStream, connect_async_with_config};

use crate::process::{Server, free_port, ours};

const ROOM_PEERS: usize = 4;
/// About the size of an ICE candidate, which most signals are.
const SIGNAL_BYTES: usize = 200;
/// The unit of processor time in `/proc`.
const TICKS_PER_SECOND: f64 = 100.0;

/// A multiple of [`ROOM_PEERS`]; `ulimit -n` must be higher.
const PEERS: usize = 10_000;
const SIGNALS_EACH: usize = 50;

type Socket = WebSocketStream<MaybeTlsStream<TcpStream>>;

#[tokio::main(flavor = "current_thread")]
async fn main() {
    println!("{PEERS} peers in rooms of {ROOM_PEERS}, {SIGNALS_EACH} signals each");
    println!("server              kB a peer  signals/s  signals/s of server CPU");

    let (port, all) = (free_port(), PEERS.to_string());
    let mut ours = ours(port);
    // All peers come from one address here.
    ours.args(["--max-address-connections", &all, "--max-joins-per-minute", &all]);
    measure("peercade-signaling", ours, port, "ws/").await;

    if let Some(program) = env::var_os("MATCHBOX_SERVER") {
        let (port, mut theirs) = (free_port(), Command::new(program));
        theirs.arg(format!("127.0.0.1:{port}"));
        measure("matchbox_server", theirs, port, "").await;
    }
}

fn cpu_seconds(server: &Server) -> f64 {
    let stat = server.proc("stat");
    let user_and_system = stat.rsplit_once(") ").unwrap().1.split(' ').skip(11).take(2);
    user_and_system.map(|ticks| ticks.parse::<f64>().unwrap()).sum::<f64>() / TICKS_PER_SECOND
}

async fn measure(name: &str, command: Command, port: u16, path: &str) {
    let server = Server::start(command, port);
    let mut ring = Vec::new();
    for room in 0..PEERS / ROOM_PEERS {
        ring.extend(fill_room(&format!("ws://127.0.0.1:{port}/{path}R{room}")).await);
    }
    let (peers, cpu_before, start) = (ring.len() as f64, cpu_seconds(&server), Instant::now());
    let passing = ring.into_iter().map(|(socket, signal)| pass_on(socket, signal));
    let _still_open = future::try_join_all(passing.map(tokio::spawn)).await.unwrap();

    let signals = peers * SIGNALS_EACH as f64;
    let per_second = signals / start.elapsed().as_secs_f64();
    let per_cpu_second = signals / (cpu_seconds(&server) - cpu_before);
    let kb = server.status("VmRSS") * 1024.0 / peers / 1000.0;
    println!("{name:<19} {kb:>9.1} {per_second:>10.0} {per_cpu_second:>24.0}");
}

/// Each of a room's peers, with a signal for the next.
async fn fill_room(url: &str) -> Vec<(Socket, Message)> {
    let config = WebSocketConfig::default().read_buffer_size(1024);
    let (mut sockets, mut ids) = (Vec::new(), Vec::new());
    for _ in 0..ROOM_PEERS {
        let connected = connect_async_with_config(url, Some(config), true).await;
        let (mut socket, _) = connected.expect("cannot connect; is `ulimit -n` high enough?");
        let first = socket.next().await.unwrap().unwrap();
        let first: Value = serde_json::from_str(first.to_text().unwrap()).unwrap();
        ids.push(first.get("IdAssigned").expect("refused").clone());
        sockets.push(socket);
    }
    ids.rotate_left(1);
    let data = json!({"IceCandidate": "x".repeat(SIGNAL_BYTES)});
    let signal = |id| json!({"Signal": {"receiver": id, "data": data}}).to_string().into();
    sockets.into_iter().zip(ids.into_iter().map(signal)).collect()
}

/// Sends a signal and waits for one, over and over.
async fn pass_on(mut socket: Socket, signal: Message) -> Socket {
    for _ in 0..SIGNALS_EACH {
        socket.send(signal.clone()).await.unwrap();
        while !socket.next().await.unwrap().unwrap().into_data().starts_with(b"{\"Signal\"") {}
    }
    socket
}
