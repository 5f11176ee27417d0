//! Opens the server's ports, for IPv4 and IPv6 together unless told otherwise.

use std::io;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, TcpListener, UdpSocket};

use socket2::{Domain, Socket, Type};

use crate::Error;

/// How many connections may wait to be accepted.
const BACKLOG: i32 = 1024;

/// The address that stands for all of this machine's.
pub fn any_address() -> IpAddr {
    match Socket::new(Domain::IPV6, Type::DGRAM, None) {
        Ok(_) => Ipv6Addr::UNSPECIFIED.into(),
        Err(_) => Ipv4Addr::UNSPECIFIED.into(),
    }
}

pub fn tcp(address: SocketAddr) -> Result<TcpListener, Error> {
    let listen = || {
        let socket = open(address, Type::STREAM)?;
        // Elsewhere it would let another program take the port.
        socket.set_reuse_address(cfg!(unix))?;
        socket.bind(&address.into())?;
        socket.listen(BACKLOG).map(|()| socket.into())
    };
    listen().map_err(|error| match error.kind() {
        io::ErrorKind::PermissionDenied if address.port() < 1024 => Error::LowPort(address.port()),
        _ => Error::Listen(address, error),
    })
}

pub fn udp(address: SocketAddr) -> Result<UdpSocket, Error> {
    let bound = open(address, Type::DGRAM).and_then(|it| it.bind(&address.into()).map(|()| it));
    bound.map(Into::into).map_err(|error| Error::Stun(address, error))
}

fn open(address: SocketAddr, kind: Type) -> io::Result<Socket> {
    let socket = Socket::new(Domain::for_address(address), kind, None)?;
    if address.is_ipv6() {
        socket.set_only_v6(false)?;
    }
    socket.set_nonblocking(true).map(|()| socket)
}
