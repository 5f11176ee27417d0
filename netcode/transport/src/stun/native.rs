//! The desktop sends a binding request.

use std::net::{SocketAddr, ToSocketAddrs, UdpSocket};
use std::time::Duration;
use std::{io, thread};

use futures::channel::oneshot;
use rtc_stun::message::{BINDING_REQUEST, Message, TransactionId};

use crate::ice;

/// How often a server is asked, a second apart.
const TRIES: usize = 3;

/// Whether the STUN server at `url` answers within a few seconds.
pub(crate) async fn answers(url: &str) -> bool {
    let Some(endpoint) = ice::endpoint(url) else { return false };
    let (sender, answered) = oneshot::channel();
    // Looking up a name blocks.
    thread::spawn(move || {
        let mut addresses = endpoint.to_socket_addrs().into_iter().flatten();
        sender.send(addresses.any(|address| ask(address).is_ok_and(|answered| answered)))
    });
    answered.await == Ok(true)
}

fn ask(server: SocketAddr) -> io::Result<bool> {
    let socket = UdpSocket::bind(if server.is_ipv4() { "0.0.0.0:0" } else { "[::]:0" })?;
    socket.connect(server)?;
    socket.set_read_timeout(Some(Duration::from_secs(1)))?;
    let (id, mut request) = (TransactionId::new(), Message::new());
    request.build(&[Box::new(id), Box::new(BINDING_REQUEST)]).map_err(io::Error::other)?;
    let (mut datagram, mut reply) = ([0; 1024], Message::new());
    Ok((0..TRIES).any(|_| {
        let received = socket.send(&request.raw).and_then(|_| socket.recv(&mut datagram));
        received.is_ok_and(|length| reply.unmarshal_binary(&datagram[..length]).is_ok())
            && reply.transaction_id == id
    }))
}
