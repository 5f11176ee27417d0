//! The events that `peer` prints.

use std::fmt;

use peercade_session::Path;
use peercade_sim::{Seat, Tick};
use peercade_transport::{Invitation, Reach};
use serde::Serialize;

use crate::output::{ResultReport, list};

#[derive(Serialize)]
#[serde(tag = "event", rename_all = "lowercase")]
pub enum Report {
    Joined {
        room: String,
        link: String,
        links: Vec<Link>,
    },
    Link {
        link: Option<String>,
        links: Vec<Link>,
    },
    Path {
        name: String,
        via: Via,
    },
    Started {
        seat: Option<Seat>,
        tick: Tick,
    },
    Checkpoint {
        tick: Tick,
        hash: String,
    },
    Left {
        seat: Seat,
        tick: Tick,
    },
    Rejoined {
        seat: Seat,
        tick: Tick,
    },
    Desync {
        tick: Tick,
        seats: Vec<Seat>,
        fields: Vec<String>,
    },
    Stats {
        name: String,
        ping_ms: u32,
        loss_percent: u8,
        reordered_percent: u8,
    },
    Warning {
        text: String,
    },
    Finished {
        #[serde(flatten)]
        result: ResultReport,
        /// Whether it is recorded as a win or a loss.
        counts: bool,
    },
}

/// A link into the room, and who can use it.
#[derive(Clone, PartialEq, Serialize)]
pub struct Link {
    pub link: String,
    reach: &'static str,
}

impl From<&Invitation> for Link {
    fn from(invitation: &Invitation) -> Link {
        let reach = match invitation.reach {
            Reach::Server => "server",
            Reach::Relays => "relays",
            Reach::Internet => "internet",
            Reach::Ipv6 => "ipv6",
            Reach::Lan => "lan",
            Reach::Interface(_) => "other",
        };
        Link { link: invitation.invite.to_string(), reach }
    }
}

/// The way to another player.
#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Via {
    Direct,
    Turn,
    Socket,
    Player,
}

impl From<Path> for Via {
    fn from(path: Path) -> Via {
        match path {
            Path::Direct => Via::Direct,
            Path::Turn => Via::Turn,
            Path::Socket => Via::Socket,
            Path::Player(_) => Via::Player,
        }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Report::Joined { room, link, links } => {
                write!(f, "in the lobby of {room}; invite with {link}{}", others(links))
            }
            Report::Link { link: Some(link), links } => {
                write!(f, "from now on invite with {link}{}", others(links))
            }
            Report::Link { link: None, .. } => write!(f, "no link leads into the room just now"),
            Report::Path { name, via: Via::Socket } => {
                write!(f, "{name} is reached through the game's WebSocket")
            }
            Report::Path { name, via: Via::Direct } => write!(f, "{name} is reached directly"),
            Report::Path { name, via: Via::Turn } => write!(f, "{name} is reached through TURN"),
            Report::Path { name, via: Via::Player } => {
                write!(f, "{name} is reached through another player")
            }
            Report::Started { seat: Some(seat), tick } => {
                write!(f, "tick {tick}: playing in seat {}", seat.0)
            }
            Report::Started { seat: None, tick } => write!(f, "tick {tick}: watching"),
            Report::Checkpoint { tick, hash } => write!(f, "tick {tick}: hash {hash}"),
            Report::Left { seat, tick } => write!(f, "tick {tick}: a bot takes seat {}", seat.0),
            Report::Rejoined { seat, tick } => {
                write!(f, "tick {tick}: seat {} has its player back", seat.0)
            }
            Report::Desync { tick, seats, fields } => {
                let seats = list(seats.iter().map(|seat| seat.0));
                writeln!(f, "tick {tick}: out of step, and restored: seats {seats}")?;
                fields.iter().try_for_each(|field| writeln!(f, "  {field}"))
            }
            Report::Stats { name, ping_ms, loss_percent, reordered_percent } => write!(
                f,
                "from {name}: {ping_ms} ms, {loss_percent}% lost, {reordered_percent}% reordered"
            ),
            Report::Warning { text } => write!(f, "warning: {text}"),
            Report::Finished { result, counts } => {
                writeln!(f, "{result}  counts: {}", if *counts { "yes" } else { "no" })
            }
        }
    }
}

fn others(links: &[Link]) -> String {
    links.iter().skip(1).map(|Link { link, reach }| format!("\n  or {link} ({reach})")).collect()
}
