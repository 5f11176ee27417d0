//! Lets this program's WebRTC connections be reached through the server's one UDP port.
//!
//! Each connection has a port of its own, which no router forwards. An ICE check names its
//! connection, and from then on all that its sender sends is passed there, and back.

use std::collections::HashMap;
use std::io;
use std::net::SocketAddr;
use std::sync::{Arc, Mutex};

use socket2::SockRef;
use tokio::net::UdpSocket;
use tokio::task::AbortHandle;

use super::socket::{Sender, Socket};

/// The most addresses that one connection is reached from.
const SENDERS: usize = 8;
/// More than WebRTC puts into one.
const DATAGRAM_BYTES: usize = 2048;

/// The connections that share the port.
#[derive(Default)]
pub struct Sharing(Mutex<State>);

#[derive(Default)]
struct State {
    /// Each connection's own socket, by its ICE username fragment.
    connections: HashMap<String, SocketAddr>,
    flows: HashMap<SocketAddr, Flow>,
}

/// What stands in for one sender, towards the connection.
struct Flow {
    fragment: String,
    socket: Arc<UdpSocket>,
    replies: AbortHandle,
}

/// One connection's share of the port, which ends when this is dropped.
pub struct SharedPort {
    sharing: Arc<Sharing>,
    fragment: String,
}

impl Sharing {
    /// Passes checks for `fragment` to the socket at `local`.
    pub fn add(self: &Arc<Self>, fragment: String, local: SocketAddr) -> SharedPort {
        self.0.lock().unwrap().connections.insert(fragment.clone(), local);
        SharedPort { sharing: self.clone(), fragment }
    }

    /// Notes that `sender` has sent a check for `fragment` to `port`.
    pub fn note_check(&self, port: &Arc<Socket>, sender: Sender, fragment: String) {
        let State { connections, flows } = &mut *self.0.lock().unwrap();
        let Some(&local) = connections.get(&fragment) else { return };
        let senders = Vec::from_iter(flows.iter().filter(|(_, it)| it.fragment == fragment));
        if senders.len() < SENDERS
            && senders.iter().all(|(address, _)| **address != sender.address)
            && let Ok(socket) = connect(local)
        {
            let replies =
                tokio::spawn(pass_back(socket.clone(), port.clone(), sender)).abort_handle();
            flows.insert(sender.address, Flow { fragment, socket, replies });
        }
    }

    /// Passes a datagram on, if its sender has named a connection.
    pub fn pass_on(&self, sender: Sender, datagram: &[u8]) {
        if let Some(flow) = self.0.lock().unwrap().flows.get(&sender.address) {
            // Not through tokio, which takes a new socket to be unready. WebRTC makes up for a loss.
            SockRef::from(&*flow.socket).send(datagram).ok();
        }
    }
}

fn connect(local: SocketAddr) -> io::Result<Arc<UdpSocket>> {
    let socket = std::net::UdpSocket::bind((local.ip(), 0))?;
    socket.connect(local)?;
    socket.set_nonblocking(true)?;
    UdpSocket::from_std(socket).map(Arc::new)
}

async fn pass_back(socket: Arc<UdpSocket>, port: Arc<Socket>, sender: Sender) {
    let mut datagram = [0; DATAGRAM_BYTES];
    while let Ok(length) = socket.recv(&mut datagram).await {
        port.reply(sender, &datagram[..length]).ok();
    }
}

impl Drop for Flow {
    fn drop(&mut self) {
        self.replies.abort();
    }
}

impl Drop for SharedPort {
    fn drop(&mut self) {
        let mut state = self.sharing.0.lock().unwrap();
        state.connections.remove(&self.fragment);
        state.flows.retain(|_, flow| flow.fragment != self.fragment);
    }
}
