//! Rooms on the local network: hosted inside the desktop client, and found by mDNS.

mod browser;
mod host;

use std::net::{IpAddr, Ipv4Addr, SocketAddrV4, UdpSocket};

pub use browser::{LanBrowser, LanRoom};
pub use host::LanHost;
use mdns_sd::TxtProperties;

use crate::wire;

const SERVICE: &str = "_peercade._tcp.local.";
/// A TXT entry holds 255 bytes, which this many characters never exceed.
const TEXT_CHARS: usize = 60;

/// What others on the network are told about a room.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Listing {
    /// The room's code.
    pub code: String,
    /// The name of the player who hosts it.
    pub host: String,
    /// The game that is chosen.
    pub game: String,
    /// How many play.
    pub players: u8,
    /// How many can.
    pub seats: u8,
}

impl Listing {
    fn to_txt(&self) -> [(&'static str, String); 5] {
        let short = |text: &str| text.chars().take(TEXT_CHARS).collect();
        [
            ("code", self.code.clone()),
            ("host", short(&self.host)),
            ("game", short(&self.game)),
            ("players", self.players.to_string()),
            ("seats", self.seats.to_string()),
        ]
    }

    fn from_txt(txt: &TxtProperties) -> Option<Self> {
        let text = |key| txt.get_property_val_str(key);
        Some(Self {
            code: wire::room_code(text("code")?).ok()?,
            host: text("host")?.to_owned(),
            game: text("game")?.to_owned(),
            players: text("players")?.parse().ok()?,
            seats: text("seats")?.parse().ok()?,
        })
    }
}

fn link(server: SocketAddrV4, code: &str) -> String {
    format!("http://{server}/#{code}")
}

/// The address by which others on the network most likely reach this machine; loopback if it is
/// on no network.
pub fn lan_address() -> Ipv4Addr {
    let routed = multicast_source();
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    let ranked = interfaces.iter().filter(|interface| !interface.is_loopback()).filter_map(|it| {
        let IpAddr::V4(ip) = it.ip() else { return None };
        // A VPN is point-to-point and may hold the default route; containers' bridges use 172.x.
        let home = ip.is_private() && ip.octets()[0] != 172;
        Some((!it.is_p2p(), routed == Some(it.ip()), it.is_oper_up(), home, ip))
    });
    ranked.max().map_or(Ipv4Addr::LOCALHOST, |(.., ip)| ip)
}

/// The address that mDNS would be sent from. Connecting a UDP socket sends nothing.
fn multicast_source() -> Option<IpAddr> {
    let socket = UdpSocket::bind((Ipv4Addr::UNSPECIFIED, 0)).ok()?;
    socket.connect((Ipv4Addr::new(224, 0, 0, 251), 5353)).ok()?;
    Some(socket.local_addr().ok()?.ip())
}
