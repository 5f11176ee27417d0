//! Measures what clients that stop reading cost a server with the default limits, and for how long.
//!
//! It reads the server's memory, threads and sockets from `/proc`, so it runs on Linux.

mod process;

use std::io::{self, Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::time::{Duration, Instant};
use std::{fs, thread};

use serde_json::{Value, json};
use tokio_tungstenite::tungstenite::{self, Message, WebSocket};

use crate::process::{Server, free_port, ours};

const SLOW_PEERS: usize = 60;
const SIGNALS_EACH: usize = 750;
const SIGNAL_BYTES: usize = 16_000;
const DOWNLOADS: usize = 120;
const PAGE_BYTES: usize = 20_000_000;
const GIVE_UP: Duration = Duration::from_secs(150);

fn main() {
    let web = Path::new(env!("CARGO_TARGET_TMPDIR")).join("stalled");
    fs::create_dir_all(&web).unwrap();
    fs::write(web.join("index.html"), vec![b' '; PAGE_BYTES]).unwrap();
    for measure in [slow_peers, crowd, drops] {
        let port = free_port();
        let mut command = ours(port);
        command.arg("--web").arg(&web);
        measure(&Server::start(command, port), port);
    }
}

/// Each slow peer has a room of its own, with one other peer that sends to it.
fn slow_peers(server: &Server, port: u16) {
    let pair = |room| {
        let ((slow, id), (sender, _)) = (join(port, room), join(port, room));
        let signal = json!({"Signal": {"receiver": id, "data": "x".repeat(SIGNAL_BYTES)}});
        (slow, sender, Message::text(signal.to_string()))
    };
    let mut pairs: Vec<_> = (0..SLOW_PEERS).map(pair).collect();
    for _ in 0..SIGNALS_EACH {
        for (_, sender, signal) in &mut pairs {
            sender.send(signal.clone()).unwrap();
        }
    }
    println!("{SLOW_PEERS} peers that stop reading: {:.0} MB at the peak", peak_megabytes(server));
}

fn crowd(server: &Server, port: u16) {
    let fetch = move || io::copy(&mut download(port).take(PAGE_BYTES as u64), &mut io::sink());
    let clients: Vec<_> = (0..DOWNLOADS).map(|_| thread::spawn(fetch)).collect();
    for client in clients {
        assert_eq!(client.join().unwrap().unwrap(), PAGE_BYTES as u64);
    }
    // A thread that reads files stays for ten seconds after its last job.
    let (threads, peak) = (server.status("Threads"), peak_megabytes(server));
    println!("{DOWNLOADS} downloads at once: {threads} threads, {peak:.0} MB at the peak");
}

fn drops(server: &Server, port: u16) {
    let clients =
        [("a silent peer", join(port, 0).0.into_inner()), ("a stalled download", download(port))];
    let start = Instant::now();
    thread::scope(|scope| {
        for (name, stream) in &clients {
            // The server's end of the connection, in the state "established".
            let open =
                format!("{port:04X} 0100007F:{:04X} 01", stream.local_addr().unwrap().port());
            scope.spawn(move || {
                while server.proc("net/tcp").contains(&open) {
                    if start.elapsed() > GIVE_UP {
                        return println!("{name}: still open after {GIVE_UP:?}");
                    }
                    thread::sleep(Duration::from_millis(200));
                }
                println!("{name}: closed after {:.0?}", start.elapsed());
            });
        }
    });
}

fn peak_megabytes(server: &Server) -> f64 {
    server.status("VmHWM") * 1024.0 / 1e6
}

fn join(port: u16, room: usize) -> (WebSocket<TcpStream>, Value) {
    let stream = TcpStream::connect(("127.0.0.1", port)).unwrap();
    let mut socket = tungstenite::client(format!("ws://localhost/ws/R{room}"), stream).unwrap().0;
    let first: Value = serde_json::from_slice(&socket.read().unwrap().into_data()).unwrap();
    (socket, first.get("IdAssigned").expect("refused").clone())
}

fn download(port: u16) -> TcpStream {
    let mut stream = TcpStream::connect(("127.0.0.1", port)).unwrap();
    stream.write_all(b"GET / HTTP/1.1\r\nhost: localhost\r\n\r\n").unwrap();
    stream
}
