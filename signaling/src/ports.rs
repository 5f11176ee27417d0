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
    let listening = claim(address, Type::STREAM).and_then(|it| it.listen(BACKLOG).map(|()| it));
    listening.map(Into::into).map_err(|error| match error.kind() {
        io::ErrorKind::PermissionDenied if address.port() < 1024 => Error::LowPort(address.port()),
        _ => Error::Listen(address, error),
    })
}

pub fn udp(address: SocketAddr) -> Result<UdpSocket, Error> {
    claim(address, Type::DGRAM).map(Into::into).map_err(|error| Error::Stun(address, error))
}

fn claim(address: SocketAddr, kind: Type) -> io::Result<Socket> {
    // Linux refuses by itself.
    if !cfg!(target_os = "linux") {
        check_unshared(address, kind)?;
    }
    bind(address, kind)
}

/// Fails if another program has the port on one of the addresses that `address` stands for. Windows
/// and macOS would let both have it, and hand the other program all that comes to its address.
fn check_unshared(address: SocketAddr, kind: Type) -> io::Result<()> {
    if !address.ip().is_unspecified() || address.port() == 0 {
        return Ok(());
    }
    let usual =
        [Ipv4Addr::LOCALHOST.into(), Ipv6Addr::LOCALHOST.into(), Ipv4Addr::UNSPECIFIED.into()];
    let all = usual.into_iter().chain(crate::own_addresses().into_iter().map(|it| it.ip));
    let mut refusals = all
        .filter(|ip: &IpAddr| address.is_ipv6() || ip.is_ipv4())
        .filter_map(|ip| bind(SocketAddr::new(ip, address.port()), kind).err());
    refusals.find(|error| error.kind() == io::ErrorKind::AddrInUse).map_or(Ok(()), Err)
}

fn bind(address: SocketAddr, kind: Type) -> io::Result<Socket> {
    let socket = Socket::new(Domain::for_address(address), kind, None)?;
    if address.is_ipv6() {
        socket.set_only_v6(false)?;
    }
    // On Windows, and for UDP, it would let another program take the port.
    socket.set_reuse_address(cfg!(unix) && kind == Type::STREAM)?;
    socket.set_nonblocking(true)?;
    socket.bind(&address.into()).map(|()| socket)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_port_that_is_taken_on_loopback_is_not_free_on_all_addresses() {
        for kind in [Type::STREAM, Type::DGRAM] {
            let other = bind((Ipv4Addr::LOCALHOST, 0).into(), kind).unwrap();
            if kind == Type::STREAM {
                other.listen(1).unwrap();
            }
            let port = other.local_addr().unwrap().as_socket().unwrap().port();
            let check =
                || check_unshared((any_address(), port).into(), kind).map_err(|it| it.kind());
            assert_eq!(check(), Err(io::ErrorKind::AddrInUse));
            drop(other);
            assert_eq!(check(), Ok(()));
        }
    }
}
