//! Proxies in front of a server.

use std::io::{self, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::thread;

use crate::Server;

const NOT_FOUND: &str = "HTTP/1.1 404 Not Found\r\nContent-Length: 0\r\nConnection: close\r\n\r\n";

/// What a proxy does with a request for a WebSocket.
#[derive(Clone, Copy)]
pub enum Upgrade {
    /// It closes the connection.
    Cut,
    /// It never answers.
    Ignored,
    /// It passes the request on as one for a page, as a reverse proxy does unless told otherwise.
    Stripped,
    /// It passes it on. It also has the server under `/play`, whatever follows that, and nowhere else.
    UnderPath,
}

impl Server {
    /// Starts such a proxy in front of the server, and gives its `HOST:PORT`.
    pub fn behind_proxy(&self, upgrade: Upgrade) -> String {
        let (host, _) = self.address.rsplit_once(':').unwrap();
        let (listener, server) = (TcpListener::bind((host, 0)).unwrap(), self.address.clone());
        let address = listener.local_addr().unwrap().to_string();
        thread::spawn(move || {
            for client in listener.incoming().flatten() {
                let server = server.clone();
                thread::spawn(move || pass_on(client, &server, upgrade));
            }
        });
        address
    }
}

fn pass_on(mut client: TcpStream, server: &str, upgrade: Upgrade) -> io::Result<u64> {
    let mut head = [0; 8192];
    let length = client.read(&mut head)?;
    let head = String::from_utf8_lossy(&head[..length]).into_owned();
    let head = match (upgrade, head.strip_prefix("GET /play")) {
        (Upgrade::UnderPath, Some(rest)) => format!("GET /{}", rest.trim_start_matches('/')),
        (Upgrade::UnderPath, None) => return io::copy(&mut NOT_FOUND.as_bytes(), &mut client),
        _ => head,
    };
    match (head.to_lowercase().contains("upgrade: websocket"), upgrade) {
        (true, Upgrade::Cut) => Ok(0),
        (true, Upgrade::UnderPath) => {
            let mut server = TcpStream::connect(server)?;
            server.write_all(head.as_bytes())?;
            let (mut from, mut to) = (client.try_clone()?, server.try_clone()?);
            thread::spawn(move || io::copy(&mut from, &mut to));
            io::copy(&mut server, &mut client)
        }
        (true, Upgrade::Ignored) => io::copy(&mut client, &mut io::sink()),
        _ => {
            let is_hop = |line: &str| {
                ["upgrade:", "connection:"].iter().any(|it| line.to_lowercase().starts_with(it))
            };
            let lines =
                Vec::from_iter(head.lines().filter(|line| !line.is_empty() && !is_hop(line)));
            let mut server = TcpStream::connect(server)?;
            write!(server, "{}\r\nConnection: close\r\n\r\n", lines.join("\r\n"))?;
            io::copy(&mut server, &mut client)
        }
    }
}
