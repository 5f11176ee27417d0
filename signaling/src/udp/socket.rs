//! A UDP socket that answers from the address that was asked.
//!
//! Left to itself, a machine with several addresses answers from the one that its route names, and
//! the asker's router drops that.

use std::io::{self, IoSliceMut};
use std::net::{IpAddr, SocketAddr};

use quinn_udp::{RecvMeta, Transmit, UdpSocketState};
use tokio::io::Interest;
use tokio::net::UdpSocket;

/// The system may hand over several datagrams of one sender at once.
pub const BUFFER_BYTES: usize = 64 << 10;

/// Who sent a datagram, and to which address of this machine.
#[derive(Clone, Copy)]
pub struct Sender {
    pub address: SocketAddr,
    asked: Option<IpAddr>,
}

pub struct Socket {
    socket: UdpSocket,
    state: UdpSocketState,
}

impl Socket {
    pub fn new(socket: std::net::UdpSocket) -> io::Result<Socket> {
        let state = UdpSocketState::new((&socket).into())?;
        Ok(Socket { socket: UdpSocket::from_std(socket)?, state })
    }

    /// The next datagrams, which all have one sender.
    pub async fn receive<'a>(
        &self,
        buffer: &'a mut [u8],
    ) -> io::Result<(Sender, impl Iterator<Item = &'a [u8]> + use<'a>)> {
        let mut meta = [RecvMeta::default()];
        let read =
            || self.state.recv((&self.socket).into(), &mut [IoSliceMut::new(buffer)], &mut meta);
        self.socket.async_io(Interest::READABLE, read).await?;
        let [RecvMeta { addr, len, stride, dst_ip, .. }] = meta;
        Ok((Sender { address: addr, asked: dst_ip }, buffer[..len].chunks(stride.max(1))))
    }

    /// Sends a datagram back, or drops it if the system has no room.
    pub fn reply(&self, to: Sender, contents: &[u8]) -> io::Result<()> {
        let (destination, src_ip) = (to.address, to.asked);
        let transmit = Transmit { destination, src_ip, contents, ecn: None, segment_size: None };
        self.state.try_send((&self.socket).into(), &transmit)
    }
}
